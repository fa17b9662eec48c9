//! Game feel
//!
//! A play's `hold`, a box's `swing` and a machine's `during` and `on` belong with these.

use crate::animator::act;
use crate::boundary::{answer, ask, optional_text, result, text};
use crate::handles::Animator;
use crate::pose::placed;
use crate::transport::read;
use celplay_flat::{Place, Vec2};
use std::ffi::c_char;

/// Where a pose carries another sprite. Flip that sprite, turn it about its origin, and put its origin here.
#[repr(C)]
pub struct Mount {
    /// Where the carrying point is.
    pub position: Vec2,
    /// The turn, in radians and clockwise, that aims a sprite which was drawn pointing right.
    pub angle: f32,
    /// Whether the pose is mirrored left to right.
    pub flip_x: bool,
    /// Whether it is mirrored top to bottom.
    pub flip_y: bool,
}

/// Lets the held tag end its pass, and the clip go on.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_release(animator: Option<&mut Animator>) -> bool {
    act(animator, celplay::Animator::release)
}

/// Whether the clip has a hold that has not been released.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_is_holding(animator: Option<&Animator>) -> bool {
    read(animator, celplay::Animator::is_holding)
}

/// Hit-stop: it stands still for the next so much of your time. The longer of two freezes holds.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_freeze(animator: Option<&mut Animator>, seconds: f64) -> bool {
    act(animator, |animator| animator.freeze(seconds))
}

/// How much of that is left.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_freeze_left(animator: Option<&Animator>) -> f64 {
    read(animator, |animator| animator.freeze_left().as_secs())
}

/// Whether an inner tag of this name shows now, such as a window in which an attack may be cancelled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_in_tag(animator: Option<&Animator>, name: *const c_char) -> bool {
    // SAFETY: the caller's string is valid.
    ask(animator, false, |Animator(animator)| Ok(animator.inner().in_tag(unsafe { text(name, "tag's name") }?)))
}

/// How far the point of the option `origin` moved in the last advance: in the artist's pixels, mirrored with the flips.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_motion(animator: Option<&Animator>, motion: *mut Vec2) -> bool {
    ask(animator, false, |Animator(animator)| {
        // SAFETY: the caller's pointer is valid.
        answer(unsafe { result(motion) }?, Some(animator.inner().motion().into()))
    })
}

/// The mount at a point, if that is present now. It is aimed at the point `aim`, and with NULL it is not turned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_mount(
    animator: Option<&Animator>,
    place: Option<&Place>,
    point: *const c_char,
    aim: *const c_char,
    mount: *mut Mount,
) -> bool {
    ask(animator, false, |Animator(animator)| {
        // SAFETY: the caller's pointers are valid.
        let (point, aim, mount) =
            unsafe { (text(point, "point's name")?, optional_text(aim, "aim's name")?, result(mount)?) };
        let flat = |celplay::Mount { position, angle, flip_x, flip_y }| Mount {
            position: position.into(),
            angle,
            flip_x,
            flip_y,
        };
        answer(mount, animator.pose(placed(place)).mount(point, aim).map(flat))
    })
}
