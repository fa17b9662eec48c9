//! Placing entries whose keys follow the artist's own pattern: in document order, unless the keys name their tags.

use super::document::{Document, Entry, JsonTag};
use super::placement::{Passage, PlacedTag, Placement, Prefixes, Slot, tag_out_of_range};
use crate::{Error, Limits, Result, Size};
use foldhash::HashMap;
use std::cmp::Reverse;

pub(super) fn place(document: &Document<'_>, limits: &Limits) -> Result<Placement> {
    let (entries, tags) = (&document.frames.entries, document.meta.tags());
    limits.check_frames(entries.len() as u64)?;
    // A formatter that sorts keys puts "10" before "2". It leaves arrays alone.
    let was_sorted = document.frames.is_hash && entries.is_sorted_by(|a, b| *a.filename < *b.filename);
    let mut order: Vec<usize> = (0..entries.len()).collect();
    if was_sorted {
        unsort(&mut order, entries);
    }
    if let Some(claims) = Claims::new(&order, entries, tags, was_sorted) {
        return claims.place(document, limits);
    }
    let beyond = tags.iter().filter(|tag| tag.to as usize >= entries.len() && !entries.is_empty());
    Error::all(beyond.map(|tag| tag_out_of_range(&tag.name, tag.from, tag.to, entries.len())))?;
    Ok(Placement::in_order(order.into_iter(), document))
}

/// Orders keys by the number at which they first differ, if each has another number there.
fn unsort(order: &mut [usize], entries: &[Entry<'_>]) {
    let key = |entry: usize| entries[entry].filename.as_bytes();
    let (Some(&first), Some(&last)) = (order.first(), order.last()) else { return };
    let shared = key(first).iter().zip(key(last)).take_while(|(a, b)| a == b).count();
    let start = shared - key(first)[..shared].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let number = |&entry: &usize| {
        let rest = entries[entry].filename.get(start..)?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        Some((rest[..digits].parse::<u64>().ok()?, entry))
    };
    let Some(mut numbered) = order.iter().map(number).collect::<Option<Vec<_>>>() else { return };
    numbered.sort_unstable();
    if numbered.is_sorted_by(|a, b| a.0 < b.0) {
        order.iter_mut().zip(numbered).for_each(|(place, (_, entry))| *place = entry);
    }
}

/// The entries, by the tag whose name their key starts with.
struct Claims {
    of_tag: Vec<Vec<usize>>,
    unclaimed: Vec<usize>,
}

impl Claims {
    /// `None` unless each tag so gets exactly its number of frames, and their positions contradict the tags' ranges.
    fn new(order: &[usize], entries: &[Entry<'_>], tags: &[JsonTag<'_>], was_sorted: bool) -> Option<Self> {
        let names = Prefixes::new(tags.iter().map(|tag| &*tag.name));
        let mut claims = Self { of_tag: vec![Vec::new(); tags.len()], unclaimed: Vec::new() };
        let mut contradicted = false;
        for (position, &entry) in order.iter().enumerate() {
            match names.longest_of(&entries[entry].filename) {
                Some(tag) => {
                    contradicted |= position != tags[tag].from as usize + claims.of_tag[tag].len();
                    claims.of_tag[tag].push(entry);
                }
                None => claims.unclaimed.push(entry),
            }
        }
        if was_sorted {
            claims.of_tag.iter_mut().for_each(|own| unsort(own, entries));
            // `{tag}` gives a frame to one tag only. With the order lost, a tag on the same range must borrow them.
            let by_range: HashMap<_, _> = (tags.iter().zip(claims.of_tag.clone()))
                .filter_map(|(tag, own)| (!own.is_empty()).then_some(((tag.from, tag.to), own)))
                .collect();
            for (tag, own) in tags.iter().zip(&mut claims.of_tag).filter(|(_, own)| own.is_empty()) {
                *own = by_range.get(&(tag.from, tag.to))?.clone();
            }
            contradicted |= claims.of_tag.iter().any(|own| !own.is_sorted());
        }
        let is_exact =
            tags.iter().zip(&claims.of_tag).all(|(tag, own)| own.len() == tag.len() as usize && !own.is_empty());
        (is_exact && contradicted).then_some(claims)
    }

    /// Gives each tag a stretch of the timeline to itself, because tags of different sprites may have the same range.
    fn place(self, document: &Document<'_>, limits: &Limits) -> Result<Placement> {
        let tags = document.meta.tags();
        let is_one_sprite = self.is_one_sprite(&document.frames.entries, tags);
        let (mut placement, mut inner_tags) = (Placement::default(), Vec::new());
        let mut timeline: Vec<usize> = Vec::new();
        for (index, (tag, own)) in tags.iter().zip(&self.of_tag).enumerate() {
            let shift = timeline.len() as i64 - i64::from(tag.from);
            timeline.extend(own);
            placement.tags.push(PlacedTag::clip(index, shift));
            if is_one_sprite {
                placement.passages.push(Passage { from: tag.from, to: tag.to, shift });
                let nearby = tags.iter().enumerate().skip(index + 1).take_while(|(_, other)| other.from <= tag.to);
                let within = nearby.filter(|(_, other)| other.to <= tag.to && other.len() < tag.len());
                inner_tags
                    .extend(within.map(|(index, _)| PlacedTag { is_clip: false, ..PlacedTag::clip(index, shift) }));
            }
            limits.check_frames(timeline.len().max(inner_tags.len()) as u64)?;
        }
        timeline.extend(self.unclaimed);
        placement.tags.append(&mut inner_tags);
        placement.slots = (0..).zip(timeline).map(|(number, entry)| Slot { number, layer: None, entry }).collect();
        Ok(placement)
    }

    /// Aseprite lists one sprite's tags by first frame, the longer first, and its frames agree wherever tags overlap.
    fn is_one_sprite(&self, entries: &[Entry<'_>], tags: &[JsonTag<'_>]) -> bool {
        let canvas = |entry: &Entry<'_>| entry.source_size.map(Size::from);
        let mut durations: HashMap<u32, Option<f64>> = HashMap::default();
        let mut claimed = tags.iter().zip(&self.of_tag).flat_map(|(tag, own)| (tag.from..=tag.to).zip(own));
        tags.is_sorted_by_key(|tag| (tag.from, Reverse(tag.to)))
            && claimed.all(|(number, &entry)| {
                let duration = entries[entry].duration.map(|duration| duration.0);
                canvas(&entries[entry]) == canvas(&entries[0])
                    && *durations.entry(number).or_insert(duration) == duration
            })
    }
}
