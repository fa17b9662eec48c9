//! Placing entries by Aseprite's default key: `title [(layer)] [#tag] [n].aseprite`.

use super::document::{Document, JsonTag};
use super::key::{Key, read_keys};
use super::placement::{Passage, PlacedTag, Placement, Slot};
use super::sprites::Sprites;
use crate::{Limits, Result, Warning};

/// `None` if the keys are of a custom pattern.
pub(super) fn place(document: &Document<'_>, limits: &Limits) -> Result<Option<Placement>> {
    let tags = document.meta.tags();
    let Some((mut keys, unlisted_layers)) = read_keys(document, limits)? else { return Ok(None) };
    if let [only] = &mut keys[..]
        && tags.iter().all(|tag| tag.to == 0)
    {
        // A sprite of one frame gets no number, so that of "tile 2.aseprite" is part of its title.
        only.number = None;
    }
    let Some(sprites) = Sprites::new(&keys, tags, limits)? else { return Ok(None) };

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
    const MOST_GAPS_TRIED: usize = 100;
    if tags.is_empty() {
        return;
    }
    let expected = [0].into_iter().chain(placement.slots.iter().map(|slot| slot.number + 1));
    let gaps =
        expected.zip(&placement.slots).filter_map(|(expected, slot)| (slot.number > expected).then_some(expected));
    let holds = |placed: &PlacedTag, frame: u32| {
        let tag = &tags[placed.index];
        (i64::from(tag.from)..=tag.to.into()).contains(&(i64::from(frame) - placed.shift))
    };
    let untagged = gaps.take(MOST_GAPS_TRIED).find(|&gap| !placement.tags.iter().any(|placed| holds(placed, gap)));
    let message = untagged.map(|frame| format!("the export leaves out frame {frame}, which is in no tag"));
    placement.warnings.extend(message.map(|message| Warning::new("missing-frames", message)));
}
