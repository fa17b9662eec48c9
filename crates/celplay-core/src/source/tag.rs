use super::{Name, UserData};
use std::ops::RangeInclusive;

/// The order in which a tag shows its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Direction {
    /// `0 1 2`
    #[default]
    Forward,
    /// `2 1 0`. The picture is never mirrored.
    Reverse,
    /// `0 1 2 1`
    #[cfg_attr(feature = "serde", serde(rename = "pingpong"))]
    PingPong,
    /// `2 1 0 1`
    #[cfg_attr(feature = "serde", serde(rename = "pingpong_reverse"))]
    PingPongReverse,
}

impl Direction {
    /// All four, in the order of their numbers in Aseprite's files.
    pub const ALL: [Self; 4] = [Self::Forward, Self::Reverse, Self::PingPong, Self::PingPongReverse];

    /// The word for it in Aseprite's exports.
    pub fn name(self) -> &'static str {
        ["forward", "reverse", "pingpong", "pingpong_reverse"][self as usize]
    }

    pub(crate) fn starts_reversed(self) -> bool {
        matches!(self, Self::Reverse | Self::PingPongReverse)
    }

    pub(crate) fn is_ping_pong(self) -> bool {
        matches!(self, Self::PingPong | Self::PingPongReverse)
    }
}

/// A named range of the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    /// The artist's name for it, which other tags may share. [`Clip::name`](crate::Clip::name) is distinct.
    pub name: Name,
    /// The timeline number of its first frame.
    pub from: u32,
    /// The timeline number of its last frame.
    pub to: u32,
    /// The order of its frames.
    pub direction: Direction,
    /// How many one-way passes it plays. 0 is endless.
    pub repeat: u16,
    /// What the artist attached to it.
    pub user_data: UserData,
    /// False for a tag that only shapes the clip around it, as in an export of that one clip.
    pub is_clip: bool,
}

impl Tag {
    /// An endless forward tag on frame 0.
    pub fn new(name: impl Into<Name>) -> Self {
        let (name, user_data) = (name.into(), UserData::default());
        Self { name, from: 0, to: 0, direction: Direction::Forward, repeat: 0, user_data, is_clip: true }
    }

    /// Sets its range.
    #[must_use]
    pub fn frames(self, numbers: RangeInclusive<u32>) -> Self {
        Self { from: *numbers.start(), to: *numbers.end(), ..self }
    }

    /// Sets its direction.
    #[must_use]
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Sets its number of passes.
    #[must_use]
    pub fn repeat(self, repeat: u16) -> Self {
        Self { repeat, ..self }
    }

    /// Whether the frame with this timeline number is in its range.
    pub fn contains(&self, number: u32) -> bool {
        self.from <= number && number <= self.to
    }

    /// Whether `inner` lies strictly within it: inside, and not the same range.
    pub fn holds(&self, inner: &Self) -> bool {
        self.contains(inner.from) && self.contains(inner.to) && (self.from, self.to) != (inner.from, inner.to)
    }
}
