//! The number in a custom key that counts its frames, and the title before it.

use super::by_title::{Key, Keys};
use super::tag_names::Affixes;
use crate::import::json::document::Document;
use crate::{Error, ErrorKind, Limits, Result};
use foldhash::HashMap;

/// A key may hold several numbers, such as a frame and a duration. These are tried: the last few, and the first.
const TRIED: [Place; 4] = [Place::FromLast(0), Place::First, Place::FromLast(1), Place::FromLast(2)];

#[derive(Clone, Copy)]
enum Place {
    First,
    FromLast(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Counter<'a> {
    pub entry: usize,
    /// What comes before the number, without the mark between them.
    pub title: &'a str,
    pub number: u32,
}

/// One for each entry, in the order in which they were written. Numbers rise under each title.
pub(super) struct Counters<'a> {
    pub list: Vec<Counter<'a>>,
    title_count: usize,
}

impl<'a> Counters<'a> {
    /// Of the keys' numbers that count, the one that leaves a single title, or else the first that is tried.
    pub fn find(document: &'a Document<'a>, limits: &Limits) -> Option<Self> {
        let mut candidates = TRIED.into_iter().filter_map(|place| {
            let mut list = Vec::with_capacity(document.frames.entries.len());
            for (entry, key) in document.frames.entries.iter().enumerate() {
                list.push(counter(entry, &key.filename, place)?);
            }
            Self::checked(list, document.may_be_sorted(), limits)
        });
        let first = candidates.next()?;
        if first.title_count == 1 {
            Some(first)
        } else {
            candidates.find(|other| other.title_count == 1).or(Some(first))
        }
    }

    fn checked(mut list: Vec<Counter<'a>>, was_sorted: bool, limits: &Limits) -> Option<Self> {
        // A formatter that sorts keys puts "10" before "2".
        if was_sorted {
            list.sort_by_key(|counter| counter.number);
            if !list.is_sorted_by(|a, b| a.number < b.number) {
                list.sort_by_key(|counter| (counter.title, counter.number));
            }
        }
        let first_title = list.first()?.title;
        let mut counters = Self { title_count: 1, list };
        if counters.list.iter().all(|counter| counter.title == first_title) {
            counters.are_rising().then_some(())?;
        } else {
            let mut latest = HashMap::default();
            counters
                .list
                .iter()
                .all(|counter| latest.insert(counter.title, counter.number) < Some(counter.number))
                .then_some(())?;
            counters.title_count = latest.len();
        }
        // Keys that each have a title of their own may hold any number at all, such as a size.
        let is_chance = counters.title_count == counters.list.len()
            && !counters.are_rising()
            && counters.list.iter().any(|counter| counter.number > 1);
        let is_in_reach =
            counters.list.iter().all(|counter| counter.number.saturating_sub(counters.lowest()) < limits.frames);
        (!is_chance && is_in_reach).then_some(counters)
    }

    fn lowest(&self) -> u32 {
        self.list[0].number
    }

    pub fn order(&self) -> Vec<usize> {
        self.list.iter().map(|counter| counter.entry).collect()
    }

    /// Whether the numbers rise through all the entries, whatever their titles.
    pub fn are_rising(&self) -> bool {
        self.list.is_sorted_by(|a, b| a.number < b.number)
    }

    /// The stretches of entries that have one title.
    pub fn runs(&self) -> impl Iterator<Item = &[Counter<'a>]> {
        self.list.chunk_by(|a, b| a.title == b.title)
    }

    /// As the split layers of one sprite, if numbers start again under titles that each end in a listed layer's name.
    pub fn as_layers(&self, document: &Document<'_>) -> Option<Keys<'a>> {
        let (layers, tags) = (document.meta.layers(), document.meta.tags());
        if layers.len() < 2 || self.are_rising() {
            return None;
        }
        let (layer_names, tag_names) =
            (Affixes::new(layers.iter().map(|layer| &*layer.name)), Affixes::new(tags.iter().map(|tag| &*tag.name)));
        let split = |title: &'a str| {
            let layer = layer_names.ending(title).filter(|_| tag_names.ending(title).is_none())?;
            Some((&title[..title.len() - layers[layer].name.len()], Some(layer)))
        };
        let keys = self.keys(split)?;
        keys.list.iter().all(|key| key.title == keys.list[0].title).then_some(keys)
    }

    /// As sprites that each count their own frames.
    pub fn as_sprites(&self) -> Result<Keys<'a>> {
        self.keys(|title| Some((title, None))).ok_or_else(|| unknown_start(self))
    }

    /// `split` gives a title's sprite and layer. `None` if it has none, or if it is not clear where the numbers start.
    fn keys(&self, split: impl Fn(&'a str) -> Option<(&'a str, Option<usize>)>) -> Option<Keys<'a>> {
        let start = self.list.iter().map(|counter| counter.number).min()?;
        let is_whole =
            |run: &[Counter<'_>]| run[0].number == start && run[run.len() - 1].number - start == run.len() as u32 - 1;
        if start > 0 && !self.runs().all(is_whole) {
            return None;
        }
        let mut by_entry = self.list.clone();
        by_entry.sort_unstable_by_key(|counter| counter.entry);
        let key = |counter: Counter<'a>| {
            let (title, layer) = split(counter.title)?;
            Some(Key { title, layer, tag: None, unlisted_tag: None, number: Some(counter.number - start) })
        };
        let list = by_entry.into_iter().map(key).collect::<Option<_>>()?;
        Some(Keys { list, unlisted_layers: Vec::new(), are_default: false })
    }
}

pub(super) fn unknown_start(counters: &Counters<'_>) -> Error {
    let message = format!(
        "the numbers in its keys start at {} and leave some out, so it is not clear which frames its tags are on",
        counters.lowest()
    );
    Error::new(ErrorKind::Ambiguous, message).help("export with Ignore Empty off, or with the default Item Filename")
}

fn counter(entry: usize, key: &str, place: Place) -> Option<Counter<'_>> {
    let (mut before, mut digits) = (key, "");
    let count = match place {
        Place::First => key.split(|character: char| !character.is_ascii_digit()).filter(|run| !run.is_empty()).count(),
        Place::FromLast(skipped) => skipped + 1,
    };
    for _ in 0..count {
        let through = &before[..before.bytes().rposition(|byte| byte.is_ascii_digit())? + 1];
        (before, digits) =
            through.split_at(through.len() - through.bytes().rev().take_while(u8::is_ascii_digit).count());
    }
    let title = before.trim_end_matches([' ', '_', '-', '.', ':', '/', '\\', '#', '(', '[']);
    Some(Counter { entry, title, number: digits.parse().ok()? })
}
