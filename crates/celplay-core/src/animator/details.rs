use super::{Cue, Fade, Library};
use crate::control::Running;
use crate::{Event, PartVisibility, Vec2};
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// All that an animator has no need of while it simply plays one clip.
#[derive(Clone, Debug)]
pub(super) struct Details {
    pub speed: f32,
    /// The last direction that a facing selector was given.
    pub heading: Vec2,
    /// Events of calls made since the last advance. They come with the next.
    pub pending: Vec<Event>,
    pub queue: VecDeque<Cue>,
    pub fade: Option<Fade>,
    pub machine: Option<Box<Running>>,
    pub parts: PartVisibility,
    pub library: Arc<Library>,
}

/// The [`Details`], out of line. Many animators then take less of the cache, and a plain advance never follows the pointer.
#[derive(Clone, Debug)]
pub(super) struct WakeOnWrite {
    details: Box<Details>,
    /// Any mutable access clears this, so it can never be set wrongly.
    is_idle: bool,
}

impl WakeOnWrite {
    pub fn new(details: Details) -> Self {
        Self { details: Box::new(details), is_idle: false }
    }

    /// Whether it is known to hold nothing that an advance or its events must heed.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.is_idle
    }

    pub fn review(&mut self) {
        let Details { pending, queue, fade, machine, library, .. } = &*self.details;
        self.is_idle =
            pending.is_empty() && queue.is_empty() && fade.is_none() && machine.is_none() && library.markers.is_empty();
    }
}

impl Deref for WakeOnWrite {
    type Target = Details;

    #[inline]
    fn deref(&self) -> &Details {
        &self.details
    }
}

impl DerefMut for WakeOnWrite {
    #[inline]
    fn deref_mut(&mut self) -> &mut Details {
        self.is_idle = false;
        &mut self.details
    }
}
