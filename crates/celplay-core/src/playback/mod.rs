//! Time: one stepping kernel, the spans that it crosses, and the events read from them.

mod clock;
mod crowd;
mod event;
mod event_ref;
mod hold;
mod opening;
mod owned_play;
mod play;
mod playhead;
mod route;
mod seek;
mod settings;
mod snapshot;
mod span;
mod walk;

pub use crowd::Crowd;
pub use event::Event;
pub use event_ref::{EventKind, EventRef};
pub(crate) use hold::Turn;
pub(crate) use opening::Opening;
pub use owned_play::OwnedPlay;
pub(crate) use play::ClipKey;
pub use play::{Ending, Play};
pub use playhead::Playhead;
pub(crate) use playhead::Speed;
pub(crate) use route::{Crossing, Route};
pub(crate) use settings::Settings;
pub use snapshot::PlayheadSnapshot;
pub(crate) use snapshot::{SavedSpan, check_snapshot_version};
pub(crate) use span::Span;
pub use span::{Advance, AdvanceEvents};
pub(crate) use walk::EventWalk;

/// The small facts of a play, packed so that a playhead stays within 24 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Flags(u16);

impl Flags {
    const DIRECTION_BITS: u16 = 0b11;
    const ENDING_SHIFT: u16 = 2;

    /// The play ends by itself: it has a repeat, or is in its last cycle.
    const CAN_END: u16 = 1 << 4;
    const LAST_CYCLE: u16 = 1 << 5;
    const BACKWARDS: u16 = 1 << 6;
    const PAUSED: u16 = 1 << 7;
    const FINISHED: u16 = 1 << 8;
    /// The next advance reports `started`.
    const STARTING: u16 = 1 << 9;
    /// The next advance reports the present step as entered.
    const ENTERING: u16 = 1 << 10;
    /// The caller chose the repeat, so a reload keeps it.
    const OWN_REPEAT: u16 = 1 << 11;
    /// The caller chose the direction, so a reload keeps it.
    const OWN_DIRECTION: u16 = 1 << 12;
    /// Only on a span: it ran to the end of the play.
    const REACHED_END: u16 = 1 << 13;
    /// Its speed is 0.
    const ZERO_SPEED: u16 = 1 << 14;

    fn new(direction: crate::Direction, ending: Ending) -> Self {
        Self(direction as u16 | (ending as u16) << Self::ENDING_SHIFT)
    }

    #[inline]
    fn any(self, flags: u16) -> bool {
        self.0 & flags != 0
    }

    #[inline]
    fn set(&mut self, flags: u16, on: bool) {
        self.0 = if on { self.0 | flags } else { self.0 & !flags };
    }

    /// What each step adds to the ordinal.
    #[inline]
    fn stride(self) -> i64 {
        if self.any(Self::BACKWARDS) { -1 } else { 1 }
    }

    #[inline]
    fn direction(self) -> crate::Direction {
        crate::Direction::ALL[usize::from(self.0 & Self::DIRECTION_BITS)]
    }

    #[inline]
    fn ending(self) -> Ending {
        match self.0 >> Self::ENDING_SHIFT & 0b11 {
            0 => Ending::HoldLast,
            1 => Ending::HoldFirst,
            _ => Ending::Hide,
        }
    }
}
