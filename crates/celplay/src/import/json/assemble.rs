//! Fills a [`Source`](crate::Source) from a document whose entries and tags have been placed.

use super::document::{Document, Entry, JsonKey, JsonSlice, Meta, PackedPiece, user_data};
use super::flatten::Stack;
use super::placement::{Passage, PlacedTag, Placement};
use super::{Export, ImageName, TRIES_A_STEP};
use crate::import::draft::Draft;
use crate::import::layer_roles::{Node, Roles};
use crate::sprite::Unlisted;
use crate::{
    Error, Frame, Layer, Name, Options, Part, Piece, Pieces, PixelPoint, PixelRect, Result, Slice, SliceKey, Tag,
    Warning,
};
use foldhash::{HashMap, HashSet};
use std::collections::VecDeque;

const DEFAULT_DURATION_MS: u32 = 100;

pub(super) fn export(document: &mut Document<'_>, mut placement: Placement, options: &Options) -> Result<Export> {
    let pack = document.meta.celplay.take().map(|pack| *pack).unwrap_or_default();
    let (entries, meta) = (&document.frames.entries, &document.meta);
    let mut draft = Draft { warnings: std::mem::take(&mut placement.warnings), ..Draft::default() };
    let Draft { source, warnings, .. } = &mut draft;

    let passages = &placement.passages;
    if passages.len() > 1 {
        // Each slice and cel is tried on each passage.
        let tried = meta.slices().len() + meta.layers().iter().map(|layer| layer.cels.len()).sum::<usize>();
        options.rules.limits.check_steps(tried as u64 * passages.len() as u64 / TRIES_A_STEP)?;
    }
    let (layers, roles) = layers(meta, &placement, options, warnings)?;
    source.layers = layers;
    source.tags = placement.tags.iter().map(|placed| tag(meta, placed)).collect();
    // A slice that never changes is right wherever the frames lie.
    let is_still = |slice: &JsonSlice<'_>| placement.is_adrift && matches!(slice.keys[..], [JsonKey { frame: 0, .. }]);
    let placed = |each| slice(each, if is_still(each) { &[Passage::WHOLE] } else { passages });
    source.slices = meta.slices().iter().filter_map(placed).collect();
    if passages.is_empty() && (source.slices.len() < meta.slices().len() || meta.has_cel_texts()) {
        let message = "slices or cel texts are left out, because it does not say which frames they are on; export \
                       each sprite to a sheet of its own with Tags on, or use `celplay pack`";
        warnings.push(Warning::new("ownerless-data", message));
    }

    source.frames.reserve(placement.slots.len());
    let mut oddities = Oddities::default();
    for slots in placement.slots.chunk_by(|a, b| a.number == b.number) {
        let mut pieces = Pieces::new();
        for entry in slots.iter().map(|slot| &entries[slot.entry]) {
            add_pieces(entry, &mut pieces).map_err(|error| error.at(format!("frame {:?}", &*entry.filename)))?;
        }
        let (number, entry) = (slots[0].number, &entries[slots[0].entry]);
        source.frames.push(Frame {
            number,
            duration_ms: oddities.duration(entry).map_err(|error| error.at(format!("frame {:?}", &*entry.filename)))?,
            canvas: entry.source_size.map_or_else(|| PixelRect::from(entry.frame).size(), Into::into),
            pieces,
            data: entry.data.as_ref().map_or_else(Vec::new, |texts| texts.to_vec()),
        });
    }
    oddities.report(warnings);

    let is_split = placement.slots.iter().any(|slot| slot.layer.is_some());
    let stack = if is_split {
        Some(Stack::new(meta, &placement.slots, roles, source))
    } else {
        source.parts = pack.parts.into_iter().map(|(name, visible, parent)| Part { name, visible, parent }).collect();
        let lacks_parts = !options.parts.is_empty() && {
            let held: HashSet<&Name> = source.parts.iter().map(|part| &part.name).collect();
            held.is_empty() || roles.parts.iter().any(|part| !held.contains(&part.name))
        };
        // A pack lists painted layers too, but has their boxes as slices.
        if lacks_parts || !options.skip_layers.is_empty() || (!roles.shapes.is_empty() && pack.version == 0) {
            warnings.push(merged_layers());
        }
        None
    };
    let name = meta.image.as_deref().map(str::to_owned);
    let first = ImageName { name, size: meta.size.map(Into::into), is_first_page: true };
    let others = pack.pages.into_iter().map(|(name, size)| ImageName {
        name: Some(name),
        size: Some(size),
        is_first_page: false,
    });
    let images: VecDeque<ImageName> = [first].into_iter().chain(others).collect();
    images.iter().filter_map(|image| image.size).try_for_each(|size| options.rules.limits.check_size(size))?;
    draft.members = pack.sprites;
    draft.unlisted =
        Unlisted { tags: meta.frame_tags.is_none(), layers: meta.layers.is_none(), slices: meta.slices.is_none() };
    Ok(Export { draft, images, stack })
}

fn add_pieces(entry: &Entry<'_>, pieces: &mut Pieces) -> Result<()> {
    if entry.rotated == Some(true) {
        return Err(Error::invalid("it is rotated on the sheet").help("turn rotation off in the tool that packed it"));
    }
    if let Some(packed) = &entry.celplay {
        let piece = |&PackedPiece { page, frame, offset, part }| Piece {
            page,
            source: frame.into(),
            offset: offset.into(),
            part,
        };
        pieces.extend(packed.pieces.iter().map(piece));
        return Ok(());
    }
    let padded = PixelRect::from(entry.frame);
    let on_canvas = entry.sprite_source_size.map_or_else(|| padded.size().into(), PixelRect::from);
    // Inner padding is counted in `frame`, and not in `spriteSourceSize`.
    let inset = |padded: u32, bare: u32| (padded.saturating_sub(bare) / 2) as i32;
    let corner = padded.corner() + PixelPoint::new(inset(padded.w, on_canvas.w), inset(padded.h, on_canvas.h));
    let source = PixelRect::new(corner.x, corner.y, padded.w.min(on_canvas.w), padded.h.min(on_canvas.h));
    pieces.push(Piece { page: 0, source, offset: on_canvas.corner(), part: None });
    Ok(())
}

/// Counts the durations that had to be made up, so that each sort gives one warning.
#[derive(Default)]
struct Oddities {
    absent: usize,
    zero: usize,
    fractional: usize,
}

impl Oddities {
    fn duration(&mut self, entry: &Entry<'_>) -> Result<u32> {
        let Some(ms) = entry.duration.map(|duration| duration.0) else {
            self.absent += 1;
            return Ok(DEFAULT_DURATION_MS);
        };
        if !(0.0..=u32::MAX.into()).contains(&ms) {
            return Err(
                Error::invalid(format!("its duration is {ms}")).help("give it a number of milliseconds from 1 up")
            );
        }
        let whole = (ms + 0.5) as u32;
        self.zero += usize::from(whole == 0);
        self.fractional += usize::from(whole > 0 && f64::from(whole) != ms);
        Ok(whole.max(1))
    }

    fn report(self, warnings: &mut Vec<Warning>) {
        let sorts = [
            (self.absent, "no-duration", "no duration, and show for 100 ms"),
            (self.zero, "zero-duration", "a duration of 0, and show for 1 ms"),
            (self.fractional, "fractional-duration", "a duration that was rounded to whole milliseconds"),
        ];
        let met = sorts.into_iter().filter(|&(count, ..)| count > 0);
        warnings
            .extend(met.map(|(count, code, what)| Warning::new(code, format!("{count} of the frames have {what}"))));
    }
}

fn shifted(number: u32, shift: i64) -> u32 {
    (i64::from(number) + shift).clamp(0, u32::MAX.into()) as u32
}

fn tag(meta: &Meta<'_>, placed: &PlacedTag) -> Tag {
    let tag = &meta.tags()[placed.index];
    Tag {
        name: Name::from(&*tag.name),
        from: shifted(tag.from, placed.shift),
        to: shifted(tag.to, placed.shift),
        direction: tag.direction.unwrap_or_default(),
        repeat: tag.repeat,
        user_data: user_data(&tag.color, &tag.data, &tag.properties),
        is_clip: placed.is_clip && tag.clip != Some(false),
    }
}

/// `None` if it lies on none of the passages.
fn slice(slice: &JsonSlice<'_>, passages: &[Passage]) -> Option<Slice> {
    let key = |&JsonKey { frame, bounds, center, pivot }| SliceKey {
        frame,
        bounds: bounds.into(),
        center: center.map(Into::into),
        pivot: pivot.map(Into::into),
    };
    let mut kept = Slice {
        name: Name::from(&*slice.name),
        keys: slice.keys.iter().map(key).collect(),
        user_data: user_data(&slice.color, &slice.data, &slice.properties),
        is_point: slice.point,
    };
    if let [Passage { from: 0, to: u32::MAX, shift: 0 }] = passages {
        return Some(kept);
    }
    kept.keys.sort_by_key(|key| key.frame);
    let mut keys: Vec<SliceKey> = Vec::new();
    for passage in passages {
        let opening = SliceKey { frame: passage.from, ..kept.key_at(passage.from).copied().unwrap_or_default() };
        let later = &kept.keys[kept.keys.partition_point(|key| key.frame <= passage.from)..];
        let later = later.iter().take_while(|key| key.frame <= passage.to).copied();
        keys.extend(
            [opening].into_iter().chain(later).map(|key| SliceKey { frame: shifted(key.frame, passage.shift), ..key }),
        );
    }
    keys.dedup_by_key(|key| (key.bounds, key.center, key.pivot));
    keys.iter().any(|key| !key.bounds.is_empty()).then_some(Slice { keys, ..kept })
}

fn layers(
    meta: &Meta<'_>,
    placement: &Placement,
    options: &Options,
    warnings: &mut Vec<Warning>,
) -> Result<(Vec<Layer>, Roles)> {
    let listed = meta.layers().iter().map(|layer| Layer {
        name: Name::from(&*layer.name),
        group: layer.group.as_ref().map(|group| Name::from(&**group)),
        user_data: user_data(&layer.color, &layer.data, &layer.properties),
        cel_texts: Vec::new(),
    });
    let unlisted =
        placement.unlisted_layers.iter().map(|name| Layer { name: name.as_str().into(), ..Layer::default() });
    let mut layers: Vec<Layer> = listed.chain(unlisted).collect();

    let (mut latest, has_groups) =
        (HashMap::<&str, usize>::default(), layers.iter().any(|layer| layer.group.is_some()));
    let mut depths: Vec<u64> = Vec::new();
    let nodes = layers.iter().enumerate().map(|(index, layer)| {
        let parent = layer.group.as_deref().and_then(|group| latest.get(group).copied());
        if has_groups {
            latest.insert(&layer.name, index);
            depths.push(parent.map_or(0, |parent| depths[parent] + 1));
        }
        Node { name: &layer.name, parent, visible: true, unusable: false }
    });
    let roles = Roles::new(nodes, options, warnings);
    options.rules.limits.check_depth(depths.into_iter().max().unwrap_or(0))?;

    for ((layer, listed), _) in layers.iter_mut().zip(meta.layers()).zip(&roles.seen).filter(|(_, seen)| **seen) {
        for (frame, text) in listed.cels.iter().filter_map(|cel| Some((cel.frame, cel.data.as_ref()?.to_name()?))) {
            let holding = placement.passages.iter().filter(|passage| (passage.from..=passage.to).contains(&frame));
            layer.cel_texts.extend(holding.map(|passage| (shifted(frame, passage.shift), text.clone())));
        }
    }
    Ok((layers, roles))
}

fn merged_layers() -> Warning {
    let message = "this export has its layers merged, so none can be left out, kept apart or read as a box or point; \
                   export with Split Layers, or load the .aseprite file";
    Warning::new("merged-layers", message)
}
