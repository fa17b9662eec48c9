use crate::{Sprite, Text};
use celplay::internal::{EventKind, EventRef};
use std::ffi::c_char;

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
    pub(crate) fn new(EventRef { kind, name, frame }: EventRef<'_>, member: usize, owner: &Sprite) -> Self {
        let Text { chars, len, id } = name.map_or(Text::EMPTY, |name| owner.name(name));
        Self { name: chars, name_len: len, name_id: id, kind, frame: frame as u32, member: member as u32 }
    }
}
