use super::{Clip, Track};
use crate::{Tag, Vec2};
use std::ops::RangeInclusive;

/// The steps of a cycle that a held inner tag goes round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// The step after which it goes back, by `len - 1` steps. Without the hold it would leave the tag there.
    pub last: u32,
    /// The number of steps, at least 1.
    pub len: u32,
    /// The root motion of going back.
    pub motion: Vec2,
}

impl Clip<'_> {
    /// The timeline numbers that a hold of an inner tag keeps to. Tags of one name that overlap are held as one, or
    /// else the round would hang on the step from which it is sought.
    #[doc(hidden)]
    pub fn held_frames(self, tag: &Tag) -> RangeInclusive<u32> {
        let (mut from, mut to) = (0, 0);
        for other in self.inner_tags().filter(|other| other.name == tag.name) {
            if other.from > to.max(tag.from) {
                break;
            }
            (from, to) = (if other.from > to { other.from } else { from }, to.max(other.to));
        }
        from..=to
    }

    /// The round of an inner tag that shows at step `place` of the cycle, of whose steps the first `places` can play.
    #[doc(hidden)]
    pub fn held_round(self, tag: &Tag, place: usize, places: usize, backwards: bool) -> Round {
        self.round_of(tag, self.own_track(), place, places, backwards)
    }

    /// The round of a tag that shows at `place`, within the first `places` steps of a track.
    pub(crate) fn round_of(self, tag: &Tag, track: &Track, place: usize, places: usize, backwards: bool) -> Round {
        let (sheet, steps) = (self.sheet, &track.steps(&self.sheet.0.steps)[..places]);
        let held = self.held_frames(tag);
        let is_outside = |step: &super::Step| !held.contains(&sheet.frames()[step.frame as usize].number);
        let start = steps[..place].iter().rposition(is_outside).map_or(0, |before| before + 1);
        let run = &steps[start..steps[place..].iter().position(is_outside).map_or(places, |count| place + count)];

        // The shortest period of its frames is one pass, or for ping-pong one there and back, whatever lies within.
        let repeats_after = |&len: &usize| {
            run[len].frame == run[0].frame && run[len..].iter().zip(run).rev().all(|(a, b)| a.frame == b.frame)
        };
        let len = (1..run.len()).find(repeats_after).unwrap_or(run.len());
        let (first, last) = if backwards { (len - 1, 0) } else { (run.len() - len, run.len() - 1) };

        let has_origins = [first, last].iter().all(|&step| sheet.origin(run[step].frame as usize).is_some());
        let opens_clip = start + last == if backwards { track.len as usize - 1 } else { 0 };
        let move_into = |step: usize| sheet.0.moves[track.first as usize + start + step][usize::from(backwards)];
        let motion = match len {
            _ if !has_origins || opens_clip => Vec2::default(),
            len if len < run.len() => move_into(first),
            1 if tag.direction.is_ping_pong() => Vec2::default(),
            _ => move_into(last),
        };
        Round { last: (start + last) as u32, len: len as u32, motion }
    }
}
