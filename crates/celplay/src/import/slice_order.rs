//! Slices that share a name. Aseprite turns their order round each time that it opens a file, so the file's order would
//! make another one answer to the name after every save, and in every export from its command line.

use crate::{PixelRect, Slice, SliceKey};
use smallvec::SmallVec;

/// Orders each set of namesakes from the top left, by where they first appear. Other slices keep their places.
pub(crate) fn settle(slices: &mut [Slice]) {
    if slices.len() < 2 {
        return;
    }
    let mut by_name: SmallVec<[usize; 8]> = (0..slices.len()).collect();
    by_name.sort_by_key(|&index| &slices[index].name);
    let sets = by_name.chunk_by(|&a, &b| slices[a].name == slices[b].name).filter(|places| places.len() > 1);
    for places in sets.collect::<Vec<_>>() {
        let mut set: Vec<Slice> = places.iter().map(|&place| std::mem::take(&mut slices[place])).collect();
        set.sort_by(|a, b| shapes(a).cmp(shapes(b)).then_with(|| a.user_data.text.cmp(&b.user_data.text)));
        places.iter().zip(set).for_each(|(&place, slice)| slices[place] = slice);
    }
}

fn shapes(slice: &Slice) -> impl Iterator<Item = impl Ord + use<>> {
    let shape = |&SliceKey { frame, bounds: PixelRect { x, y, w, h }, pivot, .. }| {
        (y, x, h, w, frame, pivot.map(|pivot| (pivot.y, pivot.x)))
    };
    slice.keys.iter().filter(|key| !key.bounds.is_empty()).map(shape)
}
