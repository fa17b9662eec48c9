use super::Ending;
use crate::{Direction, Name, Ticks};

/// How to play a clip, whichever it is. `Hold` is how the name of the held tag is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
pub(crate) struct Settings<Hold: Default = Option<Name>> {
    pub speed: Option<f32>,
    pub reversed: bool,
    pub start_step: Option<u64>,
    pub start_share: Option<f64>,
    pub repeat: Option<u16>,
    pub direction: Option<Direction>,
    pub ending: Option<Ending>,
    #[cfg_attr(feature = "serde", serde(rename = "fit_ms"))]
    pub fit: Option<Ticks>,
    pub keep_phase: bool,
    #[cfg_attr(feature = "serde", serde(rename = "fade_ms"))]
    pub fade: Option<Ticks>,
    pub hold: Hold,
}

impl<Hold: Default> Settings<Hold> {
    #[inline]
    pub fn with_hold<Other: Default>(&self, hold: Other) -> Settings<Other> {
        let Self { speed, reversed, start_step, start_share, repeat, direction, ending, fit, keep_phase, fade, .. } =
            *self;
        Settings { speed, reversed, start_step, start_share, repeat, direction, ending, fit, keep_phase, fade, hold }
    }
}

impl<Text: Clone> Settings<Option<Text>> {
    /// Without those that only say how it begins.
    pub fn lasting(&self) -> Self {
        Self { start_step: None, start_share: None, keep_phase: false, fade: None, ..self.clone() }
    }

    /// Fills those that are not set from `other`. Those that say where it starts are one choice.
    pub fn or(&self, other: &Self) -> Self {
        let start =
            if self.start_step.is_some() || self.start_share.is_some() || self.keep_phase { self } else { other };
        Self {
            speed: self.speed.or(other.speed),
            reversed: self.reversed || other.reversed,
            start_step: start.start_step,
            start_share: start.start_share,
            repeat: self.repeat.or(other.repeat),
            direction: self.direction.or(other.direction),
            ending: self.ending.or(other.ending),
            fit: self.fit.or(other.fit),
            keep_phase: start.keep_phase,
            fade: self.fade.or(other.fade),
            hold: self.hold.as_ref().or(other.hold.as_ref()).cloned(),
        }
    }
}
