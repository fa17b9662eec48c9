//! One version of a sprite, with each frame reduced to hashes.

use crate::import::layer_roles::shape;
use crate::sprite::member::Member;
use crate::tools::paths::is_json;
use crate::{Clip, Frame, Layer, Piece, PixelRect, Pose, Result, Sheet, Sprite, UserData};
use foldhash::HashMap;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash};

pub(super) struct Version<'a> {
    pub sprite: &'a Sprite,
    /// One for each frame.
    pub looks: Vec<Look>,
    /// Their names, in the order of the alphabet.
    pub maps: Vec<&'a str>,
    /// The layers that the other version would list too, if it had them.
    pub layers: Vec<&'a Layer>,
    /// Hashes of which parts, maps and layers it has.
    pub lists: [u64; 3],
    /// By address, because linked cels share theirs.
    data_hashes: RefCell<HashMap<*const UserData, u64>>,
}

/// All that a game can learn of a frame.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Look {
    pub ms: u32,
    /// How it looks as the artist left it.
    pub picture: u64,
    /// How each part looks by itself, hidden or not, and what is in no part.
    pub parts: u64,
    pub maps: u64,
    pub markers: u64,
    /// Its pivot and its origin.
    pub pivot: u64,
    /// A sum, so that order does not count: Aseprite turns the order of slices round on each save.
    pub slices: u64,
    pub cels: u64,
}

/// Hashes of a box or point: of its shape, of that with its pivot, and of both with its data.
pub(super) type Shape = [u64; 3];

pub(super) fn hash(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// As a pack holds them, where a NaN equals itself.
pub(super) fn properties(data: &UserData) -> String {
    serde_json::to_string(&data.properties).unwrap_or_default()
}

impl<'a> Version<'a> {
    pub fn new(sprite: &'a Sprite, other: &Sprite) -> Result<Self> {
        let (sheet, has_pixels) = (sprite.sheet(), sprite.has_pixels() && other.has_pixels());
        let look = |(index, (frame, [picture, parts])): (usize, (&Frame, [u64; 2]))| Look {
            ms: frame.duration_ms,
            picture: hash((frame.canvas, picture)),
            parts,
            markers: hash(sheet.frame_data(index)),
            pivot: hash((sheet.pivot(index), sheet.origin(index).map(|at| [at.x, at.y].map(f32::to_bits)))),
            ..Look::default()
        };
        let looks = sheet.frames().iter().zip(pictures(sprite, has_pixels)?).enumerate().map(look).collect();
        let layers = comparable_layers(sprite, other);
        let maps = Vec::from_iter(BTreeSet::from_iter(sprite.maps().map(|(name, _)| name)));
        let parts = Vec::from_iter(sheet.parts().iter().map(|part| (&part.path, part.visible, part.parent)));
        let lists = [hash(parts), hash(&maps), hash(Vec::from_iter(layers.iter().map(|layer| &layer.path)))];
        let mut version = Self { sprite, looks, maps, layers, lists, data_hashes: RefCell::default() };
        for (name, _) in sprite.maps() {
            let pictures = pictures(&sprite.map(name)?, has_pixels)?;
            for (look, picture) in version.looks.iter_mut().zip(pictures).filter(|(_, picture)| *picture != [0; 2]) {
                look.maps ^= hash((name, picture));
            }
        }
        version.sum_slices(sheet);
        version.sum_cels(sheet);
        Ok(version)
    }

    /// Each key is added where it begins and taken away where it ends, so that the work is not frames times slices.
    fn sum_slices(&mut self, sheet: &Sheet) {
        let index = |number: u32| sheet.frames().partition_point(|frame| frame.number < number);
        let mut steps = vec![0_u64; self.looks.len() + 1];
        for slice in sheet.slices() {
            let cels = slice.cels.iter().flat_map(|cel| [cel.frame, cel.frame.saturating_add(1)]);
            let mut turns: Vec<u32> = slice.keys.iter().map(|key| key.frame).chain(cels).collect();
            turns.sort_unstable();
            let (name, mut held) = (hash(&slice.name), 0);
            for number in turns {
                let next = self.shape(slice, number).map_or(0, |shape| hash((name, shape)));
                let step = &mut steps[index(number)];
                *step = step.wrapping_add(next).wrapping_sub(std::mem::replace(&mut held, next));
            }
        }
        let mut sum = 0_u64;
        for (look, step) in self.looks.iter_mut().zip(steps) {
            sum = sum.wrapping_add(step);
            look.slices = sum;
        }
    }

    fn sum_cels(&mut self, sheet: &Sheet) {
        for layer in &self.layers {
            for (frame, cel) in layer.cels.iter().filter_map(|cel| Some((sheet.source().frame_index(cel.frame)?, cel)))
            {
                let sum = self.looks[frame].cels.wrapping_add(hash((&layer.path, self.data(&cel.user_data))));
                self.looks[frame].cels = sum;
            }
        }
    }

    fn shape(&self, slice: &crate::Slice, number: u32) -> Option<Shape> {
        let key = slice.key_at(number)?;
        let shape = hash((slice.is_point, key.bounds, key.center));
        Some([shape, hash((shape, key.pivot)), hash((shape, key.pivot, self.data(slice.data_at(number))))])
    }

    /// A frame's boxes and points by name.
    pub fn shapes(&self, frame: usize) -> BTreeMap<&'a str, Vec<Shape>> {
        let (sheet, mut shapes) = (self.sprite.sheet(), BTreeMap::<_, Vec<_>>::new());
        let pose = Pose::new(sheet, frame).with_origin((0.0, 0.0));
        for found in pose.boxes() {
            shapes.entry(found.name).or_default().extend(self.shape(found.slice, sheet.frames()[frame].number));
        }
        for (name, at) in pose.points() {
            shapes.entry(name).or_default().push([hash([at.x, at.y].map(f32::to_bits)); 3]);
        }
        shapes
    }

    pub fn data(&self, data: &UserData) -> u64 {
        let hashed = || hash((&data.text, data.color, properties(data)));
        *self.data_hashes.borrow_mut().entry(data).or_insert_with(hashed)
    }

    /// What tells one step from its neighbours.
    pub fn appearance(&self, frame: usize) -> (u64, u32) {
        (self.looks[frame].picture, self.looks[frame].ms)
    }

    /// Hashes by which a renamed clip is known, the surest first.
    pub fn traits(&self, clip: Clip<'_>) -> [u64; 3] {
        let looks = hash(clip.cycle_frames().map(|frame| self.appearance(frame)).collect::<Vec<_>>());
        let place = hash((clip.tag().from, clip.tag().to));
        [hash((looks, place)), looks, place]
    }
}

/// For each frame, hashes of the whole picture and of its parts. What is blank has 0.
fn pictures(sprite: &Sprite, has_pixels: bool) -> Result<Vec<[u64; 2]>> {
    let painted = |frame: &Frame, pieces: &[&Piece]| -> Result<u64> {
        let covered = pieces.iter().filter_map(|piece| piece.on_canvas().intersection(frame.canvas.into()));
        let Some(area) = covered.reduce(PixelRect::union).filter(|_| has_pixels) else { return Ok(0) };
        let trimmed = sprite.draw_pieces(pieces.iter().copied(), area)?.trimmed();
        Ok(trimmed.map_or(0, |(image, margin)| hash((image, area.corner() + margin))))
    };
    let (sheet, mut known) = (sprite.sheet(), HashMap::default());
    let mut pictures = Vec::new();
    for (index, frame) in sheet.frames().iter().enumerate() {
        if let Some(&picture) = known.get(&(frame.canvas, &frame.pieces)) {
            pictures.push(picture);
            continue;
        }
        // Runs, because a part may lie between two pictures that are in none.
        let runs = frame.pieces.iter().filter(|_| !sheet.parts().is_empty()).collect::<Vec<_>>();
        let mut parts = 0;
        for run in runs.chunk_by(|a, b| a.part == b.part) {
            parts =
                Some(painted(frame, run)?).filter(|&run| run != 0).map_or(parts, |own| hash((parts, run[0].part, own)));
        }
        let picture = [painted(frame, &Pose::new(sheet, index).pieces().collect::<Vec<_>>())?, parts];
        known.insert((frame.canvas, &frame.pieces), picture);
        pictures.push(picture);
    }
    Ok(pictures)
}

/// An export lists no hidden layer, and may list none at all. Nor does its pack.
fn comparable_layers<'a>(sprite: &'a Sprite, other: &Sprite) -> Vec<&'a Layer> {
    let (layers, mut surplus) = (sprite.sheet().layers(), HashMap::<&str, i64>::default());
    for (layers, count) in [(layers, 1), (other.sheet().layers(), -1)] {
        layers.iter().for_each(|layer| *surplus.entry(&layer.path).or_default() += count);
    }
    let is_export = |member: &Member| member.source.as_ref().is_some_and(|source| is_json(source.as_ref()));
    let lists_all = [sprite, other].iter().all(|each| !each.unlisted.details && !each.members.iter().any(is_export));
    let is_shown = |layer: &Layer| layer.has_markers && shape(&layer.name).is_none();
    let is_comparable = |layer: &&Layer| lists_all || is_shown(layer) || surplus[&*layer.path] == 0;
    layers.iter().filter(|_| !sprite.unlisted.layers && !other.unlisted.layers).filter(is_comparable).collect()
}
