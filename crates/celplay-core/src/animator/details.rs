use super::swings::Swings;
use super::{Fade, FoundPlay};
use crate::{Event, Name, PartVisibility, Ticks, Vec2};
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

/// All that an animator has no need of while it simply plays one clip. What every change of clip reads lies first.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Details {
    pub fade: Option<Fade>,
    pub speed: f32,
    /// Whether a clip has started with none playing before it, since the last advance.
    pub follows_gap: bool,
    /// The caller's time that is still to be spent standing still.
    pub freeze: Ticks,
    /// The inner tag that the clip goes round.
    pub hold: Option<Name>,
    /// Events of calls made since the last advance. They come with the next.
    pub pending: Vec<Event>,
    pub queue: VecDeque<FoundPlay>,
    /// As they stood before the steps in the log.
    pub swings: Swings,
    /// The last direction that a facing selector was given.
    pub heading: Vec2,
    pub parts: PartVisibility,
}

impl Details {
    pub fn new() -> Self {
        let (pending, queue, fade, hold, freeze, swings, parts) = Default::default();
        let heading = Vec2::new(0.0, 1.0);
        Self { speed: 1.0, heading, pending, queue, fade, hold, freeze, swings, follows_gap: false, parts }
    }
}

/// The [`Details`], out of line. Many animators then take less of the cache, and a plain advance never follows the pointer.
///
/// Between one thing that it must heed and the next, an animator *coasts*: an advance only moves its playhead.
#[derive(Clone, Debug)]
pub(super) struct WakeOnWrite {
    details: Box<Details>,
    /// It coasts for less than this since its last full advance. Any mutable access clears it, so it is never too long.
    coast_limit: Ticks,
}

impl WakeOnWrite {
    pub fn new(details: Details) -> Self {
        Self { details: Box::new(details), coast_limit: Ticks::ZERO }
    }

    #[inline]
    pub fn coast_limit(&self) -> Ticks {
        self.coast_limit
    }

    /// If so, it has no fade and no added markers.
    #[inline]
    pub fn is_coasting(&self) -> bool {
        self.coast_limit > Ticks::ZERO
    }

    /// Lets it coast up to a deadline, unless something here needs every advance.
    pub fn coast_until(&mut self, deadline: Ticks) {
        let Details { pending, fade, freeze, .. } = &*self.details;
        let is_plain = pending.is_empty() && fade.is_none() && *freeze == Ticks::ZERO;
        self.coast_limit = if is_plain { deadline } else { Ticks::ZERO };
    }

    /// Makes the next advance a full one.
    #[inline]
    pub fn wake(&mut self) {
        self.coast_limit = Ticks::ZERO;
    }

    /// For changes that move no deadline.
    pub fn without_waking(&mut self) -> &mut Details {
        &mut self.details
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
        self.wake();
        &mut self.details
    }
}
