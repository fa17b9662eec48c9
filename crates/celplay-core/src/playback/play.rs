use crate::{Clip, ClipId, Direction, Result, Sheet, SheetId, Ticks};

/// What a finite clip shows once it has finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Ending {
    /// The frame that it ended on.
    #[default]
    HoldLast,
    /// The frame that it began with.
    HoldFirst,
    /// Nothing, and no boxes.
    Hide,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ClipKey<'a> {
    Name(&'a str),
    Id(ClipId),
}

impl Default for ClipKey<'_> {
    fn default() -> Self {
        Self::Id(ClipId::default())
    }
}

impl ClipKey<'_> {
    pub fn find(self, sheet: &Sheet) -> Result<Clip<'_>> {
        match self {
            Self::Name(name) => sheet.clip(name),
            Self::Id(id) => Ok(sheet.clip_by_id(id)),
        }
    }
}

/// A clip, and how to play it this once. A bare name or [`ClipId`] converts to it.
///
/// `Play::default()` holds only options, for a [`State`](crate::State), [`Transition`](crate::Transition) or
/// [`Selector`](crate::Selector). Played by itself, it is the sheet's first clip.
///
/// ```
/// # use celplay_core::{Ending, Play};
/// let dash = Play::new("run").speed(2.0).repeat(3).ending(Ending::Hide);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
#[must_use]
pub struct Play<'a> {
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) clip: ClipKey<'a>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) sheet: Option<SheetId>,
    pub(crate) speed: Option<f32>,
    pub(crate) reversed: bool,
    pub(crate) start_step: Option<u64>,
    pub(crate) start_share: Option<f64>,
    pub(crate) repeat: Option<u16>,
    pub(crate) direction: Option<Direction>,
    pub(crate) ending: Option<Ending>,
    #[cfg_attr(feature = "serde", serde(rename = "fit_ms"))]
    pub(crate) fit: Option<Ticks>,
    pub(crate) keep_phase: bool,
    #[cfg_attr(feature = "serde", serde(rename = "fade_ms"))]
    pub(crate) fade: Option<Ticks>,
}

impl<'a> Play<'a> {
    /// Plays a clip, given by name or id, as the artist set it up.
    pub fn new(clip: impl Into<Self>) -> Self {
        clip.into()
    }

    /// Multiplies time. A negative speed plays backwards from the far end. NaN and infinity are ignored.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: Some(speed).filter(|speed| speed.is_finite()), ..self }
    }

    /// Plays backwards from the far end.
    pub fn reversed(self) -> Self {
        Self { reversed: true, ..self }
    }

    /// Starts at this step, counted from 0.
    pub fn start_step(self, step: u64) -> Self {
        Self { start_step: Some(step), ..self }
    }

    /// Starts at this share of the run, or of an endless clip's cycle: from 0 to 1.
    pub fn start_share(self, share: f64) -> Self {
        Self { start_share: Some(share).filter(|share| share.is_finite()), ..self }
    }

    /// Plays this many one-way passes instead of the tag's. 0 is endless.
    pub fn repeat(self, passes: u16) -> Self {
        Self { repeat: Some(passes), ..self }
    }

    /// Plays in this direction instead of the tag's.
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Chooses what shows once it has finished.
    pub fn ending(self, ending: Ending) -> Self {
        Self { ending: Some(ending), ..self }
    }

    /// Sets the speed so that the run, or an endless clip's cycle, takes this long.
    pub fn fit(self, length: impl Into<Ticks>) -> Self {
        Self { fit: Some(length.into()), ..self }
    }

    /// On an animator, starts as far through as the clip before it was, as from a walk into a run.
    pub fn keep_phase(self) -> Self {
        Self { keep_phase: true, ..self }
    }

    /// On an animator, cross-fades from the clip before it over this time.
    pub fn fade(self, length: impl Into<Ticks>) -> Self {
        Self { fade: Some(length.into()), ..self }
    }

    /// On an animator, takes the clip from this sheet. Otherwise a name is sought in each sheet in turn.
    pub fn on(self, sheet: SheetId) -> Self {
        Self { sheet: Some(sheet), ..self }
    }

    /// The clip's name, if it was given by name.
    pub fn name(&self) -> Option<&'a str> {
        if let ClipKey::Name(name) = self.clip { Some(name) } else { None }
    }

    /// The clip's id, if it was not given by name.
    pub fn id(&self) -> Option<ClipId> {
        if let ClipKey::Id(id) = self.clip { Some(id) } else { None }
    }

    /// The same options for another clip.
    pub fn of<'b>(self, clip: impl Into<Play<'b>>) -> Play<'b> {
        clip.into().or(self)
    }

    /// Without the options that only say how it begins.
    pub(crate) fn lasting(self) -> Self {
        Self { start_step: None, start_share: None, keep_phase: false, fade: None, ..self }
    }

    /// Fills the options that are not set from `other`. Those that say where it starts are one choice.
    pub(crate) fn or(self, other: Play<'_>) -> Self {
        let start =
            if self.start_step.is_some() || self.start_share.is_some() || self.keep_phase { self } else { other };
        Self {
            clip: self.clip,
            sheet: self.sheet.or(other.sheet),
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
        }
    }
}

impl<'a> From<&'a str> for Play<'a> {
    fn from(name: &'a str) -> Self {
        Self { clip: ClipKey::Name(name), ..Self::default() }
    }
}

impl<'a> From<&'a String> for Play<'a> {
    fn from(name: &'a String) -> Self {
        name.as_str().into()
    }
}

impl From<ClipId> for Play<'_> {
    fn from(id: ClipId) -> Self {
        Self { clip: ClipKey::Id(id), ..Self::default() }
    }
}
