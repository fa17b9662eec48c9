//! Tags count frames of the artist's timeline, and an export's entries often are not that timeline. This finds each
//! entry's place, and each tag's.
//!
//! The evidence is what the keys say (`default_keys`, or else `counters` and `tag_names`), the entries' order, and the
//! tags' ranges. [`place`] tries the readings that it allows, from the best founded down, and `readings` refuses where
//! two fit alike.

mod by_tag;
mod by_title;
mod counters;
mod default_keys;
mod key_clips;
mod readings;
mod sprites;
mod tag_names;

use super::PACK_VERSION;
use super::document::{Document, JsonTag, PackInfo};
use crate::{Error, ErrorKind, Limits, Result, Warning};
use counters::Counters;
use smallvec::SmallVec;
use std::ops::RangeInclusive;
use tag_names::TagNames;

/// One entry's place on the sheet's timeline.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub number: u32,
    /// In a split-layer export: an index into `meta.layers`, continued by [`Placement::unlisted_layers`].
    pub layer: Option<usize>,
    pub entry: usize,
}

/// One of `meta.frameTags` on the sheet's timeline.
#[derive(Clone, Copy)]
pub(super) struct PlacedTag {
    pub index: usize,
    /// What is added to its `from` and `to`.
    pub shift: i64,
    pub is_clip: bool,
    /// Whether all its frames were empty, and left out for that.
    pub is_blank: bool,
}

impl PlacedTag {
    pub fn clip(index: usize, shift: i64) -> Self {
        Self { index, shift, is_clip: true, is_blank: false }
    }
}

/// Says that the frames `from..=to` of slices and cels lie `shift` further along on the sheet's timeline.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub from: u32,
    pub to: u32,
    pub shift: i64,
}

impl Passage {
    pub const WHOLE: Self = Self { from: 0, to: u32::MAX, shift: 0 };
}

#[derive(Default)]
pub(super) struct Placement {
    pub slots: Vec<Slot>,
    pub tags: Vec<PlacedTag>,
    /// Empty where the export does not say which frames a slice or cel is on.
    pub passages: SmallVec<[Passage; 1]>,
    /// Whether it is a stretch of one sprite, of which only the start is unknown.
    pub is_adrift: bool,
    /// Layers that keys name, and `meta.layers` does not list.
    pub unlisted_layers: Vec<String>,
    /// For an export without tags: the clips that its keys name.
    pub key_clips: Vec<(String, RangeInclusive<u32>)>,
    /// How many frames at the end are only there again for those clips.
    pub repeated_frames: u32,
    pub warnings: Vec<Warning>,
}

impl Placement {
    /// Where a frame of a slice or cel lies on the sheet's timeline.
    pub fn places_of(&self, frame: u32) -> impl Iterator<Item = u32> {
        let holding = self.passages.iter().filter(move |passage| (passage.from..=passage.to).contains(&frame));
        holding.map(move |passage| shifted(frame, passage.shift))
    }

    /// Whether a tag has no frame, while its own sprite has some on both sides of it.
    fn skips_over(&self, tag: &JsonTag<'_>, shift: i64) -> bool {
        let (before, after) =
            self.slots.split_at(self.slots.partition_point(|slot| slot.number < shifted(tag.from, shift)));
        before.last().is_some_and(|slot| i64::from(slot.number) >= shift)
            && after.first().is_some_and(|slot| slot.number > shifted(tag.to, shift))
            && tag.from <= tag.to
            && !tag.is_left_out
    }

    /// Gaps within tags are reported by the bake. Others move no clip, but may be a sign of Ignore Empty.
    fn warn_of_untagged_gaps(&mut self, tags: &[JsonTag<'_>]) {
        const MOST_GAPS_TRIED: usize = 100;
        let expected = [0].into_iter().chain(self.slots.iter().map(|slot| slot.number + 1));
        let gaps =
            expected.zip(&self.slots).filter_map(|(expected, slot)| (slot.number > expected).then_some(expected));
        let is_tagged = |frame: u32| {
            let holds = |placed: &PlacedTag| {
                u32::try_from(i64::from(frame) - placed.shift).is_ok_and(|own| tags[placed.index].contains(own))
            };
            tags.is_empty() || self.tags.iter().any(holds)
        };
        if let Some(frame) = gaps.take(MOST_GAPS_TRIED).find(|&gap| !is_tagged(gap)) {
            let message = format!("the export leaves out frame {frame}, which is in no tag");
            self.warnings.push(Warning::new("missing-frames", message));
        }
    }

    /// These entries are the timeline, and the tags count along it.
    pub fn in_order(entries: impl IntoIterator<Item = usize>, document: &Document<'_>) -> Self {
        Self {
            slots: (0..).zip(entries).map(|(number, entry)| Slot { number, layer: None, entry }).collect(),
            tags: (0..document.meta.tags().len()).map(|index| PlacedTag::clip(index, 0)).collect(),
            passages: [Passage::WHOLE].into(),
            ..Self::default()
        }
    }
}

pub(super) fn shifted(number: u32, shift: i64) -> u32 {
    (i64::from(number) + shift).clamp(0, u32::MAX.into()) as u32
}

pub(super) fn place(document: &Document<'_>, limits: &Limits) -> Result<Placement> {
    if let Some(pack) = &document.meta.celplay {
        return place_pack(document, pack);
    }
    let mut placement = place_by_keys(document, limits)?;
    let tags = document.meta.tags();
    for index in 0..placement.tags.len() {
        let placed = placement.tags[index];
        placement.tags[index].is_blank = placed.is_clip && placement.skips_over(&tags[placed.index], placed.shift);
    }
    Ok(placement)
}

fn place_by_keys(document: &Document<'_>, limits: &Limits) -> Result<Placement> {
    if let Some(keys) = default_keys::read(document, limits)?
        && let Some(placement) = by_title::place(keys, document, limits)?
    {
        return Ok(placement);
    }
    let mut placement = place_custom_keys(document, limits)?;
    if placement.slots.iter().all(|slot| slot.layer.is_none()) {
        placement.warnings.extend(unstacked_layers(document));
    }
    Ok(placement)
}

fn place_custom_keys(document: &Document<'_>, limits: &Limits) -> Result<Placement> {
    let (entries, tags) = (&document.frames.entries, document.meta.tags());
    limits.check_frames(entries.len() as u64)?;
    let counters = Counters::find(document, limits);
    let order = counters.as_ref().map_or_else(|| (0..entries.len()).collect(), Counters::order);
    let names = TagNames::find(document);

    if let Some(placement) = names.as_ref().and_then(|names| by_tag::place_by_count(&order, names, document, limits)) {
        return placement;
    }
    let Some(counters) = counters else {
        let beyond = tags.iter().filter(|tag| tag.to as usize >= order.len() && !order.is_empty() && !tag.is_left_out);
        Error::all(beyond.map(|tag| tag_out_of_range(tag, order.len() as u32)))?;
        return Ok(Placement::in_order(order, document));
    };
    let as_layers = counters.as_layers(document).map(|keys| by_title::place(keys, document, limits));
    if let Some(placement) = as_layers.transpose()?.flatten() {
        return Ok(placement);
    }
    if let Some(mut placement) = readings::place(&counters, names.as_ref(), document, limits)? {
        key_clips::add(&mut placement, &counters, document);
        return Ok(placement);
    }
    let as_sprites = by_title::place(counters.as_sprites()?, document, limits)?;
    Ok(as_sprites.unwrap_or_else(|| Placement::in_order(order, document)))
}

/// A warning if the first key names one layer and the last another, as those of a split export do.
fn unstacked_layers(document: &Document<'_>) -> Option<Warning> {
    let ([first, .., last], [_, _, ..]) = (&document.frames.entries[..], document.meta.layers()) else { return None };
    let (first, last) = (&first.filename, &last.filename);
    let is_tag = |name: &str| document.meta.tags().iter().any(|tag| tag.name.contains(name));
    let only_in = |key: &str, other: &str| {
        let mut names = document.meta.layers().iter().map(|layer| &*layer.name);
        let name = names.find(|name| key.contains(name) && !other.contains(name) && name.contains(char::is_alphabetic));
        name.filter(|name| !is_tag(name))
    };
    let (bottom, top) = (only_in(first, last)?, only_in(last, first)?);
    let message = format!(
        "its keys name the layers {bottom:?} and {top:?} in a custom pattern, and each entry plays as a frame of its \
         own; if they are split layers of one sprite, export with the default Item Filename"
    );
    Some(Warning::new("unstacked-layers", message))
}

fn place_pack(document: &Document<'_>, pack: &PackInfo) -> Result<Placement> {
    if pack.version > PACK_VERSION {
        let message = format!("the pack has format version {}, and this celplay reads {PACK_VERSION}", pack.version);
        return Err(Error::invalid(message).help("update celplay, or pack the sprites again"));
    }
    let entries = &document.frames.entries;
    let mut placement = Placement::in_order(0..entries.len(), document);
    placement.slots.retain(|slot| !entries[slot.entry].celplay.as_ref().is_some_and(|packed| packed.missing));
    Ok(placement)
}

fn tag_out_of_range(JsonTag { name, from, to, .. }: &JsonTag<'_>, held: u32) -> Error {
    Error::new(ErrorKind::Ambiguous, format!("tag {:?} needs frames {from}-{to}, but the export holds {held}", &**name))
        .help("export all frames with Ignore Empty off, or choose the tag under Frames instead of a selection")
}

/// Refuses a tag that a timeline of `held` frames cannot account for. Ignore Empty drops a tag's blank last frames, and
/// nothing in the file says so. But one that overshoots by many, and by more than all the frames there are, is wrong.
fn check_reach(tag: &JsonTag<'_>, held: u32) -> Option<Error> {
    const BLANK_TAIL: u32 = 32;
    let is_wrong = tag.from >= held || tag.to.saturating_sub(held - 1) > held.max(BLANK_TAIL);
    (is_wrong && !tag.is_left_out).then(|| tag_out_of_range(tag, held))
}
