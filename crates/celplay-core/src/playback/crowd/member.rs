//! One member of a crowd, and the shortcut for those that are cruising: going from step to step at a steady speed.

use crate::playback::Span;
use crate::sheet::Step;
use crate::time::{SPEED_ONE, SUBTICKS_PER_MS};
use crate::{Playhead, Sheet, Ticks};

/// The longest wait that a deadline holds. A member with longer to wait just wakes to no event.
pub(super) const LONGEST_WAIT: u64 = 1 << 30;

/// A cruising member's step, as an index into the sheet's steps, and how it travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Course(u32);

impl Course {
    /// That of a member that must be woken in full.
    pub const NONE: Self = Self(u32::MAX);
    /// Clear for an endless play that goes forwards at speed 1, which never touches its [`Pace`].
    const PACED: u32 = 1 << 31;
    const BACKWARDS: u32 = 1 << 30;
    const FINITE: u32 = 1 << 29;
    const STEP: u32 = Self::FINITE - 1;

    #[inline]
    pub fn step(self, steps: &[Step]) -> Option<&Step> {
        steps.get((self.0 & Self::STEP) as usize).filter(|_| self != Self::NONE)
    }

    /// The span of going on from this step to the next.
    #[inline]
    pub fn span(self, sheet: &Sheet) -> Span {
        Span::cruising_from(sheet, self.0 & Self::STEP, self.has(Self::BACKWARDS), self.has(Self::FINITE))
    }

    #[inline]
    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}

/// A member's playhead, as it was when it was last woken in full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub head: Playhead,
    pub synced: u64,
}

/// When a member next has something to report, and its course. For a cruising member those and its [`Pace`] say all
/// that has changed since it was synced, and 100,000 of them fit the cache where 100,000 playheads do not.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// The low bits of the crowd's clock.
    pub due: u32,
    pub course: Course,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// Subticks in a tick.
    rate: u32,
    /// The subticks by which its step ends before the tick that it is due on.
    slack: u32,
    /// The steps after this one in a finite play. An endless one is merely woken when its count runs out.
    steps_left: u32,
}

impl Schedule {
    /// Moves a cruising member that is due onto its next step, unless it is so late that that has ended too.
    #[inline]
    pub fn next(self, pace: &mut Pace, links: &[Step], clock: u64) -> Option<Self> {
        let (link, late) = (self.course.step(links)?, u64::from((clock as u32).wrapping_sub(self.due)));
        let fits = |length: u64| length > late && length < LONGEST_WAIT;
        let (length, next) = if self.course.has(Course::PACED) {
            let way = usize::from(self.course.has(Course::BACKWARDS));
            let subticks =
                (u64::from(link.next_ms[2 * way]) * SUBTICKS_PER_MS as u64).checked_sub(pace.slack.into())?;
            let length = Some(subticks.div_ceil(pace.rate.into())).filter(|&length| fits(length))?;
            pace.steps_left = pace.steps_left.checked_sub(1)?;
            pace.slack = (length * u64::from(pace.rate) - subticks) as u32;
            (length, link.next[way] | self.course.0 & !Course::STEP)
        } else {
            (Some(u64::from(link.next_ms[0]) * Ticks::PER_MS).filter(|&length| fits(length))?, link.next[0])
        };
        Some(Self { due: self.due.wrapping_add(length as u32), course: Course(next) })
    }
}

impl Member {
    /// A member that stands here at `clock`.
    #[inline]
    pub fn settle(head: Playhead, sheet: &Sheet, clock: u64) -> (Self, Schedule, Pace) {
        let wait = head.quiet_time().get();
        let steps_left =
            if head.is_finite() { head.last_ordinal(sheet).abs_diff(head.ordinal(sheet)) } else { u32::MAX.into() };
        let (mut course, mut pace) = (Course::NONE, Pace { rate: head.rate, slack: 0, steps_left: steps_left as u32 });
        let fits = wait < LONGEST_WAIT && steps_left <= u32::MAX.into() && sheet.0.steps.len() < Course::STEP as usize;
        if head.is_cruising() && fits && head.step < Course::STEP {
            let flag = |flag, is_set: bool| flag * u32::from(is_set);
            let flags = flag(Course::BACKWARDS, head.is_backwards()) | flag(Course::FINITE, head.is_finite());
            course = Course(head.step | flags | flag(Course::PACED, flags != 0 || head.rate != SPEED_ONE));
            pace.slack = (wait * u64::from(head.rate) - head.left as u64) as u32;
        }
        let due = clock.wrapping_add(wait.min(LONGEST_WAIT)) as u32;
        (Self { head, synced: clock }, Schedule { due, course }, pace)
    }

    /// Itself, or if it is cruising, how it stands at a time before it is due.
    #[inline]
    pub fn at(self, sheet: &Sheet, Schedule { due, course }: Schedule, pace: Pace, clock: u64) -> Self {
        if course == Course::NONE {
            return self;
        }
        let mut head = self.head;
        if head.is_finite() {
            head.place(head.track(sheet), head.last_ordinal(sheet) - i64::from(pace.steps_left) * head.flags.stride());
        }
        let left = i64::from(due.wrapping_sub(clock as u32)) * i64::from(pace.rate) - i64::from(pace.slack);
        Self { head: Playhead { left, step: course.0 & Course::STEP, ..head }, synced: clock }
    }
}
