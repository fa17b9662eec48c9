use super::{ClipKey, Play, Settings};
use crate::{Name, SheetId};
use std::sync::Arc;

/// A [`Play`] that owns its names, to keep for later.
///
/// With the feature `serde` it is the options alone, under the keys of `play` in a state machine's file.
///
/// ```
/// # use celplay_core::{OwnedPlay, Play};
/// let kept = OwnedPlay::from(Play::new(&format!("bow_{}", 2)).hold("drawn"));
/// assert_eq!(kept.as_play().name(), Some("bow_2"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct OwnedPlay {
    #[cfg_attr(feature = "serde", serde(skip))]
    clip: ClipKey<Name>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) sheet: Option<SheetId>,
    pub(crate) settings: Settings,
}

impl OwnedPlay {
    /// The play that it keeps.
    pub fn as_play(&self) -> Play<'_> {
        let clip = match &self.clip {
            ClipKey::Name(name) => ClipKey::Name(&**name),
            ClipKey::Id(id) => ClipKey::Id(*id),
        };
        Play { clip, sheet: self.sheet, settings: self.settings.with_hold(self.settings.hold.as_deref()) }
    }

    pub(crate) fn with_settings(sheet: Option<SheetId>, settings: Settings) -> Self {
        Self { clip: ClipKey::default(), sheet, settings }
    }

    /// `None` if it sets nothing.
    pub(crate) fn shared(sheet: Option<SheetId>, settings: Settings) -> Option<Arc<Self>> {
        Some(Self::with_settings(sheet, settings)).filter(|play| *play != Self::default()).map(Arc::new)
    }
}

impl From<Play<'_>> for OwnedPlay {
    fn from(play: Play<'_>) -> Self {
        let clip = match play.clip {
            ClipKey::Name(name) => ClipKey::Name(name.into()),
            ClipKey::Id(id) => ClipKey::Id(id),
        };
        Self { clip, sheet: play.sheet, settings: play.settings.with_hold(play.settings.hold.map(Name::from)) }
    }
}

impl<'a> From<&'a OwnedPlay> for Play<'a> {
    fn from(play: &'a OwnedPlay) -> Self {
        play.as_play()
    }
}
