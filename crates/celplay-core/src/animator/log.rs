//! The record of an animator's last advance.

use super::swings::Swings;
use super::{Details, Library};
use crate::playback::{EventWalk, Span};
use crate::{ClipId, Event, Machine, Round, Sheet, SheetId};
use smallvec::SmallVec;
use std::sync::Arc;

/// The steps that one clip crossed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stretch {
    pub sheet: SheetId,
    pub span: Span,
    /// The steps that plain advances crossed just before it, which the swings have yet to count.
    pub lead_in: u64,
    /// Whether no clip was playing before it, so that it goes on with no swing.
    pub follows_gap: bool,
    /// Whether it begins on the step that the stretch before it ended on.
    pub is_resumed: bool,
    /// Whether a selector has turned the animator round since.
    pub is_turned: bool,
}

impl Stretch {
    /// Counts as far as the step that it began on.
    pub fn count_swings_before(self, sheet: &Sheet, swings: &mut Swings) {
        Self { span: self.span.outset(), ..self }.count_swings(None, sheet, swings);
    }

    pub fn count_swings(self, round: Option<Round>, sheet: &Sheet, swings: &mut Swings) {
        if self.follows_gap {
            swings.close();
        }
        swings.follow(sheet, self.sheet, self.span, self.lead_in, round);
    }
}

/// A transition's events, by number: sharing their names and letting them go again would be much of its cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct ChangeOfState {
    pub interrupted: Option<(SheetId, ClipId)>,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Debug)]
enum Entry {
    Stretch(Stretch, Option<Round>),
    Event(Event),
    ChangeOfState(ChangeOfState),
}

#[derive(Clone, Debug, Default)]
struct Earlier {
    /// A clip's end and a change of state fit without a second allocation.
    entries: SmallVec<[Entry; 2]>,
    /// The one whose states the entries number.
    machine: Option<Machine>,
}

impl Earlier {
    /// One of the events of an entry that is no stretch, counted from 0.
    #[inline]
    fn event(&self, entry: &Entry, nth: usize, library: &Library) -> Option<Event> {
        let ChangeOfState { interrupted, from, to } = match entry {
            Entry::ChangeOfState(change) => *change,
            Entry::Event(event) if nth == 0 => return Some(event.clone()),
            _ => return None,
        };
        let state_name = |state| self.machine.as_ref().map(|machine| machine.state_name(state).clone());
        match (interrupted, nth) {
            (Some((sheet, clip)), 0) => {
                Some(Event::Interrupted(library.sheet(sheet).clip_by_id(clip).shared_name().clone()))
            }
            (Some(_), 1) | (None, 0) => state_name(from).map(Event::StateExited),
            (Some(_), 2) | (None, 1) => state_name(to).map(Event::StateEntered),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    /// The last entry, if it is a stretch with no round. Most advances have no other, and so touch no heap.
    last: Option<Stretch>,
    /// Whether `earlier` belongs to this advance. If not, it is only kept for its capacity.
    has_earlier: bool,
    has_earlier_stretch: bool,
    earlier: Option<Arc<Earlier>>,
}

impl Log {
    #[inline]
    pub fn clear(&mut self) {
        (self.last, self.has_earlier, self.has_earlier_stretch) = (None, false, false);
    }

    /// Whether it holds a stretch that [`follow_on`](Self::follow_on) would lose.
    #[inline]
    pub fn has_earlier_stretch(&self) -> bool {
        self.has_earlier_stretch
    }

    /// Puts the next plain advance of the same play in place of the last.
    #[inline]
    pub fn follow_on(&mut self, sheet: SheetId, span: Span) {
        let last = self.last.get_or_insert_with(|| Stretch { sheet, ..Stretch::default() });
        last.lead_in += last.span.entered;
        (last.span, self.has_earlier) = (span, false);
    }

    #[inline]
    pub fn push_stretch(&mut self, stretch: Stretch, round: Option<Round>) {
        if round.is_some() {
            self.open_end().entries.push(Entry::Stretch(stretch, round));
            self.has_earlier_stretch = true;
        } else {
            if self.last.is_some() {
                self.open_end();
            }
            self.last = Some(stretch);
        }
    }

    pub fn push_events(&mut self, events: impl Iterator<Item = Event>) {
        let entries = &mut self.open_end().entries;
        events.for_each(|event| entries.push(Entry::Event(event)));
    }

    pub fn push_change_of_state(&mut self, machine: &Machine, change: ChangeOfState) {
        let earlier = self.open_end();
        if !earlier.machine.as_ref().is_some_and(|known| known.is(machine)) {
            earlier.machine = Some(machine.clone());
        }
        earlier.entries.push(Entry::ChangeOfState(change));
    }

    /// All of its entries, to add to.
    fn open_end(&mut self) -> &mut Earlier {
        // This copies only if the caller still holds the events of an advance before.
        let earlier = Arc::make_mut(self.earlier.get_or_insert_default());
        if !std::mem::replace(&mut self.has_earlier, true) {
            earlier.entries.clear();
        }
        if let Some(last) = self.last.take() {
            earlier.entries.push(Entry::Stretch(last, None));
            self.has_earlier_stretch = true;
        }
        earlier
    }

    /// Notes that the animator has turned round since all of it.
    pub fn turn(&mut self) {
        let earlier = self
            .earlier
            .iter_mut()
            .filter(|_| self.has_earlier)
            .flat_map(|earlier| &mut Arc::make_mut(earlier).entries);
        let earlier =
            earlier.filter_map(|entry| if let Entry::Stretch(stretch, _) = entry { Some(stretch) } else { None });
        earlier.chain(&mut self.last).for_each(|stretch| stretch.is_turned ^= true);
    }

    #[inline]
    fn earlier(&self) -> &[Entry] {
        self.earlier.as_deref().filter(|_| self.has_earlier).map_or(&[], |earlier| &earlier.entries)
    }

    #[inline]
    pub fn has_events(&self) -> bool {
        let is_eventful = |entry: &Entry| !matches!(entry, Entry::Stretch(stretch, _) if stretch.span.is_quiet());
        self.last.is_some_and(|last| !last.span.is_quiet()) || self.earlier().iter().any(is_eventful)
    }

    #[inline]
    pub fn only_stretch(&self) -> Option<Stretch> {
        self.last.filter(|_| !self.has_earlier)
    }

    /// Its events and stretches, as `event` and `stretch` make them.
    pub fn map<T>(
        &self,
        library: &Library,
        event: fn(Event) -> T,
        mut stretch: impl FnMut(Stretch, Option<Round>) -> T,
    ) -> Vec<T> {
        let (mut all, last) = (Vec::new(), self.last.map(|last| Entry::Stretch(last, None)));
        for entry in self.earlier().iter().chain(&last) {
            match *entry {
                Entry::Stretch(steps, round) => all.push(stretch(steps, round)),
                _ => all.extend((0..).map_while(|nth| self.earlier.as_ref()?.event(entry, nth, library)).map(event)),
            }
        }
        all
    }

    #[inline]
    pub fn stretches(&self) -> impl Iterator<Item = (Stretch, Option<Round>)> {
        let stretch =
            |entry: &Entry| if let Entry::Stretch(stretch, round) = *entry { Some((stretch, round)) } else { None };
        let earlier = if self.has_earlier_stretch { self.earlier() } else { &[] };
        earlier.iter().filter_map(stretch).chain(self.last.map(|last| (last, None)))
    }

    #[inline]
    pub fn events(&self, details: &Details) -> Events {
        let reading = || LogReader {
            library: details.library.clone(),
            earlier: self.earlier.as_ref().filter(|_| self.has_earlier).cloned(),
            entries_read: 0,
            events_read: 0,
            last: self.last.map(|last| (last.sheet, last.span)),
            walk: None,
        };
        Events(self.has_events().then(reading))
    }
}

/// The events of an [`Animator`](super::Animator)'s advance, in order. They cost nothing until read.
#[derive(Clone, Debug, Default)]
pub struct Events(Option<LogReader>);

#[derive(Clone, Debug)]
struct LogReader {
    library: Arc<Library>,
    earlier: Option<Arc<Earlier>>,
    entries_read: usize,
    /// Of the next entry.
    events_read: usize,
    last: Option<(SheetId, Span)>,
    walk: Option<(SheetId, EventWalk)>,
}

impl LogReader {
    fn next(&mut self) -> Option<Event> {
        loop {
            if let Some(event) = self.next_of_stretch() {
                return Some(event);
            }
            let entry =
                self.earlier.as_ref().and_then(|earlier| Some((earlier, earlier.entries.get(self.entries_read)?)));
            let ((sheet, span), round) = match entry {
                Some((_, Entry::Stretch(stretch, round))) => ((stretch.sheet, stretch.span), *round),
                Some((earlier, entry)) => {
                    self.events_read += 1;
                    if let Some(event) = earlier.event(entry, self.events_read - 1, &self.library) {
                        return Some(event);
                    }
                    (self.entries_read, self.events_read) = (self.entries_read + 1, 0);
                    continue;
                }
                None => (self.last.take()?, None),
            };
            self.entries_read += 1;
            self.walk = Some((sheet, EventWalk::new(span, round)));
        }
    }

    fn next_of_stretch(&mut self) -> Option<Event> {
        let (id, walk) = self.walk.as_mut()?;
        let sheet = self.library.sheet(*id);
        walk.next(sheet, |clip, step, index| {
            let here = (self.library.markers.iter())
                .filter(|marker| marker.step == step && marker.sheet == *id && &*marker.clip == clip.name());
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
