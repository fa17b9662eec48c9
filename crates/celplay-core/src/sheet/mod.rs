//! The baked, immutable tables that playback reads.

mod clip;
mod round;
mod slice_index;
mod track;

pub(crate) use clip::ClipTables;
pub use clip::{Clip, ClipId};
pub use round::Round;
pub(crate) use slice_index::{BoxSet, SliceIndex, bit_of};
pub(crate) use track::{Step, Track};

use crate::{
    Error, Frame, Layer, Name, Part, PixelPoint, Result, Rules, Slice, SliceKey, Source, UserData, Vec2, Warning,
};
use smallvec::SmallVec;
use std::sync::Arc;

/// Which of an [`Animator`](crate::Animator)'s sheets. The one that it was made with is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SheetId(pub(crate) u32);

impl SheetId {
    /// Its place in the order in which the sheets were added.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A baked sprite: clips, frames, boxes and pivots, but no pixels. Clones share one copy.
///
/// It always has a frame and a clip.
#[derive(Clone)]
pub struct Sheet(pub(crate) Arc<Tables>);

pub(crate) struct Tables {
    pub source: Source,
    pub rules: Rules,
    pub warnings: Vec<Warning>,
    /// One for each frame, or empty if no frame has any.
    pub pivots: Vec<Option<PixelPoint>>,
    /// One for each frame, or empty without [`Rules::origin`].
    pub origins: Vec<Option<Vec2>>,
    /// One for each frame, or empty if no frame has any.
    pub frame_data: Vec<Vec<Name>>,
    pub slice_index: SliceIndex,
    pub clips: Vec<ClipTables>,
    /// The clips, sorted by name.
    pub by_name: SmallVec<[ClipId; 8]>,
    /// Indexes of the tags, sorted by first frame, the longer first. A tag so comes before all that it holds.
    pub by_range: SmallVec<[u32; 4]>,
    /// The steps of every track, one track after another.
    pub steps: Vec<Step>,
    /// The motion of entering each step, forwards and backwards. Empty without [`Rules::origin`].
    pub moves: Vec<[Vec2; 2]>,
}

impl Sheet {
    /// The clips, in the file's order.
    pub fn clips(&self) -> impl ExactSizeIterator<Item = Clip<'_>> + Clone {
        (0..self.0.clips.len()).map(|index| self.clip_by_id(ClipId(index as u16)))
    }

    /// The clip of this name. The error lists the names that exist.
    pub fn clip(&self, name: &str) -> Result<Clip<'_>> {
        self.find_clip(name).ok_or_else(|| Error::unknown("clip", name, self.clips().map(|clip| clip.name())))
    }

    /// The clip of this name, if there is one.
    #[doc(hidden)]
    pub fn find_clip(&self, name: &str) -> Option<Clip<'_>> {
        let place = self.0.by_name.binary_search_by(|&id| self.clip_by_id(id).name().cmp(name)).ok()?;
        Some(self.clip_by_id(self.0.by_name[place]))
    }

    /// The first of these sheets that has a clip of this name, and that clip.
    pub(crate) fn first_with_clip<'a>(sheets: &'a [Self], name: &str) -> Result<(SheetId, Clip<'a>)> {
        (0..)
            .zip(sheets)
            .find_map(|(index, sheet)| Some((SheetId(index), sheet.find_clip(name)?)))
            .ok_or_else(|| Error::unknown("clip", name, sheets.iter().flat_map(Self::clips).map(Clip::name)))
    }

    /// The clip with this id. An id from another sheet gives some clip of this one.
    #[inline]
    pub fn clip_by_id(&self, id: ClipId) -> Clip<'_> {
        Clip { sheet: self, id: ClipId(id.0.min((self.0.clips.len() - 1) as u16)) }
    }

    /// The frames. Everything that speaks of "a frame" gives an index into these.
    #[inline]
    pub fn frames(&self) -> &[Frame] {
        &self.0.source.frames
    }

    /// A frame's texts: its own, then those of its visible cels, bottom first. Each fires as a marker.
    #[inline]
    pub fn frame_data(&self, frame: usize) -> &[Name] {
        self.0.frame_data.get(frame).map_or(&[], Vec::as_slice)
    }

    /// A frame's pivot, in canvas pixels.
    #[inline]
    pub fn pivot(&self, frame: usize) -> Option<PixelPoint> {
        *self.0.pivots.get(frame)?
    }

    /// The point that [`Rules::origin`] names, in canvas pixels, if a frame has it.
    #[inline]
    pub fn origin(&self, frame: usize) -> Option<Vec2> {
        *self.0.origins.get(frame)?
    }

    /// What the artist attached to the sprite itself.
    pub fn user_data(&self) -> &UserData {
        &self.0.source.user_data
    }

    /// The slices, and the painted boxes and points.
    pub fn slices(&self) -> &[Slice] {
        &self.0.source.slices
    }

    /// The slices that are present on a frame, in order: each with its place in [`slices`](Self::slices), and its key.
    pub(crate) fn slices_on(&self, frame: usize) -> impl Iterator<Item = (usize, &Slice, &SliceKey)> {
        let (slices, number) = (self.slices(), self.frames()[frame].number);
        let candidates = self.0.slice_index.candidates(number);
        candidates.filter_map(move |index| Some((index, &slices[index], slices[index].key_at(number)?)))
    }

    /// The artist's layers, bottom first.
    pub fn layers(&self) -> &[Layer] {
        &self.0.source.layers
    }

    /// The layers that instances can show and hide.
    pub fn parts(&self) -> &[Part] {
        &self.0.source.parts
    }

    /// What it was baked from. Baking that again with [`Sheet::rules`] gives an equal sheet.
    pub fn source(&self) -> &Source {
        &self.0.source
    }

    /// The rules that it was baked with.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// What baking had to say.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.warnings
    }

    /// Whether the two are clones of one sheet.
    #[doc(hidden)]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Sheet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let clips: Vec<Clip<'_>> = self.clips().collect();
        f.debug_struct("Sheet").field("frames", &self.frames().len()).field("clips", &clips).finish_non_exhaustive()
    }
}
