use crate::Clip;
use serde::Serialize;

/// What sort of thing changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChangeKind {
    /// A clip is new.
    Added,
    /// A clip is gone.
    Removed,
    /// A clip has another name.
    Renamed,
    /// The order of the clips, or their places on the timeline.
    Order,
    /// A clip's number of steps, direction or repeat.
    Frames,
    /// Tags within a clip came, went or moved.
    InnerTags,
    /// How long steps show.
    Times,
    /// Markers came, went or moved.
    Markers,
    /// Boxes or points came, went or moved.
    Boxes,
    /// A pivot, or the origin.
    Pivot,
    /// The user text or colour of the sprite, a tag, slice, layer or cel.
    Data,
    /// Their typed properties.
    Properties,
    /// The pixels, the canvas size, the pixel ratio or the palette.
    Pictures,
    /// Which layers are kept apart, whether they show, or pixels that show only when parts are switched.
    Parts,
    /// Which layers there are.
    Layers,
    /// Which maps there are, or their pixels.
    Maps,
}

/// One difference between two sprites.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    /// Its sort.
    pub kind: ChangeKind,
    /// The clip, under its new name if it has one. `None` for what belongs to no clip.
    pub clip: Option<String>,
    /// That clip's name in the old sprite, unless it is new.
    pub old_clip: Option<String>,
    /// The steps of the new clip that it is about, if it is about only some.
    pub steps: Vec<u64>,
    /// Whether code that was written for the old sprite may fail, because a name is gone or a clip's ending changed.
    pub breaks: bool,
    /// What changed, without the clip's name.
    pub message: String,
}

impl Change {
    pub(super) fn new(kind: ChangeKind, message: impl Into<String>) -> Self {
        Self { kind, clip: None, old_clip: None, steps: Vec::new(), breaks: false, message: message.into() }
    }

    /// Such as "repeat 1 -> 2", if the two differ.
    pub(super) fn between(kind: ChangeKind, what: &str, [old, new]: [String; 2]) -> Option<Self> {
        (old != new).then(|| Self::new(kind, format!("{what} {old} -> {new}")))
    }

    pub(super) fn in_clip(self, clip: Clip<'_>, old: Option<Clip<'_>>) -> Self {
        Self { clip: Some(clip.name().into()), old_clip: old.map(|old| old.name().into()), ..self }
    }

    pub(super) fn breaking(self, breaks: bool) -> Self {
        Self { breaks, ..self }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.clip.as_ref().map_or(Ok(()), |clip| write!(f, "clip {clip:?}: "))?;
        f.write_str(&self.message)
    }
}
