//! Moving a playhead without events.

use super::{Flags, Playhead};
use crate::time::{SPEED_ONE, SUBTICKS_PER_MS};
use crate::{Sheet, Ticks};

impl Playhead {
    /// Goes to a step, with all of that step's time ahead. Past the end, an endless clip wraps and a finite one stays
    /// on its last step. Like every seek, it is silent and revives a finished play.
    pub fn seek_step(&mut self, sheet: &Sheet, step: u64) {
        self.seek_ordinal(sheet, step.into());
    }

    /// Goes this many steps on, or back if it is negative.
    pub fn step_by(&mut self, sheet: &Sheet, steps: i64) {
        self.seek_ordinal(sheet, i128::from(self.ordinal(sheet)) + i128::from(steps));
    }

    /// Goes to a time from the clip's start, as measured at speed 1.
    pub fn seek_time(&mut self, sheet: &Sheet, time: impl Into<Ticks>) {
        self.seek_position(sheet, i128::from(time.into().get()) * i128::from(SPEED_ONE));
    }

    /// Goes to a share of the run, or of an endless clip's cycle: from 0 to 1. NaN is ignored.
    pub fn seek_share(&mut self, sheet: &Sheet, share: f64) {
        if !share.is_nan() {
            self.seek_time(sheet, Ticks::from_ms_f64(self.duration(sheet).as_ms() * share.clamp(0.0, 1.0)));
        }
    }

    fn seek_ordinal(&mut self, sheet: &Sheet, ordinal: i128) {
        let count = i128::from(self.step_count(sheet));
        let ordinal = if self.repeat == 0 { ordinal.rem_euclid(count) } else { ordinal.clamp(0, count - 1) };
        self.enter(sheet, ordinal as i64);
        self.flags.set(Flags::FINISHED | Flags::ENTERING, false);
    }

    pub(super) fn seek_position(&mut self, sheet: &Sheet, subticks: i128) {
        let duration = self.duration_subticks(sheet);
        let subticks = if self.repeat == 0 { subticks % duration } else { subticks.min(duration) };
        let ms = (subticks / i128::from(SUBTICKS_PER_MS)) as i64;
        self.seek_ordinal(sheet, self.track(sheet).ordinal_at(&sheet.0.steps, ms).into());
        let into_step = (subticks - self.subticks_at(sheet, self.ordinal(sheet))) as i64;
        self.left = if self.is_backwards() { into_step } else { self.left - into_step };
    }
}
