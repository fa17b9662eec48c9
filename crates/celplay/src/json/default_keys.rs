//! Placing entries by Aseprite's default key: `title [(layer)] [#tag] [n].aseprite`.

use super::document::{Document, JsonTag};
use super::key::{Key, read_keys};
use super::placement::{Passage, PlacedTag, Placement, Prefixes, Slot, tag_out_of_range};
use crate::{Error, ErrorKind, Limits, Result, Warning};
use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

/// Allocating is much of the time that a small export takes.
type Few<T> = SmallVec<[T; 4]>;

/// Ignore Empty drops a tag's blank last frames, and nothing in the file says so. A tag that overshoots by more than
/// this, and by more than all the frames there are, is taken to be wrong instead.
const BLANK_TAIL: u32 = 32;

/// `None` if the keys are of a custom pattern.
pub(super) fn place(document: &Document<'_>, limits: &Limits) -> Result<Option<Placement>> {
    let tags = document.meta.tags();
    let Some((mut keys, unlisted_layers)) = read_keys(document) else { return Ok(None) };
    if let [only] = &mut keys[..]
        && tags.iter().all(|tag| tag.to == 0)
    {
        // A sprite of one frame gets no number, so that of "tile 2.aseprite" is part of its title.
        only.number = None;
    }
    let Some(sprites) = Sprites::new(&keys, tags, limits)? else { return Ok(None) };

    let mut slots: Vec<Slot> = (keys.iter().zip(&sprites.of_key).enumerate())
        .map(|(entry, (key, &sprite))| Slot {
            number: sprites.starts[sprite] + key.frame(tags),
            layer: key.layer,
            entry,
        })
        .collect();
    let is_split_by_tag = keys.iter().any(|key| key.tag.is_some());
    if !slots.is_sorted_by(|a, b| (a.number, a.layer) < (b.number, b.layer)) {
        slots.sort_by_key(|slot| (slot.number, slot.layer));
        let before = slots.len();
        // Tags that share frames each bring a copy. Any other repeat means that the keys do not tell entries apart.
        slots.dedup_by_key(|slot| (slot.number, slot.layer));
        if slots.len() < before && !is_split_by_tag {
            return Ok(None);
        }
    }

    let mut placement = Placement { slots, unlisted_layers, ..Placement::default() };
    placement.tags = sprites.place_tags(tags)?;
    if is_split_by_tag {
        keep_named_tags(&mut placement, &keys, tags);
    } else {
        sprites.check_overshoot(&placement.tags, tags)?;
        warn_of_untagged_gaps(&mut placement, tags);
    }
    if placement.unlisted_layers.len() > 1 && document.may_be_sorted() && document.has_sorted_fields() {
        let message =
            "its keys were sorted, so its layers are stacked in the order of their names; export with Layers on";
        placement.warnings.push(Warning::new("layer-order", message));
    }
    // One tag's frames count from that tag's start, and without the list of tags nothing says where that is.
    let is_one_sprite = sprites.titles.len() == 1;
    placement.is_adrift = is_one_sprite && document.meta.frame_tags.is_none() && keys[0].unlisted_tag.is_some();
    placement.passages.extend((is_one_sprite && !placement.is_adrift).then_some(Passage::WHOLE));
    Ok(Some(placement))
}

/// The sprites that share a sheet, laid end to end on one timeline.
struct Sprites<'a> {
    titles: Few<&'a str>,
    /// Each one's first frame.
    starts: Few<u32>,
    /// One more than each one's highest frame.
    lengths: Few<u32>,
    of_key: Few<usize>,
    /// For each tag, the sprite with the longest title that its name starts with.
    of_tag: Few<Option<usize>>,
}

impl<'a> Sprites<'a> {
    /// `None` if the titles only look like those of several sprites.
    fn new(keys: &[Key<'a>], tags: &[JsonTag<'_>], limits: &Limits) -> Result<Option<Self>> {
        let Some(first) = keys.first() else { return Ok(None) };
        let (mut titles, mut lengths) = (Few::from_elem(first.title, 1), Few::from_elem(0_u32, 1));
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
            lengths[sprite] = lengths[sprite].max(key.frame(tags).saturating_add(1));
            of_key.push(sprite);
        }
        if titles.len() == 1 {
            limits.check_frames(lengths[0].into())?;
            return Ok(Some(Self {
                titles,
                starts: smallvec![0],
                lengths,
                of_key,
                of_tag: smallvec![Some(0); tags.len()],
            }));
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

    fn place_tags(&self, tags: &[JsonTag<'_>]) -> Result<Vec<PlacedTag>> {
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

    fn check_overshoot(&self, placed: &[PlacedTag], tags: &[JsonTag<'_>]) -> Result<()> {
        Error::all(placed.iter().filter_map(|placed| {
            let (tag, held) = (&tags[placed.index], self.lengths[self.of_tag[placed.index]?]);
            let is_wrong = tag.from >= held || tag.to.saturating_sub(held - 1) > held.max(BLANK_TAIL);
            is_wrong.then(|| tag_out_of_range(&tag.name, tag.from, tag.to, held as usize))
        }))
    }
}

/// In a split export, only the tags that have entries are clips. The others may still shape them from within.
fn keep_named_tags(placement: &mut Placement, keys: &[Key<'_>], tags: &[JsonTag<'_>]) {
    let mut is_named = vec![false; tags.len()];
    keys.iter().filter_map(|key| key.tag).for_each(|tag| is_named[tag] = true);
    placement.tags.iter_mut().for_each(|placed| placed.is_clip = is_named[placed.index]);
    if is_named.iter().filter(|&&named| named).count() > 1 {
        placement.warnings.extend(tags.iter().zip(is_named).filter(|(_, named)| !named).map(|(tag, _)| {
            Warning::new(
                "missing-frames",
                format!("tag {:?} has no frames in this export, so it is no clip", &*tag.name),
            )
        }));
    }
}

/// Gaps within tags are reported by the bake. Others move no clip, but may be a sign of Ignore Empty.
fn warn_of_untagged_gaps(placement: &mut Placement, tags: &[JsonTag<'_>]) {
    if tags.is_empty() {
        return;
    }
    let (mut expected, mut untagged) = (0, None);
    for slot in &placement.slots {
        let is_tagged = |placed: &PlacedTag| {
            let tag = &tags[placed.index];
            (i64::from(tag.from)..=tag.to.into()).contains(&(i64::from(expected) - placed.shift))
        };
        if slot.number > expected && !placement.tags.iter().any(is_tagged) {
            untagged = Some(expected);
            break;
        }
        expected = slot.number + 1;
    }
    let message = untagged.map(|frame| format!("the export leaves out frame {frame}, which is in no tag"));
    placement.warnings.extend(message.map(|message| Warning::new("missing-frames", message)));
}
