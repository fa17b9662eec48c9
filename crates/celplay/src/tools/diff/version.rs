//! One version of a sprite, with its pictures reduced to hashes.

use crate::{Clip, Frame, Piece, PixelRect, Pose, Rect, Result, Sprite};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;

/// A box with its nine-patch centre, or a point.
pub(super) type Shape = (Rect, Option<PixelRect>);

pub(super) struct Version<'a> {
    pub sprite: &'a Sprite,
    /// One for each frame.
    pub pictures: Vec<Picture>,
}

#[derive(Clone, Copy)]
pub(super) struct Picture {
    /// How it looks as the artist left it.
    pub whole: u64,
    /// How each part looks by itself, hidden or not, and what is in no part.
    pub apart: u64,
}

impl<'a> Version<'a> {
    pub fn new(sprite: &'a Sprite, has_images: bool) -> Result<Self> {
        let (sheet, hasher) = (sprite.sheet(), foldhash::quality::FixedState::default());
        let painted = |frame: &Frame, pieces: &[&Piece]| -> Result<u64> {
            let covered = pieces.iter().filter_map(|piece| piece.on_canvas().intersection(frame.canvas.into()));
            let Some(area) = covered.reduce(PixelRect::union).filter(|_| has_images) else { return Ok(0) };
            let trimmed = sprite.draw_pieces(pieces.iter().copied(), area)?.trimmed();
            Ok(trimmed.map_or(0, |(image, margin)| hasher.hash_one((image, area.corner() + margin))))
        };
        let mut known = foldhash::HashMap::default();
        let picture = |(index, frame): (usize, &'a Frame)| {
            if let Some(&picture) = known.get(&(frame.canvas, &frame.pieces)) {
                return Ok(picture);
            }
            let shown: Vec<&Piece> = Pose::new(sheet, index).pieces().collect();
            let mut by_part: BTreeMap<_, Vec<&Piece>> = BTreeMap::new();
            for piece in frame.pieces.iter().filter(|_| !sheet.parts().is_empty()) {
                by_part.entry(piece.part).or_default().push(piece);
            }
            let parts = by_part.iter().map(|(part, pieces)| Ok((part, painted(frame, pieces)?)));
            let mut parts = parts.collect::<Result<Vec<_>>>()?;
            parts.retain(|&(_, hash)| hash != 0);
            let whole = hasher.hash_one((frame.canvas, painted(frame, &shown)?));
            Ok(*known.entry((frame.canvas, &frame.pieces)).or_insert(Picture { whole, apart: hasher.hash_one(parts) }))
        };
        Ok(Self { sprite, pictures: sheet.frames().iter().enumerate().map(picture).collect::<Result<_>>()? })
    }

    pub fn look(&self, frame: usize) -> (u64, u32) {
        (self.pictures[frame].whole, self.sprite.sheet().frames()[frame].duration_ms)
    }

    pub fn loose_frames(&self) -> Vec<(u64, u32)> {
        let shown: BTreeSet<usize> = self.sprite.sheet().clips().flat_map(Clip::cycle_frames).collect();
        (0..self.pictures.len()).filter(|frame| !shown.contains(frame)).map(|frame| self.look(frame)).collect()
    }

    pub fn shapes(&self, frame: usize) -> BTreeMap<&'a str, Vec<Shape>> {
        let (pose, mut shapes) =
            (Pose::new(self.sprite.sheet(), frame).with_origin((0.0, 0.0)), BTreeMap::<_, Vec<_>>::new());
        let boxes = pose.boxes().map(|found| (found.name, (found.rect, found.key.center)));
        for (name, shape) in
            boxes.chain(pose.points().map(|(name, at)| (name, (Rect::new(at.x, at.y, 0.0, 0.0), None))))
        {
            shapes.entry(name).or_default().push(shape);
        }
        shapes
    }
}
