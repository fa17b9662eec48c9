use super::{Playhead, Settings, Speed};
use crate::{Clip, Name, Ticks};

/// A play at its first instant, ready for an animator to take on.
#[derive(Clone, Debug)]
pub(crate) struct Opening {
    pub head: Playhead,
    /// The speed of this play, before the animator's own is applied.
    pub own_speed: Speed,
    pub fade: Ticks,
    pub hold: Option<Name>,
}

impl Opening {
    pub fn new(clip: Clip<'_>, settings: Settings, animator_speed: f32) -> Self {
        let (head, own_speed) = Playhead::start(clip.sheet(), clip, &settings, animator_speed);
        Self { head, own_speed, fade: settings.fade.unwrap_or_default(), hold: settings.hold }
    }
}
