//! The stepping kernel. All moves go through [`Playhead::step_on`], but for a crowd's shortcut along the same links.

use super::{Flags, Playhead, Span};
use crate::time::SUBTICKS_PER_MS;
use crate::{Sheet, Ticks};
use std::hint::select_unpredictable;

const STILL: u16 = Flags::PAUSED | Flags::FINISHED | Flags::ZERO_SPEED;
const IRREGULAR: u16 = STILL | Flags::BACKWARDS | Flags::STARTING | Flags::ENTERING;
/// Below this, `dt` times any rate fits 63 bits.
const SHORT_DT: u64 = 1 << 31;

impl Playhead {
    /// Moves on by `dt`. With `stop_at_cycle_end`, an endless play goes no further than its cycle's end.
    /// If it reaches its end, the time that it had no use for comes back too.
    #[inline(always)]
    pub(crate) fn step_on(&mut self, sheet: &Sheet, dt: Ticks, stop_at_cycle_end: bool) -> (Span, Option<Ticks>) {
        // Nearly every advance stays on its step or reaches the next. Which of the two is a coin toss across many
        // sprites, so both are computed without a branch.
        if let Some(step) = sheet.0.steps.get(self.step as usize)
            && !self.flags.any(IRREGULAR)
            && dt.get() < SHORT_DT
        {
            let left = self.left - dt.get() as i64 * i64::from(self.rate);
            let expired = left <= 0;
            let next_ms = step.next_ms[usize::from(self.is_finite() | stop_at_cycle_end)];
            // The sum can overflow only where the step has not expired, and then it is not used.
            let left = select_unpredictable(expired, left.wrapping_add(i64::from(next_ms) * SUBTICKS_PER_MS), left);
            if left > 0 {
                let span = self.span(expired.into());
                self.left = left;
                self.step = select_unpredictable(expired, step.next[0], self.step);
                return (span, None);
            }
        }
        self.travel(sheet, dt.at_rate(self.rate), stop_at_cycle_end)
    }

    /// The general case: any distance in subticks, either way, up to either end.
    #[inline(never)]
    pub(super) fn travel(&mut self, sheet: &Sheet, distance: u128, stop_at_cycle_end: bool) -> (Span, Option<Ticks>) {
        let span = self.span(0);
        self.flags.set(Flags::STARTING | Flags::ENTERING, false);
        if self.flags.any(STILL) {
            return (span, None);
        }
        let Some(beyond) = distance.checked_sub(self.left as u128) else {
            self.left -= distance as i64;
            return (span, None);
        };
        self.leave_step(sheet, span.flags, beyond, stop_at_cycle_end)
    }

    /// Goes so many subticks past the far edge of its step. `flags` are those that the advance began with.
    #[inline(never)]
    fn leave_step(
        &mut self,
        sheet: &Sheet,
        flags: Flags,
        beyond: u128,
        stop_at_cycle_end: bool,
    ) -> (Span, Option<Ticks>) {
        let (mut span, (beyond_ms, fraction)) = (Span { flags, ..self.span(0) }, split_ms(beyond));
        let (track, steps, backwards) = (self.track(sheet), &sheet.0.steps, self.is_backwards());
        let from = self.ordinal(sheet);
        // A step's far edge is its end going forwards, and its start going backwards.
        let far_edge_ms = |ordinal: i64| track.start_ms(steps, ordinal + i64::from(!backwards));
        let edge_ms = far_edge_ms(from);

        if self.is_finite() || stop_at_cycle_end {
            let last = self.last_ordinal(sheet);
            let room_ms = (far_edge_ms(last) - edge_ms).abs();
            if beyond_ms >= room_ms {
                self.place(track, last);
                self.left = 0;
                self.flags.set(Flags::FINISHED, self.is_finite());
                span.reach_end(last.abs_diff(from));
                let unused = (beyond - room_ms as u128 * SUBTICKS_PER_MS as u128) / u128::from(self.rate);
                return (span, Some(Ticks::new(unused as u64)));
            }
        }
        let now_ms = if backwards { edge_ms - beyond_ms } else { edge_ms + beyond_ms };
        let to = track.ordinal_at(steps, now_ms - i64::from(backwards));
        self.place(track, to);
        self.left = (far_edge_ms(to) - now_ms).abs() * SUBTICKS_PER_MS - fraction;
        span.entered = to.abs_diff(from);
        (span, None)
    }

    /// Whether time moves it: it is not paused, finished or at speed 0.
    pub(crate) fn is_moving(&self) -> bool {
        !self.flags.any(STILL)
    }

    /// Whether it is under way, so that up to its last step it only follows its steps' links.
    #[inline]
    pub(super) fn is_cruising(&self) -> bool {
        !self.flags.any(IRREGULAR & !Flags::BACKWARDS)
    }

    /// The least `dt` after which an advance has something to report. [`Ticks::MAX`] if none ever will.
    #[doc(hidden)]
    #[inline]
    pub fn quiet_time(&self) -> Ticks {
        match self.flags {
            flags if flags.any(Flags::STARTING | Flags::ENTERING) => Ticks::ZERO,
            flags if flags.any(STILL) => Ticks::MAX,
            _ => Ticks::to_cover(self.left as u128, self.rate),
        }
    }
}

/// Whole milliseconds, and the subticks left over.
pub(super) fn split_ms(subticks: u128) -> (i64, i64) {
    match i64::try_from(subticks) {
        // 128-bit division is slow, and only needed for weeks of time.
        Ok(subticks) => (subticks / SUBTICKS_PER_MS, subticks % SUBTICKS_PER_MS),
        Err(_) => ((subticks / SUBTICKS_PER_MS as u128) as i64, (subticks % SUBTICKS_PER_MS as u128) as i64),
    }
}
