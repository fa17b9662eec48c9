use super::{Sheet, Track};
use crate::{Direction, Error, Name, Result, Tag, UserData, Vec2};
use std::ops::Range;

/// A clip's name, resolved once. It is only meaningful with the sheet that gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClipId(pub(crate) u16);

impl ClipId {
    /// Its place in [`Sheet::clips`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub(crate) struct ClipTables {
    pub name: Name,
    pub tag: u32,
    /// One for each [`Direction`], so that overriding it costs nothing at play time.
    pub tracks: [Track; 4],
    /// The stretch of the sheet's `by_range` in which its inner tags lie.
    pub nearby_tags: Range<u32>,
}

/// A tag, ready to play.
#[derive(Clone, Copy)]
pub struct Clip<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) id: ClipId,
}

impl<'a> Clip<'a> {
    /// Its id.
    pub fn id(self) -> ClipId {
        self.id
    }

    /// The tag that it plays.
    #[inline]
    pub fn tag(self) -> &'a Tag {
        &self.sheet.0.source.tags[self.tables().tag as usize]
    }

    /// Its name, which no other clip of the sheet has.
    #[inline]
    pub fn name(self) -> &'a str {
        self.shared_name()
    }

    #[inline]
    pub(crate) fn shared_name(self) -> &'a Name {
        &self.tables().name
    }

    /// What the artist attached to the tag.
    pub fn user_data(self) -> &'a UserData {
        &self.tag().user_data
    }

    /// Whether it is endless.
    pub fn loops(self) -> bool {
        self.tag().repeat == 0
    }

    /// The number of steps in the whole run of a finite clip, or in one cycle of an endless one.
    pub fn step_count(self) -> u64 {
        self.own_track().run_len(self.tag().repeat) as u64
    }

    /// How long those steps take.
    pub fn duration_ms(self) -> u64 {
        self.own_track().start_ms(&self.sheet.0.steps, self.step_count() as i64) as u64
    }

    /// The frame of each of those steps.
    pub fn frames(self) -> impl Iterator<Item = usize> + Clone + 'a {
        self.cycle_frames().cycle().zip(0..self.step_count()).map(|(frame, _)| frame)
    }

    /// The frames of one cycle. [`Clip::frames`] goes round these.
    pub fn cycle_frames(self) -> impl ExactSizeIterator<Item = usize> + Clone + 'a {
        self.own_track().steps(&self.sheet.0.steps).iter().map(|step| step.frame as usize)
    }

    /// The tags that lie strictly within it, each before those that it holds.
    pub fn inner_tags(self) -> impl Iterator<Item = &'a Tag> {
        (0..self.nearby_tag_count()).filter_map(move |index| self.inner_tag(index))
    }

    /// The root motion of entering each step of one cycle: going forwards, and going backwards.
    #[doc(hidden)]
    pub fn cycle_moves(self) -> impl ExactSizeIterator<Item = [Vec2; 2]> + 'a {
        let Track { first, len, .. } = *self.own_track();
        (first..first + len).map(move |step| self.sheet.0.moves.get(step as usize).copied().unwrap_or_default())
    }

    pub(crate) fn sheet(self) -> &'a Sheet {
        self.sheet
    }

    /// The first inner tag of this name. The error lists those that there are.
    pub(crate) fn inner_tag_named(self, name: &str) -> Result<&'a Tag> {
        self.inner_tags().find(|tag| &*tag.name == name).ok_or_else(|| {
            let known = self.inner_tags().map(|tag| &*tag.name);
            Error::unknown("inner tag", name, known).at(format!("clip {:?}", self.name()))
        })
    }

    /// The inner tag of this name that holds a frame.
    pub(crate) fn inner_tag_on(self, frame: usize, name: &str) -> Option<&'a Tag> {
        let number = self.sheet.frames()[frame].number;
        self.inner_tags().find(|tag| tag.contains(number) && &*tag.name == name)
    }

    #[inline]
    pub(crate) fn nearby_tag_count(self) -> u32 {
        self.tables().nearby_tags.len() as u32
    }

    /// One of the tags that begin within it, unless that one is no inner tag.
    pub(crate) fn inner_tag(self, index: u32) -> Option<&'a Tag> {
        let tables = &self.sheet.0;
        let tag = tables.by_range[(self.tables().nearby_tags.start + index) as usize];
        Some(&tables.source.tags[tag as usize]).filter(|tag| self.tag().holds(tag))
    }

    #[inline]
    pub(crate) fn track(self, direction: Direction) -> &'a Track {
        &self.tables().tracks[direction as usize]
    }

    pub(super) fn own_track(self) -> &'a Track {
        self.track(self.tag().direction)
    }

    #[inline]
    fn tables(self) -> &'a ClipTables {
        &self.sheet.0.clips[self.id.index()]
    }
}

impl std::fmt::Debug for Clip<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Clip({:?})", self.name())
    }
}
