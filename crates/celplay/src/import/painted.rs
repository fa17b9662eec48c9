//! Boxes and points that the artist painted, as slices.

use super::draft::Draft;
use super::layer_roles::{Shape, ShapeKind};
use crate::pixels::View;
use crate::{Cel, Error, ErrorKind, Layer, Limits, PixelPoint, PixelRect, Result, Slice, SliceKey};

/// More than this on one cel is a picture on the wrong layer, and not a set of boxes.
const MOST_PATCHES: usize = 1024;

/// A rectangle of the canvas that a layer paints on a frame.
#[derive(Debug)]
struct Paint {
    frame: u32,
    layer: usize,
    bounds: PixelRect,
}

/// Gathers what each shape paints, frame after frame.
#[derive(Debug)]
pub(crate) struct Painted {
    shapes: Vec<(Shape, Vec<Paint>)>,
    count: u64,
    limits: Limits,
}

impl Painted {
    pub fn new(shapes: Vec<Shape>, limits: Limits) -> Self {
        Self { shapes: shapes.into_iter().map(|shape| (shape, Vec::new())).collect(), count: 0, limits }
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// The rectangles that a shape has in a picture which lies at `corner` on the canvas.
    pub fn measure(&self, shape: usize, picture: View<'_>, corner: PixelPoint) -> Result<Vec<PixelRect>> {
        let Shape { name, kind, .. } = &self.shapes[shape].0;
        let found: Vec<PixelRect> = match kind {
            ShapeKind::Boxes => picture.patches().take(MOST_PATCHES + 1).collect(),
            _ => picture.painted_bounds().into_iter().collect(),
        };
        if found.len() > MOST_PATCHES {
            let message = format!("the boxes {name:?} are past the limit of {MOST_PATCHES} patches on one cel");
            return Err(Error::new(ErrorKind::Limit, message).help("paint each box as one solid patch"));
        }
        Ok(found.into_iter().map(|bounds| PixelRect::at(corner + bounds.corner(), bounds.size())).collect())
    }

    pub fn add(&mut self, shape: usize, frame: u32, layer: usize, rectangles: &[PixelRect]) -> Result<()> {
        self.count += rectangles.len() as u64;
        self.limits.check_steps(self.count).map_err(|error| error.at("its painted boxes"))?;
        self.shapes[shape].1.extend(rectangles.iter().map(|&bounds| Paint { frame, layer, bounds }));
        Ok(())
    }

    /// Adds them to a draft that has its layers.
    pub fn finish(self, draft: &mut Draft) {
        let layers = &draft.source.layers;
        for (shape, mut paints) in self.shapes {
            paints.sort_by_key(|paint| (paint.frame, paint.bounds.y, paint.bounds.x));
            let (user_data, is_point) = (layers[shape.layer].user_data.clone(), shape.kind == ShapeKind::Point);
            let blank = Slice { name: shape.name, user_data, is_point, ..Slice::default() };
            // The `n`th slice holds the `n`th patch of every frame.
            let mut slices = vec![blank.clone()];
            for paints in paints.chunk_by(|a, b| a.frame == b.frame) {
                let boxes = paints.chunks(if shape.kind == ShapeKind::Boxes { 1 } else { paints.len() });
                slices.resize_with(slices.len().max(boxes.len()), || blank.clone());
                slices.iter_mut().zip(boxes).for_each(|(slice, paints)| add_key(slice, paints, layers));
            }
            slices.iter_mut().for_each(|slice| slice.keys.dedup_by_key(|key| key.bounds));
            if shape.kind == ShapeKind::Boxes { &mut draft.patches } else { &mut draft.source.slices }.extend(slices);
        }
    }
}

/// Makes a slice hold these paints, which are of one frame, on that frame alone.
fn add_key(slice: &mut Slice, paints: &[Paint], layers: &[Layer]) {
    let frame = paints[0].frame;
    let bounds = paints.iter().map(|paint| paint.bounds).fold(paints[0].bounds, PixelRect::union);
    slice.keys.pop_if(|end| end.frame == frame);
    slice.keys.push(SliceKey { frame, bounds, ..SliceKey::default() });
    slice.keys.push(SliceKey { frame: frame + 1, ..SliceKey::default() });
    // A cel that has only a colour leaves the layer's data standing.
    let says_something = |cel: &&Cel| cel.user_data.text.is_some() || !cel.user_data.properties.is_empty();
    let cels = paints.iter().filter_map(|paint| Cel::find(&layers[paint.layer].cels, frame));
    slice.cels.extend(cels.filter(says_something).take(1).cloned());
}
