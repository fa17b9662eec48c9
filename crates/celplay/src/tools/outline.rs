//! A clip as the game's code meets it: when each marker, inner tag, box and point comes.

use super::runs::Run;
#[cfg(feature = "contract")]
use super::runs::Runs;
use super::words::list;
use crate::{Clip, Sheet};
use std::collections::BTreeMap;
use std::ops::Range;

/// A step of a clip's first cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub index: u64,
    pub start_ms: u64,
    pub end_ms: u64,
    pub frame: usize,
}

impl Step {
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

/// Draws up the outlines of one sheet's clips, with all of their boxes and points.
#[cfg(feature = "contract")]
pub(crate) struct Outliner<'a> {
    sheet: &'a Sheet,
    runs: Runs<'a>,
}

/// Names go with frames and not with steps, because an inner repeat can show one frame very many times.
pub(crate) struct Outline<'a> {
    pub steps: Vec<Step>,
    pub frames: Range<usize>,
    /// The boxes and points on those frames, by name.
    pub runs: BTreeMap<&'a str, Vec<Run<'a>>>,
    by_frame: BTreeMap<usize, Vec<Step>>,
    /// For each sort, the frames that have each name, in order. A marker's frame stands once for each time it fires.
    named: [BTreeMap<&'a str, Vec<Range<usize>>>; 4],
}

#[cfg(feature = "contract")]
impl<'a> Outliner<'a> {
    pub fn new(sheet: &'a Sheet) -> Self {
        Self { sheet, runs: Runs::of(sheet, sheet.slices()) }
    }

    pub fn outline(&self, clip: Clip<'a>) -> Outline<'a> {
        Outline::new(self.sheet, clip, self.runs.near(frames_of(clip)))
    }
}

/// From the lowest frame that a clip shows to the highest.
pub(crate) fn frames_of(clip: Clip<'_>) -> Range<usize> {
    clip.cycle_frames().min().unwrap_or(0)..clip.cycle_frames().max().map_or(0, |last| last + 1)
}

impl<'a> Outline<'a> {
    /// Of boxes and points, it has only those of the `near` runs.
    pub fn new<'r>(sheet: &'a Sheet, clip: Clip<'a>, near: impl Iterator<Item = &'r Run<'a>>) -> Self
    where
        'a: 'r,
    {
        // A ping-pong of two passes ends on the next cycle's first step.
        let cycle = clip.cycle_frames().len();
        let count = cycle + usize::from(clip.step_count() == cycle as u64 + 1);
        let (mut steps, mut by_frame, mut start_ms) = (Vec::new(), BTreeMap::<_, Vec<_>>::new(), 0);
        for (index, frame) in (0..).zip(clip.frames().take(count)) {
            let step = Step { index, start_ms, end_ms: start_ms + u64::from(sheet.frames()[frame].duration_ms), frame };
            by_frame.entry(frame).or_default().push(step);
            steps.push(step);
            start_ms = step.end_ms;
        }

        let frames = frames_of(clip);
        let shared = |other: &Range<usize>| {
            Some(other.start.max(frames.start)..other.end.min(frames.end)).filter(|shared| !shared.is_empty())
        };
        let mut named: [BTreeMap<&str, Vec<_>>; 4] = Default::default();
        let mut note = |sort: Sort, name, range| named[sort as usize].entry(name).or_default().push(range);
        for &frame in by_frame.keys() {
            sheet.frame_data(frame).iter().for_each(|text| note(Sort::Marker, text, frame..frame + 1));
        }
        for tag in clip.inner_tags() {
            let within = sheet.source().frames_before(tag.from)..sheet.source().frames_before(tag.to.saturating_add(1));
            shared(&within).into_iter().for_each(|within| note(Sort::InnerTag, &tag.name, within));
        }
        let mut runs: BTreeMap<&str, Vec<Run<'a>>> = BTreeMap::new();
        for run in near {
            let Some(frames) = shared(&run.frames) else { continue };
            note(if run.slice.is_point { Sort::Point } else { Sort::Box }, &run.slice.name, frames.clone());
            runs.entry(&run.slice.name).or_default().push(Run { frames, ..*run });
        }
        for ranges in named[Sort::InnerTag as usize..].iter_mut().flat_map(BTreeMap::values_mut) {
            *ranges = merged(ranges.drain(..));
        }
        Self { steps, frames, runs, by_frame, named }
    }

    pub fn names(&self, sort: Sort) -> impl Iterator<Item = &'a str> {
        self.named[sort as usize].keys().copied()
    }

    pub fn frames_with(&self, sort: Sort, name: &str) -> &[Range<usize>] {
        self.named[sort as usize].get(name).map_or(&[], Vec::as_slice)
    }

    pub fn steps_with(&self, sort: Sort, name: &str) -> Vec<Step> {
        self.steps_on(self.frames_with(sort, name))
    }

    pub fn steps_on(&self, frames: &[Range<usize>]) -> Vec<Step> {
        let by_frame = frames.iter().flat_map(|frames| self.by_frame.range(frames.clone()));
        let mut steps: Vec<Step> = by_frame.flat_map(|(_, steps)| steps).copied().collect();
        steps.sort_by_key(|step| step.index);
        steps
    }

    /// Whether every step is on one of these frames, which are [`merged`].
    pub fn is_covered_by(&self, frames: &[Range<usize>]) -> bool {
        frames.first() == Some(&self.frames)
    }
}

/// The same frames, in order and in as few ranges as can hold them.
pub(crate) fn merged(ranges: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut ranges = Vec::from_iter(ranges);
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| (next.start <= kept.end).then(|| kept.end = kept.end.max(next.end)).is_some());
    ranges
}

/// Such as "step 2 (200 ms)" or "steps 0, 3 (0, 240 ms)".
pub(crate) fn when(steps: &[Step]) -> String {
    format!("{} ({} ms)", which_steps(steps), list(steps.iter().map(|step| step.start_ms)))
}

pub(crate) fn which_steps(steps: &[Step]) -> String {
    numbered(steps.iter().map(|step| step.index))
}

/// Such as "step 2" or "steps 0, 3".
pub(crate) fn numbered(indexes: impl ExactSizeIterator<Item = u64>) -> String {
    format!("step{} {}", if indexes.len() == 1 { "" } else { "s" }, list(indexes))
}

/// Where each unbroken run of these steps begins and ends, in milliseconds.
#[cfg(feature = "contract")]
pub(crate) fn spans(steps: &[Step]) -> Vec<[u64; 2]> {
    let runs = steps.chunk_by(|a, b| b.index <= a.index + 1);
    runs.map(|run| [run[0].start_ms, run[run.len() - 1].end_ms]).collect()
}
