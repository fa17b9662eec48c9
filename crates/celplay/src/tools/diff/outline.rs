//! A clip as the game's code meets it: when each marker, box and point comes.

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

/// For each name, the beats on which it is there.
pub(crate) type Appearances<'a> = BTreeMap<&'a str, Vec<Beat>>;

#[derive(Default)]
pub(crate) struct Outline<'a> {
    pub beats: Vec<Beat>,
    pub markers: Appearances<'a>,
    pub boxes: Appearances<'a>,
    pub points: Appearances<'a>,
    pub without_pivot: Vec<Beat>,
}

impl<'a> Outline<'a> {
    pub fn new(sheet: &'a Sheet, clip: Clip<'a>) -> Self {
        let (mut outline, mut start_ms) = (Self::default(), 0);
        // One more than the cycle, because a ping-pong of two passes ends on the next cycle's first step.
        let count = if clip.step_count() == clip.cycle_frames().len() as u64 + 1 {
            usize::MAX
        } else {
            clip.cycle_frames().len()
        };
        for (step, frame) in (0..).zip(clip.frames().take(count)) {
            let beat = Beat { step, start_ms, end_ms: start_ms + u64::from(sheet.frames()[frame].duration_ms), frame };
            let (pose, note) =
                (Pose::new(sheet, frame), |all: &mut Appearances<'a>, name| all.entry(name).or_default().push(beat));
            pose.data().iter().for_each(|text| note(&mut outline.markers, text));
            pose.boxes().for_each(|found| note(&mut outline.boxes, found.name));
            pose.points().for_each(|(name, _)| note(&mut outline.points, name));
            outline.without_pivot.extend(pose.pivot().is_none().then_some(beat));
            outline.beats.push(beat);
            start_ms = beat.end_ms;
        }
        outline
    }
}

/// Such as "step 2 (200 ms)" or "steps 0, 3 (0, 240 ms)".
pub(crate) fn when(beats: &[Beat]) -> String {
    format!("{} ({} ms)", steps(beats), list(beats.iter().map(|beat| beat.start_ms)))
}

pub(crate) fn steps(beats: &[Beat]) -> String {
    format!("step{} {}", if beats.len() == 1 { "" } else { "s" }, list(beats.iter().map(|beat| beat.step)))
}

pub(crate) fn list(numbers: impl ExactSizeIterator<Item = u64>) -> String {
    const SHOWN: usize = 12;
    let more = (numbers.len() > SHOWN).then(|| "…".to_owned());
    numbers.take(SHOWN).map(|number| number.to_string()).chain(more).collect::<Vec<_>>().join(", ")
}
