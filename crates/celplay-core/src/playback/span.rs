//! What one advance crossed, and the lazy walk that reads events from it.

use super::{Event, Flags, Playhead, Route};
use crate::sheet::{Round, Track};
use crate::{Clip, ClipId, Name, Pose, Sheet};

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

    #[inline]
    pub fn on(self, sheet: &Sheet) -> Advance<'_> {
        Advance { sheet, span: self }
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

    pub(super) fn track<'s>(&self, sheet: &'s Sheet) -> &'s Track {
        sheet.clip_by_id(self.clip).track(self.flags.direction())
    }
}

/// What a walk reports next. The numbers count through that stage's tags or texts.
#[derive(Clone, Copy, Debug)]
enum Stage {
    Opening,
    /// A start in the middle of a step enters that step's tags, but not the step.
    StartingInTags(u32),
    Moving,
    LeavingTags(u32),
    EnteringTags(u32),
    Markers(usize),
    Done,
}

/// A cursor over a span's events. It holds no sheet, so that both borrowing and owning iterators can use it.
#[derive(Clone, Debug)]
pub(crate) struct EventWalk {
    /// Its `step` and `entered` follow the walk.
    span: Span,
    round: Option<Round>,
    stage: Stage,
    /// The timeline numbers of the frame being left and of the one being entered. `None` is outside the clip.
    crossing: (Option<u32>, Option<u32>),
}

impl EventWalk {
    #[inline]
    pub fn new(span: Span, round: Option<Round>) -> Self {
        Self { span, round, stage: if span.is_quiet() { Stage::Done } else { Stage::Opening }, crossing: (None, None) }
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    /// The next event. `added_marker(clip, place, n)` is the `n`th marker that code put on that step of the cycle.
    pub fn next(
        &mut self,
        sheet: &Sheet,
        added_marker: impl Fn(Clip<'_>, u32, usize) -> Option<Name>,
    ) -> Option<Event> {
        let (clip, track) = (sheet.clip_by_id(self.span.clip), self.span.track(sheet));
        let frame_at = |place: u32| track.steps(&sheet.0.steps)[place as usize].frame as usize;
        let number_at = |place: u32| Some(sheet.frames()[frame_at(place)].number);
        let clip_name = || clip.shared_name().clone();
        loop {
            let (flags, place) = (self.span.flags, track.place_of(self.span.step));
            let (stage, event) = match self.stage {
                Stage::Opening => {
                    self.crossing = (None, number_at(place));
                    let stage = if flags.any(Flags::ENTERING) {
                        Stage::EnteringTags(0)
                    } else if flags.any(Flags::STARTING) {
                        Stage::StartingInTags(0)
                    } else {
                        Stage::Moving
                    };
                    (stage, flags.any(Flags::STARTING).then(|| Event::Started(clip_name())))
                }
                Stage::StartingInTags(done) if done < clip.nearby_tag_count() => (
                    Stage::StartingInTags(done + 1),
                    crossed_tag(clip, done, self.crossing.1, None).map(Event::TagEntered),
                ),
                Stage::StartingInTags(_) => (Stage::Moving, None),
                Stage::Moving if self.span.entered > 0 => {
                    let route = self.span.route(sheet, self.round);
                    let (next, wraps) = (route.after(place), route.wraps_after(place));
                    self.span.entered -= 1;
                    self.span.step = track.first + next;
                    self.crossing = (self.crossing.1, number_at(next));
                    (Stage::LeavingTags(0), (wraps && !flags.any(Flags::CAN_END)).then(|| Event::Looped(clip_name())))
                }
                Stage::Moving if flags.any(Flags::REACHED_END) => {
                    self.crossing = (self.crossing.1, None);
                    (Stage::LeavingTags(0), None)
                }
                Stage::Moving | Stage::Done => {
                    self.stage = Stage::Done;
                    return None;
                }
                // Innermost first, so that entering and leaving nest like brackets.
                Stage::LeavingTags(done) if done < clip.nearby_tag_count() => {
                    let left = crossed_tag(clip, clip.nearby_tag_count() - 1 - done, self.crossing.0, self.crossing.1);
                    (Stage::LeavingTags(done + 1), left.map(Event::TagLeft))
                }
                Stage::LeavingTags(_) if self.crossing.1.is_some() => (Stage::EnteringTags(0), None),
                Stage::LeavingTags(_) if flags.any(Flags::CAN_END) => (Stage::Done, Some(Event::Finished(clip_name()))),
                Stage::LeavingTags(_) => (Stage::Done, Some(Event::Interrupted(clip_name()))),
                Stage::EnteringTags(done) if done < clip.nearby_tag_count() => {
                    let entered = crossed_tag(clip, done, self.crossing.1, self.crossing.0);
                    (Stage::EnteringTags(done + 1), entered.map(Event::TagEntered))
                }
                Stage::EnteringTags(_) => (Stage::Markers(0), Some(Event::Frame(frame_at(place)))),
                Stage::Markers(done) => {
                    let texts = sheet.frame_data(frame_at(place));
                    match texts.get(done).cloned().or_else(|| added_marker(clip, place, done - texts.len())) {
                        Some(text) => (Stage::Markers(done + 1), Some(Event::Marker(text))),
                        None => (Stage::Moving, None),
                    }
                }
            };
            self.stage = stage;
            if event.is_some() {
                return event;
            }
        }
    }
}

/// The name of an inner tag that holds the frame `inside` and not the frame `outside`.
fn crossed_tag(clip: Clip<'_>, index: u32, inside: Option<u32>, outside: Option<u32>) -> Option<Name> {
    let tag = clip.inner_tag(index)?;
    let holds = |number: Option<u32>| number.is_some_and(|number| tag.contains(number));
    (holds(inside) && !holds(outside)).then(|| tag.name.clone())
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
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct AdvanceEvents<'s> {
    sheet: &'s Sheet,
    walk: EventWalk,
}

impl Iterator for AdvanceEvents<'_> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        if self.walk.is_done() { None } else { self.walk.next(self.sheet, |_, _, _| None) }
    }
}
