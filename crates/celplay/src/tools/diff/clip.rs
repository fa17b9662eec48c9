//! The differences between two versions of one clip.

use super::sweep::Sweep;
use super::version::{Look, Shape, Version};
use super::whole::user_data;
use super::{Change, ChangeKind};
use crate::tools::outline::{Outline, Sort, Step, numbered, when, which_steps};
use crate::tools::words::list;
use crate::{Clip, Tag};
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn changes<'a>(versions: [&Version<'a>; 2], clips: [Clip<'a>; 2], sweep: &mut Sweep<'a>) -> Vec<Change> {
    let [old, new] = clips;
    let fact = |kind, what, fact: fn(Clip<'_>) -> String| Change::between(kind, what, clips.map(fact));
    let repeat = |clip: Clip<'_>| if clip.loops() { "endless".to_owned() } else { clip.tag().repeat.to_string() };
    let renamed = || Change::new(ChangeKind::Renamed, format!("renamed from {:?}", old.name())).breaking(true);
    let facts = [
        (old.name() != new.name() && old.tag().name != new.tag().name).then(renamed),
        fact(ChangeKind::Frames, "frames", |clip| clip.step_count().to_string()),
        fact(ChangeKind::Frames, "direction", |clip| clip.tag().direction.name().to_owned()),
        fact(ChangeKind::Frames, "repeat", repeat).map(|change| change.breaking(old.loops() != new.loops())),
        fact(ChangeKind::Times, "duration", |clip| format!("{} ms", clip.duration_ms())),
    ];
    let mut changes: Vec<Change> = facts.into_iter().flatten().collect();
    changes.extend(user_data("its tag", clips.map(|clip| vec![clip.user_data()])));

    let [before, after] = [0, 1].map(|side| {
        let (version, clip) = (versions[side], clips[side]);
        (
            clip.cycle_frames().map(|frame| &version.looks[frame]),
            clip.inner_tags().map(move |tag| inner(version, clip, tag)),
        )
    });
    let has_same_tags = before.1.eq(after.1);
    if !has_same_tags || !before.0.eq(after.0) {
        let names = sweep.unsettled(clips);
        let outlines = [0, 1].map(|side| versions[side].outline(clips[side], &names));
        let known = changes.len();
        changes.extend(Sort::ALL.into_iter().flat_map(|sort| moves(sort, &outlines)));
        if !has_same_tags && changes[known..].iter().all(|change| change.kind != ChangeKind::InnerTags) {
            changes.push(Change::new(ChangeKind::InnerTags, "an inner tag's range, direction, repeat or data changed"));
        }
        changes.extend(lost_properties(&outlines));
        changes.extend(step_by_step(versions, &outlines));
    }
    changes
}

/// An inner tag as the clip around it has it. One that is a clip too has its data compared there.
fn inner<'a>(version: &Version<'_>, clip: Clip<'_>, tag: &'a Tag) -> impl PartialEq + use<'a> {
    let data = (!tag.is_clip).then(|| version.data(&tag.user_data));
    (&tag.name, tag.from - clip.tag().from, tag.to - clip.tag().from, tag.direction, tag.repeat, data)
}

fn on(steps: &[Step], change: Change) -> Change {
    Change { steps: steps.iter().map(|step| step.index).collect(), ..change }
}

/// The markers, inner tags, boxes or points that came, went, or come at other moments.
fn moves(sort: Sort, outlines: &[Outline<'_>; 2]) -> Vec<Change> {
    let (kind, place): (_, fn(&[Step]) -> String) = match sort {
        Sort::Marker => (ChangeKind::Markers, when),
        Sort::InnerTag => (ChangeKind::InnerTags, when),
        Sort::Box | Sort::Point => (ChangeKind::Boxes, which_steps),
    };
    let moment = |step: &Step| (step.index, (kind != ChangeKind::Boxes).then_some(step.start_ms));
    // Most boxes of a large sprite are known to be in place without a look at each of their steps.
    let [old_order, new_order] =
        outlines.each_ref().map(|outline| outline.steps.iter().map(move |step| step.frame - outline.frames.start));
    let has_same_order = old_order.eq(new_order);
    let is_in_place = |name: &str| {
        let [old, new] = outlines.each_ref().map(|outline| {
            let first = outline.frames.start;
            outline.frames_with(sort, name).iter().map(move |frames| frames.start - first..frames.end - first)
        });
        has_same_order && old.eq(new) || outlines.iter().all(|each| each.is_covered_by(each.frames_with(sort, name)))
    };
    let change = |name: &str| {
        let [old, new] = outlines.each_ref().map(|outline| outline.steps_with(sort, name));
        let what = match (&old[..], &new[..]) {
            ([], _) => format!(" added on {}", place(&new)),
            (_, []) => " removed".to_owned(),
            _ if old.iter().map(moment).eq(new.iter().map(moment)) => return None,
            _ => format!(": {} -> {}", place(&old), place(&new)),
        };
        Some(on(&new, Change::new(kind, format!("{} {name:?}{what}", sort.noun())).breaking(new.is_empty())))
    };
    let names: BTreeSet<&str> = outlines.iter().flat_map(|outline| outline.names(sort)).collect();
    names.into_iter().filter(|name| kind != ChangeKind::Boxes || !is_in_place(name)).filter_map(change).collect()
}

/// The properties that a box or point had in the clip, and now has on none of its steps.
fn lost_properties([before, after]: &[Outline<'_>; 2]) -> Vec<Change> {
    let mut changes = Vec::new();
    for (name, runs) in &after.runs {
        let Some(old_runs) = before.runs.get(name) else { continue };
        let [old, new] = [old_runs, runs].map(|runs| {
            // By address first, because linked cels share their data.
            let distinct = BTreeMap::from_iter(runs.iter().map(|run| (std::ptr::from_ref(run.data), run.data)));
            BTreeSet::from_iter(distinct.into_values().flat_map(|data| data.properties.keys()))
        });
        let removed = |key| Change::new(ChangeKind::Properties, format!("property {key:?} of {name:?} removed"));
        changes.extend(old.difference(&new).map(|key| removed(key).breaking(true)));
    }
    changes
}

fn step_by_step(versions: [&Version<'_>; 2], outlines: &[Outline<'_>; 2]) -> Vec<Change> {
    let ([old, new], [before, after]) = (versions, outlines);
    let (pairs, unpaired) = pair_up(versions, &before.steps, &after.steps);
    let mut changes = Vec::new();
    let (was, is): (Vec<Step>, Vec<Step>) = pairs.iter().filter(|(old, new)| old.ms() != new.ms()).copied().unzip();
    if !is.is_empty() {
        let [from, to] = [&was, &is].map(|steps| list(steps.iter().map(|step| step.ms())));
        changes
            .push(on(&is, Change::new(ChangeKind::Times, format!("time of {}: {from} -> {to} ms", which_steps(&is)))));
    }

    // An inner repeat shows the same frames again and again, and they are compared once.
    let mut by_frames: BTreeMap<[usize; 2], Vec<u64>> = BTreeMap::new();
    pairs.iter().for_each(|(old, new)| by_frames.entry([old.frame, new.frame]).or_default().push(new.index));
    by_frames.retain(|&[a, b], _| old.looks[a] != new.looks[b]);
    let of_pairs = by_frames.iter().flat_map(|(&frames, steps)| {
        of_frames(versions, frames).into_iter().map(|change| Change { steps: steps.clone(), ..change })
    });
    let redrawn = on(unpaired, Change::new(ChangeKind::Pictures, REDRAWN));
    let mut found = Vec::from_iter(of_pairs.chain(of_shapes(versions, outlines, &by_frames)).chain([redrawn]));
    found.retain(|change| !change.steps.is_empty());
    found.sort_by(|a, b| a.message.cmp(&b.message));
    changes.extend(found.chunk_by(|a, b| a.message == b.message).map(joined));
    changes
}

/// One change for several that say the same of different steps.
fn joined(alike: &[Change]) -> Change {
    let mut steps = Vec::from_iter(alike.iter().flat_map(|change| &change.steps).copied());
    steps.sort_unstable();
    steps.dedup();
    let message = format!("{} on {}", alike[0].message, numbered(steps.iter().copied()));
    Change { steps, ..Change::new(alike[0].kind, message).breaking(alike.iter().any(|change| change.breaks)) }
}

const REDRAWN: &str = "picture changed";

/// What differs between an old frame and a new one, but for its time, its boxes and points, and which names it has.
fn of_frames(versions: [&Version<'_>; 2], frames: [usize; 2]) -> Vec<Change> {
    let sheets = versions.map(|version| version.sprite.sheet());
    let differs =
        |field: fn(&Look) -> u64| field(&versions[0].looks[frames[0]]) != field(&versions[1].looks[frames[1]]);
    let markers = || [0, 1].map(|side| BTreeSet::from_iter(sheets[side].frame_data(frames[side])));
    let is_reordered = differs(|look| look.markers) && markers()[0] == markers()[1];
    let has_lost_pivot = sheets[0].pivot(frames[0]).is_some() && sheets[1].pivot(frames[1]).is_none();
    let [has_same_parts, has_same_maps, has_same_layers] =
        [0, 1, 2].map(|list| versions[0].lists[list] == versions[1].lists[list]);
    let is_covered = differs(|look| look.parts) && !differs(|look| look.picture) && has_same_parts;
    let is_noted = differs(|look| look.cels) && !differs(|look| look.markers) && has_same_layers;
    let facts = [
        (differs(|look| look.picture), ChangeKind::Pictures, REDRAWN),
        (is_covered, ChangeKind::Parts, "a hidden or covered picture changed"),
        (differs(|look| look.maps) && has_same_maps, ChangeKind::Maps, "a map changed"),
        (differs(|look| look.pivot), ChangeKind::Pivot, "pivot changed"),
        (is_reordered, ChangeKind::Markers, "the order of the markers changed"),
        (is_noted, ChangeKind::Data, "a cel's data changed"),
    ];
    let facts = facts.into_iter().filter(|&(holds, ..)| holds);
    facts.map(|(_, kind, what)| Change::new(kind, what).breaking(kind == ChangeKind::Pivot && has_lost_pivot)).collect()
}

/// How the boxes and points changed that both frames of a pair have. `pairs` has the new steps of each.
fn of_shapes(
    versions: [&Version<'_>; 2],
    [before, after]: &[Outline<'_>; 2],
    pairs: &BTreeMap<[usize; 2], Vec<u64>>,
) -> Vec<Change> {
    let ([old, new], mut changes) = (versions, Vec::new());
    let mut pairs = Vec::from_iter(pairs.iter().filter(|&(&[a, b], _)| old.looks[a].slices != new.looks[b].slices));
    // Where old and new frames go on together, a name is compared once for as long as it stays the same in both.
    let offset = |&(&[a, b], _): &(&[usize; 2], _)| a.wrapping_sub(b);
    pairs.sort_by_key(offset);
    let stretches = Vec::from_iter(pairs.chunk_by(|one, other| offset(one) == offset(other)));
    for (name, runs) in &after.runs {
        let Some(old_runs) = before.runs.get(name) else { continue };
        let (was, is) = (old.shapes(old_runs), new.shapes(runs));
        for mut stretch in stretches.iter().copied() {
            while let Some(&(&[a, b], _)) = stretch.first() {
                let ((was, old_end), (is, new_end)) = (was.on(a), is.on(b));
                let (alike, later) =
                    stretch.split_at(stretch.partition_point(|&(&[a, b], _)| a < old_end && b < new_end));
                stretch = later;
                let Some(change) = of_shape(name, was, is) else { continue };
                // A slice's pivot is not worth a word where the frame's has changed with it.
                let is_news =
                    |[a, b]: [usize; 2]| change.kind != ChangeKind::Pivot || old.looks[a].pivot == new.looks[b].pivot;
                let steps = alike.iter().filter(|&&(&frames, _)| is_news(frames)).flat_map(|&(_, steps)| steps);
                changes.push(Change { steps: steps.copied().collect(), ..change });
            }
        }
    }
    changes
}

fn of_shape(name: &str, old: Shape, new: Shape) -> Option<Change> {
    Some(match (0..4).find(|&level| old[level] != new[level]).filter(|_| old[0] != 0 && new[0] != 0)? {
        0 => Change::new(ChangeKind::Boxes, format!("{name:?} moved or changed size")),
        1 => Change::new(ChangeKind::Pivot, format!("the pivot of {name:?} changed")),
        2 => Change::new(ChangeKind::Data, format!("the data of {name:?} changed")),
        _ => Change::new(ChangeKind::Boxes, "the size or data of a point changed"),
    })
}

/// Pairs old steps with new, and gives the new ones that are left. After steps that came or went, they pair up from the end.
fn pair_up<'a>(versions: [&Version<'_>; 2], old: &[Step], new: &'a [Step]) -> (Vec<(Step, Step)>, &'a [Step]) {
    let is_alike = |(old, new): &(&Step, &Step)| versions[0].appearance(old.frame) == versions[1].appearance(new.frame);
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(is_alike).count();
    let ((old_start, old_end), (new_start, new_end)) =
        (old.split_at(old.len() - same_end), new.split_at(new.len() - same_end));
    let pairs = old_start.iter().zip(new_start).chain(old_end.iter().zip(new_end)).map(|(&old, &new)| (old, new));
    (pairs.collect(), new_start.get(old_start.len()..).unwrap_or_default())
}
