//! The lazy walk that reads events from a span.

use super::{EventKind, EventRef, Flags, Span};
use crate::sheet::Round;
use crate::{Clip, Name, Sheet};

/// What a walk reports next. The numbers count through that stage's tags or texts.
#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    Opening,
    Moving,
    /// Each is tried twice: for being left, and then for being entered.
    Tags(u32),
    Markers(u32),
    #[default]
    Done,
}

/// A cursor over a span's events. It holds no sheet, so that both borrowing and owning iterators can use it.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventWalk {
    /// Its `step` and `entered` follow the walk.
    span: Span,
    round: Option<Round>,
    stage: Stage,
    /// The frame being left and the one being entered. `None` is outside the clip.
    from: Option<u32>,
    to: Option<u32>,
}

impl EventWalk {
    #[inline]
    pub fn new(span: Span, round: Option<Round>) -> Self {
        let stage = match span.flags.any(Flags::STARTING | Flags::ENTERING) {
            true => Stage::Opening,
            false if span.is_quiet() => Stage::Done,
            false => Stage::Moving,
        };
        Self { span, round, stage, from: None, to: None }
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    /// The next event. `added_marker(span, n)` is the `n`th marker that code put on the step that `span` begins on.
    #[inline]
    pub fn next<'s>(
        &mut self,
        sheet: &'s Sheet,
        added_marker: impl Fn(Span, usize) -> Option<&'s Name>,
    ) -> Option<EventRef<'s>> {
        loop {
            let (clip, flags) = (sheet.clip_by_id(self.span.clip), self.span.flags);
            let of_clip = |kind: EventKind| Some(kind.of(clip.shared_name()));
            match (std::mem::take(&mut self.stage), self.to) {
                (Stage::Opening, _) => {
                    let route = self.span.route(sheet, None);
                    (self.to, self.stage) = (Some(route.frame(route.start()) as u32), Stage::Tags(0));
                    if flags.any(Flags::STARTING) {
                        return of_clip(EventKind::Started);
                    }
                }
                (Stage::Moving, _) if self.span.entered > 0 || flags.any(Flags::REACHED_END) => {
                    if self.cross(sheet) && !flags.any(Flags::CAN_END) {
                        return of_clip(EventKind::Looped);
                    }
                }
                (Stage::Moving | Stage::Done, _) => return None,
                (Stage::Tags(done), _) if done < 2 * clip.nearby_tag_count() => {
                    self.stage = Stage::Tags(done + 1);
                    if let Some(event) = self.crossed_tag(clip, done) {
                        return Some(event);
                    }
                }
                (_, None) if flags.any(Flags::CAN_END) => return of_clip(EventKind::Finished),
                (_, None) => return of_clip(EventKind::Interrupted),
                // A start in the middle of a step enters that step's tags, but not the step.
                (Stage::Tags(_), Some(_)) if !flags.any(Flags::ENTERING) => self.stage = Stage::Moving,
                (Stage::Tags(_), Some(frame)) => {
                    self.stage = Stage::Markers(0);
                    return Some(EventRef::frame(frame as usize));
                }
                (Stage::Markers(done), Some(frame)) => {
                    let (texts, nth) = (sheet.frame_data(frame as usize), done as usize);
                    if let Some(text) = texts.get(nth).or_else(|| added_marker(self.span, nth - texts.len())) {
                        self.stage = Stage::Markers(done + 1);
                        return Some(EventKind::Marker.of(text));
                    }
                    self.stage = Stage::Moving;
                }
            }
        }
    }

    /// Goes on to the next step, or out of the clip. Says whether the cycle began again.
    #[inline]
    fn cross(&mut self, sheet: &Sheet) -> bool {
        let route = self.span.route(sheet, self.round);
        let place = route.start();
        (self.from, self.to, self.stage) = (Some(route.frame(place) as u32), None, Stage::Tags(0));
        if self.span.entered == 0 {
            return false;
        }
        let next = route.after(place);
        (self.span.entered, self.span.step) = (self.span.entered - 1, self.span.track(sheet).first + next);
        self.span.flags.set(Flags::ENTERING, true);
        self.to = Some(route.frame(next) as u32);
        route.wraps_after(place)
    }

    /// Tags are left innermost first, so that entering and leaving nest like brackets.
    #[inline(never)]
    fn crossed_tag<'s>(&self, clip: Clip<'s>, nth: u32) -> Option<EventRef<'s>> {
        let (kind, index, inside, outside) = match nth.checked_sub(clip.nearby_tag_count()) {
            None => (EventKind::TagLeft, clip.nearby_tag_count() - 1 - nth, self.from, self.to),
            Some(index) => (EventKind::TagEntered, index, self.to, self.from),
        };
        let tag = clip.inner_tag(index)?;
        let holds =
            |frame: Option<u32>| frame.is_some_and(|frame| tag.contains(clip.sheet().frames()[frame as usize].number));
        (holds(inside) && !holds(outside)).then(|| kind.of(&tag.name))
    }
}
