//! Events as they are read. Sharing a name and letting it go again is much of an event's cost, so these borrow it.

use super::Event;
use crate::Name;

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

/// An [`Event`] that borrows its name.
#[derive(Clone, Copy, Debug)]
pub struct EventRef<'a> {
    /// What happened.
    pub kind: EventKind,
    /// Only a frame event has none.
    pub name: Option<&'a Name>,
    /// The frame of a frame event. Otherwise 0.
    pub frame: usize,
}

impl EventKind {
    #[inline]
    pub(crate) fn of(self, name: &Name) -> EventRef<'_> {
        EventRef { kind: self, name: Some(name), frame: 0 }
    }
}

impl EventRef<'_> {
    #[inline]
    pub(crate) fn frame(frame: usize) -> Self {
        Self { kind: EventKind::Frame, name: None, frame }
    }
}

/// Converts each variant that has a name, both ways.
macro_rules! convert {
    ($($kind:ident)*) => {
        impl From<EventRef<'_>> for Event {
            #[inline]
            fn from(event: EventRef<'_>) -> Self {
                match (event.kind, event.name.cloned()) {
                    $((EventKind::$kind, Some(name)) => Self::$kind(name),)*
                    _ => Self::Frame(event.frame),
                }
            }
        }

        impl<'a> From<&'a Event> for EventRef<'a> {
            fn from(event: &'a Event) -> Self {
                match event {
                    $(Event::$kind(name) => EventKind::$kind.of(name),)*
                    Event::Frame(frame) => Self::frame(*frame),
                }
            }
        }
    };
}

convert!(Started Marker TagEntered TagLeft Looped Finished Interrupted StateEntered StateExited);
