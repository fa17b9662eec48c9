use super::ClipId;
use crate::Direction;

/// One showing of a frame within a track.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// When it begins, from the start of the cycle. Strictly rising, so a binary search finds any time.
    pub start_ms: i64,
    /// The length of the step that follows: for an endless play, and for one that can end. The second is 0 where a
    /// run may end or a cycle must be counted, which sends the playhead to its slow path.
    pub next_ms: [u32; 2],
    /// The index in the sheet's steps of the one that follows.
    pub next: u32,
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
    pub tails: Option<[u32; 2]>,
}

impl Track {
    /// The number of steps in `repeat` passes, or in one cycle if `repeat` is 0.
    pub fn run_len(&self, repeat: u16) -> i64 {
        let (len, repeat) = (i64::from(self.len), i64::from(repeat));
        match self.tails {
            _ if repeat == 0 => len,
            Some(tails) => repeat / 2 * len + i64::from(tails[repeat as usize % 2]),
            None => repeat * len,
        }
    }

    pub fn steps<'a>(&self, all: &'a [Step]) -> &'a [Step] {
        &all[self.first as usize..][..self.len as usize]
    }

    pub fn step(&self, all: &[Step], ordinal: i64) -> Step {
        self.steps(all)[ordinal.rem_euclid(self.len.into()) as usize]
    }

    /// The place in this track of one of the sheet's steps. A step of another sheet gives some place.
    pub fn place_of(&self, step: u32) -> u32 {
        step.saturating_sub(self.first).min(self.len - 1)
    }

    pub fn start_ms(&self, all: &[Step], ordinal: i64) -> i64 {
        ordinal.div_euclid(self.len.into()) * self.cycle_ms + self.step(all, ordinal).start_ms
    }

    pub fn ordinal_at(&self, all: &[Step], ms: i64) -> i64 {
        let within = ms.rem_euclid(self.cycle_ms);
        let begun = self.steps(all).partition_point(|step| step.start_ms <= within);
        ms.div_euclid(self.cycle_ms) * i64::from(self.len) + begun as i64 - 1
    }
}
