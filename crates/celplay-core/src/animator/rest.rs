use super::{Cue, Fade, Library};
use crate::control::Running;
use crate::{Event, PartVisibility, Vec2};
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// All that an animator has no need of while it simply plays one clip.
#[derive(Clone, Debug)]
pub(super) struct Rest {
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

/// The [`Rest`], out of line. Many animators then take less of the cache, and a plain advance never follows the pointer.
#[derive(Clone, Debug)]
pub(super) struct Aside {
    rest: Box<Rest>,
    /// Any mutable access clears this, so it can never be set wrongly.
    is_idle: bool,
}

impl Aside {
    pub fn new(rest: Rest) -> Self {
        Self { rest: Box::new(rest), is_idle: false }
    }

    /// Whether it is known to hold nothing that an advance or its events must heed.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.is_idle
    }

    pub fn review(&mut self) {
        let Rest { pending, queue, fade, machine, library, .. } = &*self.rest;
        self.is_idle =
            pending.is_empty() && queue.is_empty() && fade.is_none() && machine.is_none() && library.markers.is_empty();
    }
}

impl Deref for Aside {
    type Target = Rest;

    #[inline]
    fn deref(&self) -> &Rest {
        &self.rest
    }
}

impl DerefMut for Aside {
    #[inline]
    fn deref_mut(&mut self) -> &mut Rest {
        self.is_idle = false;
        &mut self.rest
    }
}
