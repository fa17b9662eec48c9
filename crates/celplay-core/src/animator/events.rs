//! Reads events from an animator's log.

use super::Animator;
use super::library::AddedMarker;
use super::log::{Entry, Log, Stretch};
use crate::playback::{EventRef, EventWalk};
use crate::{Event, Sheet, SheetId};

/// A place among the events of an advance. It borrows nothing.
#[derive(Clone, Debug, Default)]
pub struct EventCursor {
    entries_read: u32,
    /// Of the next entry.
    events_read: u32,
    /// Through the stretch that was read last.
    walk: EventWalk,
    sheet: SheetId,
}

/// What events are read from.
trait Record {
    fn log(&self) -> &Log;

    fn sheet(&self, id: SheetId) -> &Sheet;

    fn markers(&self) -> &[AddedMarker];
}

impl Record for Log {
    #[inline]
    fn log(&self) -> &Log {
        self
    }

    #[inline]
    fn sheet(&self, id: SheetId) -> &Sheet {
        self.library().sheet(id)
    }

    #[inline]
    fn markers(&self) -> &[AddedMarker] {
        &self.library().markers
    }
}

/// While it coasts, this touches nothing that is out of line.
impl Record for Animator {
    #[inline]
    fn log(&self) -> &Log {
        &self.log
    }

    #[inline]
    fn sheet(&self, id: SheetId) -> &Sheet {
        self.sheet_of(id)
    }

    #[inline]
    fn markers(&self) -> &[AddedMarker] {
        if self.details.is_coasting() { &[] } else { self.log.markers() }
    }
}

impl EventCursor {
    #[inline]
    fn next<'a>(&mut self, record: &'a impl Record) -> Option<EventRef<'a>> {
        if self.walk.is_done() { self.next_of_entries(record) } else { self.next_of_stretch(record) }
    }

    #[inline(never)]
    fn next_of_stretch<'a>(&mut self, record: &'a impl Record) -> Option<EventRef<'a>> {
        let (id, sheet) = (self.sheet, record.sheet(self.sheet));
        let event = self.walk.next(sheet, |span, nth| {
            let is_here = |marker: &&AddedMarker| marker.sheet == id && marker.is_on(sheet, span);
            record.markers().iter().filter(is_here).nth(nth).map(|marker| &marker.text)
        });
        event.or_else(|| self.next_of_entries(record))
    }

    #[inline(never)]
    fn next_of_entries<'a>(&mut self, record: &'a impl Record) -> Option<EventRef<'a>> {
        let (log, earlier) = (record.log(), record.log().earlier());
        while self.walk.is_done() {
            let (stretch, round) = match earlier.get(self.entries_read as usize) {
                Some(&Entry::Stretch(stretch, round)) => (stretch, round),
                Some(entry) => {
                    self.events_read += 1;
                    if let Some(event) = log.event_of(entry, self.events_read - 1) {
                        return Some(event);
                    }
                    (self.entries_read, self.events_read) = (self.entries_read + 1, 0);
                    continue;
                }
                None => (log.last().filter(|_| self.entries_read as usize == earlier.len())?, None),
            };
            (self.walk, self.sheet) = (EventWalk::new(stretch.span, round), stretch.sheet);
            self.entries_read += 1;
        }
        self.next_of_stretch(record)
    }
}

impl Animator {
    /// The events of the last advance, again.
    #[inline]
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let mut cursor = EventCursor::default();
        std::iter::from_fn(move || self.next_event(&mut cursor).map(Event::from))
    }

    /// The next of those, for a caller that can neither borrow the animator nor afford an [`Events`].
    #[doc(hidden)]
    #[inline]
    pub fn next_event(&self, cursor: &mut EventCursor) -> Option<EventRef<'_>> {
        cursor.next(self)
    }

    /// If true, its only event is a frame's, as is usual. That is quicker to see than to read.
    #[doc(hidden)]
    #[inline(always)]
    pub fn has_one_frame_event(&self) -> bool {
        let is_one_frame = |last: Stretch| last.span.has_one_frame_event(self.sheet_of(last.sheet));
        self.log.earlier().is_empty() && self.markers().is_empty() && self.log.last().is_some_and(is_one_frame)
    }

    /// The same events, in a form that does not borrow the animator.
    #[doc(hidden)]
    #[inline]
    pub fn detached_events(&self) -> Events {
        Events(Some(Reader { log: self.log.clone(), cursor: EventCursor::default() }))
    }
}

/// The events of an [`Animator`]'s advance, in order. They cost nothing until read.
#[derive(Clone, Debug, Default)]
pub struct Events(Option<Reader>);

#[derive(Clone, Debug)]
struct Reader {
    log: Log,
    cursor: EventCursor,
}

impl Iterator for Events {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        let Reader { log, cursor } = self.0.as_mut()?;
        cursor.next(log).map(Event::from)
    }
}
