use super::{Advance, Playhead, Span};
use crate::{Error, Pose, Result, Sheet, Ticks};

/// Members are scanned in blocks of this many, each giving one word of flags.
const BLOCK: usize = u64::BITS as usize;
/// The longest wait that a countdown holds. A member with longer to wait just wakes to no event.
const LONGEST_WAIT: u64 = 1 << 30;

#[derive(Clone, Debug)]
struct Member {
    head: Playhead,
    /// The crowd's clock when `head` was last brought up to date.
    synced: u64,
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
    /// The low bits of the clock at which each member next has something to report.
    due: Vec<u32>,
    changes: Vec<(usize, Span)>,
}

impl Crowd {
    /// An empty crowd.
    pub fn new(sheet: &Sheet) -> Self {
        Self { sheet: sheet.clone(), clock: 0, members: Vec::new(), due: Vec::new(), changes: Vec::new() }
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
        self.members.push(Member { head, synced: self.clock });
        self.due.push(due(self.clock, &head));
        // Room for all to change at once, so that no advance allocates.
        self.changes.reserve(self.members.len().saturating_sub(self.changes.len()));
        self.members.len() - 1
    }

    /// Takes a member out. The last one gets its index, as in [`Vec::swap_remove`], and [`changes`](Self::changes) is
    /// emptied because its indexes no longer hold.
    pub fn swap_remove(&mut self, index: usize) -> Option<Playhead> {
        let head = self.get(index)?;
        self.members.swap_remove(index);
        self.due.swap_remove(index);
        self.changes.clear();
        Some(head)
    }

    /// A member as it stands now.
    pub fn get(&self, index: usize) -> Option<Playhead> {
        let Member { mut head, synced } = *self.members.get(index)?;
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
        Some(self.members.get(index)?.head.pose(&self.sheet))
    }

    /// Changes a member: to seek, to pause, or to put another playhead in its place.
    pub fn edit<T>(&mut self, index: usize, edit: impl FnOnce(&mut Playhead, &Sheet) -> T) -> Option<T> {
        let mut head = self.get(index)?;
        let result = edit(&mut head, &self.sheet);
        self.members[index] = Member { head, synced: self.clock };
        self.due[index] = due(self.clock, &head);
        Some(result)
    }

    /// Advances every member by `dt`.
    pub fn advance(&mut self, dt: impl Into<Ticks>) {
        self.advance_ticks(dt.into().get());
    }

    fn advance_ticks(&mut self, dt: u64) {
        self.clock = self.clock.wrapping_add(dt);
        self.changes.clear();
        let (sheet, clock) = (&self.sheet, self.clock);
        let blocks = self.due.chunks_mut(BLOCK).zip(self.members.chunks_mut(BLOCK));
        for (block, (dues, members)) in blocks.enumerate() {
            let mut woken = if dt < LONGEST_WAIT { expired(dues, clock) } else { u64::MAX >> (BLOCK - dues.len()) };
            while woken != 0 {
                let slot = woken.trailing_zeros() as usize;
                woken &= woken - 1;
                let member = &mut members[slot];
                let (span, _) = member.head.step_on(sheet, Ticks::new(clock.wrapping_sub(member.synced)), false);
                member.synced = clock;
                dues[slot] = due(clock, &member.head);
                if !span.is_quiet() {
                    self.changes.push((block * BLOCK + slot, span));
                }
            }
        }
    }

    /// The members that started, entered a step or finished in the last advance, by rising index, with their events.
    pub fn changes(&self) -> impl ExactSizeIterator<Item = (usize, Advance<'_>)> {
        self.changes.iter().map(|&(index, span)| (index, Advance { sheet: &self.sheet, span }))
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

#[inline]
fn due(clock: u64, head: &Playhead) -> u32 {
    clock.wrapping_add(head.quiet_time().get().min(LONGEST_WAIT)) as u32
}

/// One bit for each member whose time has come. It is written so that it compiles to vector compares.
#[inline]
fn expired(dues: &[u32], clock: u64) -> u64 {
    /// Multiplying by this gathers the low bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0_u8; BLOCK];
    for (flag, due) in flags.iter_mut().zip(dues) {
        *flag = u8::from((clock as u32).wrapping_sub(*due) as i32 >= 0);
    }
    let octets = flags.as_chunks::<8>().0.iter().map(|&bytes| u64::from_le_bytes(bytes).wrapping_mul(GATHER) >> 56);
    octets.enumerate().fold(0, |bits, (index, octet)| bits | octet << (8 * index))
}
