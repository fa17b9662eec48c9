//! One member of a crowd, and the shortcut for those that are cruising: looping forwards at a steady speed.

use crate::sheet::Step;
use crate::time::{SPEED_ONE, SUBTICKS_PER_MS};
use crate::{Playhead, Ticks};

/// The longest wait that a deadline holds. A member with longer to wait just wakes to no event.
pub(super) const LONGEST_WAIT: u64 = 1 << 30;
/// In place of a step, for a member that must be woken in full.
pub(super) const OFF_TRACK: u32 = u32::MAX;
/// Set on the step of a member whose speed is not 1. The others never touch their [`Pace`].
const PACED: u32 = 1 << 31;

/// A member's playhead, as it was when it was last woken in full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub head: Playhead,
    pub synced: u64,
}

/// When a member next has something to report, and if it is cruising, its step. Those and its [`Pace`] then say all
/// that has changed since it was synced, and 100,000 of them fit the cache where 100,000 playheads do not.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The low bits of the crowd's clock.
    pub due: u32,
    pub step: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// Subticks in a tick.
    rate: u32,
    /// The subticks by which its step ends before the tick that it is due on.
    slack: u32,
}

/// The index in the sheet's steps of a cruising member's step. For any other member it is past their end.
#[inline]
pub(super) fn index_of(step: u32) -> usize {
    (step & !PACED) as usize
}

impl Place {
    /// Moves a cruising member that is due onto its next step, unless it is so late that that has ended too.
    #[inline]
    pub fn next(self, pace: &mut Pace, links: &[Step], clock: u64) -> Option<Self> {
        let (link, late) = (links.get(index_of(self.step))?, u64::from((clock as u32).wrapping_sub(self.due)));
        let fits = |length: u64| length > late && length < LONGEST_WAIT;
        let length = if self.step & PACED == 0 {
            Some(u64::from(link.next_ms[0]) * Ticks::PER_MS).filter(|&length| fits(length))?
        } else {
            let subticks = (u64::from(link.next_ms[0]) * SUBTICKS_PER_MS as u64).checked_sub(pace.slack.into())?;
            let length = Some(subticks.div_ceil(pace.rate.into())).filter(|&length| fits(length))?;
            pace.slack = (length * u64::from(pace.rate) - subticks) as u32;
            length
        };
        Some(Self { due: self.due.wrapping_add(length as u32), step: link.next | self.step & PACED })
    }
}

impl Member {
    /// A member that stands here at `clock`.
    #[inline]
    pub fn settle(head: Playhead, clock: u64) -> (Self, Place, Pace) {
        let wait = head.quiet_time().get();
        let (step, slack) = if head.is_cruising() && wait < LONGEST_WAIT && head.step < PACED {
            let paced = if head.rate == SPEED_ONE { 0 } else { PACED };
            (head.step | paced, (wait * u64::from(head.rate) - head.left as u64) as u32)
        } else {
            (OFF_TRACK, 0)
        };
        let due = clock.wrapping_add(wait.min(LONGEST_WAIT)) as u32;
        (Self { head, synced: clock }, Place { due, step }, Pace { rate: head.rate, slack })
    }

    /// Itself, or if it is cruising, how it stands at a time before it is due.
    #[inline]
    pub fn at(self, place: Place, pace: Pace, clock: u64) -> Self {
        if place.step == OFF_TRACK {
            return self;
        }
        let left = i64::from(place.due.wrapping_sub(clock as u32)) * i64::from(pace.rate) - i64::from(pace.slack);
        Self { head: Playhead { left, step: index_of(place.step) as u32, ..self.head }, synced: clock }
    }
}
