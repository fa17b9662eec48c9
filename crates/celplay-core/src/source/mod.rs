//! What a reader found in a file, as plain data. No rule of playback has been applied to it yet.

mod grid;
mod layer;
mod slice;
mod tag;
mod user_data;

pub use grid::Grid;
pub use layer::{Cel, Layer, Part};
pub use slice::{Slice, SliceKey};
pub use tag::{Direction, Tag};
pub use user_data::{Property, UserData};

use crate::{Error, PixelPoint, PixelRect, Result, Size};

/// A name or user text. Cloning one does not allocate.
pub type Name = std::sync::Arc<str>;

/// The pictures of a frame. It works as a `Vec` does, but the usual single picture needs no allocation.
pub type Pieces = smallvec::SmallVec<[Piece; 1]>;

/// A sprite before baking: from a file, or made in code with [`Source::with_clip`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// The frames, by rising [`Frame::number`].
    pub frames: Vec<Frame>,
    /// The tags, in the file's order.
    pub tags: Vec<Tag>,
    /// The slices, and the painted boxes and points.
    pub slices: Vec<Slice>,
    /// The layers, bottom first.
    pub layers: Vec<Layer>,
    /// The layers that were kept apart, for instances to show or hide.
    pub parts: Vec<Part>,
    /// What the artist attached to the sprite itself.
    pub user_data: UserData,
    /// The width and height of a pixel, unless it is square.
    pub pixel_ratio: Option<Size>,
}

/// One column of the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Its place on the timeline, from 0. Numbers are skipped where an export left frames out.
    pub number: u32,
    /// How long it shows. At least 1.
    pub duration_ms: u32,
    /// The size of the untrimmed sprite.
    pub canvas: Size,
    /// What to draw, bottom first. A flattened frame has one piece, or none if it is blank.
    pub pieces: Pieces,
    /// Its own texts. [`Sheet::frame_data`](crate::Sheet::frame_data) has those of its cels too.
    pub data: Vec<Name>,
}

/// A rectangle of a page, and where it goes on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The index of the page.
    pub page: u32,
    /// The pixels on that page.
    pub source: PixelRect,
    /// Where their top left corner lies on the canvas.
    pub offset: PixelPoint,
    /// An index into [`Source::parts`], or `None` for what is always drawn.
    pub part: Option<u32>,
}

impl Piece {
    /// The rectangle that it covers on the canvas.
    pub fn on_canvas(&self) -> PixelRect {
        PixelRect::at(self.offset, self.source.size())
    }
}

impl Source {
    /// Adds a clip that shows `cells` of page 0 in order. The tag's range is set here.
    ///
    /// `durations_ms` holds one duration for all the cells, or one for each.
    pub fn with_clip(
        mut self,
        tag: Tag,
        cells: impl IntoIterator<Item = PixelRect>,
        durations_ms: &[u32],
    ) -> Result<Self> {
        let cells: Vec<PixelRect> = cells.into_iter().collect();
        if cells.is_empty() || (durations_ms.len() != 1 && durations_ms.len() != cells.len()) {
            let (name, cells, durations) = (&tag.name, cells.len(), durations_ms.len());
            return Err(Error::invalid(format!("clip {name:?} has {cells} cells and {durations} durations"))
                .help("give at least one cell, and either one duration or one for each cell"));
        }
        let from = self.timeline_len();
        for (source, &duration_ms) in cells.into_iter().zip(durations_ms.iter().cycle()) {
            let pieces = Pieces::from([Piece { page: 0, source, offset: PixelPoint::default(), part: None }]);
            let number = self.timeline_len();
            self.frames.push(Frame { number, duration_ms, canvas: source.size(), pieces, data: Vec::new() });
        }
        self.tags.push(tag.frames(from..=self.timeline_len() - 1));
        Ok(self)
    }

    /// The number that follows the last frame's.
    #[doc(hidden)]
    pub fn timeline_len(&self) -> u32 {
        self.frames.last().map_or(0, |frame| frame.number.saturating_add(1))
    }

    /// The index in [`frames`](Self::frames) of the frame with this timeline number, unless it is missing.
    #[doc(hidden)]
    #[inline]
    pub fn frame_index(&self, number: u32) -> Option<usize> {
        Some(self.frames_before(number)).filter(|&index| self.frames.get(index).is_some_and(|at| at.number == number))
    }

    /// The index of the first frame whose timeline number is `number` or later.
    #[doc(hidden)]
    #[inline]
    pub fn frames_before(&self, number: u32) -> usize {
        if self.timeline_len() as usize == self.frames.len() {
            return self.frames.len().min(number as usize);
        }
        self.frames.partition_point(|frame| frame.number < number)
    }
}
