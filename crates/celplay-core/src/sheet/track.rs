use super::ClipId;
use crate::Direction;

/// One showing of a frame within a track.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// When it begins, from the start of the cycle. Strictly rising, so a binary search finds any time.
    pub start_ms: i64,
    /// The length of the step that follows: for an endless play, for one that can end, and going backwards. The second
    /// is 0 where a run may end or a cycle must be counted, which sends the playhead to its slow path.
    pub next_ms: [u32; 3],
    /// The index in the sheet's steps of the one that follows, forwards and backwards.
    pub next: [u32; 2],
    pub frame: u32,
    /// Whether a forward or reverse tag starts again with it: the clip's own, or an inner one.
    pub starts_again: bool,
    /// The track that it belongs to.
    pub clip: ClipId,
    pub direction: Direction,
}

/// One cycle of a clip in one direction. Every run, finite or not, is a prefix of this cycle repeated.
///
/// A step's *ordinal* counts on through those repeats, and is negative before the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Track {
    pub first: u32,
    /// At least 1.
    pub len: u32,
    pub cycle_ms: i64,
    /// For ping-pong, whose cycle is two passes: the steps of one more cycle that an even and an odd repeat show.
    pub tail_lens: Option<[u32; 2]>,
}

impl Track {
    /// The number of steps in `repeat` passes, or in one cycle if `repeat` is 0.
    #[inline]
    pub fn run_len(&self, repeat: u16) -> i64 {
        let (len, repeat) = (i64::from(self.len), i64::from(repeat));
        match self.tail_lens {
            _ if repeat == 0 => len,
            Some(tail_lens) => repeat / 2 * len + i64::from(tail_lens[repeat as usize % 2]),
            None => repeat * len,
        }
    }

    #[inline]
    pub fn steps<'a>(&self, all: &'a [Step]) -> &'a [Step] {
        &all[self.first as usize..][..self.len as usize]
    }

    pub fn step(&self, all: &[Step], ordinal: i64) -> Step {
        self.steps(all)[self.split(ordinal).1 as usize]
    }

    /// The whole cycles before an ordinal, and its place in its own.
    #[inline]
    pub fn split(&self, ordinal: i64) -> (i64, u32) {
        let (cycles, place) = divide(ordinal, self.len.into());
        (cycles, place as u32)
    }

    /// The place in this track of one of the sheet's steps. A step of another sheet gives some place.
    #[inline]
    pub fn place_of(&self, step: u32) -> u32 {
        step.saturating_sub(self.first).min(self.len - 1)
    }

    #[inline]
    pub fn start_ms(&self, all: &[Step], ordinal: i64) -> i64 {
        let (cycles, place) = self.split(ordinal);
        cycles * self.cycle_ms + all[(self.first + place) as usize].start_ms
    }

    pub fn ordinal_at(&self, all: &[Step], ms: i64) -> i64 {
        let (cycles, within) = divide(ms, self.cycle_ms);
        let begun = self.steps(all).partition_point(|step| step.start_ms <= within);
        cycles * i64::from(self.len) + begun as i64 - 1
    }
}

/// The floor of the quotient, and the remainder. Dividing is slow, and most plays are in their first cycle.
#[inline]
fn divide(number: i64, by: i64) -> (i64, i64) {
    if (0..by).contains(&number) { (0, number) } else { (number.div_euclid(by), number.rem_euclid(by)) }
}
