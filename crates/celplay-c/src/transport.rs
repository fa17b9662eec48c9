//! Where an animator is, and moving it by hand
//!
//! Seeking fires no event. A question that fails gives 0, false or NULL.

use crate::animator::act;
use crate::boundary::{Buffer, ask};
use crate::handles::Animator;
use celplay_flat::ClipId;
use std::ffi::c_char;

/// The frame of a clip that has finished by hiding.
pub const NO_FRAME: u32 = 0xffff_ffff;

/// Guards a question that cannot fail.
#[inline(always)]
pub(crate) fn read<T: Default>(animator: Option<&Animator>, call: impl FnOnce(&celplay::Animator) -> T) -> T {
    ask(animator, T::default(), |Animator(animator)| Ok(call(animator.inner())))
}

pub(crate) fn frame_of(pose: &celplay::Pose<'_>) -> u32 {
    if pose.is_visible() { pose.frame() as u32 } else { NO_FRAME }
}

/// The frame on show. It is CELPLAY_NO_FRAME once a clip has hidden, and for a failure.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_frame(animator: Option<&Animator>) -> u32 {
    ask(animator, NO_FRAME, |Animator(animator)| Ok(frame_of(&animator.inner().pose())))
}

/// The name of the clip on show.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_clip_name(animator: Option<&Animator>) -> *const c_char {
    ask(animator, std::ptr::null(), |Animator(animator)| {
        Ok(animator.sprite_of(&animator.inner().pose()).text(animator.inner().clip().name()).chars)
    })
}

/// Its id.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_clip_id(animator: Option<&Animator>) -> ClipId {
    ask(animator, 0, |Animator(animator)| {
        Ok(animator.sprite_of(&animator.inner().pose()).clip_id(animator.inner().clip().id()))
    })
}

/// The names of the clips that wait their turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_queued(
    animator: Option<&Animator>,
    names: *mut *const c_char,
    capacity: usize,
) -> i32 {
    ask(animator, -1, |Animator(animator)| {
        let sprite = animator.sprite(0)?;
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(names, capacity) }?
            .fill(animator.inner().queued().map(|clip| sprite.text(clip.name()).chars))
    })
}

/// Whether a clip has been started, and has neither finished nor been stopped. A paused clip counts.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_is_playing(animator: Option<&Animator>) -> bool {
    read(animator, celplay::Animator::is_playing)
}

/// Whether the last clip, with none queued behind it, has ended.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_is_finished(animator: Option<&Animator>) -> bool {
    read(animator, celplay::Animator::is_finished)
}

/// Whether a cross-fade is under way.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_is_fading(animator: Option<&Animator>) -> bool {
    read(animator, celplay::Animator::is_fading)
}

/// The present step, through the whole run or through an endless clip's cycle.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_step(animator: Option<&Animator>) -> u64 {
    read(animator, celplay::Animator::step)
}

/// How far into that run or cycle it is, as measured at speed 1.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_time(animator: Option<&Animator>) -> f64 {
    read(animator, |animator| animator.time().as_secs())
}

/// The advance that takes it to the end of that, at its present speed.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_time_left(animator: Option<&Animator>) -> f64 {
    read(animator, |animator| animator.time_left().as_secs())
}

/// How far through it is, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_progress(animator: Option<&Animator>) -> f64 {
    read(animator, celplay::Animator::progress)
}

/// Whether it is paused.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_is_paused(animator: Option<&Animator>) -> bool {
    read(animator, celplay::Animator::is_paused)
}

/// Pauses or resumes it. A pause lasts through changes of clip.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_set_paused(animator: Option<&mut Animator>, paused: bool) -> bool {
    act(animator, |animator| animator.set_paused(paused))
}

/// Its own speed, by which each play's is multiplied.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_speed(animator: Option<&Animator>) -> f32 {
    read(animator, celplay::Animator::speed)
}

/// Sets that speed. It may be negative. NaN and infinity are ignored.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_set_speed(animator: Option<&mut Animator>, speed: f32) -> bool {
    act(animator, |animator| animator.set_speed(speed))
}

/// Goes to a step. Past the end, an endless clip wraps and a finite one stays on its last.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_seek_step(animator: Option<&mut Animator>, step: u64) -> bool {
    act(animator, |animator| animator.seek_step(step))
}

/// Goes this many steps on, or back if it is negative.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_step_by(animator: Option<&mut Animator>, steps: i64) -> bool {
    act(animator, |animator| animator.step_by(steps))
}

/// Goes to a time from the clip's start.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_seek_time(animator: Option<&mut Animator>, seconds: f64) -> bool {
    act(animator, |animator| animator.seek_time(seconds))
}

/// Goes to a share of the run or cycle, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_seek_share(animator: Option<&mut Animator>, share: f64) -> bool {
    act(animator, |animator| animator.seek_share(share))
}
