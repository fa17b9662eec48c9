//! What a snapshot holds.
//!
//! Binary formats know a field only by its position. So nothing within version 1 ever changes, and all that a later
//! version adds comes after it.

use crate::animator::library::AddedMarker;
use crate::animator::swings::Tally;
use crate::control::{MachineAdditions, SavedMachine};
use crate::playback::{SavedSpan, Settings, Speed};
use crate::{Event, Name, PartVisibility, PlayheadSnapshot, SheetId, Ticks, Vec2};

pub(super) const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename = "Snapshot"))]
pub(super) struct Saved {
    pub version: u32,
    pub playing: SavedPlay,
    pub stopped: bool,
    pub speed: f32,
    pub flip: [bool; 2],
    pub heading: Vec2,
    pub pending: Vec<Event>,
    pub queue: Vec<SavedQueuedPlay>,
    pub fade: Option<SavedFade>,
    pub machine: Option<SavedMachine>,
    pub parts: PartVisibility,
    pub markers: Vec<AddedMarker>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub since_2: Additions,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SavedPlay {
    pub sheet: SheetId,
    pub playhead: PlayheadSnapshot,
    pub own_speed: Speed,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SavedQueuedPlay {
    pub sheet: SheetId,
    pub clip: Name,
    pub options: Settings<()>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SavedFade {
    pub outgoing: SavedPlay,
    #[cfg_attr(feature = "serde", serde(default))]
    pub turned: bool,
    pub elapsed_ms: Ticks,
    pub length_ms: Ticks,
}

/// What version 2 adds.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Additions {
    pub hold: Option<Name>,
    /// By place in the queue.
    pub queued_holds: Vec<(usize, Name)>,
    pub fading_hold: Option<Name>,
    pub freeze_ms: Ticks,
    pub machine: MachineAdditions,
    /// As they stood on the first step of the last advance.
    pub swings: Vec<Tally>,
    pub follows_gap: bool,
    pub last_advance: Vec<SavedEntry>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(super) enum SavedEntry {
    Event(Event),
    Stretch { sheet: SheetId, span: SavedSpan, follows_gap: bool, resumed: bool, turned: bool },
}

#[cfg(feature = "serde")]
mod reading {
    use super::{Additions, Saved};
    use crate::Snapshot;
    use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer};

    const FIELDS: &[&str] = &[
        "version", "playing", "stopped", "speed", "flip", "heading", "pending", "queue", "fade", "machine", "parts",
        "markers", "since_2",
    ];

    /// A derived reader would look for the later fields in a binary snapshot of version 1.
    impl<'de> Deserialize<'de> for Snapshot {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_struct("Snapshot", FIELDS, ByVersion).map(Self)
        }
    }

    struct ByVersion;

    impl<'de> Visitor<'de> for ByVersion {
        type Value = Saved;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("an animator's snapshot")
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Saved, A::Error> {
            Saved::deserialize(MapAccessDeserializer::new(map))
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Saved, A::Error> {
            let version = next(&mut fields)?;
            Ok(Saved {
                version,
                playing: next(&mut fields)?,
                stopped: next(&mut fields)?,
                speed: next(&mut fields)?,
                flip: next(&mut fields)?,
                heading: next(&mut fields)?,
                pending: next(&mut fields)?,
                queue: next(&mut fields)?,
                fade: next(&mut fields)?,
                machine: next(&mut fields)?,
                parts: next(&mut fields)?,
                markers: next(&mut fields)?,
                since_2: if version < 2 { Additions::default() } else { next(&mut fields)? },
            })
        }
    }

    fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(fields: &mut A) -> Result<T, A::Error> {
        fields.next_element()?.ok_or_else(|| Error::custom("the snapshot is cut short"))
    }
}
