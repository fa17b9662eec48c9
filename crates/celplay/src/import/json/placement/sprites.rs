//! Tells from the keys' titles which sprites share a sheet, and whose each tag is.

use super::by_title::Key;
use super::tag_names::Affixes;
use super::{PlacedTag, check_reach};
use crate::import::json::document::JsonTag;
use crate::{Error, ErrorKind, Result};
use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};
use std::ops::RangeInclusive;

/// Allocating is much of the time that a small export takes.
type Few<T> = SmallVec<[T; 4]>;

/// The sprites that share a sheet, laid end to end on one timeline.
pub(super) struct Sprites<'a> {
    pub titles: Few<&'a str>,
    /// Each one's first frame, and last the end of them all.
    starts: Few<u64>,
    /// One more than each one's highest frame.
    lengths: Few<u32>,
    /// Empty if there is only one sprite.
    of_key: Few<usize>,
    of_tag: Few<Option<usize>>,
}

impl<'a> Sprites<'a> {
    /// `None` if there are no keys, or if they were read as default keys and their titles show a custom pattern.
    pub fn new(keys: &[Key<'a>], tags: &[JsonTag<'_>], are_default: bool) -> Option<Self> {
        let name = |key: &Key<'a>| (key.title, key.unlisted_tag);
        let (first, end) = (name(keys.first()?), |key: &Key<'_>| key.frame(tags).saturating_add(1));
        if keys.iter().all(|key| name(key) == first) {
            let (length, of_tag) = (keys.iter().map(end).max()?, smallvec![Some(0); tags.len()]);
            let (titles, starts) = (smallvec![first.0], smallvec![0, length.into()]);
            return Some(Self { titles, starts, lengths: smallvec![length], of_key: Few::new(), of_tag });
        }
        // Sprites without numbers have one frame each, so no tag of theirs reaches past that.
        if are_default && are_unnumbered(keys) && tags.iter().any(|tag| tag.to > 0) {
            return None;
        }
        let (mut titles, mut lengths, mut indexes) = (Few::new(), Few::<u32>::new(), HashMap::default());
        indexes.reserve(keys.len());
        let sprite_of = |key: &Key<'a>| {
            let sprite = *indexes.entry(name(key)).or_insert_with(|| {
                titles.push(key.title);
                lengths.push(0);
                titles.len() - 1
            });
            lengths[sprite] = lengths[sprite].max(end(key));
            sprite
        };
        let of_key = keys.iter().map(sprite_of).collect();
        let of_tag = owners(&titles, tags);
        // Frames that Ignore Empty dropped from a sprite's end must not be filled by the next sprite's.
        let mut room = lengths.clone();
        for (tag, sprite) in tags.iter().zip(&of_tag).filter_map(|(tag, sprite)| Some((tag, (*sprite)?))) {
            room[sprite] = room[sprite].max(if tag.is_left_out { 0 } else { tag.to.saturating_add(1) });
        }
        let starts =
            room.iter().chain([&0]).scan(0, |next, &room| Some(std::mem::replace(next, *next + u64::from(room))));
        let sprites = Self { titles, starts: starts.collect(), lengths, of_key, of_tag };
        (!are_default || !sprites.is_custom_pattern(keys, tags)).then_some(sprites)
    }

    /// Whether differing titles come from a pattern such as `{title}{frame}.ase`, `{tag} {tagframe}.ase` or
    /// `{title} #{tag} {frame}.ase`.
    fn is_custom_pattern(&self, keys: &[Key<'_>], tags: &[JsonTag<'_>]) -> bool {
        let titles = &self.titles;
        let owns_its_tags = !tags.is_empty() && self.of_tag.iter().all(Option::is_some);
        let is_split = keys.iter().any(|key| key.tag.is_some() || key.layer.is_some() || key.unlisted_tag.is_some());
        if are_unnumbered(keys) {
            let stem = |title: &'a str| title.trim_end_matches(|c: char| c.is_ascii_digit());
            let differ_by_number = titles.iter().all(|title| stem(title) == stem(titles[0]));
            if differ_by_number && !owns_its_tags {
                return true;
            }
        } else if !is_split && !owns_its_tags {
            let names = Affixes::new(tags.iter().map(|tag| &*tag.name));
            let names_a_tag = |title: &&str| names.ending(title).is_some();
            if keys.is_sorted_by(|a, b| a.number < b.number) || titles.iter().any(names_a_tag) {
                return true;
            }
        }
        let by_name: HashMap<&str, &JsonTag<'_>> = tags.iter().map(|tag| (&*tag.name, tag)).collect();
        let holds_a_tag = |title: &&str| title.split_once(" #").is_some_and(|(_, tag)| by_name.contains_key(tag));
        // Artists also keep a file for each animation, with a tag of the file's name. Each then counts from 0.
        let from_zero: HashSet<&str> = keys.iter().filter(|key| key.frame(tags) == 0).map(|key| key.title).collect();
        let is_own_file = |(title, &length): (&&str, &u32)| {
            from_zero.contains(title) && (by_name[title].from == 0 || by_name[title].to < length)
        };
        titles.iter().any(holds_a_tag)
            || titles.iter().all(|title| by_name.contains_key(title))
                && !titles.iter().zip(&self.lengths).all(is_own_file)
    }

    pub fn frame_count(&self) -> u64 {
        self.starts[self.titles.len()]
    }

    /// The first frame of the sprite that the key with this index is of.
    pub fn start_of(&self, key: usize) -> u32 {
        self.of_key.get(key).map_or(0, |&sprite| self.starts[sprite] as u32)
    }

    /// Each sprite as a clip, for an export without tags.
    pub fn clips(&self, keys: &[Key<'_>]) -> Vec<(String, RangeInclusive<u32>)> {
        let has_one_title = self.titles.iter().all(|title| *title == self.titles[0]);
        let mut clips = Vec::new();
        for (key, &sprite) in keys.iter().zip(&self.of_key) {
            if sprite == clips.len() {
                let name = match key.unlisted_tag {
                    Some(tag) if has_one_title => tag.to_owned(),
                    Some(tag) => format!("{}/{tag}", key.title),
                    None => key.title.to_owned(),
                };
                clips.push((name, self.starts[sprite] as u32..=self.starts[sprite + 1] as u32 - 1));
            }
        }
        clips
    }

    pub fn place_tags(&self, tags: &[JsonTag<'_>]) -> Result<Vec<PlacedTag>> {
        let place = |(index, (tag, sprite)): (usize, (&JsonTag<'_>, &Option<usize>))| {
            let sprite = sprite.or(tag.is_left_out.then_some(0)).ok_or_else(|| self.ownerless(&tag.name))?;
            Ok(PlacedTag::clip(index, self.starts[sprite] as i64))
        };
        tags.iter().zip(&self.of_tag).enumerate().map(place).collect()
    }

    fn ownerless(&self, tag: &str) -> Error {
        // A key's tag that `meta` lacks is read as part of its title, and so looks like a further sprite.
        let titles: HashSet<&str> = self.titles.iter().copied().collect();
        let mut split_titles = self.titles.iter().filter_map(|title| title.split_once(" #"));
        if let Some((_, unlisted)) = split_titles.find(|(title, _)| titles.contains(title)) {
            let message = format!("frames are keyed with tag {unlisted:?}, which meta.frameTags does not list");
            return Error::new(ErrorKind::Ambiguous, message).help("export it again, with Tags on");
        }
        let message =
            format!("{} sprites share this sheet, and tag {tag:?} does not say whose it is", self.titles.len());
        Error::new(ErrorKind::Ambiguous, message)
            .help("export with the Item Tagname (--tagname-format) {title}/{tag}, or one sheet for each sprite")
    }

    pub fn check_reach(&self, tags: &[JsonTag<'_>]) -> Result<()> {
        Error::all(tags.iter().zip(&self.of_tag).filter_map(|(tag, sprite)| check_reach(tag, self.lengths[(*sprite)?])))
    }
}

fn are_unnumbered(keys: &[Key<'_>]) -> bool {
    keys.iter().all(|key| key.number.is_none() && key.tag.is_none())
}

/// For each tag, the sprite with the longest title that its name starts or ends with. One export names all its tags in
/// one way, so an end at which every tag has a title counts alone. Two titles that fit as well leave a tag nobody's.
fn owners(titles: &[&str], tags: &[JsonTag<'_>]) -> Few<Option<usize>> {
    let affixes = Affixes::new(titles.iter().copied());
    let fits: Few<[Option<usize>; 2]> =
        tags.iter().map(|tag| [affixes.beginning_word(&tag.name), affixes.ending(&tag.name)]).collect();
    let is_everywhere = [0, 1].map(|end| fits.iter().zip(tags).all(|(fit, tag)| fit[end].is_some() || tag.is_left_out));
    let owner = |&fit: &[Option<usize>; 2]| match (is_everywhere, fit) {
        ([true, false], [first, _]) | (_, [first, None]) => first,
        ([false, true], [_, last]) | (_, [None, last]) => last,
        (_, [Some(first), Some(last)]) if first != last && titles[first].len() == titles[last].len() => None,
        (_, fit) => fit.into_iter().flatten().max_by_key(|&sprite| titles[sprite].len()),
    };
    fits.iter().map(owner).collect()
}
