mod member;
mod scan;

use super::{Advance, Playhead, Span};
use crate::{Error, Pose, Result, Sheet, Ticks};
use member::{LONGEST_WAIT, Member, OFF_TRACK, Pace, Place, index_of};
use scan::{BLOCK, list_expired};

#[derive(Clone, Copy, Debug)]
struct Change {
    index: u32,
    /// The step that it left for the next, or `OFF_TRACK` if the next of the crowd's spans tells what happened.
    left_step: u32,
}

/// Many playheads on one sheet, advanced in one call. It gives what advancing each of them would.
///
/// Only members whose step ends are touched. The rest catch up when they are next read.
///
/// ```
/// # use celplay_core::*;
/// # let sheet = Source::default().with_clip(Tag::new("fly"), [PixelRect::new(0, 0, 8, 8); 4], &[100])?.bake()?;
/// let mut birds = Crowd::new(&sheet);
/// for bird in 0..1000 {
///     birds.push(Playhead::new(&sheet, Play::new("fly").start_share(bird as f64 / 1000.0))?);
/// }
/// birds.advance(1.0 / 60.0);
/// for (bird, advance) in birds.changes() {
///     let pose = birds.pose(bird);
///     for event in advance { /* … */ }
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Crowd {
    sheet: Sheet,
    /// Ticks since it was made. Only differences are used, so it may wrap.
    clock: u64,
    members: Vec<Member>,
    /// The two halves of each member's [`Place`]. They lie apart so that the scan reads only the first.
    due: Vec<u32>,
    steps: Vec<u32>,
    paces: Vec<Pace>,
    changes: Vec<Change>,
    spans: Vec<Span>,
}

impl Crowd {
    /// An empty crowd.
    pub fn new(sheet: &Sheet) -> Self {
        let (members, due, steps, paces, changes, spans) = Default::default();
        Self { sheet: sheet.clone(), clock: 0, members, due, steps, paces, changes, spans }
    }

    /// The sheet that its members play.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Adds a member, and gives its index.
    pub fn push(&mut self, head: Playhead) -> usize {
        let (member, Place { due, step }, pace) = Member::settle(head, self.clock);
        self.members.push(member);
        self.due.push(due);
        self.steps.push(step);
        self.paces.push(pace);
        // Room for all to change at once, so that no advance allocates.
        self.changes.reserve(self.len().saturating_sub(self.changes.len()));
        self.spans.reserve(self.len().saturating_sub(self.spans.len()));
        self.len() - 1
    }

    /// Takes a member out. The last one gets its index, as in [`Vec::swap_remove`], and [`changes`](Self::changes) is
    /// emptied because its indexes no longer hold.
    pub fn swap_remove(&mut self, index: usize) -> Option<Playhead> {
        let head = self.get(index)?;
        self.members.swap_remove(index);
        self.due.swap_remove(index);
        self.steps.swap_remove(index);
        self.paces.swap_remove(index);
        self.changes.clear();
        Some(head)
    }

    /// A member as it stands now.
    pub fn get(&self, index: usize) -> Option<Playhead> {
        let place = Place { due: *self.due.get(index)?, step: self.steps[index] };
        let Member { mut head, synced } = self.members[index].at(place, self.paces[index], self.clock);
        if synced != self.clock {
            head.step_on(&self.sheet, Ticks::new(self.clock.wrapping_sub(synced)), false);
        }
        Some(head)
    }

    /// Every member as it stands now.
    pub fn iter(&self) -> impl Iterator<Item = Playhead> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// A member's pose.
    #[inline]
    pub fn pose(&self, index: usize) -> Option<Pose<'_>> {
        Some(match self.sheet.0.steps.get(index_of(*self.steps.get(index)?)) {
            Some(step) => Pose::new(&self.sheet, step.frame as usize),
            None => self.members[index].head.pose(&self.sheet),
        })
    }

    /// Changes a member: to seek, to pause, or to put another playhead in its place.
    pub fn edit<T>(&mut self, index: usize, edit: impl FnOnce(&mut Playhead, &Sheet) -> T) -> Option<T> {
        let mut head = self.get(index)?;
        let result = edit(&mut head, &self.sheet);
        (self.members[index], Place { due: self.due[index], step: self.steps[index] }, self.paces[index]) =
            Member::settle(head, self.clock);
        Some(result)
    }

    /// Advances every member by `dt`.
    pub fn advance(&mut self, dt: impl Into<Ticks>) {
        self.advance_ticks(dt.into().get());
    }

    fn advance_ticks(&mut self, dt: u64) {
        let (before, clock, is_long) = (self.clock, self.clock.wrapping_add(dt), dt >= LONGEST_WAIT);
        self.clock = clock;
        self.changes.clear();
        self.spans.clear();
        let (sheet, spans, mut woken) = (&self.sheet, &mut self.spans, [0; BLOCK + 8]);
        let links = if is_long { &[][..] } else { &sheet.0.steps };
        let (members, paces) = (self.members.chunks_mut(BLOCK), self.paces.chunks_mut(BLOCK));
        let blocks = self.due.chunks_mut(BLOCK).zip(self.steps.chunks_mut(BLOCK)).zip(members.zip(paces));
        for (first, ((dues, steps), (members, paces))) in (0..).step_by(BLOCK).zip(blocks) {
            let count = list_expired(dues, clock, is_long, &mut woken);
            self.changes.extend(woken[..count].iter().map(|&slot| {
                let (index, slot) = (first + u32::from(slot), usize::from(slot));
                let (place, pace) = (Place { due: dues[slot], step: steps[slot] }, &mut paces[slot]);
                let (next, left_step) = match place.next(pace, links, clock) {
                    Some(next) => (next, place.step),
                    None => (wake(sheet, (&mut members[slot], place, pace), [before, clock], spans), OFF_TRACK),
                };
                Place { due: dues[slot], step: steps[slot] } = next;
                Change { index, left_step }
            }));
        }
    }

    /// The members that started, entered a step or finished in the last advance, by rising index, with their events.
    pub fn changes(&self) -> impl Iterator<Item = (usize, Advance<'_>)> {
        let mut spans = self.spans.iter().copied();
        self.changes.iter().filter_map(move |&Change { index, left_step }| {
            let span = if left_step == OFF_TRACK {
                spans.next()?
            } else {
                Span::cruising_from(&self.sheet, index_of(left_step) as u32)
            };
            (!span.is_quiet()).then_some((index as usize, Advance { sheet: &self.sheet, span }))
        })
    }

    /// Moves every member to a new version of the sheet, as [`Playhead::reload`] does.
    pub fn reload(&mut self, sheet: &Sheet) -> Result<()> {
        let mut lost: Option<Error> = None;
        for index in 0..self.len() {
            let reloaded = self.edit(index, |head, old| head.reload(old, sheet));
            lost = lost.or(reloaded.and_then(Result::err));
        }
        self.sheet = sheet.clone();
        self.changes.clear();
        lost.map_or(Ok(()), Err)
    }
}

#[inline(never)]
fn wake(
    sheet: &Sheet,
    (member, place, pace): (&mut Member, Place, &mut Pace),
    [before, clock]: [u64; 2],
    spans: &mut Vec<Span>,
) -> Place {
    let Member { mut head, synced } = member.at(place, *pace, before);
    spans.push(head.step_on(sheet, Ticks::new(clock.wrapping_sub(synced)), false).0);
    let next;
    (*member, next, *pace) = Member::settle(head, clock);
    next
}
