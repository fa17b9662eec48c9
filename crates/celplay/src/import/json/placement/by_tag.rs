//! Placing entries whose keys name their tags. Each tag gets a stretch of the timeline to itself, because tags of
//! different sprites may have the same range.

use super::tag_names::TagNames;
use super::{Passage, PlacedTag, Placement, Slot};
use crate::import::json::document::{Document, Entry, JsonTag};
use crate::{Limits, Result, Size};
use foldhash::HashMap;
use std::cmp::Reverse;

/// The entries of each tag, with their frames on the tag's own timeline, and those of no tag.
struct Claims {
    of_tag: Vec<Vec<Slot>>,
    unclaimed: Vec<usize>,
}

/// `None` unless each tag is named by exactly its number of keys, and their positions contradict the tags' ranges.
/// Keys that all name one tag, and are as many as its frames, are an export of that tag alone.
pub(super) fn place_by_count(
    order: &[usize],
    names: &TagNames,
    document: &Document<'_>,
    limits: &Limits,
) -> Option<Result<Placement>> {
    let tags = document.meta.tags();
    let mut claims = Claims { of_tag: vec![Vec::new(); tags.len()], unclaimed: Vec::new() };
    let mut is_contradicted = false;
    for (position, &entry) in (0..).zip(order) {
        let Some(tag) = names.of_entry[entry] else {
            claims.unclaimed.push(entry);
            continue;
        };
        let number = tags[tag].from.saturating_add(claims.of_tag[tag].len() as u32);
        is_contradicted |= position != number;
        claims.of_tag[tag].push(Slot { number, layer: None, entry });
    }
    let is_one_tag =
        !names.tell_entries_apart() && tags.iter().any(|tag| tag.from as usize >= order.len() && !tag.is_left_out);
    let is_exact = |(tag, own): (&JsonTag<'_>, &Vec<Slot>)| {
        if own.is_empty() { is_one_tag || tag.is_left_out } else { own.len() == tag.len() as usize }
    };
    let is_decided = tags.iter().zip(&claims.of_tag).all(is_exact) && (is_contradicted || is_one_tag);
    is_decided.then(|| claims.place(document, limits))
}

/// For slots that share frames. `None` unless every tag has some.
pub(super) fn place_slots(
    slots: &[Slot],
    names: &TagNames,
    document: &Document<'_>,
    limits: &Limits,
) -> Option<Result<Placement>> {
    let tags = document.meta.tags();
    let mut claims = Claims { of_tag: vec![Vec::new(); tags.len()], unclaimed: Vec::new() };
    for &slot in slots {
        match names.of_entry[slot.entry] {
            Some(tag) => claims.of_tag[tag].push(slot),
            None => claims.unclaimed.push(slot.entry),
        }
    }
    let is_sound = |(tag, own): (&JsonTag<'_>, &Vec<Slot>)| {
        (!own.is_empty() || tag.is_left_out) && own.iter().all(|slot| tag.contains(slot.number))
    };
    tags.iter().zip(&claims.of_tag).all(is_sound).then(|| claims.place(document, limits))
}

impl Claims {
    fn place(self, document: &Document<'_>, limits: &Limits) -> Result<Placement> {
        let tags = document.meta.tags();
        let is_one_sprite = self.is_one_sprite(&document.frames.entries, tags);
        let (mut placement, mut inner_tags, mut end) = (Placement::default(), Vec::new(), 0);
        for (index, (tag, own)) in tags.iter().zip(&self.of_tag).enumerate() {
            if own.is_empty() {
                placement.tags.extend(tag.is_left_out.then(|| PlacedTag::clip(index, 0)));
                continue;
            }
            limits.check_frames((u64::from(end) + u64::from(tag.len())).max(inner_tags.len() as u64))?;
            let shift = i64::from(end) - i64::from(tag.from);
            placement.slots.extend(own.iter().map(|slot| Slot { number: slot.number - tag.from + end, ..*slot }));
            placement.tags.push(PlacedTag::clip(index, shift));
            end += tag.len();
            if is_one_sprite {
                placement.passages.push(Passage { from: tag.from, to: tag.to, shift });
                let nearby = tags.iter().enumerate().skip(index + 1).take_while(|(_, other)| other.from <= tag.to);
                let within = nearby.filter(|(_, other)| other.to <= tag.to && other.len() < tag.len());
                inner_tags
                    .extend(within.map(|(index, _)| PlacedTag { is_clip: false, ..PlacedTag::clip(index, shift) }));
            }
        }
        placement.slots.extend((end..).zip(self.unclaimed).map(|(number, entry)| Slot { number, layer: None, entry }));
        placement.tags.append(&mut inner_tags);
        Ok(placement)
    }

    /// Aseprite lists one sprite's tags by first frame, the longer first, and its frames agree wherever tags overlap.
    fn is_one_sprite(&self, entries: &[Entry<'_>], tags: &[JsonTag<'_>]) -> bool {
        let canvas = |entry: &Entry<'_>| entry.source_size.map(Size::from);
        let mut durations: HashMap<u32, Option<f64>> = HashMap::default();
        tags.is_sorted_by_key(|tag| (tag.from, Reverse(tag.to)))
            && self.of_tag.iter().flatten().all(|&Slot { number, entry, .. }| {
                let duration = entries[entry].duration.map(|duration| duration.0);
                canvas(&entries[entry]) == canvas(&entries[0])
                    && *durations.entry(number).or_insert(duration) == duration
            })
    }
}
