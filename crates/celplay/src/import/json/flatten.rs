//! A split-layer export's entries: stacked, merged into one picture where they are not parts, or read as boxes.

use super::document::Meta;
use super::placement::Slot;
use crate::import::draft::Draft;
use crate::import::layer_roles::{Role, Roles, inexact_blend};
use crate::import::painted::Painted;
use crate::pixels::{BlendMode, OVERDRAW};
use crate::{Image, Limits, Page, Piece, PixelRect, Result, Slice, Source, Warning};
use foldhash::HashMap;
use std::collections::BTreeSet;

/// What is needed to finish a split-layer export once its pixels are there.
#[derive(Debug)]
pub(super) struct Stack {
    /// For each frame, the layer and blend mode of each piece.
    blending: Vec<Vec<(usize, BlendMode)>>,
    shapes: Vec<Slice>,
    /// The entries of `box:` and `point:` layers, with their shape and timeline number.
    painted: Vec<(usize, u32, Piece)>,
}

impl Stack {
    /// Takes `source` with one piece for each slot, and leaves it those that are drawn, bottom first.
    pub fn new(meta: &Meta<'_>, slots: &[Slot], roles: Roles, source: &mut Source) -> Self {
        let z_indexes: HashMap<(usize, u32), i64> = (meta.layers().iter().enumerate())
            .flat_map(|(layer, listed)| listed.cels.iter().map(move |cel| ((layer, cel.frame), cel.z_index.into())))
            .collect();
        let mode_of = |layer: usize| {
            let name = meta.layers().get(layer).and_then(|listed| listed.blend_mode.as_ref());
            name.map_or(BlendMode::Normal, |name| BlendMode::from_name(name))
        };
        let mut stack = Self { blending: Vec::new(), shapes: roles.shapes, painted: Vec::new() };
        for (frame, slots) in source.frames.iter_mut().zip(slots.chunk_by(|a, b| a.number == b.number)) {
            let mut drawn: Vec<(usize, Piece)> = Vec::new();
            for (slot, piece) in slots.iter().zip(frame.pieces.drain(..)) {
                match slot.layer.map_or(Role::Drawn(None), |layer| roles.roles[layer]) {
                    Role::Drawn(part) => drawn.push((slot.layer.unwrap_or(0), Piece { part, ..piece })),
                    Role::Shape(shape) => stack.painted.push((shape, frame.number, piece)),
                    Role::Hidden | Role::LeftOut => {}
                }
            }
            drawn.sort_by_key(|&(layer, _)| {
                let z_index = z_indexes.get(&(layer, frame.number)).copied().unwrap_or(0);
                (layer as i64 + z_index, z_index)
            });
            frame.pieces.extend(drawn.iter().map(|&(_, piece)| piece));
            stack.blending.push(drawn.iter().map(|&(layer, _)| (layer, mode_of(layer))).collect());
        }
        source.parts = roles.parts;
        stack
    }

    /// Without an image, the pieces stay stacked.
    pub fn flatten(self, draft: &mut Draft, limits: &Limits) -> Result<()> {
        let page =
            draft.pages.first().filter(|page| page.file().is_some_and(|(_, bytes)| Image::png_size(bytes).is_some()));
        let page: Option<Page> = page.cloned();
        let is_same_picture = |a: &Piece, b: &Piece| page.is_some() && a.part == b.part;

        let mut inexact = BTreeSet::new();
        for (frame, blending) in draft.source.frames.iter().zip(&self.blending) {
            let bottom_run = frame.pieces.chunk_by(is_same_picture).next().map_or(0, <[Piece]>::len);
            inexact.extend(
                blending[bottom_run..].iter().filter(|(_, mode)| *mode != BlendMode::Normal).map(|(layer, _)| *layer),
            );
        }
        draft.warnings.extend(inexact.into_iter().map(|layer| inexact_blend(&draft.source.layers[layer].name)));

        let Some(page) = &page else {
            if !self.shapes.is_empty() {
                let message = "painted boxes and points are left out, because there is no PNG image to read them from";
                draft.warnings.push(Warning::new("no-image", message));
            }
            return Ok(());
        };
        let pieces = draft
            .source
            .frames
            .iter()
            .flat_map(|frame| &frame.pieces)
            .chain(self.painted.iter().map(|(.., piece)| piece));
        limits.check_pixels(pieces.map(|piece| piece.source.size().area()).sum::<u64>() / OVERDRAW)?;

        let mut painted = Painted::new(self.shapes);
        for (shape, number, piece) in self.painted {
            if let Some(bounds) = page.image()?.view(piece.source).painted_bounds() {
                painted.add(shape, number, PixelRect::at(piece.offset + bounds.corner(), bounds.size()));
            }
        }
        draft.source.slices.extend(painted.into_slices());

        if draft.source.frames.iter().any(|frame| frame.pieces.chunk_by(is_same_picture).any(|run| run.len() > 1)) {
            merge_runs(draft, page.image()?, &self.blending, limits)?;
        }
        Ok(())
    }
}

fn merge_runs(draft: &mut Draft, sheet: &Image, blending: &[Vec<(usize, BlendMode)>], limits: &Limits) -> Result<()> {
    draft.pages.clear();
    let mut pixels = 0;
    for (index, blending) in blending.iter().enumerate() {
        let frame = &mut draft.source.frames[index];
        let (pieces, canvas) = (std::mem::take(&mut frame.pieces), frame.canvas);
        limits.check_size(canvas)?;
        let mut modes = blending.iter().map(|&(_, mode)| mode);
        for run in pieces.chunk_by(|a, b| a.part == b.part) {
            let covered = run.iter().filter_map(|piece| piece.on_canvas().intersection(canvas.into()));
            let bounds = covered.reduce(PixelRect::union).unwrap_or_default();
            pixels += bounds.size().area();
            limits.check_pixels(pixels)?;
            let mut picture = Image::new(bounds.size());
            for (piece, mode) in run.iter().zip(&mut modes) {
                // An entry has its layer's opacity applied already.
                picture.draw(sheet.view(piece.source), piece.offset - bounds.corner(), u8::MAX, mode);
            }
            if let Some((picture, margin)) = picture.trimmed() {
                let (page, source) = draft.add_picture(picture);
                let merged = Piece { page, source, offset: bounds.corner() + margin, part: run[0].part };
                draft.source.frames[index].pieces.push(merged);
            }
        }
    }
    Ok(())
}
