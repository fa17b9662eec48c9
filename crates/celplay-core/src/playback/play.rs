use super::Settings;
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
pub(crate) enum ClipKey<Text> {
    Name(Text),
    Id(ClipId),
}

impl<Text> Default for ClipKey<Text> {
    fn default() -> Self {
        Self::Id(ClipId::default())
    }
}

impl ClipKey<&str> {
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
/// [`Selector`](crate::Selector). Played by itself, it is the sheet's first clip. It borrows its names: to keep one,
/// make an [`OwnedPlay`](crate::OwnedPlay) of it.
///
/// ```
/// # use celplay_core::{Ending, Play};
/// let dash = Play::new("run").speed(2.0).repeat(3).ending(Ending::Hide);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Play<'a> {
    pub(crate) clip: ClipKey<&'a str>,
    pub(crate) sheet: Option<SheetId>,
    pub(crate) settings: Settings<Option<&'a str>>,
}

impl<'a> Play<'a> {
    /// Plays a clip, given by name or id, as the artist set it up.
    pub fn new(clip: impl Into<Self>) -> Self {
        clip.into()
    }

    /// Multiplies time. A negative speed plays backwards from the far end. NaN and infinity are ignored.
    pub fn speed(mut self, speed: f32) -> Self {
        self.settings.speed = Some(speed).filter(|speed| speed.is_finite());
        self
    }

    /// Plays backwards from the far end.
    pub fn reversed(mut self) -> Self {
        self.settings.reversed = true;
        self
    }

    /// Starts at this step, counted from 0.
    pub fn start_step(mut self, step: u64) -> Self {
        self.settings.start_step = Some(step);
        self
    }

    /// Starts at this share of the run, or of an endless clip's cycle: from 0 to 1.
    pub fn start_share(mut self, share: f64) -> Self {
        self.settings.start_share = Some(share).filter(|share| share.is_finite());
        self
    }

    /// Plays this many one-way passes instead of the tag's. 0 is endless.
    pub fn repeat(mut self, passes: u16) -> Self {
        self.settings.repeat = Some(passes);
        self
    }

    /// Plays in this direction instead of the tag's.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.settings.direction = Some(direction);
        self
    }

    /// Chooses what shows once it has finished.
    pub fn ending(mut self, ending: Ending) -> Self {
        self.settings.ending = Some(ending);
        self
    }

    /// Sets the speed so that the run, or an endless clip's cycle, takes this long.
    pub fn fit(mut self, length: impl Into<Ticks>) -> Self {
        self.settings.fit = Some(length.into());
        self
    }

    /// On an animator, starts as far through as the clip before it was, as from a walk into a run.
    pub fn keep_phase(mut self) -> Self {
        self.settings.keep_phase = true;
        self
    }

    /// On an animator, cross-fades from the clip before it over this time.
    pub fn fade(mut self, length: impl Into<Ticks>) -> Self {
        self.settings.fade = Some(length.into());
        self
    }

    /// On an animator, goes round the inner tag of this name until [`release`](crate::Animator::release).
    pub fn hold(mut self, tag: &'a str) -> Self {
        self.settings.hold = Some(tag);
        self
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
    pub fn of(self, clip: impl Into<Self>) -> Self {
        let Self { clip, sheet, settings } = clip.into();
        Self { clip, sheet: sheet.or(self.sheet), settings: settings.or(&self.settings) }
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
