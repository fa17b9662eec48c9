//! The types that C holds only by pointer.

use std::collections::VecDeque;
use std::ffi::CString;

/// Clips, boxes and pages of pixels. It never changes.
pub struct Sprite(pub(crate) celplay_flat::Sprite);

/// One character's playback: a clip, a queue, a fade and perhaps a state machine.
pub struct Animator(pub(crate) celplay_flat::Animator);

/// Thousands of simple players of one sprite, advanced in one call.
pub struct Crowd(pub(crate) celplay_flat::Crowd);

/// The definition of a state machine, which any number of animators share.
pub struct Machine(pub(crate) celplay::Machine);

/// A choice of clip by a number or a direction, which any number of animators share.
pub struct Selector(pub(crate) celplay::Selector);

/// A load in steps, for a game that reads its files itself.
pub struct Import {
    /// `None` once it has finished or failed.
    pub(crate) inner: Option<celplay::Import>,
    pub(crate) failure: Option<celplay::Error>,
    pub(crate) wanted: Option<CString>,
}

/// Loads sprites, and loads them again when they are saved.
pub struct Watcher {
    pub(crate) inner: celplay::Watcher,
    pub(crate) unread: VecDeque<celplay::Reload>,
    /// The path and the error of the last reload that was read.
    pub(crate) texts: [CString; 2],
}

pub(crate) trait Handle {
    const NOUN: &str;
}

macro_rules! nouns {
    ($($handle:ty: $noun:literal),*) => { $(impl Handle for $handle { const NOUN: &str = $noun; })* };
}

nouns!(
    Sprite: "sprite", Animator: "animator", Crowd: "crowd", Machine: "machine", Selector: "selector",
    Import: "import", Watcher: "watcher"
);
