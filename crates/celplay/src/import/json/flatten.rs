//! A split-layer export's entries: stacked, merged into one picture where they are not parts, or read as boxes or maps.

use super::document::Meta;
use super::placement::Slot;
use crate::import::draft::{Draft, MapPiece};
use crate::import::layer_roles::{Role, Roles, inexact_blend};
use crate::import::painted::Painted;
use crate::pixels::{BlendMode, OVERDRAW};
use crate::{Image, Limits, Page, Piece, PixelRect, Result, Size, Warning};
use foldhash::HashMap;
use std::collections::BTreeSet;

/// What is needed to finish a split-layer export once its pixels are there.
#[derive(Debug)]
pub(super) struct Stack {
    roles: Roles,
    /// One for each piece of each frame, in turn.
    cels: Vec<Cel>,
}

#[derive(Clone, Copy, Debug)]
struct Cel {
    layer: usize,
    role: Role,
    mode: BlendMode,
    z_index: i64,
}

impl Stack {
    pub fn new(meta: &Meta<'_>, slots: &[Slot], roles: Roles) -> Self {
        let z_indexes: HashMap<(usize, u32), i64> = (meta.layers().iter().enumerate())
            .flat_map(|(layer, listed)| listed.cels.iter().map(move |cel| ((layer, cel.frame), cel.z_index.into())))
            .collect();
        let cel = |slot: &Slot| {
            let layer = slot.layer.unwrap_or(0);
            let mode = meta.layers().get(layer).and_then(|listed| listed.blend_mode.as_ref());
            Cel {
                layer,
                role: slot.layer.map_or(Role::Drawn(None), |layer| roles.roles[layer]),
                mode: mode.map_or(BlendMode::Normal, |name| BlendMode::from_name(name)),
                z_index: z_indexes.get(&(layer, slot.number)).copied().unwrap_or(0),
            }
        };
        Self { cels: slots.iter().map(cel).collect(), roles }
    }

    /// Whether a piece, counted through all frames, is part of the picture.
    pub fn draws(&self, piece: usize) -> bool {
        self.cels.get(piece).is_some_and(|cel| matches!(cel.role, Role::Drawn(_)))
    }

    /// Without pixels, the pieces stay stacked. `unswapped` is the first page as it was before the option `palette`,
    /// which changes no map, box or point.
    pub fn flatten(self, draft: &mut Draft, has_pixels: bool, unswapped: Option<Page>, limits: &Limits) -> Result<()> {
        let unswapped_page = unswapped.is_some().then_some(draft.pages.len() as u32);
        draft.pages.extend(unswapped);
        let pieces = draft.source.frames.iter().flat_map(|frame| &frame.pieces).filter(|_| has_pixels);
        limits.check_pixels(pieces.map(|piece| piece.source.size().area()).sum::<u64>() / OVERDRAW)?;
        let Roles { parts, shapes, maps, .. } = self.roles;
        let (mut cels, mut painted) = (self.cels.into_iter(), Painted::new(shapes, *limits));
        let (mut stacks, mut map_stacks) = (Vec::new(), Vec::new());
        for frame in &mut draft.source.frames {
            let (drawn, mapped) = (stacks.push_mut(Vec::new()), map_stacks.push_mut(Vec::new()));
            for (piece, cel) in frame.pieces.drain(..).zip(&mut cels) {
                let own_page = unswapped_page.filter(|_| piece.page == 0).unwrap_or(piece.page);
                match cel.role {
                    Role::Drawn(part) => drawn.push((cel, Piece { part, ..piece })),
                    Role::Map(_, part) => mapped.push((cel, Piece { page: own_page, part, ..piece })),
                    Role::Shape(shape) if has_pixels => {
                        let view = draft.pages[own_page as usize].image()?.view(piece.source);
                        painted.add(shape, frame.number, cel.layer, &painted.measure(shape, view, piece.offset)?)?;
                    }
                    _ => {}
                }
            }
            for stack in [&mut *drawn, mapped] {
                stack.sort_by_key(|(cel, _)| (cel.layer as i64 + cel.z_index, cel.z_index));
            }
            frame.pieces.extend(drawn.iter().map(|&(_, piece)| piece));
        }
        draft.source.parts = parts;
        let is_same_picture = |(_, a): &(Cel, Piece), (_, b): &(Cel, Piece)| has_pixels && a.part == b.part;
        warn_of_doubts(&stacks, is_same_picture, draft);

        if !has_pixels {
            let message = "painted boxes, points and maps are left out, because there is no image to read them from";
            draft.warnings.extend((!painted.is_empty() || !maps.is_empty()).then(|| Warning::new("no-image", message)));
            return Ok(());
        }
        painted.finish(draft);
        let must_merge = stacks.iter().any(|stack| stack.chunk_by(is_same_picture).any(|run| run.len() > 1));
        if must_merge {
            merge_runs(draft, &stacks, limits)?;
        }
        if maps.is_empty() && (must_merge || unswapped_page.is_some()) {
            draft.drop_unused_pages();
        }
        let map_pieces = merge_maps(draft, &map_stacks, limits)?;
        draft.add_maps(maps, &map_pieces, limits)
    }
}

fn warn_of_doubts(
    stacks: &[Vec<(Cel, Piece)>],
    is_same_picture: impl Fn(&(Cel, Piece), &(Cel, Piece)) -> bool,
    draft: &mut Draft,
) {
    let upper_cels = stacks.iter().flat_map(|stack| stack.chunk_by(&is_same_picture).skip(1).flatten());
    let inexact: BTreeSet<usize> =
        upper_cels.filter(|(cel, _)| cel.mode != BlendMode::Normal).map(|(cel, _)| cel.layer).collect();
    draft.warnings.extend(inexact.into_iter().map(|layer| inexact_blend(&draft.source.layers[layer].name)));

    // A hidden layer can only shorten a z-index's reach, so there is no doubt where it changes no order.
    if let Some(frame) = stacks.iter().position(|stack| !stack.is_sorted_by_key(|(cel, _)| cel.layer)) {
        let message = format!(
            "a z-index reorders the layers of frame {}; Aseprite counts hidden layers for that and exports none, so \
             if it reaches across one, export without Split Layers or load the .aseprite file",
            draft.source.frames[frame].number
        );
        draft.warnings.push(Warning::new("z-index", message));
    }
}

fn merge_runs(draft: &mut Draft, stacks: &[Vec<(Cel, Piece)>], limits: &Limits) -> Result<()> {
    let mut pixels = 0;
    for (index, stack) in stacks.iter().enumerate() {
        let canvas = draft.source.frames[index].canvas;
        limits.check_size(canvas)?;
        draft.source.frames[index].pieces.clear();
        for run in stack.chunk_by(|(_, a), (_, b)| a.part == b.part) {
            let merged = merged(draft, run, canvas, &mut pixels, limits)?;
            draft.source.frames[index].pieces.extend(merged);
        }
    }
    Ok(())
}

/// The layers of a map blend with each other as those of the picture do.
fn merge_maps(draft: &mut Draft, stacks: &[Vec<(Cel, Piece)>], limits: &Limits) -> Result<Vec<Vec<MapPiece>>> {
    let (mut pieces, mut pixels) = (vec![Vec::new(); stacks.len()], 0);
    for (index, stack) in stacks.iter().enumerate() {
        let canvas = draft.source.frames[index].canvas;
        for run in stack.chunk_by(|(a, _), (b, _)| a.role == b.role) {
            let Role::Map(map, _) = run[0].0.role else { continue };
            let piece =
                if let [(_, only)] = run { Some(*only) } else { merged(draft, run, canvas, &mut pixels, limits)? };
            pieces[index].extend(piece.map(|piece| (map, piece)));
        }
    }
    Ok(pieces)
}

/// Draws a run as a new picture of the draft, and adds its area to `pixels`. `None` if nothing is painted.
fn merged(
    draft: &mut Draft,
    run: &[(Cel, Piece)],
    canvas: Size,
    pixels: &mut u64,
    limits: &Limits,
) -> Result<Option<Piece>> {
    let covered = run.iter().filter_map(|(_, piece)| piece.on_canvas().intersection(canvas.into()));
    let bounds = covered.reduce(PixelRect::union).unwrap_or_default();
    *pixels += bounds.size().area();
    limits.check_pixels(*pixels)?;
    let mut picture = Image::new(bounds.size());
    for (cel, piece) in run {
        let view = draft.pages[piece.page as usize].image()?.view(piece.source);
        // An entry has its layer's opacity applied already.
        picture.draw(view, piece.offset - bounds.corner(), u8::MAX, cel.mode);
    }
    Ok(draft.add_trimmed(picture, bounds.corner()).map(|piece| Piece { part: run[0].1.part, ..piece }))
}
