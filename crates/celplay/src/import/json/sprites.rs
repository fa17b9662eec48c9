//! Tells from default keys which sprites share a sheet, and whose each tag is.

use super::document::JsonTag;
use super::key::Key;
use super::placement::{PlacedTag, Prefixes, tag_out_of_range};
use crate::{Error, ErrorKind, Limits, Result};
use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

/// Allocating is much of the time that a small export takes.
type Few<T> = SmallVec<[T; 4]>;

/// Ignore Empty drops a tag's blank last frames, and nothing in the file says so. A tag that overshoots by more than
/// this, and by more than all the frames there are, is taken to be wrong instead.
const BLANK_TAIL: u32 = 32;

/// The sprites that share a sheet, laid end to end on one timeline.
pub(super) struct Sprites<'a> {
    pub titles: Few<&'a str>,
    /// Each one's first frame.
    starts: Few<u32>,
    /// One more than each one's highest frame.
    lengths: Few<u32>,
    /// Empty if there is only one sprite.
    of_key: Few<usize>,
    /// For each tag, the sprite with the longest title that its name starts with.
    of_tag: Few<Option<usize>>,
}

impl<'a> Sprites<'a> {
    /// `None` if the titles only look like those of several sprites.
    pub fn new(keys: &[Key<'a>], tags: &[JsonTag<'_>], limits: &Limits) -> Result<Option<Self>> {
        let Some(first) = keys.first() else { return Ok(None) };
        let end = |key: &Key<'_>| key.frame(tags).saturating_add(1);
        let mut titles = Few::from_elem(first.title, 1);
        if keys.iter().all(|key| (key.title, key.unlisted_tag) == (first.title, first.unlisted_tag)) {
            let length = keys.iter().map(end).max().unwrap_or(0);
            limits.check_frames(length.into())?;
            let (of_key, of_tag) = (Few::new(), smallvec![Some(0); tags.len()]);
            return Ok(Some(Self { titles, starts: smallvec![0], lengths: smallvec![length], of_key, of_tag }));
        }
        let mut lengths = Few::from_elem(0_u32, 1);
        let mut others: HashMap<(&str, Option<&str>), usize> = HashMap::default();
        let mut of_key = Few::with_capacity(keys.len());
        for key in keys {
            let sprite = match (key.title, key.unlisted_tag) {
                name if name == (first.title, first.unlisted_tag) => 0,
                name => *others.entry(name).or_insert_with(|| {
                    titles.push(key.title);
                    lengths.push(0);
                    titles.len() - 1
                }),
            };
            lengths[sprite] = lengths[sprite].max(end(key));
            of_key.push(sprite);
        }
        let prefixes = Prefixes::new(titles.iter().copied());
        let of_tag: Few<Option<usize>> = tags.iter().map(|tag| prefixes.longest_of(&tag.name)).collect();
        // Frames that Ignore Empty dropped from a sprite's end must not be filled by the next sprite's.
        let mut room = lengths.clone();
        for (tag, sprite) in tags.iter().zip(&of_tag).filter_map(|(tag, sprite)| Some((tag, (*sprite)?))) {
            room[sprite] = room[sprite].max(tag.to.saturating_add(1));
        }
        let starts = room.iter().scan(0_u32, |next, &room| Some(std::mem::replace(next, next.saturating_add(room))));
        let sprites = Self { titles, starts: starts.collect(), lengths, of_key, of_tag };
        if sprites.is_custom_pattern(keys, tags) {
            return Ok(None);
        }
        limits.check_frames(room.iter().copied().map(u64::from).sum())?;
        Ok(Some(sprites))
    }

    /// Whether differing titles come from a pattern such as `{title}{frame}.ase`, `{tag} {tagframe}.ase` or
    /// `{title} #{tag} {frame}.ase`.
    fn is_custom_pattern(&self, keys: &[Key<'_>], tags: &[JsonTag<'_>]) -> bool {
        let titles = &self.titles;
        let by_name: HashMap<&str, &JsonTag<'_>> = tags.iter().map(|tag| (&*tag.name, tag)).collect();
        if keys.iter().all(|key| key.number.is_none() && key.tag.is_none()) {
            let stem = |title: &'a str| title.trim_end_matches(|c: char| c.is_ascii_digit());
            let differ_by_number = titles.iter().all(|title| stem(title) == stem(titles[0]));
            let owns_its_tags = !tags.is_empty() && self.of_tag.iter().all(Option::is_some);
            if tags.iter().any(|tag| tag.to > 0) || differ_by_number && !owns_its_tags {
                return true;
            }
        }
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

    /// The first frame of the sprite that the key with this index is of.
    pub fn start_of(&self, key: usize) -> u32 {
        self.of_key.get(key).map_or(0, |&sprite| self.starts[sprite])
    }

    pub fn place_tags(&self, tags: &[JsonTag<'_>]) -> Result<Vec<PlacedTag>> {
        let place = |(index, sprite): (usize, &Option<usize>)| {
            let sprite = sprite.ok_or_else(|| self.ownerless(&tags[index].name))?;
            Ok(PlacedTag::clip(index, self.starts[sprite].into()))
        };
        self.of_tag.iter().enumerate().map(place).collect()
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

    pub fn check_overshoot(&self, placed: &[PlacedTag], tags: &[JsonTag<'_>]) -> Result<()> {
        Error::all(placed.iter().filter_map(|placed| {
            let (tag, held) = (&tags[placed.index], self.lengths[self.of_tag[placed.index]?]);
            let is_wrong = tag.from >= held || tag.to.saturating_sub(held - 1) > held.max(BLANK_TAIL);
            is_wrong.then(|| tag_out_of_range(&tag.name, tag.from, tag.to, held as usize))
        }))
    }
}
