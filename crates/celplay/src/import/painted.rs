//! Boxes and points that the artist painted, as slices.

use crate::{PixelRect, Slice, SliceKey};

/// Gathers the painted bounds of each shape, frame after frame, into keys.
#[derive(Debug)]
pub(crate) struct Painted {
    shapes: Vec<Slice>,
}

impl Painted {
    pub fn new(shapes: Vec<Slice>) -> Self {
        Self { shapes }
    }

    /// Adds painted pixels to a shape. Frames must come in order.
    pub fn add(&mut self, shape: usize, frame: u32, bounds: PixelRect) {
        let keys = &mut self.shapes[shape].keys;
        // The last key always ends the shape, so a frame without paint needs no call.
        let mut bounds = bounds;
        match keys.last().map(|end| end.frame) {
            Some(end) if end == frame + 1 => {
                keys.pop();
                bounds = keys.pop().map_or(bounds, |same_frame| same_frame.bounds.union(bounds));
            }
            Some(end) if end == frame => _ = keys.pop(),
            _ => {}
        }
        keys.push(SliceKey { frame, bounds, ..SliceKey::default() });
        keys.push(SliceKey { frame: frame + 1, ..SliceKey::default() });
    }

    pub fn into_slices(self) -> impl Iterator<Item = Slice> {
        self.shapes.into_iter().map(|mut shape| {
            shape.keys.dedup_by_key(|key| key.bounds);
            shape
        })
    }
}
