//! Slices by runs of frames, so that many slices on many frames cost their sum and not their product.

use crate::{Sheet, Slice, SliceKey, UserData};
use std::ops::Range;

/// Frames on which a box or point is there, and stays the same.
pub(crate) struct Run<'a> {
    pub frames: Range<usize>,
    pub slice: &'a Slice,
    pub key: &'a SliceKey,
    pub data: &'a UserData,
}

/// Runs, to be found by their frames.
#[cfg(feature = "export")]
pub(crate) struct Runs<'a> {
    /// By their first frames.
    pub all: Vec<Run<'a>>,
    /// For each run, the latest end of it and those before it. A clip of a large pack so finds its own by a search.
    reaches: Vec<usize>,
}

#[cfg(feature = "export")]
impl<'a> Runs<'a> {
    pub fn of(sheet: &Sheet, slices: impl IntoIterator<Item = &'a Slice>) -> Self {
        let mut all = Vec::from_iter(slices.into_iter().flat_map(|slice| runs_of(sheet, slice)));
        all.sort_by_key(|run| run.frames.start);
        let reaches = all.iter().scan(0, |reach, run| {
            *reach = run.frames.end.max(*reach);
            Some(*reach)
        });
        Self { reaches: reaches.collect(), all }
    }

    /// Every run that is on one of these frames, and perhaps some that end before them.
    pub fn near(&self, frames: Range<usize>) -> impl Iterator<Item = &Run<'a>> {
        let later = &self.all[self.reaches.partition_point(|&reach| reach <= frames.start)..];
        later.iter().take_while(move |run| run.frames.start < frames.end)
    }
}

pub(crate) fn runs_of<'a>(sheet: &Sheet, slice: &'a Slice) -> Vec<Run<'a>> {
    let cel_edges = slice.cels.iter().flat_map(|cel| [cel.frame, cel.frame.saturating_add(1)]);
    let edges =
        slice.keys.iter().map(|key| key.frame).chain(cel_edges).map(|number| sheet.source().frames_before(number));
    let mut edges: Vec<usize> = edges.chain([sheet.frames().len()]).collect();
    edges.sort_unstable();
    edges.dedup();
    let run = |&[from, until]: &[usize; 2]| {
        let number = sheet.frames()[from].number;
        Some(Run { frames: from..until, slice, key: slice.key_at(number)?, data: slice.data_at(number) })
    };
    edges.array_windows().filter_map(run).collect()
}
