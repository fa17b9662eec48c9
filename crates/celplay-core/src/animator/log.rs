//! The record of an animator's last advance.

use super::{Details, Library};
use crate::playback::{Span, Walk};
use crate::{Event, SheetId};
use std::sync::Arc;

/// The steps that one clip crossed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub sheet: SheetId,
    pub span: Span,
}

#[derive(Clone, Debug)]
enum Entry {
    Event(Event),
    Stretch(Stretch),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    /// The last entry, if it is a stretch. Most advances have no other, and so touch no heap.
    last: Option<Stretch>,
    /// Whether `earlier` belongs to this advance. If not, it is only kept for its capacity.
    has_earlier: bool,
    earlier: Option<Arc<Vec<Entry>>>,
}

impl Log {
    #[inline]
    pub fn clear(&mut self) {
        (self.last, self.has_earlier) = (None, false);
    }

    #[inline]
    pub fn push_stretch(&mut self, stretch: Stretch) {
        if let Some(before) = self.last.replace(stretch) {
            self.push_earlier(Entry::Stretch(before));
        }
    }

    pub fn push_event(&mut self, event: Event) {
        if let Some(before) = self.last.take() {
            self.push_earlier(Entry::Stretch(before));
        }
        self.push_earlier(Entry::Event(event));
    }

    fn push_earlier(&mut self, entry: Entry) {
        // This copies only if the caller still holds the events of an advance before.
        let earlier = Arc::make_mut(self.earlier.get_or_insert_default());
        if !std::mem::replace(&mut self.has_earlier, true) {
            earlier.clear();
        }
        earlier.push(entry);
    }

    #[inline]
    fn earlier(&self) -> Option<&Arc<Vec<Entry>>> {
        if self.has_earlier { self.earlier.as_ref() } else { None }
    }

    #[inline]
    pub fn has_events(&self) -> bool {
        let is_eventful = |entry: &Entry| !matches!(entry, Entry::Stretch(stretch) if stretch.span.is_quiet());
        self.last.is_some_and(|last| !last.span.is_quiet())
            || self.earlier().is_some_and(|earlier| earlier.iter().any(is_eventful))
    }

    #[inline]
    pub fn only_stretch(&self) -> Option<Stretch> {
        self.last.filter(|_| !self.has_earlier)
    }

    pub fn stretches(&self) -> impl Iterator<Item = Stretch> {
        let earlier = self.earlier().into_iter().flat_map(|earlier| earlier.iter());
        earlier
            .filter_map(|entry| if let Entry::Stretch(stretch) = entry { Some(*stretch) } else { None })
            .chain(self.last)
    }

    #[inline]
    pub fn events(&self, details: &Details) -> Events {
        let reading = || Reading {
            library: details.library.clone(),
            earlier: self.earlier().cloned(),
            entries_read: 0,
            last: self.last,
            walk: None,
        };
        Events(self.has_events().then(reading))
    }
}

/// The events of an [`Animator`](super::Animator)'s advance, in order. They cost nothing until read.
#[derive(Clone, Debug, Default)]
pub struct Events(Option<Reading>);

#[derive(Clone, Debug)]
struct Reading {
    library: Arc<Library>,
    earlier: Option<Arc<Vec<Entry>>>,
    entries_read: usize,
    last: Option<Stretch>,
    walk: Option<(Stretch, Walk)>,
}

impl Reading {
    fn next(&mut self) -> Option<Event> {
        loop {
            if let Some(event) = self.next_of_stretch() {
                return Some(event);
            }
            let entry = self.earlier.as_ref().and_then(|earlier| earlier.get(self.entries_read));
            self.entries_read += 1;
            let stretch = match entry {
                Some(Entry::Event(event)) => return Some(event.clone()),
                Some(Entry::Stretch(stretch)) => *stretch,
                None => self.last.take()?,
            };
            self.walk = Some((stretch, Walk::new(stretch.span)));
        }
    }

    fn next_of_stretch(&mut self) -> Option<Event> {
        let (stretch, walk) = self.walk.as_mut()?;
        let sheet = self.library.sheet(stretch.sheet);
        walk.next(sheet, |step, index| {
            let here = self.library.markers.iter().filter(|marker| {
                i64::from(marker.step) == step
                    && marker.sheet == stretch.sheet
                    && &*marker.clip == sheet.clip_by_id(stretch.span.clip()).name()
            });
            here.map(|marker| marker.text.clone()).nth(index)
        })
    }
}

impl Iterator for Events {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        self.0.as_mut()?.next()
    }
}
