//! Moving an animator through time.

use super::log::Stretch;
use super::{Animator, Details, Events, Playing};
use crate::control::RunningMachine;
use crate::playback::{Span, Turn};
use crate::sheet::Round;
use crate::{Name, Ticks};

/// How a part of an advance ended.
#[derive(Clone, Copy, Default)]
pub(super) struct RunEnd {
    /// A clip finished, or gave way to the next in the queue.
    pub clip_ended: bool,
    /// The clip that now shows reported a step as entered.
    pub step_entered: bool,
}

impl Playing {
    pub(super) fn next_turn(&self, hold: Option<&Name>, has_queue: bool) -> Option<Turn> {
        self.head.next_turn(&self.sheet, hold?, has_queue)
    }

    /// Gives the round too if it went round one, and the time that it had no use for if it reached its end.
    #[inline(always)]
    pub(super) fn step_on(
        &mut self,
        dt: Ticks,
        hold: Option<&Name>,
        has_queue: bool,
    ) -> (Span, Option<Round>, Option<Ticks>) {
        if let Some(turn) = self.next_turn(hold, has_queue)
            && let Some(span) = self.head.go_round(&self.sheet, dt, turn)
        {
            return (span, Some(turn.round), None);
        }
        let (span, unused) = self.head.step_on(&self.sheet, dt, has_queue);
        (span, None, unused)
    }
}

impl Animator {
    /// Moves on by `dt`: [`Ticks`], a `Duration`, or seconds. Once warm, it does not allocate.
    ///
    /// The events do not borrow the animator, so a handler can play another clip. That takes effect at once.
    #[inline(always)]
    pub fn advance(&mut self, dt: impl Into<Ticks>) -> Events {
        if self.tick(dt) { self.detached_events() } else { Events::default() }
    }

    /// Like [`advance`](Self::advance), but it only says whether there are [`events`](Self::events).
    #[inline(always)]
    pub fn tick(&mut self, dt: impl Into<Ticks>) -> bool {
        let dt = dt.into();
        let coasted = self.coasted + dt;
        if coasted >= self.details.coast_limit() {
            return self.tick_in_full(dt);
        }
        if self.log.has_earlier_stretch() {
            self.clear_earlier_log();
        }
        self.coasted = coasted;
        let span = self.playing.head.step_on(&self.playing.sheet, dt, false).0;
        self.log.follow_on(self.playing.sheet_id, span);
        !span.is_quiet()
    }

    /// Advances that add up to less than this do no more than move its [`playhead`](Self::playhead).
    #[doc(hidden)]
    #[inline]
    pub fn coast_time(&self) -> Ticks {
        self.details.coast_limit() - self.coasted
    }

    /// Reads the memory that an advance needs when it cannot [coast](Self::coast_time). Called on several animators
    /// before any of them is advanced, it lets the processor wait for them all at once.
    #[doc(hidden)]
    #[inline]
    pub fn fetch_ahead(&self) {
        let Details { fade, speed, freeze, pending, queue, swings, .. } = &*self.details;
        std::hint::black_box((fade.is_some(), *speed, *freeze, pending.len(), queue.len()));
        swings.fetch_ahead();
        self.log.fetch_ahead();
        self.machine.iter().for_each(RunningMachine::fetch_ahead);
    }

    /// Hit-stop: the next so much of the caller's time is spent standing still, and the rest of that advance counts.
    ///
    /// The longer of two freezes holds. A negative, NaN or infinite time is none.
    pub fn freeze(&mut self, time: impl Into<Ticks>) {
        self.details.freeze = self.details.freeze.max(time.into());
    }

    /// How much of a [`freeze`](Self::freeze) is still to come.
    pub fn freeze_left(&self) -> Ticks {
        self.details.freeze
    }

    #[inline(never)]
    fn tick_in_full(&mut self, dt: Ticks) -> bool {
        let (has_coasted, frozen) = (self.details.is_coasting(), self.details.freeze.min(dt));
        self.catch_up_machine();
        self.clear_log();
        self.details.freeze = self.details.freeze - frozen;
        let dt = if self.is_paused() { Ticks::ZERO } else { dt - frozen };
        let deadline = if let Some(mut machine) = self.machine.take() {
            self.run_machine(&mut machine, dt, has_coasted);
            self.machine.insert(machine).progress.outlook.wait
        } else {
            self.run(dt);
            if self.details.queue.is_empty() { Ticks::MAX } else { self.time_left() }
        };
        let Playing { sheet, head, .. } = &self.playing;
        if !self.stopped && !head.is_starting() {
            let turn = self.next_turn().map_or(Ticks::MAX, |turn| head.time_to_turn(sheet, turn));
            let has_markers = !self.library().markers.is_empty();
            self.details.coast_until(if has_markers { Ticks::ZERO } else { deadline.min(turn) });
        }
        self.log.has_events()
    }

    #[inline]
    pub(super) fn next_turn(&self) -> Option<Turn> {
        self.playing.next_turn(self.details.hold.as_ref(), !self.details.queue.is_empty())
    }

    #[inline]
    pub(super) fn log_pending(&mut self) {
        if !self.details.pending.is_empty() {
            self.log.push_events(self.details.pending.drain(..));
        }
    }

    /// Plays through the queue for `dt`.
    #[inline(always)]
    pub(super) fn run(&mut self, mut dt: Ticks) -> RunEnd {
        self.log_pending();
        let mut outcome = RunEnd::default();
        while !self.stopped {
            let details = &mut *self.details;
            let (span, round, unused) = self.playing.step_on(dt, details.hold.as_ref(), !details.queue.is_empty());
            let stretch = Stretch {
                sheet: self.playing.sheet_id,
                span,
                follows_gap: std::mem::take(&mut details.follows_gap),
                is_resumed: !span.is_start() && self.log.stretches().next().is_some(),
                is_turned: false,
            };
            self.log.push_stretch(stretch, round);
            self.advance_fade(dt - unused.unwrap_or_default());
            outcome.step_entered = span.enters_step();
            let Some(unused) = unused else { break };
            outcome.clip_ended = true;
            let Some(next) = self.details.queue.pop_front() else {
                self.advance_fade(unused);
                break;
            };
            self.start(next);
            self.details.follows_gap = false;
            dt = unused;
        }
        outcome
    }
}
