//! `.aseprite` and `.ase` files, by `docs/ase-file-specs.md` in Aseprite's repository.

mod bytes;
mod cel;
mod compose;
mod decode;
mod document;
mod palette;
mod parse;
mod plan;
mod surface;
mod tiles;
mod timeline;
mod user_data;

use super::draft::Draft;
use super::layer_roles::{Roles, Standing};
use super::painted::Painted;
use super::palette::Swap;
use crate::pixels::Pixel;
use crate::{Cel, Frame, Layer, Limits, Options, Piece, PixelRect, Result, Source};
use compose::Composer;
use document::{Document, LayerKind};
use plan::{Plan, Purpose};
use std::path::Path;

/// How layers are stacked. An export is no stale one for differing from the editor in these ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "export"), expect(dead_code))]
pub(crate) enum Stacking {
    #[default]
    Editor,
    /// Aseprite's exporter never composes groups.
    Exporter,
    /// An export that is split by layer does not list hidden layers either, so a z-index cannot count them.
    Listed,
}

pub(crate) fn has_magic(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&parse::FILE_MAGIC.to_le_bytes())
}

pub(crate) fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["ase", "aseprite"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub(super) fn read_palette(bytes: &[u8], limits: &Limits) -> Result<Vec<Pixel>> {
    Ok(parse::document(bytes, limits, &mut Vec::new())?.palette.colours)
}

/// `palette` is one to show the sprite in, in place of its own.
pub(super) fn read(
    bytes: &[u8],
    options: &Options,
    palette: Option<&[Pixel]>,
    stacking: Stacking,
) -> Result<Box<Draft>> {
    let mut draft = Box::<Draft>::default();
    let mut document = parse::document(bytes, &options.limits, &mut draft.warnings)?;
    restack(&mut document, stacking);
    let mut layers = layers(&mut document);
    // With their user data taken, copies differ in nothing.
    document.cels.iter_mut().for_each(|cel| cel.bitmap = document.bitmaps[cel.bitmap].original);
    let standings = document.layers.iter().map(|layer| Standing {
        parent: layer.parent,
        visible: layer.visible,
        unusable: layer.reference || layer.kind == LayerKind::Unreadable,
    });
    let mut roles = Roles::cast(&mut layers, standings, options, &mut draft.warnings)?;
    let plan = Plan::new(&document, &roles.roles, &options.limits, &mut draft.warnings)?;

    let frames = (0..).zip(&document.frames).map(|(number, frame)| Frame {
        number,
        duration_ms: frame.duration_ms,
        canvas: document.canvas,
        pieces: Default::default(),
        data: Vec::new(),
    });
    draft.source = Source {
        frames: frames.collect(),
        tags: std::mem::take(&mut document.tags),
        slices: std::mem::take(&mut document.slices),
        layers,
        parts: std::mem::take(&mut roles.parts),
        user_data: std::mem::take(&mut document.user_data),
        pixel_ratio: document.pixel_ratio,
    };
    let swap = palette.map(|palette| Swap::new(&document.palette.colours, palette));
    draw(Composer::new(&document, &plan, swap), &plan, roles, &mut draft, &options.limits)?;

    draft.palette = document.palette.colours;
    if let Some(palette) = palette {
        draft.palette.splice(..palette.len().min(draft.palette.len()), palette.iter().copied());
    }
    Ok(draft)
}

fn restack(document: &mut Document<'_>, stacking: Stacking) {
    if stacking == Stacking::Editor {
        return;
    }
    document.composes_groups = false;
    let (mut shown, mut place) = (Vec::<bool>::new(), 0);
    for layer in &mut document.layers {
        let is_shown = layer.visible && layer.parent.is_none_or(|parent| shown[parent]);
        shown.push(is_shown);
        layer.place = place;
        place += i32::from(is_shown || stacking == Stacking::Exporter);
    }
}

fn layers(document: &mut Document<'_>) -> Vec<Layer> {
    let layer = |layer: &mut document::Layer| Layer {
        name: layer.name.clone(),
        path: layer.name.clone(),
        group: None,
        user_data: std::mem::take(&mut layer.user_data),
        cels: Vec::new(),
        has_markers: false,
    };
    let mut layers: Vec<Layer> = document.layers.iter_mut().map(layer).collect();
    for (frame, cels) in (0..).zip(document.frames.iter().map(|frame| &document.cels[frame.cels.clone()])) {
        for cel in cels {
            if let Some(user_data) = &document.bitmaps[cel.bitmap].user_data {
                layers[cel.layer].cels.push(Cel { frame, user_data: user_data.clone() });
            }
        }
    }
    layers
}

/// What became of one picture of a plan.
enum Drawn {
    Piece(Piece),
    Rectangles(Vec<PixelRect>),
    Nothing,
}

/// Composes each picture of the plan once, and hands it to every frame that shows it.
fn draw(mut composer: Composer<'_>, plan: &Plan, roles: Roles, draft: &mut Draft, limits: &Limits) -> Result<()> {
    let mut painted = Painted::new(roles.shapes, *limits);
    draft.pages.reserve(plan.pictures.len());
    let mut draw_one = |picture: &plan::Picture| {
        let (image, corner) = (composer.compose(picture, &mut draft.warnings)?, picture.bounds.corner());
        if let Purpose::Shape(shape, _) = picture.purpose {
            return painted.measure(shape, image.whole(), corner).map(Drawn::Rectangles);
        }
        Ok(draft.add_trimmed(image, corner).map_or(Drawn::Nothing, Drawn::Piece))
    };
    let mut drawn = Vec::with_capacity(plan.pictures.len());
    for picture in &plan.pictures {
        drawn.push(draw_one(picture).map_err(|error| error.at(format!("frame {}", picture.frame)))?);
    }
    composer.decoder.swap.map_or(Ok(()), |swap| swap.check())?;

    let mut map_pieces = vec![Vec::new(); if roles.maps.is_empty() { 0 } else { draft.source.frames.len() }];
    for showing in &plan.showings {
        let frame = showing.frame as usize;
        match (plan.pictures[showing.picture].purpose, &drawn[showing.picture]) {
            (Purpose::Piece(part), &Drawn::Piece(piece)) => {
                draft.source.frames[frame].pieces.push(Piece { part, ..piece })
            }
            (Purpose::Map(map, part), &Drawn::Piece(piece)) => map_pieces[frame].push((map, Piece { part, ..piece })),
            (Purpose::Shape(shape, layer), Drawn::Rectangles(found)) => {
                painted.add(shape, showing.frame, layer, found)?
            }
            _ => {}
        }
    }
    painted.finish(draft);
    draft.add_maps(roles.maps, &map_pieces, limits)
}
