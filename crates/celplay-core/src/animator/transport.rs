//! Asking an animator where it is, and moving it by hand.

use super::{Animator, Playing};
use crate::{Clip, Playhead, Ticks};

impl Animator {
    /// The clip on show.
    #[inline]
    pub fn clip(&self) -> Clip<'_> {
        self.playing.sheet.clip_by_id(self.playing.head.clip())
    }

    /// The clips that wait their turn.
    pub fn queued(&self) -> impl ExactSizeIterator<Item = Clip<'_>> {
        self.details.queue.iter().map(|cue| self.details.library.clip(cue))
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

    /// See [`Playhead::time_left`].
    pub fn time_left(&self) -> Ticks {
        self.playing.head.time_left(&self.playing.sheet)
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
        self.playing.head.set_paused(paused);
    }

    /// Its own speed, by which each play's is multiplied.
    pub fn speed(&self) -> f32 {
        self.details.speed
    }

    /// Sets that speed, for this clip and those after it. It may be negative. NaN and infinity are ignored.
    pub fn set_speed(&mut self, speed: f32) {
        if speed.is_finite() {
            self.details.speed = speed;
            let outgoing = self.details.fade.as_mut().map(|fade| &mut fade.outgoing);
            for Playing { sheet, head, own_speed, .. } in outgoing.into_iter().chain([&mut self.playing]) {
                head.change_speed(sheet, own_speed.times(speed));
            }
        }
    }

    /// See [`Playhead::stop_after_cycle`].
    pub fn stop_after_cycle(&mut self) {
        self.playing.head.stop_after_cycle();
    }

    /// See [`Playhead::seek_step`].
    pub fn seek_step(&mut self, step: u64) {
        self.playing.head.seek_step(&self.playing.sheet, step);
    }

    /// See [`Playhead::step_by`].
    pub fn step_by(&mut self, steps: i64) {
        self.playing.head.step_by(&self.playing.sheet, steps);
    }

    /// See [`Playhead::seek_time`].
    pub fn seek_time(&mut self, time: impl Into<Ticks>) {
        self.playing.head.seek_time(&self.playing.sheet, time);
    }

    /// See [`Playhead::seek_share`].
    pub fn seek_share(&mut self, share: f64) {
        self.playing.head.seek_share(&self.playing.sheet, share);
    }
}
