//! The record of an animator's last advance.

use super::Library;
use crate::playback::{EventKind, EventRef, Span};
use crate::sheet::Round;
use crate::{ClipId, Event, Machine, SheetId};
use smallvec::SmallVec;
use std::sync::Arc;

/// The steps that one clip crossed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stretch {
    pub sheet: SheetId,
    pub span: Span,
    /// Whether no clip was playing before it, so that it goes on with no swing.
    pub follows_gap: bool,
    /// Whether it begins on the step that the stretch before it ended on.
    pub is_resumed: bool,
    /// Whether a selector has turned the animator round since.
    pub is_turned: bool,
}

/// The events of a machine's change of clip or state, by number: sharing their names would be much of its cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    /// The clip that was on show.
    pub clip: (SheetId, ClipId),
    /// How many of [`KINDS`](Self::KINDS) it has not: a clip may have started long ago, and may have ended.
    pub skipped: u32,
    /// The state that was left and the one that was entered.
    pub states: Option<[usize; 2]>,
}

impl Change {
    const KINDS: [EventKind; 4] =
        [EventKind::Started, EventKind::Interrupted, EventKind::StateExited, EventKind::StateEntered];
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Entry {
    Stretch(Stretch, Option<Round>),
    /// With its place among the events.
    Event(usize),
    Change(Change),
}

/// What a log shares with the [`Events`](super::Events) that are still being read from it.
#[derive(Clone, Debug)]
#[repr(C)]
struct Shared {
    library: Library,
    /// What the entries number.
    events: Vec<Event>,
    machine: Option<Machine>,
    /// A clip's end and a change fit without a second allocation.
    earlier: SmallVec<[Entry; 2]>,
}

/// The entries of an advance, with the sheets that they speak of.
#[derive(Clone, Debug)]
pub(super) struct Log {
    /// The last entry, if it is a stretch with no round. Most advances have no other, and so touch no heap.
    last: Option<Stretch>,
    /// The steps that plain advances crossed just before it, which the swings have yet to count.
    lead_in: u64,
    /// Whether the earlier entries belong to this advance. If not, they are only kept for their room.
    has_earlier: bool,
    has_earlier_stretch: bool,
    shared: Arc<Shared>,
}

impl Log {
    pub fn new(library: Library) -> Self {
        let shared = Arc::new(Shared { library, earlier: SmallVec::new(), events: Vec::new(), machine: None });
        Self { last: None, lead_in: 0, has_earlier: false, has_earlier_stretch: false, shared }
    }

    #[inline]
    pub fn library(&self) -> &Library {
        &self.shared.library
    }

    pub fn library_mut(&mut self) -> &mut Library {
        &mut Arc::make_mut(&mut self.shared).library
    }

    #[inline]
    pub fn fetch_ahead(&self) {
        let Shared { library, machine, earlier, .. } = &*self.shared;
        let firsts = (matches!(earlier.first(), Some(Entry::Stretch(..))), library.sheets[0].frames().len());
        std::hint::black_box((Arc::strong_count(&self.shared), library.markers.len(), machine.is_some(), firsts));
    }

    #[inline]
    pub fn clear(&mut self) {
        (self.last, self.lead_in, self.has_earlier, self.has_earlier_stretch) = (None, 0, false, false);
    }

    #[inline]
    pub fn clear_earlier(&mut self) {
        (self.has_earlier, self.has_earlier_stretch) = (false, false);
        self.last.iter_mut().for_each(|last| last.is_resumed = false);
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
        self.lead_in += last.span.entered;
        (last.span, self.has_earlier) = (span, false);
    }

    #[inline]
    pub fn push_stretch(&mut self, stretch: Stretch, round: Option<Round>) {
        if round.is_some() {
            self.open_end().earlier.push(Entry::Stretch(stretch, round));
            self.has_earlier_stretch = true;
        } else {
            if self.last.is_some() {
                self.open_end();
            }
            self.last = Some(stretch);
        }
    }

    pub fn push_events(&mut self, events: impl Iterator<Item = Event>) {
        let shared = self.open_end();
        for event in events {
            shared.earlier.push(Entry::Event(shared.events.len()));
            shared.events.push(event);
        }
    }

    #[inline(always)]
    pub fn push_change(&mut self, machine: &Machine, change: Change) {
        let shared = self.open_end();
        if !shared.machine.as_ref().is_some_and(|known| known.is(machine)) {
            shared.machine = Some(machine.clone());
        }
        shared.earlier.push(Entry::Change(change));
    }

    /// All of its entries, to add to.
    fn open_end(&mut self) -> &mut Shared {
        // This copies only if a clone shares it, or the caller still holds the events of an advance before.
        let shared = Arc::make_mut(&mut self.shared);
        if !std::mem::replace(&mut self.has_earlier, true) {
            shared.earlier.clear();
            shared.events.clear();
        }
        if let Some(last) = self.last.take() {
            shared.earlier.push(Entry::Stretch(last, None));
            self.has_earlier_stretch = true;
        }
        shared
    }

    /// Notes that the animator has turned round since all of it.
    pub fn turn(&mut self) {
        let earlier = if self.has_earlier_stretch { &mut Arc::make_mut(&mut self.shared).earlier[..] } else { &mut [] };
        let earlier = earlier
            .iter_mut()
            .filter_map(|entry| if let Entry::Stretch(stretch, _) = entry { Some(stretch) } else { None });
        earlier.chain(&mut self.last).for_each(|stretch| stretch.is_turned ^= true);
    }

    /// The entries before [`last`](Self::last).
    #[inline]
    pub fn earlier(&self) -> &[Entry] {
        if self.has_earlier { &self.shared.earlier } else { &[] }
    }

    #[inline]
    pub fn last(&self) -> Option<Stretch> {
        self.last
    }

    /// Unless it is 0, there is only one stretch.
    #[inline]
    pub fn lead_in(&self) -> u64 {
        self.lead_in
    }

    #[inline]
    pub fn has_events(&self) -> bool {
        let is_eventful = |entry: &Entry| !matches!(entry, Entry::Stretch(stretch, _) if stretch.span.is_quiet());
        self.last.is_some_and(|last| !last.span.is_quiet()) || self.earlier().iter().any(is_eventful)
    }

    /// One of the events of an entry that is no stretch, counted from 0.
    #[inline]
    pub fn event_of(&self, entry: &Entry, nth: u32) -> Option<EventRef<'_>> {
        let Change { clip: (sheet, clip), skipped, states } = match entry {
            Entry::Change(change) => *change,
            Entry::Event(index) if nth == 0 => return Some((&self.shared.events[*index]).into()),
            _ => return None,
        };
        let kind = *Change::KINDS.get((skipped + nth) as usize)?;
        Some(kind.of(match kind {
            EventKind::StateExited => self.shared.machine.as_ref()?.state_name(states?[0]),
            EventKind::StateEntered => self.shared.machine.as_ref()?.state_name(states?[1]),
            _ => self.library().sheet(sheet).clip_by_id(clip).shared_name(),
        }))
    }

    /// Its events and stretches, as `event` and `stretch` make them.
    pub fn map<T>(&self, event: fn(Event) -> T, mut stretch: impl FnMut(Stretch, Option<Round>) -> T) -> Vec<T> {
        let (mut all, last) = (Vec::new(), self.last.map(|last| Entry::Stretch(last, None)));
        for entry in self.earlier().iter().chain(&last) {
            match *entry {
                Entry::Stretch(steps, round) => all.push(stretch(steps, round)),
                _ => all.extend((0..).map_while(|nth| self.event_of(entry, nth)).map(|each| event(each.into()))),
            }
        }
        all
    }

    #[inline]
    pub fn stretches(&self) -> impl Iterator<Item = (Stretch, Option<Round>)> {
        let earlier = if self.has_earlier_stretch { self.earlier() } else { &[] };
        (0..earlier.len() + 1).filter_map(|index| match earlier.get(index) {
            Some(&Entry::Stretch(stretch, round)) => Some((stretch, round)),
            Some(_) => None,
            None => Some((self.last?, None)),
        })
    }
}
