//! What changed between two versions of a sprite, as the game would see it.

mod attached;
pub(crate) mod outline;
mod version;

use crate::{Clip, Result, Sprite};
use outline::{Appearances, Beat, Outline, list, steps, when};
use std::collections::{BTreeMap, BTreeSet};
use version::{Shape, Version};

/// What sort of thing changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChangeKind {
    /// A clip is new.
    Added,
    /// A clip is gone.
    Removed,
    /// A clip has another name.
    Renamed,
    /// A clip's number of steps, direction, repeat or inner tags.
    Frames,
    /// How long steps show.
    Times,
    /// Markers came, went or moved.
    Markers,
    /// Boxes or points came, went or moved.
    Boxes,
    /// The pivot.
    Pivot,
    /// The user text of a tag, slice or layer.
    Data,
    /// The typed properties of a tag, slice or layer.
    Properties,
    /// The pixels or the canvas size.
    Pictures,
    /// Which layers are kept apart, whether they show, or pixels that show only when parts are switched.
    Parts,
}

/// One difference between two sprites.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Change {
    /// Its sort.
    pub kind: ChangeKind,
    /// The clip, under its new name if it has one. `None` for what belongs to no clip.
    pub clip: Option<String>,
    /// What changed, without the clip's name.
    pub message: String,
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.clip.as_ref().map_or(Ok(()), |clip| write!(f, "clip {clip:?}: "))?;
        f.write_str(&self.message)
    }
}

/// Every difference between two sprites, which may be of different kinds of file. Pictures are compared as they look on
/// the canvas, however they are trimmed or packed, and only if both sprites [have pixels](Sprite::has_pixels).
pub fn diff(old: &Sprite, new: &Sprite) -> Result<Vec<Change>> {
    let has_images = old.has_pixels() && new.has_pixels();
    let versions = Versions { old: Version::new(old, has_images)?, new: Version::new(new, has_images)? };
    let mut gone: Vec<Clip<'_>> =
        old.sheet().clips().filter(|clip| new.sheet().find_clip(clip.name()).is_none()).collect();
    let mut changes = Vec::new();
    for clip in new.sheet().clips() {
        let mut note = |kind, message| changes.push(Change { kind, clip: Some(clip.name().to_owned()), message });
        let before = old.sheet().find_clip(clip.name()).or_else(|| {
            let before = gone.remove(versions.renamed_from(&gone, clip)?);
            note(ChangeKind::Renamed, format!("renamed from {:?}", before.name()));
            Some(before)
        });
        match before {
            Some(before) => versions.compare(before, clip, &mut note),
            None => note(
                ChangeKind::Added,
                format!("added, with {} frames in {} ms", clip.step_count(), clip.duration_ms()),
            ),
        }
    }
    let removal = |clip: Clip<'_>| Change {
        kind: ChangeKind::Removed,
        clip: Some(clip.name().to_owned()),
        message: "removed".into(),
    };
    changes.extend(gone.into_iter().map(removal));
    if versions.old.loose_frames() != versions.new.loose_frames() {
        changes.push(Change {
            kind: ChangeKind::Pictures,
            clip: None,
            message: "frames that are in no clip changed".into(),
        });
    }
    changes.extend(attached::changes(old.sheet(), new.sheet()));
    Ok(changes)
}

struct Versions<'a> {
    old: Version<'a>,
    new: Version<'a>,
}

impl Versions<'_> {
    /// Which of the clips that are gone has this one's pictures and times, or else its place on the timeline.
    fn renamed_from(&self, gone: &[Clip<'_>], clip: Clip<'_>) -> Option<usize> {
        let looks_alike = |old: &Clip<'_>| {
            old.cycle_frames()
                .map(|frame| self.old.look(frame))
                .eq(clip.cycle_frames().map(|frame| self.new.look(frame)))
        };
        let lies_alike = |old: &Clip<'_>| (old.tag().from, old.tag().to) == (clip.tag().from, clip.tag().to);
        gone.iter().position(looks_alike).or_else(|| gone.iter().position(lies_alike))
    }

    fn compare(&self, old: Clip<'_>, new: Clip<'_>, note: &mut impl FnMut(ChangeKind, String)) {
        let (old_sheet, new_sheet) = (self.old.sprite.sheet(), self.new.sprite.sheet());
        let (before, after) = (Outline::new(old_sheet, old), Outline::new(new_sheet, new));
        let repeat = |clip: Clip<'_>| if clip.loops() { "endless".to_owned() } else { clip.tag().repeat.to_string() };
        let inner_tags = |clip: Clip<'_>| format!("{:?}", clip.inner_tags().map(|tag| &tag.name).collect::<Vec<_>>());
        let data =
            |clip: Clip<'_>| clip.user_data().text.as_ref().map_or("none".to_owned(), |text| format!("{text:?}"));
        type Fact<'f> = &'f dyn Fn(Clip<'_>) -> String;
        let facts: [(_, _, Fact<'_>); 6] = [
            (ChangeKind::Frames, "frames", &|clip| clip.step_count().to_string()),
            (ChangeKind::Frames, "direction", &|clip| clip.tag().direction.name().to_owned()),
            (ChangeKind::Frames, "repeat", &repeat),
            (ChangeKind::Frames, "inner tags", &inner_tags),
            (ChangeKind::Times, "duration", &|clip| format!("{} ms", clip.duration_ms())),
            (ChangeKind::Data, "user text", &data),
        ];
        for (kind, what, fact) in facts.into_iter().filter(|(.., fact)| fact(old) != fact(new)) {
            note(kind, format!("{what} {} -> {}", fact(old), fact(new)));
        }
        if old.user_data().properties != new.user_data().properties {
            note(ChangeKind::Properties, "properties changed".into());
        }
        note_moves("marker", &before.markers, &after.markers, when, &mut |message| note(ChangeKind::Markers, message));
        note_moves("box", &before.boxes, &after.boxes, steps, &mut |message| note(ChangeKind::Boxes, message));
        note_moves("point", &before.points, &after.points, steps, &mut |message| note(ChangeKind::Boxes, message));

        let pairs = self.pair_up(&before.beats, &after.beats);
        let differing = |differs: &dyn Fn(usize, usize) -> bool| -> Vec<Beat> {
            pairs.iter().filter(|(old, new)| differs(old.frame, new.frame)).map(|&(_, new)| new).collect()
        };
        let retimed: Vec<&(Beat, Beat)> =
            pairs.iter().filter(|(old, new)| old.end_ms - old.start_ms != new.end_ms - new.start_ms).collect();
        if !retimed.is_empty() {
            let (old, new): (Vec<Beat>, Vec<Beat>) = retimed.into_iter().copied().unzip();
            let lengths = |beats: &[Beat]| list(beats.iter().map(|beat| beat.end_ms - beat.start_ms));
            note(ChangeKind::Times, format!("time of {}: {} -> {} ms", steps(&new), lengths(&old), lengths(&new)));
        }
        let mut note_beats = |kind, what: &str, beats: Vec<Beat>| {
            if !beats.is_empty() {
                note(kind, format!("{what} on {}", steps(&beats)));
            }
        };
        let mut moved = Appearances::new();
        for (old, new) in &pairs {
            let before = self.old.shapes(old.frame);
            // In any order, because Aseprite turns the order of slices round on each save.
            let differ =
                |old: &[Shape], new: &[Shape]| old.len() != new.len() || !old.iter().all(|shape| new.contains(shape));
            for (name, shapes) in self.new.shapes(new.frame) {
                if before.get(name).is_some_and(|old| differ(old, &shapes)) {
                    moved.entry(name).or_default().push(*new);
                }
            }
        }
        for (name, beats) in moved {
            note_beats(ChangeKind::Boxes, &format!("{name:?} moved or changed size"), beats);
        }
        note_beats(
            ChangeKind::Pivot,
            "pivot changed",
            differing(&|old, new| old_sheet.pivot(old) != new_sheet.pivot(new)),
        );
        let (old_pictures, new_pictures) = (&self.old.pictures, &self.new.pictures);
        let is_redrawn = |old: usize, new: usize| old_pictures[old].whole != new_pictures[new].whole;
        if old_sheet.parts() == new_sheet.parts() {
            let unseen =
                differing(&|old, new| !is_redrawn(old, new) && old_pictures[old].apart != new_pictures[new].apart);
            note_beats(ChangeKind::Parts, "a hidden or covered picture changed", unseen);
        }
        let mut redrawn = differing(&is_redrawn);
        let paired: BTreeSet<u64> = pairs.iter().map(|(_, new)| new.step).collect();
        redrawn.extend(after.beats.iter().filter(|beat| !paired.contains(&beat.step)));
        redrawn.sort_by_key(|beat| beat.step);
        note_beats(ChangeKind::Pictures, "picture changed", redrawn);
    }

    /// Pairs old steps with new. Where steps were added or removed, those after them pair up from the end.
    fn pair_up(&self, old: &[Beat], new: &[Beat]) -> Vec<(Beat, Beat)> {
        let is_alike = |(old, new): &(&Beat, &Beat)| self.old.look(old.frame) == self.new.look(new.frame);
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(is_alike).count();
        let ((old_start, old_end), (new_start, new_end)) =
            (old.split_at(old.len() - same_end), new.split_at(new.len() - same_end));
        old_start.iter().zip(new_start).chain(old_end.iter().zip(new_end)).map(|(&old, &new)| (old, new)).collect()
    }
}

fn note_moves(
    noun: &str,
    old: &Appearances<'_>,
    new: &Appearances<'_>,
    place: fn(&[Beat]) -> String,
    note: &mut impl FnMut(String),
) {
    let both: BTreeMap<_, _> =
        old.keys().chain(new.keys()).map(|name| (name, (old.get(name), new.get(name)))).collect();
    let moments = |beats: &[Beat]| {
        beats.iter().map(|beat| (beat.step, (noun == "marker").then_some(beat.start_ms))).collect::<Vec<_>>()
    };
    for (name, appearances) in both {
        match appearances {
            (None, Some(new)) => note(format!("{noun} {name:?} added on {}", place(new))),
            (Some(_), None) => note(format!("{noun} {name:?} removed")),
            (Some(old), Some(new)) if moments(old) != moments(new) => {
                note(format!("{noun} {name:?}: {} -> {}", place(old), place(new)))
            }
            _ => {}
        }
    }
}
