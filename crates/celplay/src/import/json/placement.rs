//! Tags count frames of the artist's timeline, and an export's entries often are not that timeline. This finds each
//! entry's place, and each tag's.

use super::document::{Document, PackInfo};
use super::{PACK_VERSION, default_keys, own_keys};
use crate::{Error, ErrorKind, Limits, Result, Warning};
use foldhash::HashMap;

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
}

impl PlacedTag {
    pub fn clip(index: usize, shift: i64) -> Self {
        Self { index, shift, is_clip: true }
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
    pub passages: Vec<Passage>,
    /// Whether it is a stretch of one sprite, of which only the start is unknown.
    pub is_adrift: bool,
    /// Layers that keys name, and `meta.layers` does not list.
    pub unlisted_layers: Vec<String>,
    pub warnings: Vec<Warning>,
}

impl Placement {
    /// Where a frame of a slice or cel lies on the sheet's timeline.
    pub fn places_of(&self, frame: u32) -> impl Iterator<Item = u32> {
        let holding = self.passages.iter().filter(move |passage| (passage.from..=passage.to).contains(&frame));
        holding.map(move |passage| shifted(frame, passage.shift))
    }

    /// These entries are the timeline, and the tags count along it.
    pub fn in_order(entries: impl Iterator<Item = usize>, document: &Document<'_>) -> Self {
        Self {
            slots: (0..).zip(entries).map(|(number, entry)| Slot { number, layer: None, entry }).collect(),
            tags: (0..document.meta.tags().len()).map(|index| PlacedTag::clip(index, 0)).collect(),
            passages: vec![Passage::WHOLE],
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
    default_keys::place(document, limits)?.map_or_else(|| own_keys::place(document, limits), Ok)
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

pub(super) fn tag_out_of_range(name: &str, from: u32, to: u32, held: usize) -> Error {
    Error::new(ErrorKind::Ambiguous, format!("tag {name:?} needs frames {from}-{to}, but the export holds {held}"))
        .help("export all frames with Ignore Empty off, or choose the tag under Frames instead of a selection")
}

/// Finds the longest of many names that a text starts with.
pub(super) struct Prefixes<'a> {
    first_holder: HashMap<&'a str, usize>,
    /// The distinct lengths of the names, longest first.
    lengths: Vec<usize>,
}

impl<'a> Prefixes<'a> {
    pub fn new(names: impl ExactSizeIterator<Item = &'a str>) -> Self {
        let mut first_holder = HashMap::with_capacity_and_hasher(names.len(), Default::default());
        for (index, name) in names.enumerate().filter(|(_, name)| !name.is_empty()) {
            first_holder.entry(name).or_insert(index);
        }
        let mut lengths: Vec<usize> = first_holder.keys().map(|name| name.len()).collect();
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        lengths.dedup();
        Self { first_holder, lengths }
    }

    /// The index of that name.
    pub fn longest_of(&self, text: &str) -> Option<usize> {
        let fitting = &self.lengths[self.lengths.partition_point(|&len| len > text.len())..];
        fitting.iter().find_map(|&len| self.first_holder.get(text.get(..len)?).copied())
    }
}
