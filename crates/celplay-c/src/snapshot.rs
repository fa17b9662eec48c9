//! Saving and rollback

use crate::boundary::{Buffer, array, ask, make, need, tell};
use crate::handles::Animator;
use std::ffi::c_void;

/// All of an animator's state, as bytes that any system and any later celplay can restore. It goes by name and time,
/// so it outlives changes to the art. The origin and the anchor are settings, and are not in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_snapshot(animator: Option<&Animator>, bytes: *mut c_void, capacity: usize) -> i32 {
    // SAFETY: the caller's array is valid.
    ask(animator, -1, |Animator(animator)| unsafe { Buffer::new(bytes.cast(), capacity) }?.fill(animator.snapshot()?))
}

/// Takes on such a state. The animator must have the same sprites and machine. After a failure nothing has changed.
/// The events of its last advance can be read again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_restore(animator: Option<&mut Animator>, bytes: *const c_void, size: usize) -> bool {
    // SAFETY: the caller's bytes are valid.
    tell(animator, |Animator(animator)| Ok(animator.restore(unsafe { array(bytes.cast(), size, "snapshot") }?)?))
}

/// A new animator in the same state. For rollback within one run of a game, this is quicker than a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_animator_clone(animator: Option<&Animator>) -> Option<Box<Animator>> {
    make(|| Ok(Animator(need(animator)?.0.clone())))
}
