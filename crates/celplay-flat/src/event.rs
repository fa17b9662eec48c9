use crate::{Sprite, Text};
use std::ffi::c_char;

/// What happened. The comments say what the event's name is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum EventKind {
    /// This clip began.
    Started,
    /// A step was entered that has this text in its frame data.
    Marker,
    /// A step was entered. The name is empty, and the event's `frame` is set.
    Frame,
    /// The frames of this inner tag were entered.
    TagEntered,
    /// The frames of this inner tag were left.
    TagLeft,
    /// This endless clip began its cycle again.
    Looped,
    /// This finite clip ended.
    Finished,
    /// This clip was stopped or replaced before it finished.
    Interrupted,
    /// The state machine entered this state.
    StateEntered,
    /// The state machine left this state.
    StateExited,
}

/// Something that happened during an advance. None is lost in a long advance, and none comes twice.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Event {
    /// The clip, marker, tag or state. Never null.
    pub name: *const c_char,
    /// Its length in bytes.
    pub name_len: u32,
    /// A key to cache the name under: no other text has this number.
    pub name_id: u32,
    /// What happened.
    pub kind: EventKind,
    /// The frame that a frame event's step shows. Otherwise 0.
    pub frame: u32,
    /// The member of a crowd that it happened to. Otherwise 0.
    pub member: u32,
}

impl Event {
    #[inline]
    pub(crate) fn new(event: &celplay::Event, member: usize, owner: &Sprite) -> Self {
        use celplay::Event as From;
        let (kind, frame) = match event {
            From::Started(_) => (EventKind::Started, 0),
            From::Marker(_) => (EventKind::Marker, 0),
            From::Frame(frame) => (EventKind::Frame, *frame as u32),
            From::TagEntered(_) => (EventKind::TagEntered, 0),
            From::TagLeft(_) => (EventKind::TagLeft, 0),
            From::Looped(_) => (EventKind::Looped, 0),
            From::Finished(_) => (EventKind::Finished, 0),
            From::Interrupted(_) => (EventKind::Interrupted, 0),
            From::StateEntered(_) => (EventKind::StateEntered, 0),
            From::StateExited(_) => (EventKind::StateExited, 0),
        };
        let name = if kind == EventKind::Frame { Text::EMPTY } else { owner.name(event.name().unwrap_or_default()) };
        Self { name: name.chars, name_len: name.len, name_id: name.id, kind, frame, member: member as u32 }
    }
}
