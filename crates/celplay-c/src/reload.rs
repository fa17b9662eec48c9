//! Hot reload

use crate::boundary::{answer, c_string, change, free, make, need, result, tell, text};
use crate::errors::Failure;
use crate::handles::{Animator, Crowd, Sprite, Watcher};
use crate::load::read_options;
use std::ffi::c_char;

/// A sprite whose files have changed. The texts last until the next reload is read, or the watcher is freed.
#[repr(C)]
pub struct Reload {
    /// The path that was given to celplay_watch().
    pub path: *const c_char,
    /// The new sprite, which is yours to free, or NULL if it did not load.
    pub sprite: *mut Sprite,
    /// Why it did not, or else "". An error comes once, until it changes or is mended.
    pub error: *const c_char,
}

/// A watcher with no sprites. It runs a thread until it is freed.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_watcher_new() -> Option<Box<Watcher>> {
    make(|| Ok(Watcher { inner: celplay::Watcher::new()?, unread: Default::default(), texts: Default::default() }))
}

/// Frees a watcher.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_watcher_free(watcher: Option<Box<Watcher>>) {
    free(watcher);
}

/// Like celplay_load(), and watches its files. If it fails to load, it comes as a reload once it is mended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_watch(
    watcher: Option<&mut Watcher>,
    path: *const c_char,
    options: *const c_char,
) -> Option<Box<Sprite>> {
    change(watcher, None, |watcher| {
        // SAFETY: the caller's strings are valid.
        let (path, options) = unsafe { (text(path, "path")?, read_options(options)?) };
        Ok(Some(Box::new(watcher.inner.load(path, &options)?.into())))
    })
}

/// Stops watching a sprite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_unwatch(watcher: Option<&mut Watcher>, path: *const c_char) -> bool {
    tell(watcher, |watcher| {
        // SAFETY: the caller's string is valid.
        let path = std::path::Path::new(unsafe { text(path, "path") }?);
        watcher.inner.forget(path);
        watcher.unread.retain(|reload| reload.path != path);
        Ok(())
    })
}

/// Takes the next sprite that has been saved, or gives false. It never waits for one, so call it on every update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_next_reload(watcher: Option<&mut Watcher>, reload: *mut Reload) -> bool {
    change(watcher, false, |Watcher { inner, unread, texts }| {
        // SAFETY: the caller's pointer is valid.
        let reload = unsafe { result(reload) }?;
        unread.extend(inner.poll());
        let next = unread.pop_front().map(|celplay::Reload { path, sprite, .. }| {
            let error = sprite.as_ref().err().map(ToString::to_string).unwrap_or_default();
            *texts = [c_string(&path.to_string_lossy()), c_string(&error)];
            let sprite = sprite.map_or(std::ptr::null_mut(), |sprite| Box::into_raw(Box::new(sprite.into())));
            Reload { path: texts[0].as_ptr(), sprite, error: texts[1].as_ptr() }
        });
        answer(reload, next)
    })
}

/// Gives an animator a new version of one of its sprites: `index` is 0 for the one that it was made with. Clips are
/// found again by name, and keep their time. If one is gone, the reload is done all the same, and the error names it.
/// Ids of the old sprite are then refused.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_reload(animator: Option<&mut Animator>, index: u32, sprite: Option<&Sprite>) -> bool {
    tell(animator, |Animator(animator)| {
        animator.sprite(index as usize).map_err(Failure::out_of_range)?;
        Ok(animator.reload(index as usize, &need(sprite)?.0)?)
    })
}

/// The same for every member of a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_reload(crowd: Option<&mut Crowd>, sprite: Option<&Sprite>) -> bool {
    tell(crowd, |Crowd(crowd)| Ok(crowd.reload(&need(sprite)?.0)?))
}
