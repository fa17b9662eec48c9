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
