use crate::{PixelPoint, Slice, Source, Warning};
use std::collections::BTreeMap;
use std::ops::Range;

/// Gives each frame the pivot of the slice named `preferred`, or else of the only slice that has one there.
pub(super) fn choose(source: &Source, preferred: &str, warnings: &mut Vec<Warning>) -> Vec<Option<PixelPoint>> {
    // A sweep along the timeline, so that many slices on many frames cost their sum and not their product.
    let mut changes: Vec<(usize, usize, Option<PixelPoint>)> = Vec::new();
    for (index, slice) in source.slices.iter().enumerate() {
        for (frames, pivot) in stretches(slice, source) {
            changes.extend([(frames.start, index, Some(pivot)), (frames.end, index, None)]);
        }
    }
    if changes.is_empty() {
        return Vec::new();
    }
    changes.sort_by_key(|&(frame, ..)| frame);
    let mut changes = changes.into_iter().peekable();

    let mut candidates: BTreeMap<(bool, usize), PixelPoint> = BTreeMap::new();
    let mut warned = false;
    let pivot_of = |frame: usize| {
        while let Some((_, slice, pivot)) = changes.next_if(|&(at, ..)| at == frame) {
            let rank = (&*source.slices[slice].name != preferred, slice);
            match pivot {
                Some(pivot) => candidates.insert(rank, pivot),
                None => candidates.remove(&rank),
            };
        }
        let (&(is_other, _), &pivot) = candidates.first_key_value()?;
        let contested = candidates.len() > 1;
        if contested && !std::mem::replace(&mut warned, true) {
            let names = candidates.keys().map(|&(_, slice)| &*source.slices[slice].name);
            warnings.push(contest(source.frames[frame].number, names, !is_other));
        }
        (!contested || !is_other).then_some(pivot)
    };
    (0..source.frames.len()).map(pivot_of).collect()
}

/// The runs of frames on which a slice has a pivot, with that pivot on the canvas.
fn stretches<'a>(slice: &'a Slice, source: &'a Source) -> impl Iterator<Item = (Range<usize>, PixelPoint)> + 'a {
    slice.keys.iter().enumerate().filter_map(|(index, key)| {
        let pivot = key.pivot.filter(|_| !key.bounds.is_empty())?;
        let end = slice.keys.get(index + 1).map_or(source.frames.len(), |next| source.frames_before(next.frame));
        Some((source.frames_before(key.frame)..end, key.bounds.corner() + pivot))
    })
}

fn contest<'a>(frame: u32, names: impl Iterator<Item = &'a str>, first_wins: bool) -> Warning {
    let names: Vec<String> = names.take(8).map(|name| format!("{name:?}")).collect();
    let outcome = if first_wins { format!("that of {}", names[0]) } else { "none".to_owned() };
    let message = format!(
        "on frame {frame}, slices {} each have a pivot, and {outcome} is used; the option `pivot` names the one that wins",
        names.join(", ")
    );
    Warning::new("several-pivots", message)
}
