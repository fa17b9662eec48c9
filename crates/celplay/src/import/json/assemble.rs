//! Fills a [`Source`](crate::Source) from a document whose entries and tags have been placed.

use super::document::{Document, Entry, JsonCel, JsonSlice, Meta, PackInfo, PackedPart, PackedPiece, user_data};
use super::flatten::Stack;
use super::placement::{Passage, PlacedTag, Placement, shifted};
use super::{DEFAULT_DURATION_MS, Export, TRIES_A_STEP, layers};
use crate::import::draft::Draft;
use crate::import::layer_roles::Roles;
use crate::sprite::member::Members;
use crate::sprite::{ImageName, Map, Unlisted};
use crate::{
    Error, Frame, Name, Options, Part, Piece, Pieces, PixelPoint, PixelRect, Result, Size, Slice, SliceKey, Tag,
    Warning,
};
use foldhash::HashSet;

pub(super) fn export(
    document: &mut Document<'_>,
    placement: &mut Placement,
    options: &Options,
) -> Result<(Export, Vec<ImageName>)> {
    let (entries, meta) = (&document.frames.entries, &mut document.meta);
    let pack = meta.celplay.take();
    let version = pack.as_ref().map_or(0, |pack| pack.version);
    let mut draft = Box::<Draft>::default();
    let Draft { source, warnings, .. } = &mut *draft;
    warnings.append(&mut placement.warnings);

    let passages = &placement.passages;
    if passages.len() > 1 {
        // Each slice and cel is tried on each passage.
        let tried = meta.slices().len() + meta.layers().iter().map(|layer| layer.cels.len()).sum::<usize>();
        options.limits.check_steps(tried as u64 * passages.len() as u64 / TRIES_A_STEP)?;
    }
    let (layers, roles) = layers::read(meta, placement, options, warnings)?;
    source.layers = layers;
    source.tags = placement.tags.iter().map(|placed| tag(meta, placed)).collect();
    source.slices.reserve(meta.slices().len());
    for listed in meta.slices.iter_mut().flatten() {
        source.slices.push(slice(listed, warnings));
    }
    // A slice that never changes is right wherever the frames lie.
    let is_still = |slice: &Slice| placement.is_adrift && matches!(slice.keys[..], [SliceKey { frame: 0, .. }]);
    source.slices.retain_mut(|slice| is_still(slice) || move_along(passages, slice));
    if passages.is_empty() && (source.slices.len() < meta.slices().len() || meta.has_cel_texts()) {
        let message = "slices or cel texts are left out, because it does not say which frames they are on; export \
                       each sprite to a sheet of its own with Tags on, or use `celplay pack`";
        warnings.push(Warning::new("ownerless-data", message));
    }

    source.frames.reserve(placement.slots.len());
    let (mut oddities, mut turned) = (Oddities::default(), Vec::new());
    for slots in placement.slots.chunk_by(|a, b| a.number == b.number) {
        let (index, entry) = (source.frames.len(), &entries[slots[0].entry]);
        let Frame { pieces, .. } = source.frames.push_mut(Frame {
            number: slots[0].number,
            duration_ms: oddities.duration(entry).map_err(|error| error.at(format!("frame {:?}", &*entry.filename)))?,
            canvas: entry.source_size.map_or_else(|| PixelRect::from(entry.frame).size(), Into::into),
            pieces: Pieces::new(),
            data: entry.data.as_ref().map_or_else(Vec::new, |texts| texts.to_vec()),
        });
        for entry in slots.iter().map(|slot| &entries[slot.entry]) {
            if entry.rotated == Some(true) && entry.celplay.is_none() {
                turned.push((index, pieces.len()));
            }
            add_pieces(entry, pieces);
        }
    }
    oddities.report(warnings);
    if !placement.key_clips.is_empty() {
        let whole = 0..=source.timeline_len() - 1 - placement.repeated_frames;
        source.tags.push(Tag::new(&*options.default_clip).frames(whole));
        source.tags.extend(placement.key_clips.iter().map(|(name, frames)| Tag::new(&**name).frames(frames.clone())));
    }

    let mut images = vec![ImageName {
        name: meta.image.as_deref().map(str::to_owned),
        size: meta.size.map(Size::from),
        is_first_page: true,
        mark: None,
    }];
    pack.iter().for_each(|pack| add_packed_images(pack, &mut images));
    images.iter().filter_map(|image| image.size).try_for_each(|size| options.limits.check_size(size))?;
    if let Some(pack) = pack {
        unpack(*pack, &mut draft)?;
    }
    let stack = if placement.slots.iter().any(|slot| slot.layer.is_some()) {
        Some(Stack::new(meta, &placement.slots, roles).into())
    } else {
        draft.warnings.extend(merged_layers(&roles, &draft.source.parts, version > 0, options));
        None
    };
    draft.unlisted = Unlisted {
        tags: meta.frame_tags.is_none(),
        layers: meta.layers.is_none(),
        slices: meta.slices.is_none(),
        details: version < 2,
        properties: version == 0 && !meta.is_from([1, 3, 15]),
    };
    let blank_tags = placement.tags.iter().enumerate().filter(|(_, placed)| placed.is_blank).map(|(index, _)| index);
    Ok((Export { draft, turned, stack, blank_tags: blank_tags.collect() }, images))
}

/// Adds what only a pack holds.
fn unpack(pack: PackInfo, draft: &mut Draft) -> Result<()> {
    if let Some((name, _)) = pack.maps.iter().find(|(_, pages)| pages.len() != 1 + pack.pages.len()) {
        return Err(Error::invalid(format!("its map {name:?} has other pages than its pictures")).help("pack it again"));
    }
    let part = |PackedPart(name, visible, parent, path): PackedPart| Part {
        path: path.unwrap_or_else(|| name.clone()),
        name,
        visible,
        parent,
    };
    draft.source.parts = pack.parts.into_iter().map(part).collect();
    if let [only] = &pack.sprites[..] {
        (draft.source.user_data, draft.source.pixel_ratio) = (only.user_data.clone(), only.pixel_ratio);
    }
    draft.maps = pack.maps.into_iter().map(|(name, _)| Map { name, pages: Vec::new() }).collect();
    draft.members = Members::new(pack.sprites, pack.folders);
    Ok(())
}

fn add_pieces(entry: &Entry<'_>, pieces: &mut Pieces) {
    if let Some(packed) = &entry.celplay {
        let piece = |&PackedPiece { page, frame, offset, part }| Piece {
            page,
            source: frame.into(),
            offset: offset.into(),
            part,
        };
        return pieces.extend(packed.pieces.iter().map(piece));
    }
    let mut padded = PixelRect::from(entry.frame);
    let mut on_canvas = entry.sprite_source_size.map_or_else(|| padded.size().into(), PixelRect::from);
    if entry.rotated == Some(true) {
        // Packers give the upright size in `frame`, but for a few that give the size on the sheet.
        (on_canvas.w, on_canvas.h) = (on_canvas.h, on_canvas.w);
        if padded.size() != on_canvas.size() {
            (padded.w, padded.h) = (padded.h, padded.w);
        }
    }
    // Inner padding is counted in `frame`, and not in `spriteSourceSize`.
    let inset = |padded: u32, bare: u32| (padded.saturating_sub(bare) / 2) as i32;
    let corner = padded.corner() + PixelPoint::new(inset(padded.w, on_canvas.w), inset(padded.h, on_canvas.h));
    let source = PixelRect::new(corner.x, corner.y, padded.w.min(on_canvas.w), padded.h.min(on_canvas.h));
    pieces.push(Piece { page: 0, source, offset: on_canvas.corner(), part: None });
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
        for (count, code, what) in sorts.iter().filter(|&&(count, ..)| count > 0) {
            warnings.push(Warning::new(code, format!("{count} of the frames have {what}")));
        }
    }
}

#[inline]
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

#[inline]
fn slice(slice: &mut JsonSlice<'_>, warnings: &mut Vec<Warning>) -> Slice {
    let listed = slice.keys.len();
    let keys: Vec<SliceKey> = std::mem::take(&mut slice.keys).into_iter().filter_map(|key| key.0).collect();
    if keys.len() < listed {
        let (name, count) = (&*slice.name, listed - keys.len());
        let message = format!("slice {name:?} has keys that make no sense, which are left out ({count} of them)");
        warnings.push(Warning::new("junk-slice-key", message));
    }
    Slice {
        name: Name::from(&*slice.name),
        keys,
        user_data: user_data(&slice.color, &slice.data, &slice.properties),
        cels: slice.cels.iter().filter_map(JsonCel::to_cel).collect(),
        is_point: slice.point,
    }
}

/// Puts a slice on the sheet's timeline, and says whether it lies on any of the passages.
fn move_along(passages: &[Passage], kept: &mut Slice) -> bool {
    if let [Passage { from: 0, to: u32::MAX, shift: 0 }] = passages {
        return true;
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
    kept.keys = keys;
    kept.keys.iter().any(|key| !key.bounds.is_empty())
}

/// For what is asked of layers that an export has merged.
fn merged_layers(roles: &Roles, parts: &[Part], is_pack: bool, options: &Options) -> Option<Warning> {
    let lacks_parts = !options.parts.is_empty() && {
        let held: HashSet<&Name> = parts.iter().map(|part| &part.name).collect();
        held.is_empty() || roles.parts.iter().any(|part| !held.contains(&part.name))
    };
    let chooses_layers = !options.skip_layers.is_empty() || !options.only_layers.is_empty();
    // A pack lists painted layers and maps too, but has what they gave.
    let lacks_painted = !(is_pack || roles.shapes.is_empty() && roles.maps.is_empty());
    let message = "this export has its layers merged, so none can be left out, kept apart or read as a box, point or \
                   map; export with Split Layers, or load the .aseprite file";
    (lacks_parts || chooses_layers || lacks_painted).then(|| Warning::new("merged-layers", message))
}

/// After the first page come the others, and then those of each map.
fn add_packed_images(pack: &PackInfo, images: &mut Vec<ImageName>) {
    let further = |name: &String, size| ImageName { name: Some(name.clone()), size, is_first_page: false, mark: None };
    images.extend(pack.pages.iter().map(|(name, size)| further(name, Some(*size))));
    let sizes: Vec<_> = images.iter().map(|page| page.size).collect();
    images.extend(
        pack.maps.iter().flat_map(|(_, names)| names.iter().zip(&sizes).map(|(name, &size)| further(name, size))),
    );
    for (index, image) in images.iter_mut().enumerate().filter(|_| pack.version > 0) {
        image.mark = Some(pack.marks.get(index).cloned().unwrap_or_default());
    }
}
