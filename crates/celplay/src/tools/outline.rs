//! A clip as the game's code meets it: when each marker, inner tag, box and point comes.

use super::words::list;
use crate::{Clip, Pose, Sheet};
use std::collections::BTreeMap;

/// A step of a clip's first cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Beat {
    pub step: u64,
    pub start_ms: u64,
    pub end_ms: u64,
    pub frame: usize,
}

impl Beat {
    pub fn ms(self) -> u64 {
        self.end_ms - self.start_ms
    }
}

/// The sorts of thing that a game finds in a clip by name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    Marker,
    InnerTag,
    Box,
    Point,
}

impl Sort {
    pub const ALL: [Self; 4] = [Self::Marker, Self::InnerTag, Self::Box, Self::Point];

    pub fn noun(self) -> &'static str {
        ["marker", "inner tag", "box", "point"][self as usize]
    }
}

/// Names go with frames and not with steps, because an inner repeat can show one frame very many times.
pub(crate) struct Outline<'a> {
    pub beats: Vec<Beat>,
    by_frame: BTreeMap<usize, Vec<Beat>>,
    /// For each sort, the frames that have each name, in order. A marker's frame stands once for each time it fires.
    named: [BTreeMap<&'a str, Vec<usize>>; 4],
}

impl<'a> Outline<'a> {
    pub fn new(sheet: &'a Sheet, clip: Clip<'a>) -> Self {
        // A ping-pong of two passes ends on the next cycle's first step.
        let cycle = clip.cycle_frames().len();
        let count = cycle + usize::from(clip.step_count() == cycle as u64 + 1);
        let (mut beats, mut by_frame, mut start_ms) = (Vec::new(), BTreeMap::<_, Vec<_>>::new(), 0);
        for (step, frame) in (0..).zip(clip.frames().take(count)) {
            let beat = Beat { step, start_ms, end_ms: start_ms + u64::from(sheet.frames()[frame].duration_ms), frame };
            by_frame.entry(frame).or_default().push(beat);
            beats.push(beat);
            start_ms = beat.end_ms;
        }

        let mut named: [BTreeMap<&str, Vec<usize>>; 4] = Default::default();
        let mut note = |sort: Sort, name, frame| named[sort as usize].entry(name).or_default().push(frame);
        for &frame in by_frame.keys() {
            let pose = Pose::new(sheet, frame);
            pose.data().iter().for_each(|text| note(Sort::Marker, text, frame));
            pose.boxes().for_each(|found| note(Sort::Box, found.name, frame));
            pose.points().for_each(|(name, _)| note(Sort::Point, name, frame));
        }
        for tag in clip.inner_tags() {
            let from = by_frame.range(sheet.frames().partition_point(|frame| frame.number < tag.from)..);
            let within = from.map(|(&frame, _)| frame).take_while(|&frame| sheet.frames()[frame].number <= tag.to);
            within.for_each(|frame| note(Sort::InnerTag, &tag.name, frame));
        }
        for frames in named[Sort::InnerTag as usize..].iter_mut().flat_map(BTreeMap::values_mut) {
            frames.sort_unstable();
            frames.dedup();
        }
        Self { beats, by_frame, named }
    }

    pub fn frames(&self) -> impl ExactSizeIterator<Item = usize> {
        self.by_frame.keys().copied()
    }

    pub fn names(&self, sort: Sort) -> impl Iterator<Item = &'a str> {
        self.named[sort as usize].keys().copied()
    }

    pub fn frames_with(&self, sort: Sort, name: &str) -> &[usize] {
        self.named[sort as usize].get(name).map_or(&[], Vec::as_slice)
    }

    pub fn beats_with(&self, sort: Sort, name: &str) -> Vec<Beat> {
        self.beats_on(self.frames_with(sort, name))
    }

    pub fn beats_on(&self, frames: &[usize]) -> Vec<Beat> {
        let mut beats: Vec<Beat> = frames.iter().flat_map(|frame| &self.by_frame[frame]).copied().collect();
        beats.sort_by_key(|beat| beat.step);
        beats
    }

    /// Whether every step has a box or point of this name.
    pub fn is_throughout(&self, sort: Sort, name: &str) -> bool {
        self.frames_with(sort, name).len() == self.frames().len()
    }
}

/// Such as "step 2 (200 ms)" or "steps 0, 3 (0, 240 ms)".
pub(crate) fn when(beats: &[Beat]) -> String {
    format!("{} ({} ms)", steps(beats), list(beats.iter().map(|beat| beat.start_ms)))
}

pub(crate) fn steps(beats: &[Beat]) -> String {
    format!("step{} {}", if beats.len() == 1 { "" } else { "s" }, list(beats.iter().map(|beat| beat.step)))
}

/// Where each unbroken run of these beats begins and ends, in milliseconds.
#[cfg(feature = "contract")]
pub(crate) fn spans(beats: &[Beat]) -> Vec<[u64; 2]> {
    let runs = beats.chunk_by(|a, b| b.step <= a.step + 1);
    runs.map(|run| [run[0].start_ms, run[run.len() - 1].end_ms]).collect()
}
