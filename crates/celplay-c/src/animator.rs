//! Playing
//!
//! `clip` is a name, or NULL to take the id in `play->clip`. `play` is NULL to play it as the artist set it up.

use crate::boundary::{answer, change, free, make, need, null, optional_text, result, tell, text};
use crate::errors::Result;
use crate::handles::{Animator, Sprite};
use celplay_flat::{Clip, Event, How, Play};
use std::ffi::c_char;

pub(crate) unsafe fn read_options<'a>(play: Option<&Play>) -> Result<celplay::Play<'a>> {
    let Some(play) = play else { return Ok(celplay::Play::default()) };
    // SAFETY: it asks the same of the pointer.
    let (options, hold) = (play.options()?, unsafe { optional_text(play.hold, "held tag's name") }?);
    Ok(hold.map_or(options, |tag| options.hold(tag)))
}

pub(crate) unsafe fn read_play<'a>(clip: *const c_char, play: Option<&Play>) -> Result<(Clip<'a>, celplay::Play<'a>)> {
    // SAFETY: they ask the same of the pointers.
    let (name, options) = unsafe { (optional_text(clip, "clip's name")?, read_options(play)?) };
    let id = play.map(|play| play.clip).filter(|&id| id != 0);
    Ok((name.map(Clip::Name).or(id.map(Clip::Id)).ok_or_else(|| null("clip's name"))?, options))
}

unsafe fn start(animator: Option<&mut Animator>, how: How, clip: *const c_char, play: Option<&Play>) -> bool {
    tell(animator, |Animator(animator)| {
        // SAFETY: it asks the same of the pointers.
        let (clip, options) = unsafe { read_play(clip, play) }?;
        Ok(animator.start(how, clip, options)?)
    })
}

/// An animator that plays nothing yet, and shows the first frame of the first clip.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_animator_new(sprite: Option<&Sprite>) -> Option<Box<Animator>> {
    make(|| Ok(Animator(celplay_flat::Animator::new(&need(sprite)?.0))))
}

/// Frees an animator.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_animator_free(animator: Option<Box<Animator>>) {
    free(animator);
}

/// Makes the clips of another sprite playable, and gives the number that its quads and boxes have in `sprite`.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_add_sprite(animator: Option<&mut Animator>, sprite: Option<&Sprite>) -> i32 {
    change(animator, -1, |Animator(animator)| Ok(animator.add_sprite(&need(sprite)?.0)? as i32))
}

/// Plays a clip and empties the queue. If that clip is playing, nothing changes; if it has finished, it starts again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_play(
    animator: Option<&mut Animator>,
    clip: *const c_char,
    play: Option<&Play>,
) -> bool {
    // SAFETY: the caller's strings are valid.
    unsafe { start(animator, How::Play, clip, play) }
}

/// Like celplay_play(), but a finished clip stays finished, so a game can call it on every update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_set(
    animator: Option<&mut Animator>,
    clip: *const c_char,
    play: Option<&Play>,
) -> bool {
    // SAFETY: the caller's strings are valid.
    unsafe { start(animator, How::Set, clip, play) }
}

/// Like celplay_play(), but it always starts again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_restart(
    animator: Option<&mut Animator>,
    clip: *const c_char,
    play: Option<&Play>,
) -> bool {
    // SAFETY: the caller's strings are valid.
    unsafe { start(animator, How::Restart, clip, play) }
}

/// Plays a clip after the others, with the time that they leave over. An endless one gives way at its cycle's end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_queue(
    animator: Option<&mut Animator>,
    clip: *const c_char,
    play: Option<&Play>,
) -> bool {
    // SAFETY: the caller's strings are valid.
    unsafe { start(animator, How::Queue, clip, play) }
}

/// Empties the queue.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_clear_queue(animator: Option<&mut Animator>) -> bool {
    act(animator, celplay::Animator::clear_queue)
}

/// Interrupts the clip, empties the queue and ends any fade. The frame stays on show.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_stop(animator: Option<&mut Animator>) -> bool {
    act(animator, celplay::Animator::stop)
}

/// Makes the present cycle the last.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_stop_after_cycle(animator: Option<&mut Animator>) -> bool {
    act(animator, celplay::Animator::stop_after_cycle)
}

/// Moves on, and says whether there are events. It never waits, and once warm it does not allocate.
/// A negative or NaN time is no time. Advancing by a and then by b equals advancing by a + b.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_advance(animator: Option<&mut Animator>, seconds: f64) -> bool {
    change(animator, false, |Animator(animator)| Ok(animator.advance(seconds)))
}

/// Takes the next event of the last advance, or gives false. Between two of these you may play another clip, or
/// reload. After a restore they begin again, with those of the snapshot's advance: so leave your loop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_next_event(animator: Option<&mut Animator>, event: *mut Event) -> bool {
    // SAFETY: the caller's pointer is valid.
    change(animator, false, |Animator(animator)| answer(unsafe { result(event) }?, animator.next_event()))
}

/// Makes a marker fire, for this animator only, whenever the clip enters this step of its cycle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_add_marker(
    animator: Option<&mut Animator>,
    clip: *const c_char,
    step: u32,
    marker: *const c_char,
) -> bool {
    tell(animator, |Animator(animator)| {
        // SAFETY: the caller's strings are valid.
        let (clip, marker) = unsafe { (text(clip, "clip's name")?, text(marker, "marker's text")?) };
        Ok(animator.inner_mut().add_marker(clip, step, marker)?)
    })
}

/// Guards a change that cannot fail.
#[inline(always)]
pub(crate) fn act(animator: Option<&mut Animator>, call: impl FnOnce(&mut celplay::Animator)) -> bool {
    tell(animator, |Animator(animator)| {
        call(animator.inner_mut());
        Ok(())
    })
}

/// Guards a change that takes a name.
pub(crate) unsafe fn act_on(
    animator: Option<&mut Animator>,
    name: *const c_char,
    call: impl FnOnce(&mut celplay::Animator, &str) -> celplay::Result<()>,
) -> bool {
    // SAFETY: it asks the same of the pointer.
    tell(animator, |Animator(animator)| Ok(call(animator.inner_mut(), unsafe { text(name, "name") }?)?))
}
