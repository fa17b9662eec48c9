//! Turns the order of a clip's frames into steps with times.

use super::order::{Showing, bounces};
use crate::sheet::{Step, Track};
use crate::{ClipId, Direction, Error, ErrorKind, Result, Source, Tag};

/// About 35 years. Times within a run of 65,535 such cycles still fit 64 bits.
const LONGEST_CYCLE_MS: i64 = 1 << 40;

pub(super) struct Builder<'a> {
    source: &'a Source,
    steps: Vec<Step>,
    /// The track being built.
    clip: ClipId,
    direction: Direction,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Source) -> Self {
        // Where tags share no frames: two one-way tracks, and two of twice the length.
        let steps = Vec::with_capacity(6 * source.frames.len());
        Self { source, steps, clip: ClipId::default(), direction: Direction::default() }
    }

    /// Adds a track for each direction, from a pass forwards and one backwards.
    pub fn add_clip(&mut self, clip: ClipId, tag: &Tag, passes: [&[Showing]; 2]) -> Result<[Track; 4]> {
        let mut tracks = [Track::default(); 4];
        for direction in Direction::ALL {
            (self.clip, self.direction) = (clip, direction);
            let there = usize::from(direction.starts_reversed());
            // One frame plays alike in every direction.
            tracks[direction as usize] = if tag.from == tag.to && direction != Direction::Forward {
                tracks[0]
            } else {
                self.add_track(passes[there], bounces(tag, direction).then_some(passes[1 - there]))
            };
        }
        if tracks.iter().any(|track| track.cycle_ms > LONGEST_CYCLE_MS) || u32::try_from(self.steps.len()).is_err() {
            let message = format!("tag {:?} is too long: the limit is {LONGEST_CYCLE_MS} ms a cycle", tag.name);
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(tracks)
    }

    pub fn finish(self) -> Vec<Step> {
        self.steps
    }

    fn add_track(&mut self, there: &[Showing], back: Option<&[Showing]>) -> Track {
        let mut track = Track { first: self.steps.len() as u32, ..Track::default() };
        self.extend(&mut track, there);
        if let Some(back) = back {
            // Each end shows once. The way back so ends on the next cycle's first step.
            let turns_on_end = back[0].number == there[there.len() - 1].number;
            let ends_on_start = back[back.len() - 1].number == there[0].number;
            let shows_start = ends_on_start && self.source.frame_index(there[0].number).is_some();
            track.tail_lens = Some([shows_start.into(), track.len]);
            self.extend(&mut track, &back[usize::from(turns_on_end)..back.len() - usize::from(ends_on_start)]);
        }
        self.link(&track);
        track
    }

    /// Frames that the export left out drop out here, after the order is settled.
    fn extend(&mut self, track: &mut Track, showings: &[Showing]) {
        let (source, clip, direction, before) = (self.source, self.clip, self.direction, self.steps.len());
        let (is_whole, mut end_ms) = (source.timeline_len() as usize == source.frames.len(), track.cycle_ms);
        let mut starts_again = before == track.first as usize && !direction.is_ping_pong();
        for &Showing { number, starts_again: starts_here } in showings {
            starts_again |= starts_here;
            let index = if is_whole { Some(number as usize) } else { source.frame_index(number) };
            if let Some((index, frame)) = index.and_then(|index| Some((index, source.frames.get(index)?))) {
                self.steps.push(Step {
                    start_ms: end_ms,
                    next_ms: [frame.duration_ms; 3],
                    next: [0; 2],
                    frame: index as u32,
                    starts_again: std::mem::take(&mut starts_again),
                    clip,
                    direction,
                });
                end_ms = end_ms.saturating_add(frame.duration_ms.into());
            }
        }
        (track.cycle_ms, track.len) = (end_ms, track.len + (self.steps.len() - before) as u32);
    }

    /// Until now, each of a step's `next_ms` is its own length.
    fn link(&mut self, track: &Track) {
        let (steps, indexes) = (&mut self.steps[track.first as usize..], track.first..track.first + track.len);
        let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return };
        let (mut after, mut before) = ((indexes.start, first.next_ms[0]), (indexes.end - 1, last.next_ms[0]));
        for (step, index) in steps.iter_mut().zip(indexes.clone()) {
            (step.next[1], step.next_ms[2]) = std::mem::replace(&mut before, (index, step.next_ms[0]));
        }
        for (step, index) in steps.iter_mut().zip(indexes).rev() {
            (step.next[0], step.next_ms[0]) = std::mem::replace(&mut after, (index, step.next_ms[0]));
            step.next_ms[1] = step.next_ms[0];
        }
        for shown in track.tail_lens.into_iter().flatten().chain([track.len]).filter(|&shown| shown > 0) {
            steps[shown as usize - 1].next_ms[1] = 0;
        }
    }
}
