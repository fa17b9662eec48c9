mod member;
mod scan;

use super::{Advance, Playhead, Span};
use crate::{Error, Pose, Result, Sheet, Ticks};
use member::{Course, LONGEST_WAIT, Member, Pace, Schedule};
use scan::{BLOCK, list_expired};

#[derive(Clone, Copy, Debug)]
struct Change {
    index: u32,
    /// The step that it left for the next, or `Course::NONE` if the next of the crowd's spans tells what happened.
    left: Course,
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
    /// The two halves of each member's [`Schedule`]. They lie apart so that the scan reads only the first.
    due: Vec<u32>,
    courses: Vec<Course>,
    paces: Vec<Pace>,
    changes: Vec<Change>,
    spans: Vec<Span>,
}

impl Crowd {
    /// An empty crowd.
    pub fn new(sheet: &Sheet) -> Self {
        let (members, due, courses, paces, changes, spans) = Default::default();
        Self { sheet: sheet.clone(), clock: 0, members, due, courses, paces, changes, spans }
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
        let (member, Schedule { due, course }, pace) = Member::settle(head, &self.sheet, self.clock);
        self.members.push(member);
        self.due.push(due);
        self.courses.push(course);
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
        self.courses.swap_remove(index);
        self.paces.swap_remove(index);
        self.changes.clear();
        Some(head)
    }

    /// A member as it stands now.
    pub fn get(&self, index: usize) -> Option<Playhead> {
        let schedule = Schedule { due: *self.due.get(index)?, course: self.courses[index] };
        let Member { mut head, synced } = self.members[index].at(&self.sheet, schedule, self.paces[index], self.clock);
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
        Some(match self.courses.get(index)?.step(&self.sheet.0.steps) {
            Some(step) => Pose::new(&self.sheet, step.frame as usize),
            None => self.members[index].head.pose(&self.sheet),
        })
    }

    /// Changes a member: to seek, to pause, or to put another playhead in its place.
    pub fn edit<T>(&mut self, index: usize, edit: impl FnOnce(&mut Playhead, &Sheet) -> T) -> Option<T> {
        let mut head = self.get(index)?;
        let result = edit(&mut head, &self.sheet);
        (self.members[index], Schedule { due: self.due[index], course: self.courses[index] }, self.paces[index]) =
            Member::settle(head, &self.sheet, self.clock);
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
        let blocks = self.due.chunks_mut(BLOCK).zip(self.courses.chunks_mut(BLOCK)).zip(members.zip(paces));
        for (first, ((dues, courses), (members, paces))) in (0..).step_by(BLOCK).zip(blocks) {
            let count = list_expired(dues, clock, is_long, &mut woken);
            self.changes.extend(woken[..count].iter().map(|&slot| {
                let (index, slot) = (first + u32::from(slot), usize::from(slot));
                let (schedule, pace) = (Schedule { due: dues[slot], course: courses[slot] }, &mut paces[slot]);
                let (next, left) = match schedule.next(pace, links, clock) {
                    Some(next) => (next, schedule.course),
                    None => (wake(sheet, (&mut members[slot], schedule, pace), [before, clock], spans), Course::NONE),
                };
                Schedule { due: dues[slot], course: courses[slot] } = next;
                Change { index, left }
            }));
        }
    }

    /// The members that started, entered a step or finished in the last advance, by rising index, with their events.
    pub fn changes(&self) -> impl Iterator<Item = (usize, Advance<'_>)> {
        let mut spans = self.spans.iter().copied();
        self.changes.iter().filter_map(move |&Change { index, left }| {
            let span = if left == Course::NONE { spans.next()? } else { left.span(&self.sheet) };
            (!span.is_quiet()).then_some((index as usize, Advance { sheet: &self.sheet, span }))
        })
    }

    /// Moves every member to a new version of the sheet, as [`Playhead::reload`] does.
    pub fn reload(&mut self, sheet: &Sheet) -> Result<()> {
        let mut lost: Option<Error> = None;
        let (old, heads): (_, Vec<Playhead>) = (self.sheet.clone(), self.iter().collect());
        *self = Self::new(sheet);
        for mut head in heads {
            lost = lost.or(head.reload(&old, sheet).err());
            self.push(head);
        }
        lost.map_or(Ok(()), Err)
    }
}

#[inline(never)]
fn wake(
    sheet: &Sheet,
    (member, schedule, pace): (&mut Member, Schedule, &mut Pace),
    [before, clock]: [u64; 2],
    spans: &mut Vec<Span>,
) -> Schedule {
    let Member { mut head, synced } = member.at(sheet, schedule, *pace, before);
    spans.push(head.step_on(sheet, Ticks::new(clock.wrapping_sub(synced)), false).0);
    let next;
    (*member, next, *pace) = Member::settle(head, sheet, clock);
    next
}
