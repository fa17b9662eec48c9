//! Asking an animator where it is, and moving it by hand.

use super::{Animator, Playing};
use crate::{Clip, Playhead, Sheet, Ticks};

impl Animator {
    /// The clip on show.
    #[inline]
    pub fn clip(&self) -> Clip<'_> {
        self.playing.sheet.clip_by_id(self.playing.head.clip())
    }

    /// The clips that wait their turn.
    pub fn queued(&self) -> impl ExactSizeIterator<Item = Clip<'_>> {
        self.details.queue.iter().map(|found| self.library().clip(found))
    }

    /// The playhead of the clip on show.
    #[inline]
    pub fn playhead(&self) -> Playhead {
        self.playing.head
    }

    /// Whether a clip has been started, and has neither finished nor been stopped. A paused clip counts.
    #[inline]
    pub fn is_playing(&self) -> bool {
        !self.stopped && !self.playing.head.is_finished()
    }

    /// Whether the last clip, with none queued behind it, has ended.
    #[inline]
    pub fn is_finished(&self) -> bool {
        !self.stopped && self.playing.head.is_finished()
    }

    /// See [`Playhead::step`].
    pub fn step(&self) -> u64 {
        self.playing.head.step(&self.playing.sheet)
    }

    /// See [`Playhead::time`].
    pub fn time(&self) -> Ticks {
        self.playing.head.time(&self.playing.sheet)
    }

    /// See [`Playhead::time_left`]. While a hold stands in the way, it is [`Ticks::MAX`].
    pub fn time_left(&self) -> Ticks {
        let is_held = self.playing.next_turn(self.details.hold.as_ref(), true).is_some();
        if is_held { Ticks::MAX } else { self.playing.head.time_left(&self.playing.sheet) }
    }

    /// Whether an inner tag of this name shows. None does once the clip has finished or been stopped.
    pub fn in_tag(&self, name: &str) -> bool {
        self.is_playing() && self.clip().inner_tag_on(self.playing.head.step_frame(&self.playing.sheet), name).is_some()
    }

    /// Whether the clip was played with a [hold](crate::Play::hold) that waits for [`release`](Self::release).
    pub fn is_holding(&self) -> bool {
        self.is_playing() && self.details.hold.is_some()
    }

    /// See [`Playhead::progress`].
    pub fn progress(&self) -> f64 {
        self.playing.head.progress(&self.playing.sheet)
    }

    /// Whether it is paused.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.playing.head.is_paused()
    }

    /// Pauses or resumes clips, fades and state timers. A pause lasts through changes of clip.
    pub fn set_paused(&mut self, paused: bool) {
        if paused != self.is_paused() {
            self.head_to_move().0.set_paused(paused);
        }
    }

    /// Its own speed, by which each play's is multiplied.
    pub fn speed(&self) -> f32 {
        self.details.speed
    }

    /// Sets that speed, for this clip and those after it. It may be negative. NaN and infinity are ignored.
    pub fn set_speed(&mut self, speed: f32) {
        if speed.is_finite() && speed != self.details.speed {
            self.details.speed = speed;
            let outgoing = self.details.fade.as_mut().map(|fade| &mut fade.outgoing);
            for Playing { sheet, head, own_speed, .. } in outgoing.into_iter().chain([&mut self.playing]) {
                head.change_speed(sheet, own_speed.times(speed));
            }
        }
    }

    /// See [`Playhead::stop_after_cycle`].
    pub fn stop_after_cycle(&mut self) {
        self.head_to_move().0.stop_after_cycle();
    }

    /// See [`Playhead::seek_step`].
    pub fn seek_step(&mut self, step: u64) {
        let (head, sheet) = self.head_to_move();
        head.seek_step(sheet, step);
    }

    /// See [`Playhead::step_by`].
    pub fn step_by(&mut self, steps: i64) {
        let (head, sheet) = self.head_to_move();
        head.step_by(sheet, steps);
    }

    /// See [`Playhead::seek_time`].
    pub fn seek_time(&mut self, time: impl Into<Ticks>) {
        let (head, sheet) = self.head_to_move();
        head.seek_time(sheet, time);
    }

    /// See [`Playhead::seek_share`].
    pub fn seek_share(&mut self, share: f64) {
        let (head, sheet) = self.head_to_move();
        head.seek_share(sheet, share);
    }

    /// Every deadline hangs on the playhead, so a change by hand ends the coasting.
    fn head_to_move(&mut self) -> (&mut Playhead, &Sheet) {
        self.details.wake();
        (&mut self.playing.head, &self.playing.sheet)
    }
}
