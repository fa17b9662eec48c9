use crate::{Error, PixelPoint, PixelRect, Result, Size};
use std::ops::RangeInclusive;

/// An image that is cut into equal cells, for [`Source::with_clip`](crate::Source::with_clip).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    cell: Size,
    image: Size,
    offset: PixelPoint,
    border: u32,
}

impl Grid {
    /// Cells of one size, from the image's top left corner.
    pub fn new(cell: Size, image: Size) -> Self {
        Self { cell, image, offset: PixelPoint::default(), border: 0 }
    }

    /// Moves the grid's corner.
    #[must_use]
    pub fn offset(self, x: i32, y: i32) -> Self {
        Self { offset: PixelPoint::new(x, y), ..self }
    }

    /// Leaves this many pixels before each column and row, the first ones too.
    #[must_use]
    pub fn border(self, border: u32) -> Self {
        Self { border, ..self }
    }

    /// The cells of these columns and rows, counted from 0, row by row.
    pub fn cells(&self, columns: RangeInclusive<u32>, rows: RangeInclusive<u32>) -> Result<Vec<PixelRect>> {
        rows.flat_map(|row| columns.clone().map(move |column| self.cell(column, row))).collect()
    }

    /// One cell. It is an error if it does not lie within the image.
    pub fn cell(&self, column: u32, row: u32) -> Result<PixelRect> {
        let border = i128::from(self.border);
        let edge = |offset: i32, index: u32, length: u32| {
            i32::try_from(i128::from(offset) + border + i128::from(index) * (i128::from(length) + border)).ok()
        };
        edge(self.offset.x, column, self.cell.w)
            .zip(edge(self.offset.y, row, self.cell.h))
            .map(|(x, y)| PixelRect::at(PixelPoint::new(x, y), self.cell))
            .filter(|&cell| !cell.is_empty() && PixelRect::from(self.image).contains(cell))
            .ok_or_else(|| {
                let Self { cell, image, .. } = self;
                Error::invalid(format!("the {image} image has no {cell} cell in column {column}, row {row}"))
                    .help("columns and rows count from 0")
            })
    }
}
