//! The tags that custom keys name, as evidence of where their entries lie.

use crate::import::json::document::{Document, JsonTag};
use foldhash::HashMap;

pub(super) struct TagNames {
    /// For each entry, the first tag with the longest name that its key starts with.
    pub of_entry: Vec<Option<usize>>,
}

impl TagNames {
    /// Names count after a title that all keys share, or else at their start; and after a number there. `None` if no key names a tag.
    pub fn find(document: &Document<'_>) -> Option<Self> {
        let (entries, tags) = (&document.frames.entries, document.meta.tags());
        let first = &*entries.first().filter(|_| !tags.is_empty())?.filename;
        let shared = |key: &str| first.bytes().zip(key.bytes()).take_while(|(a, b)| a == b).count();
        let shared = &first.as_bytes()[..entries.iter().map(|entry| shared(&entry.filename)).min()?];
        let title_len =
            shared.iter().rposition(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric()).map(|at| at + 1);
        let names = Affixes::new(tags.iter().map(|tag| &*tag.name));
        let named = |(start, skips_number): (usize, bool)| {
            let is_lead = |character: char| skips_number && !character.is_alphabetic();
            let texts = entries.iter().map(|entry| entry.filename[start..].trim_start_matches(is_lead));
            let of_entry = texts.map(|text| names.beginning(text));
            of_entry.clone().any(|tag| tag.is_some()).then(|| Self { of_entry: of_entry.collect() })
        };
        let after_title = title_len.into_iter().flat_map(|start| [(start, false), (start, true)]);
        after_title.chain([(0, false), (0, true)]).find_map(named)
    }

    /// Where all keys name one tag, that may as well be the sprite's title.
    pub fn tell_entries_apart(&self) -> bool {
        self.of_entry.iter().any(|tag| *tag != self.of_entry[0])
    }

    /// A test of whether an entry may lie on a frame: within a tag of the name that it has, or else within none.
    pub fn test<'a>(&'a self, tags: &'a [JsonTag<'_>]) -> impl Fn(usize, u32) -> bool + 'a {
        let mut by_name: HashMap<&str, Vec<&JsonTag<'_>>> = HashMap::default();
        tags.iter().filter(|tag| !tag.name.is_empty()).for_each(|tag| by_name.entry(&tag.name).or_default().push(tag));
        let all = Coverage::new(by_name.values().flatten().copied());
        let by_name: HashMap<&str, Coverage> =
            by_name.into_iter().map(|(name, tags)| (name, Coverage::new(tags))).collect();
        move |entry, frame| match self.of_entry[entry] {
            Some(tag) => by_name[&*tags[tag].name].holds(frame),
            None => !all.holds(frame),
        }
    }
}

/// The frames of some tags: each one's first, with the furthest that it and those before it reach.
struct Coverage(Vec<(u32, u32)>);

impl Coverage {
    fn new<'a>(tags: impl IntoIterator<Item = &'a JsonTag<'a>>) -> Self {
        let mut ranges: Vec<(u32, u32)> = tags.into_iter().map(|tag| (tag.from, tag.to)).collect();
        ranges.sort_unstable();
        for index in 1..ranges.len() {
            ranges[index].1 = ranges[index].1.max(ranges[index - 1].1);
        }
        Self(ranges)
    }

    fn holds(&self, frame: u32) -> bool {
        self.0[..self.0.partition_point(|&(from, _)| from <= frame)].last().is_some_and(|&(_, to)| frame <= to)
    }
}

/// Finds the longest of many names that a text starts or ends with, and gives that name's index.
pub(super) struct Affixes<'a> {
    first_holder: HashMap<&'a str, usize>,
    /// The distinct lengths of the names, longest first.
    lengths: Vec<usize>,
    /// A bit for the first byte of each name, which rules out most texts with no look-up.
    initials: u64,
}

impl<'a> Affixes<'a> {
    pub fn new(names: impl ExactSizeIterator<Item = &'a str>) -> Self {
        let mut first_holder = HashMap::with_capacity_and_hasher(names.len(), Default::default());
        for (index, name) in names.enumerate().filter(|(_, name)| !name.is_empty()) {
            first_holder.entry(name).or_insert(index);
        }
        let mut lengths: Vec<usize> = first_holder.keys().map(|name| name.len()).collect();
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        lengths.dedup();
        let initials = first_holder.keys().fold(0, |initials, name| initials | initial(name));
        Self { first_holder, lengths, initials }
    }

    pub fn beginning(&self, text: &str) -> Option<usize> {
        (self.initials & initial(text) != 0).then_some(())?;
        self.longest(text, |len| text.get(..len))
    }

    /// Like [`beginning`](Self::beginning), but `bat` does not begin `battle`.
    pub fn beginning_word(&self, text: &str) -> Option<usize> {
        self.longest(text, |len| split_words(text, len).map(|(first, _)| first))
    }

    /// `bat` ends `fly_bat`, and not `combat`.
    pub fn ending(&self, text: &str) -> Option<usize> {
        self.longest(text, |len| split_words(text, text.len() - len).map(|(_, last)| last))
    }

    fn longest<'t>(&self, text: &str, affix: impl Fn(usize) -> Option<&'t str>) -> Option<usize> {
        let fitting = &self.lengths[self.lengths.partition_point(|&len| len > text.len())..];
        fitting.iter().find_map(|&len| self.first_holder.get(affix(len)?).copied())
    }
}

fn initial(text: &str) -> u64 {
    text.bytes().next().map_or(0, |byte| 1 << (byte % 64))
}

/// `None` if that would cut a word or a number in two.
fn split_words(text: &str, at: usize) -> Option<(&str, &str)> {
    let (before, after) = text.split_at_checked(at)?;
    let runs_on = |kind: fn(char) -> bool| before.ends_with(kind) && after.starts_with(kind);
    (!runs_on(char::is_lowercase) && !runs_on(char::is_numeric)).then_some((before, after))
}
