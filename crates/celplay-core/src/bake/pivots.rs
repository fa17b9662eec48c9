use crate::rules::USUAL_SLICE;
use crate::{PixelPoint, PixelRect, Slice, SliceKey, Source, Vec2, Warning};
use std::collections::BTreeMap;
use std::ops::Range;

/// Gives each frame the pivot of the slice that is `named`, or else of the only slice that has one there.
pub(super) fn choose(source: &Source, named: Option<&str>, warnings: &mut Vec<Warning>) -> Vec<Option<PixelPoint>> {
    // A sweep along the timeline, so that many slices on many frames cost their sum and not their product.
    let mut changes: Vec<(usize, usize, Option<PixelPoint>)> = Vec::new();
    for (index, slice) in source.slices.iter().enumerate() {
        for (frames, key) in stretches(slice, source) {
            let centre = PixelPoint::new((key.bounds.w / 2) as i32, (key.bounds.h / 2) as i32);
            if let Some(pivot) = key.pivot.or((named == Some(&slice.name)).then_some(centre)) {
                changes.extend([(frames.start, index, Some(key.bounds.corner() + pivot)), (frames.end, index, None)]);
            }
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
            let rank = (&*source.slices[slice].name != named.unwrap_or(USUAL_SLICE), slice);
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

/// Gives each frame the painted point of this name, or else the pivot or the centre of the slice of this name.
pub(super) fn origins(source: &Source, name: &str) -> Vec<Option<Vec2>> {
    let mut origins = vec![None; source.frames.len()];
    let mut named: Vec<&Slice> = source.slices.iter().filter(|slice| &*slice.name == name).collect();
    named.sort_by_key(|slice| !slice.is_point);
    for (frames, key) in named.into_iter().rev().flat_map(|slice| stretches(slice, source)) {
        let PixelRect { x, y, w, h } = key.bounds;
        let centre = Vec2::new(x as f32 + w as f32 / 2.0, y as f32 + h as f32 / 2.0);
        origins[frames].fill(Some(key.pivot.map_or(centre, |pivot| (key.bounds.corner() + pivot).into())));
    }
    origins
}

/// The runs of frames on which a slice is present, each with its key.
fn stretches<'a>(slice: &'a Slice, source: &'a Source) -> impl Iterator<Item = (Range<usize>, &'a SliceKey)> {
    slice.keys.iter().enumerate().filter(|(_, key)| !key.bounds.is_empty()).map(|(index, key)| {
        let end = slice.keys.get(index + 1).map_or(source.frames.len(), |next| source.frames_before(next.frame));
        (source.frames_before(key.frame)..end, key)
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
