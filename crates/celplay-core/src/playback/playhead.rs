use super::{Advance, Ending, Flags, Play, Settings};
use crate::sheet::Track;
use crate::time::{SPEED_ONE, SUBTICKS_PER_MS};
use crate::{Clip, ClipId, Error, Pose, Result, Sheet, Ticks};
use std::ops::Range;

/// A fixed-point speed. At rest it still has a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Speed {
    pub rate: u32,
    pub backwards: bool,
}

impl Speed {
    pub const ONE: Self = Self { rate: SPEED_ONE, backwards: false };

    #[inline]
    pub fn times(self, factor: f32) -> Self {
        if factor == 1.0 || !factor.is_finite() {
            return self;
        }
        let rate = (f64::from(self.rate) * f64::from(factor.abs()) + 0.5) as u32;
        Self { rate, backwards: self.backwards != (factor < 0.0) }
    }
}

/// A place in one clip, moving through time. It borrows nothing: each call takes the sheet that it was made for.
/// With another sheet it shows the wrong frames, but never panics.
///
/// Advancing by `a` and then by `b` equals advancing by `a + b`: the same step, and the same events in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Playhead {
    /// Subticks until the step's end, in the direction of travel.
    pub(super) left: i64,
    /// Subticks in a tick.
    pub(super) rate: u32,
    /// An index into the sheet's steps.
    pub(super) step: u32,
    pub(super) clip: ClipId,
    /// Whole cycles before this one. Always 0 in an endless play.
    pub(super) cycle: u16,
    pub(super) repeat: u16,
    pub(super) flags: Flags,
}

impl Playhead {
    /// Starts a clip. Its `Started` event comes with the first advance.
    pub fn new<'a>(sheet: &Sheet, play: impl Into<Play<'a>>) -> Result<Self> {
        let play = play.into();
        if let Some(tag) = play.settings.hold {
            return Err(Error::invalid(format!("a playhead cannot hold tag {tag:?}")).help("play it on an animator"));
        }
        Ok(Self::start(sheet, play.clip.find(sheet)?, &play.settings.with_hold(None), 1.0).0)
    }

    /// Starts `clip` at `factor` times the play's own speed, which it gives too.
    pub(crate) fn start(sheet: &Sheet, clip: Clip<'_>, play: &Settings, factor: f32) -> (Self, Speed) {
        let repeat = play.repeat.unwrap_or(clip.tag().repeat);
        let mut flags = Flags::new(play.direction.unwrap_or(clip.tag().direction), play.ending.unwrap_or_default());
        flags.set(Flags::CAN_END, repeat > 0);
        flags.set(Flags::OWN_REPEAT, play.repeat.is_some());
        flags.set(Flags::OWN_DIRECTION, play.direction.is_some());
        let mut head = Self { left: 0, rate: 0, step: 0, clip: clip.id(), cycle: 0, repeat, flags };

        // Rounding up ends a fitted clip on time, and not one advance late.
        let fitted = |fit: Ticks| (head.duration_subticks(sheet) as u128).div_ceil(fit.get().max(1).into());
        let rate = play.fit.map_or(SPEED_ONE, |fit| fitted(fit).try_into().unwrap_or(u32::MAX));
        let own_speed = Speed { rate, backwards: play.reversed }.times(play.speed.unwrap_or(1.0));
        let speed = own_speed.times(factor);
        head.set_rate(speed.rate);
        head.flags.set(Flags::BACKWARDS, speed.backwards);

        match (play.start_step, play.start_share.filter(|share| share.is_finite())) {
            (Some(step), _) => head.seek_step(sheet, step),
            (None, Some(share)) => head.seek_share(sheet, share),
            (None, None) => head.enter(sheet, head.first_ordinal(sheet)),
        }
        // Going backwards, the start of a step is the far end of the one before it.
        if speed.backwards && head.left == 0 && (repeat == 0 || head.ordinal(sheet) > 0) {
            head.step_by(sheet, -1);
        }
        head.flags.set(Flags::STARTING, true);
        head.flags.set(Flags::ENTERING, head.left == head.step_subticks(sheet));
        (head, own_speed)
    }

    /// Moves on by `dt`: [`Ticks`], a `Duration`, or seconds. Iterate over the result for the events.
    ///
    /// It never allocates, and takes O(log steps) at most, however long `dt` is.
    #[inline]
    pub fn advance<'s>(&mut self, sheet: &'s Sheet, dt: impl Into<Ticks>) -> Advance<'s> {
        Advance { sheet, span: self.step_on(sheet, dt.into(), false).0 }
    }

    /// The clip that it plays.
    #[inline]
    pub fn clip(&self) -> ClipId {
        self.clip
    }

    /// The frame to show, or `None` once it has finished with [`Ending::Hide`].
    #[inline]
    pub fn frame(&self, sheet: &Sheet) -> Option<usize> {
        (!self.is_hidden()).then(|| self.shown_frame(sheet))
    }

    /// What to draw, and where the boxes are.
    #[inline]
    pub fn pose<'s>(&self, sheet: &'s Sheet) -> Pose<'s> {
        Pose::new(sheet, self.shown_frame(sheet)).hidden(self.is_hidden())
    }

    /// The present step, counted from 0 through the whole run, or through an endless clip's cycle.
    pub fn step(&self, sheet: &Sheet) -> u64 {
        self.ordinal(sheet) as u64
    }

    /// The number of steps in the run, or in an endless clip's cycle.
    pub fn step_count(&self, sheet: &Sheet) -> u64 {
        self.track(sheet).run_len(self.repeat) as u64
    }

    /// How long the run, or an endless clip's cycle, takes at speed 1.
    pub fn duration(&self, sheet: &Sheet) -> Ticks {
        Ticks::within(self.duration_subticks(sheet) as u128)
    }

    /// How far into that duration it is.
    pub fn time(&self, sheet: &Sheet) -> Ticks {
        Ticks::within(self.position(sheet) as u128)
    }

    /// [`time`](Self::time) as a share of [`duration`](Self::duration), from 0 to 1.
    pub fn progress(&self, sheet: &Sheet) -> f64 {
        self.position(sheet) as f64 / self.duration_subticks(sheet) as f64
    }

    /// The `dt` that takes it to its end, or to the end of an endless clip's cycle, at its present speed.
    /// At speed 0 that is [`Ticks::MAX`].
    pub fn time_left(&self, sheet: &Sheet) -> Ticks {
        Ticks::to_cover(self.subticks_to_leave(sheet, self.last_ordinal(sheet)), self.rate)
    }

    /// Whether a finite play has ended.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.flags.any(Flags::FINISHED)
    }

    /// Whether it is paused.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.flags.any(Flags::PAUSED)
    }

    /// Pauses or resumes it. While it is paused, advancing moves nothing.
    pub fn set_paused(&mut self, paused: bool) {
        self.flags.set(Flags::PAUSED, paused);
    }

    /// Its speed, which is negative when it plays backwards.
    pub fn speed(&self) -> f32 {
        let speed = (f64::from(self.rate) / f64::from(SPEED_ONE)) as f32;
        if self.is_backwards() { -speed } else { speed }
    }

    /// Changes its speed and keeps its place. Turning round revives a finished play. NaN and infinity are ignored.
    pub fn set_speed(&mut self, sheet: &Sheet, speed: f32) {
        if speed.is_finite() {
            self.change_speed(sheet, Speed::ONE.times(speed));
        }
    }

    pub(super) fn set_rate(&mut self, rate: u32) {
        self.rate = rate;
        self.flags.set(Flags::ZERO_SPEED, rate == 0);
    }

    pub(crate) fn change_speed(&mut self, sheet: &Sheet, speed: Speed) {
        self.set_rate(speed.rate);
        if speed.rate == 0 || speed.backwards == self.is_backwards() {
            return;
        }
        let untouched = self.flags.any(Flags::ENTERING) && self.ordinal(sheet) == self.first_ordinal(sheet);
        self.flags.set(Flags::BACKWARDS, speed.backwards);
        self.flags.set(Flags::FINISHED, false);
        if untouched {
            self.enter(sheet, self.first_ordinal(sheet));
        } else {
            self.left = (self.step_subticks(sheet) - self.left).max(0);
        }
    }

    /// Makes the present cycle the last. The clip then finishes like any finite one.
    pub fn stop_after_cycle(&mut self) {
        self.flags.set(Flags::LAST_CYCLE | Flags::CAN_END, true);
    }

    /// Whether it will finish by itself, or has.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.flags.any(Flags::CAN_END)
    }

    /// Whether it has not been advanced yet.
    pub(crate) fn is_starting(&self) -> bool {
        self.flags.any(Flags::STARTING)
    }

    /// Whether the events of its present step have been reported: it has been advanced, and has time left there.
    pub(crate) fn has_announced_step(&self) -> bool {
        !self.flags.any(Flags::ENTERING) && self.left > 0
    }

    /// Whether the next advance will report its present step as entered.
    pub(crate) fn is_entering(&self) -> bool {
        self.flags.any(Flags::ENTERING)
    }

    /// Whether less than a tick of its step has gone by.
    pub(crate) fn is_at_step_start(&self, sheet: &Sheet) -> bool {
        self.step_subticks(sheet) - self.left < self.rate.max(1).into()
    }

    /// Leaves out the events of the step that it starts on.
    pub(crate) fn start_silently(&mut self) {
        self.flags.set(Flags::ENTERING, false);
    }

    /// The frame of its step, whatever its ending shows.
    #[inline]
    pub(crate) fn step_frame(&self, sheet: &Sheet) -> usize {
        sheet.0.steps.get(self.step as usize).map_or(0, |step| step.frame as usize)
    }

    #[inline]
    fn shown_frame(&self, sheet: &Sheet) -> usize {
        if self.is_finished() && self.flags.ending() == Ending::HoldFirst {
            return self.track(sheet).step(&sheet.0.steps, self.first_ordinal(sheet)).frame as usize;
        }
        self.step_frame(sheet)
    }

    #[inline]
    fn is_hidden(&self) -> bool {
        self.is_finished() && self.flags.ending() == Ending::Hide
    }

    #[inline]
    pub(super) fn is_backwards(&self) -> bool {
        self.flags.any(Flags::BACKWARDS)
    }

    #[inline]
    pub(super) fn track<'s>(&self, sheet: &'s Sheet) -> &'s Track {
        sheet.clip_by_id(self.clip).track(self.flags.direction())
    }

    #[inline]
    pub(super) fn ordinal(&self, sheet: &Sheet) -> i64 {
        let track = self.track(sheet);
        let ordinal = i64::from(self.cycle) * i64::from(track.len) + i64::from(track.place_of(self.step));
        ordinal.min(track.run_len(self.repeat) - 1)
    }

    /// The ordinal of the step that a play in this direction begins with.
    fn first_ordinal(&self, sheet: &Sheet) -> i64 {
        if self.is_backwards() { self.track(sheet).run_len(self.repeat) - 1 } else { 0 }
    }

    /// The ordinals that it may still reach, if it is not to loop.
    #[inline(always)]
    pub(super) fn bounds(&self, sheet: &Sheet) -> Range<i64> {
        let track = self.track(sheet);
        let run_len = track.run_len(self.repeat);
        if !self.flags.any(Flags::LAST_CYCLE) {
            return 0..run_len;
        }
        let cycle_start = self.ordinal(sheet) - self.ordinal(sheet) % i64::from(track.len);
        cycle_start..run_len.min(cycle_start + i64::from(track.len))
    }

    /// The ordinal of the step that it ends on, if it is not to loop.
    #[inline(always)]
    pub(super) fn last_ordinal(&self, sheet: &Sheet) -> i64 {
        let bounds = self.bounds(sheet);
        if self.is_backwards() { bounds.start } else { bounds.end - 1 }
    }

    /// Its bounds, or every ordinal if it is to loop.
    pub(super) fn reach(&self, sheet: &Sheet, stop_at_cycle_end: bool) -> Range<i64> {
        if self.is_finite() || stop_at_cycle_end { self.bounds(sheet) } else { i64::MIN..i64::MAX }
    }

    /// When a step is left, from the run's start: at its end going forwards, and at its start going backwards.
    #[inline]
    pub(super) fn far_edge_ms(&self, sheet: &Sheet, ordinal: i64) -> i64 {
        self.track(sheet).start_ms(&sheet.0.steps, ordinal + i64::from(!self.is_backwards()))
    }

    /// Subticks until it leaves a step that is not behind it.
    #[inline(always)]
    pub(super) fn subticks_to_leave(&self, sheet: &Sheet, ordinal: i64) -> u128 {
        let ms = self.far_edge_ms(sheet, ordinal).abs_diff(self.far_edge_ms(sheet, self.ordinal(sheet)));
        u128::from(ms) * SUBTICKS_PER_MS as u128 + self.left as u128
    }

    /// Subticks from the run's start.
    pub(super) fn position(&self, sheet: &Sheet) -> i128 {
        let (ordinal, left) = (self.ordinal(sheet), i128::from(self.left.min(self.step_subticks(sheet))));
        if self.is_backwards() {
            self.subticks_at(sheet, ordinal) + left
        } else {
            self.subticks_at(sheet, ordinal + 1) - left
        }
    }

    pub(super) fn subticks_at(&self, sheet: &Sheet, ordinal: i64) -> i128 {
        i128::from(self.track(sheet).start_ms(&sheet.0.steps, ordinal)) * i128::from(SUBTICKS_PER_MS)
    }

    pub(super) fn duration_subticks(&self, sheet: &Sheet) -> i128 {
        self.subticks_at(sheet, self.track(sheet).run_len(self.repeat))
    }

    pub(super) fn step_subticks(&self, sheet: &Sheet) -> i64 {
        let frame = self.track(sheet).step(&sheet.0.steps, self.ordinal(sheet)).frame;
        i64::from(sheet.frames()[frame as usize].duration_ms) * SUBTICKS_PER_MS
    }

    /// Stands on a step, and leaves the time within it to the caller.
    pub(super) fn place(&mut self, track: &Track, ordinal: i64) {
        let (cycle, place) = track.split(ordinal);
        (self.step, self.cycle) = (track.first + place, if self.repeat > 0 { cycle as u16 } else { 0 });
    }

    /// Stands on a step with all of its time ahead.
    pub(super) fn enter(&mut self, sheet: &Sheet, ordinal: i64) {
        self.place(self.track(sheet), ordinal);
        self.left = self.step_subticks(sheet);
    }
}
