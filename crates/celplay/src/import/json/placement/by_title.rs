//! Placing entries whose keys say their sprite and their frame, and perhaps their layer and tag.

use super::sprites::Sprites;
use super::{Passage, Placement, Slot};
use crate::import::json::document::{Document, JsonTag};
use crate::{Limits, Result, Warning};

pub(super) struct Key<'a> {
    pub title: &'a str,
    /// See [`Slot::layer`].
    pub layer: Option<usize>,
    /// An index into `meta.frameTags`.
    pub tag: Option<usize>,
    /// The tag's name, where the export lists no tags.
    pub unlisted_tag: Option<&'a str>,
    pub number: Option<u32>,
}

impl Key<'_> {
    /// Its frame on its sprite's timeline.
    pub fn frame(&self, tags: &[JsonTag<'_>]) -> u32 {
        self.tag.map_or(0, |tag| tags[tag].from).saturating_add(self.number.unwrap_or(0))
    }
}

pub(super) struct Keys<'a> {
    /// One for each entry.
    pub list: Vec<Key<'a>>,
    /// Layers that they name, and `meta` does not list.
    pub unlisted_layers: Vec<String>,
    /// Whether they were read as default keys, which a custom pattern may only look like.
    pub are_default: bool,
}

/// `None` if the keys turn out not to say that.
pub(super) fn place(keys: Keys<'_>, document: &Document<'_>, limits: &Limits) -> Result<Option<Placement>> {
    let (Keys { list: keys, unlisted_layers, are_default }, tags) = (keys, document.meta.tags());
    let Some(sprites) = Sprites::new(&keys, tags, are_default) else { return Ok(None) };
    limits.check_frames(sprites.frame_count())?;

    let slot = |(entry, key): (usize, &Key<'_>)| Slot {
        number: sprites.start_of(entry) + key.frame(tags),
        layer: key.layer,
        entry,
    };
    let mut slots: Vec<Slot> = keys.iter().enumerate().map(slot).collect();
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
        keep_named_tags(&mut placement, &keys, tags, sprites.titles.len() == 1);
    } else {
        sprites.check_reach(tags)?;
        placement.warn_of_untagged_gaps(tags);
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
    if tags.is_empty() && !is_one_sprite && keys.iter().any(|key| key.number.is_some()) {
        placement.key_clips = sprites.clips(&keys);
    }
    Ok(Some(placement))
}

/// In a split export, only the tags that have entries are clips. The others may still shape them from within.
fn keep_named_tags(placement: &mut Placement, keys: &[Key<'_>], tags: &[JsonTag<'_>], is_one_sprite: bool) {
    let mut is_named = vec![false; tags.len()];
    keys.iter().filter_map(|key| key.tag).for_each(|tag| is_named[tag] = true);
    let has_every_tag = is_named.iter().filter(|&&named| named).count() > 1;
    for (index, tag) in tags.iter().enumerate().filter(|&(index, _)| !is_named[index]) {
        placement.tags[index].is_clip = has_every_tag && is_one_sprite && placement.skips_over(tag, 0);
        if has_every_tag && !placement.tags[index].is_clip && !tag.is_left_out {
            let message = format!("tag {:?} has no frames in this export, so it is no clip", &*tag.name);
            placement.warnings.push(Warning::new("missing-frames", message));
        }
    }
}
