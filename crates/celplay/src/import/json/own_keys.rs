//! Placing entries whose keys follow the artist's own pattern: in document order, unless the keys name their tags.

use super::document::{Document, Entry, JsonTag};
use super::placement::{Passage, PlacedTag, Placement, Prefixes, Slot, tag_out_of_range};
use crate::{Error, Limits, Result, Size, Warning};
use foldhash::HashMap;
use std::cmp::Reverse;

pub(super) fn place(document: &Document<'_>, limits: &Limits) -> Result<Placement> {
    let (entries, tags) = (&document.frames.entries, document.meta.tags());
    limits.check_frames(entries.len() as u64)?;
    let was_sorted = document.may_be_sorted();
    let mut order: Vec<usize> = (0..entries.len()).collect();
    if was_sorted {
        unsort(&mut order, entries);
    }
    // Once the order is lost, a tag's name must count after a title too.
    let mut starts = [0].into_iter().chain(was_sorted.then(|| title_len(entries)));
    if let Some(claims) = starts.find_map(|start| Claims::new(&order, entries, tags, start, was_sorted)) {
        return claims.place(document, limits);
    }
    let beyond = tags.iter().filter(|tag| tag.to as usize >= entries.len() && !entries.is_empty());
    Error::all(beyond.map(|tag| tag_out_of_range(&tag.name, tag.from, tag.to, entries.len())))?;
    let mut placement = Placement::in_order(order.into_iter(), document);
    placement.warnings.extend(split_by_layer(document));
    Ok(placement)
}

/// A warning if the first key names one layer and the last another, as those of a split export do.
fn split_by_layer(document: &Document<'_>) -> Option<Warning> {
    let (first, last) = (&document.frames.entries.first()?.filename, &document.frames.entries.last()?.filename);
    let is_tag = |name: &str| document.meta.tags().iter().any(|tag| tag.name.contains(name));
    let only_in = |key: &str, other: &str| {
        let mut names = document.meta.layers().iter().map(|layer| &*layer.name);
        let name = names.find(|name| name.contains(char::is_alphabetic) && key.contains(name) && !other.contains(name));
        name.filter(|name| !is_tag(name))
    };
    let (bottom, top) = (only_in(first, last)?, only_in(last, first)?);
    let message = format!(
        "its keys name the layers {bottom:?} and {top:?} in a custom pattern, and each entry plays as a frame of its \
         own; if they are split layers of one sprite, export with the default Item Filename"
    );
    Some(Warning::new("unstacked-layers", message))
}

/// How many bytes sorted keys all begin with.
fn shared_len(first: &str, last: &str) -> usize {
    first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count()
}

/// The length of the whole words that sorted keys all begin with.
fn title_len(entries: &[Entry<'_>]) -> usize {
    let Some((first, last)) = entries.first().zip(entries.last()) else { return 0 };
    let shared = &first.filename.as_bytes()[..shared_len(&first.filename, &last.filename)];
    shared.iter().rposition(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric()).map_or(0, |at| at + 1)
}

/// Orders keys by the number at which they first differ, if each has another number there. Or else by their last
/// numbers, if those count through all of them.
fn unsort(order: &mut [usize], entries: &[Entry<'_>]) {
    let key = |entry: usize| &*entries[entry].filename;
    let (Some(&first), Some(&last)) = (order.first(), order.last()) else { return };
    let shared = &key(first).as_bytes()[..shared_len(key(first), key(last))];
    let start = shared.len() - shared.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let is_no_digit = |character: char| !character.is_ascii_digit();
    let numbered = |digits: &dyn Fn(usize) -> Option<u64>| {
        let mut numbered = order.iter().map(|&entry| Some((digits(entry)?, entry))).collect::<Option<Vec<_>>>()?;
        numbered.sort_unstable();
        numbered.is_sorted_by(|a, b| a.0 < b.0).then_some(numbered)
    };
    let by_first = numbered(&|entry| key(entry).get(start..)?.split(is_no_digit).next()?.parse().ok());
    let by_last = || {
        let numbered = numbered(&|entry| key(entry).rsplit(is_no_digit).find(|run| !run.is_empty())?.parse().ok())?;
        (numbered.last()?.0 <= numbered.len() as u64).then_some(numbered)
    };
    if let Some(numbered) = by_first.or_else(by_last) {
        order.iter_mut().zip(numbered).for_each(|(place, (_, entry))| *place = entry);
    }
}

/// The entries, by the tag whose name their key starts with.
struct Claims {
    of_tag: Vec<Vec<usize>>,
    unclaimed: Vec<usize>,
}

impl Claims {
    /// Keys are read from the byte `start`.
    /// `None` unless each tag so gets exactly its number of frames, and their positions contradict the tags' ranges.
    fn new(
        order: &[usize],
        entries: &[Entry<'_>],
        tags: &[JsonTag<'_>],
        start: usize,
        was_sorted: bool,
    ) -> Option<Self> {
        let first_tag = tags.first()?;
        if !was_sorted && !entries.iter().any(|entry| entry.filename.starts_with(&*first_tag.name)) {
            return None;
        }
        let names = Prefixes::new(tags.iter().map(|tag| &*tag.name));
        let mut claims = Self { of_tag: vec![Vec::new(); tags.len()], unclaimed: Vec::new() };
        let mut contradicted = false;
        for (position, &entry) in order.iter().enumerate() {
            match names.longest_of(entries[entry].filename.get(start..)?) {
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
