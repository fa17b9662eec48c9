use super::EventRef;
use crate::Name;

/// Something that happened during an advance. None is lost in a long `dt`, and none comes twice.
///
/// On entering a step the order is: `Looped`, `TagLeft`, `TagEntered`, `Frame`, `Marker`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Event {
    /// This clip began.
    Started(Name),
    /// A step was entered that has this text in its frame data.
    Marker(Name),
    /// A step was entered that shows this frame.
    Frame(usize),
    /// The frames of this inner tag were entered.
    TagEntered(Name),
    /// The frames of this inner tag were left, or the clip ended among them.
    TagLeft(Name),
    /// This endless clip began its cycle again.
    Looped(Name),
    /// This finite clip ended.
    Finished(Name),
    /// This clip was stopped or replaced before it finished.
    Interrupted(Name),
    /// The state machine entered this state.
    StateEntered(Name),
    /// The state machine left this state.
    StateExited(Name),
}

impl Event {
    /// One word for its sort: `started`, `marker`, `frame`, `tag`, `looped`, `finished`, `interrupted` or `state`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Started(_) => "started",
            Self::Marker(_) => "marker",
            Self::Frame(_) => "frame",
            Self::TagEntered(_) | Self::TagLeft(_) => "tag",
            Self::Looped(_) => "looped",
            Self::Finished(_) => "finished",
            Self::Interrupted(_) => "interrupted",
            Self::StateEntered(_) | Self::StateExited(_) => "state",
        }
    }

    /// The clip, marker, tag or state that it is about. A frame has no name.
    pub fn name(&self) -> Option<&str> {
        EventRef::from(self).name.map(|name| &**name)
    }

    /// For a tag or a state, whether it was entered and not left.
    pub fn entered(&self) -> Option<bool> {
        match self {
            Self::TagEntered(_) | Self::StateEntered(_) => Some(true),
            Self::TagLeft(_) | Self::StateExited(_) => Some(false),
            _ => None,
        }
    }

    /// Whether it is the marker with this text.
    pub fn is_marker(&self, text: &str) -> bool {
        matches!(self, Self::Marker(name) if &**name == text)
    }

    /// Whether it says that this clip finished.
    pub fn is_finished(&self, clip: &str) -> bool {
        matches!(self, Self::Finished(name) if &**name == clip)
    }
}

/// Such as `marker hit`, `frame 3` or `tag windup left`.
impl std::fmt::Display for Event {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (kind, name) = (self.kind(), self.name().unwrap_or_default());
        match (self, self.entered()) {
            (Self::Frame(frame), _) => write!(f, "{kind} {frame}"),
            (_, Some(entered)) => write!(f, "{kind} {name} {}", if entered { "entered" } else { "left" }),
            (_, None) => write!(f, "{kind} {name}"),
        }
    }
}
