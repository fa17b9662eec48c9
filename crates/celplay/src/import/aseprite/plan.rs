//! Works out which pictures are needed, from which cels and in what order, before any pixel is inflated.

use super::document::{Cel, Colour, Document};
use crate::import::layer_roles::{Role, inexact_blend};
use crate::pixels::{BlendMode, OVERDRAW};
use crate::{Limits, PixelRect, Result, Warning};
use foldhash::HashMap;
use std::collections::BTreeSet;
use std::ops::Range;

/// Cels that are composed into one image.
pub(super) struct Picture {
    /// A stretch of the plan's cels, bottom first.
    pub cels: Range<usize>,
    pub bounds: PixelRect,
    pub palette: usize,
    /// Whether it starts from the colour of an indexed sprite's transparent index, as an opaque background does.
    pub is_filled: bool,
    pub purpose: Purpose,
    /// The first frame that shows it.
    pub frame: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    /// With its part.
    Piece(Option<u32>),
    /// With the shape and the layer. Only the extent of its paint is wanted, whatever its opacity.
    Shape(usize, usize),
    /// With the map and the part.
    Map(usize, Option<u32>),
}

impl Picture {
    pub fn is_shape(&self) -> bool {
        matches!(self.purpose, Purpose::Shape(..))
    }
}

pub(super) struct Showing {
    pub frame: u32,
    pub picture: usize,
}

#[derive(Default)]
pub(super) struct Plan {
    pub cels: Vec<Cel>,
    pub pictures: Vec<Picture>,
    /// By frame, and bottom first within each.
    pub showings: Vec<Showing>,
    /// For each bitmap, how many times it is drawn.
    pub uses: Vec<u32>,
    /// Pictures that are all of shared bitmaps, which a later frame may show again.
    repeatable: HashMap<(Vec<Cel>, usize, bool, Purpose), usize>,
}

impl Plan {
    pub fn new(document: &Document<'_>, roles: &[Role], limits: &Limits, warnings: &mut Vec<Warning>) -> Result<Self> {
        let mut plan = Self { uses: vec![0; document.bitmaps.len()], ..Self::default() };
        plan.cels.reserve(document.cels.len());
        plan.pictures.reserve(document.frames.len());
        plan.showings.reserve(document.frames.len());
        let part_of = |layer: usize| if let Role::Drawn(part) = roles[layer] { Some(part) } else { None };
        let filled_part = (0..document.layers.len())
            .filter(|&layer| document.layers[layer].background && matches!(document.colour, Colour::Indexed { .. }))
            .find_map(part_of);
        let mut inexact = BTreeSet::new();
        let (mut drawn, mut mapped) = (Vec::<Cel>::new(), Vec::<Cel>::new());
        for (number, frame) in (0..).zip(&document.frames) {
            drawn.clear();
            mapped.clear();
            let cels = document.cels[frame.cels.clone()].iter();
            for cel in cels.filter(|cel| document.bounds_of(cel).intersection(document.canvas.into()).is_some()) {
                match roles[cel.layer] {
                    Role::Drawn(_) => drawn.push(*cel),
                    Role::Shape(shape) => plan.show(document, number, &[*cel], Purpose::Shape(shape, cel.layer), false),
                    Role::Map(..) => mapped.push(*cel),
                    Role::Hidden | Role::LeftOut => {}
                }
            }
            sort_bottom_first(document, &mut drawn);
            sort_bottom_first(document, &mut mapped);
            for run in mapped.chunk_by(|a, b| roles[a.layer] == roles[b.layer]) {
                if let Role::Map(map, part) = roles[run[0].layer] {
                    plan.show(document, number, run, Purpose::Map(map, part), false);
                }
            }
            let first_piece = plan.showings.len();

            let mut runs = drawn.chunk_by(|a, b| roles[a.layer] == roles[b.layer]).peekable();
            if let Some(part) = filled_part {
                let bottom = runs.next_if(|run| part_of(run[0].layer) == Some(part)).unwrap_or_default();
                plan.show(document, number, bottom, Purpose::Piece(part), true);
            }
            for run in runs {
                if plan.showings.len() > first_piece {
                    inexact.extend(blending_layers(document, run));
                }
                plan.show(document, number, run, Purpose::Piece(part_of(run[0].layer).flatten()), false);
            }
        }
        warnings.extend(inexact.into_iter().map(|layer| inexact_blend(&document.layers[layer].name)));
        plan.check(document, limits)?;
        Ok(plan)
    }

    fn show(&mut self, document: &Document<'_>, frame: u32, cels: &[Cel], purpose: Purpose, is_filled: bool) {
        let (palette, new) = (document.frames[frame as usize].palette, self.pictures.len());
        let may_repeat = cels.iter().all(|cel| document.bitmaps[cel.bitmap].is_shared);
        let picture = if may_repeat {
            *self.repeatable.entry((cels.to_vec(), palette, is_filled, purpose)).or_insert(new)
        } else {
            new
        };
        self.showings.push(Showing { frame, picture });
        if picture != new {
            return;
        }
        let canvas = PixelRect::from(document.canvas);
        let covered = cels.iter().filter_map(|cel| document.bounds_of(cel).intersection(canvas));
        let bounds = covered.reduce(PixelRect::union).filter(|_| !is_filled).unwrap_or(canvas);
        for cel in cels {
            self.uses[cel.bitmap] += 1;
            if let Some((tileset, _)) = document.tileset_of(cel) {
                self.uses[tileset.bitmap] += 1;
            }
        }
        let cels_start = self.cels.len();
        self.cels.extend_from_slice(cels);
        self.pictures.push(Picture { cels: cels_start..self.cels.len(), bounds, palette, is_filled, purpose, frame });
    }

    fn check(&self, document: &Document<'_>, limits: &Limits) -> Result<()> {
        let area_of = |bitmap: usize| document.bitmaps[bitmap].size.area();
        let used = self.uses.iter().enumerate().filter(|&(_, &uses)| uses > 0);
        limits.check_pixels(used.clone().fold(0, |sum, (bitmap, _)| area_of(bitmap).saturating_add(sum)))?;
        limits.check_pixels(self.pictures.iter().map(|picture| picture.bounds.size().area()).sum())?;

        let mut work: u64 = 0;
        for picture in &self.pictures {
            let area = picture.bounds.size().area();
            for cel in &self.cels[picture.cels.clone()] {
                let open_groups =
                    if document.composes_groups { document.groups_around(cel.layer).count() as u64 } else { 0 };
                limits.check_pixels(area * (1 + open_groups))?;
                let tiles = document.tileset_of(cel).filter(|_| document.palettes.len() > 1);
                let decoded = area_of(cel.bitmap) + tiles.map_or(0, |(tileset, _)| area_of(tileset.bitmap));
                work = work
                    .saturating_add(decoded.max(document.bounds_of(cel).size().area().min(area)) + area * open_groups);
            }
        }
        limits.check_pixels(work / OVERDRAW)
    }
}

fn sort_bottom_first(document: &Document<'_>, cels: &mut [Cel]) {
    let layers = &document.layers;
    if cels.iter().enumerate().all(|(index, cel)| cel.z_index == 0 && (index == 0 || !layers[cel.layer].background)) {
        return;
    }
    // The background is drawn first whatever its z-index. Within a composed group, a z-index moves a cel among that
    // group's layers only.
    cels.sort_by_cached_key(|cel| {
        let (layer, z) = (&layers[cel.layer], i32::from(cel.z_index));
        let mut path = vec![(layer.place + z, z)];
        if document.composes_groups {
            path.extend(document.groups_around(cel.layer).map(|group| (layers[group].place, 0)));
            path.reverse();
        }
        (!layer.background, path)
    });
}

/// The layers and composed groups of a run that look different when drawn apart from what lies under them.
fn blending_layers(document: &Document<'_>, run: &[Cel]) -> impl Iterator<Item = usize> {
    run.iter().flat_map(move |cel| {
        let groups = document.groups_around(cel.layer).filter(move |_| document.composes_groups);
        let blends = move |layer: &usize| document.layers[*layer].mode != BlendMode::Normal;
        let groups = groups.filter(move |group| blends(group) || document.layers[*group].opacity != u8::MAX);
        Some(cel.layer).filter(blends).into_iter().chain(groups)
    })
}
