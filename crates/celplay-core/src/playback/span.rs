//! What one advance crossed.

use super::{Event, EventRef, EventWalk, Flags, Playhead, Route};
use crate::sheet::{Round, Track};
use crate::{ClipId, Pose, Sheet};

/// The steps that an advance crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    /// How many steps it entered after the one that it began on.
    pub entered: u64,
    /// The step that it began on, as an index into the sheet's steps.
    pub(super) step: u32,
    pub clip: ClipId,
    /// The playhead's flags as it began.
    pub(super) flags: Flags,
}

impl Playhead {
    #[inline]
    pub(super) fn span(&self, entered: u64) -> Span {
        Span { entered, step: self.step, clip: self.clip, flags: self.flags }
    }
}

impl Span {
    /// That of a play that followed this step's link.
    #[inline]
    pub(super) fn cruising_from(sheet: &Sheet, step: u32, backwards: bool, is_finite: bool) -> Self {
        let crate::sheet::Step { clip, direction, .. } = sheet.0.steps[step as usize];
        let mut flags = Flags::new(direction, Default::default());
        flags.set(Flags::BACKWARDS, backwards);
        flags.set(Flags::CAN_END, is_finite);
        Self { entered: 1, step, clip, flags }
    }

    /// Whether it holds no event.
    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.entered == 0 && !self.flags.any(Flags::STARTING | Flags::ENTERING | Flags::REACHED_END)
    }

    /// If true, it went on to the next step, and that step's frame is all that there is to tell.
    #[inline]
    pub fn has_one_frame_event(&self, sheet: &Sheet) -> bool {
        let (steps, irregular) =
            (&sheet.0.steps, Flags::STARTING | Flags::ENTERING | Flags::REACHED_END | Flags::BACKWARDS);
        let next = steps[self.step as usize].next[0];
        (self.entered == 1 && next > self.step && !self.flags.any(irregular))
            && sheet.clip_by_id(self.clip).nearby_tag_count() == 0
            && sheet.frame_data(steps[next as usize].frame as usize).is_empty()
    }

    /// Whether its clip began with it.
    pub fn is_start(&self) -> bool {
        self.flags.any(Flags::STARTING)
    }

    /// Whether it reports a step as entered.
    pub fn enters_step(&self) -> bool {
        self.entered > 0 || self.flags.any(Flags::ENTERING)
    }

    /// Its way through the steps, which goes round `round` once it gets there.
    #[inline]
    pub fn route(self, sheet: &Sheet, round: Option<Round>) -> Route<'_> {
        Route::new(sheet, self, round)
    }

    /// Only the step that it began on.
    pub fn outset(self) -> Self {
        Self { entered: 0, ..self }
    }

    /// Begins it this many steps earlier.
    pub fn after_lead_in(self, sheet: &Sheet, steps: u64) -> Self {
        let track = self.track(sheet);
        let (_, place) = track.split(i64::from(track.place_of(self.step)) - steps as i64 * self.flags.stride());
        Self { entered: self.entered + steps, step: track.first + place, ..self }
    }

    pub(super) fn reach_end(&mut self, entered: u64) {
        self.entered = entered;
        self.flags.set(Flags::REACHED_END, true);
    }

    #[inline]
    pub(super) fn track<'s>(&self, sheet: &'s Sheet) -> &'s Track {
        sheet.clip_by_id(self.clip).track(self.flags.direction())
    }
}

/// What one advance of a [`Playhead`] crossed. Iterate over it for the events, which cost nothing until read.
#[derive(Clone, Copy, Debug)]
pub struct Advance<'s> {
    pub(super) sheet: &'s Sheet,
    pub(super) span: Span,
}

impl<'s> Advance<'s> {
    /// Whether the clip started, entered a step or finished. If not, there are no events and the pose is as it was.
    #[inline]
    pub fn has_events(&self) -> bool {
        !self.span.is_quiet()
    }

    /// The pose of every step that showed during it, even those that `dt` jumped over, so that a short blow still lands.
    pub fn hit_window(&self) -> impl Iterator<Item = Pose<'s>> + use<'s> {
        let sheet = self.sheet;
        let route = self.span.route(sheet, None);
        route.window().map(move |place| Pose::new(sheet, route.frame(place)))
    }
}

impl<'s> IntoIterator for Advance<'s> {
    type Item = Event;
    type IntoIter = AdvanceEvents<'s>;

    #[inline]
    fn into_iter(self) -> AdvanceEvents<'s> {
        AdvanceEvents { sheet: self.sheet, walk: EventWalk::new(self.span, None) }
    }
}

/// The events of an [`Advance`], in order.
#[derive(Clone, Debug)]
pub struct AdvanceEvents<'s> {
    sheet: &'s Sheet,
    walk: EventWalk,
}

impl<'s> AdvanceEvents<'s> {
    /// Like `next`, but the event borrows its name.
    #[inline]
    pub fn next_ref(&mut self) -> Option<EventRef<'s>> {
        if self.walk.is_done() { None } else { self.walk.next(self.sheet, |_, _| None) }
    }
}

impl Iterator for AdvanceEvents<'_> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        self.next_ref().map(Event::from)
    }
}
