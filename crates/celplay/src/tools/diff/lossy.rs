//! Whether an export or a pack still matches its source, given what its format cannot hold.

use super::{Change, ChangeKind, diff};
use crate::import::layer_roles::shape;
use crate::{Name, Property, Result, Source, Sprite, Tag, UserData};
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// What Aseprite exports for a point, size, rectangle, list, fixed-point number or UUID.
const UNSUPPORTED: &str = "[unsupported type]";

/// What exporting `native` again would change.
pub(crate) fn since_export(export: &Sprite, native: &Sprite) -> Result<Vec<Change>> {
    let [mut old, mut new] = [export, native].map(|sprite| sprite.sheet().source().clone());
    let is_sparse = export.warnings.iter().any(|warning| warning.code == "missing-frames");
    if is_sparse {
        drop_blank_tags(&mut old, &mut new);
    }
    leave_out(&mut new, &old, export, is_sparse || export.unlisted.tags);
    let mut unsupported = BTreeSet::new();
    edit_data(&mut old, |data| find_unsupported(&data.properties, &mut unsupported));
    for source in [&mut old, &mut new] {
        edit_data(source, |data| {
            round(&mut data.properties, &unsupported);
            data.color.take_if(|rgba| rgba[3] == 0);
            if export.unlisted.properties {
                *data = UserData { text: data.text.take(), ..UserData::default() };
            }
        });
    }
    let mut changes = diff(&rebaked(export, old)?, &rebaked(native, new)?)?;
    // An export holds no hidden part, and only one that is split by layer has any parts or maps.
    changes.retain(|change| {
        change.kind != ChangeKind::Parts && (change.kind != ChangeKind::Maps || change.clip.is_some())
    });
    Ok(changes)
}

/// What packing `source` again would change in its sprite of a pack.
#[cfg(feature = "contract")]
pub(crate) fn since_pack(packed: &Sprite, source: &Sprite) -> Result<Vec<Change>> {
    if !packed.unlisted.details {
        return diff(packed, source);
    }
    // The first version of the pack has only the texts of the cels that show.
    let mut new = Source { user_data: UserData::default(), pixel_ratio: None, ..source.sheet().source().clone() };
    let text_alone = |cel: &mut crate::Cel| {
        cel.user_data = Arc::new(UserData { text: cel.user_data.text.clone(), ..UserData::default() });
        cel.user_data.text.is_some()
    };
    new.layers.iter_mut().for_each(|layer| layer.cels.retain_mut(|cel| layer.has_markers && text_alone(cel)));
    new.slices.iter_mut().for_each(|slice| slice.cels.clear());
    // Nor has it the paths of parts.
    new.parts.iter_mut().for_each(|part| part.path = part.name.clone());
    diff(packed, &rebaked(source, new)?)
}

fn rebaked(sprite: &Sprite, source: Source) -> Result<Sprite> {
    Ok(Sprite { sheet: source.bake_with(sprite.sheet().rules())?, ..sprite.clone() })
}

/// With Ignore Empty, a tag whose frames are all blank has only a stand-in frame of its own.
fn drop_blank_tags(exported: &mut Source, native: &mut Source) {
    let blank = |source: &Source| {
        let painted =
            Vec::from_iter(source.frames.iter().filter(|frame| !frame.pieces.is_empty()).map(|frame| frame.number));
        let is_blank = |tag: &&Tag| {
            painted.get(painted.partition_point(|&number| number < tag.from)).is_none_or(|&next| next > tag.to)
        };
        BTreeSet::from_iter(
            source.tags.iter().filter(is_blank).filter(|_| !painted.is_empty()).map(|tag| tag.name.clone()),
        )
    };
    let names = &blank(exported) & &blank(native);
    let stand_ins = exported.tags.extract_if(.., |tag| names.contains(&tag.name)).map(|tag| tag.from);
    let stand_ins = BTreeSet::from_iter(stand_ins);
    exported.frames.retain(|frame| !frame.pieces.is_empty() || !stand_ins.contains(&frame.number));
    native.tags.retain(|tag| !names.contains(&tag.name));
}

/// Takes from a native file what its export was set to leave out.
fn leave_out(native: &mut Source, exported: &Source, export: &Sprite, ignored_empty: bool) {
    (native.user_data, native.pixel_ratio) = (exported.user_data.clone(), exported.pixel_ratio);
    // Only an export that is split by layer has the painted boxes, and only one of all layers lists the hidden ones.
    let painted =
        BTreeSet::<Name>::from_iter(native.layers.iter().filter_map(|layer| Some(shape(&layer.name)?.1.into())));
    let kept = BTreeSet::from_iter(exported.slices.iter().map(|slice| &slice.name));
    native
        .slices
        .retain(|slice| kept.contains(&slice.name) || !export.unlisted.slices && !painted.contains(&slice.name));
    let listed = BTreeSet::from_iter(exported.layers.iter().map(|layer| &layer.path));
    native
        .layers
        .retain(|layer| !export.unlisted.layers && (listed.contains(&layer.path) || shape(&layer.name).is_none()));
    if export.unlisted.tags {
        // Its clips, if it has any, come from its keys.
        native.tags.clone_from(&exported.tags);
    } else if export.sheet().clips().len() == 1 && exported.tags.len() > 1 {
        let only = export.sheet().clip_by_id(Default::default()).tag();
        native.tags.iter_mut().for_each(|tag| tag.is_clip = tag.name == only.name);
    }
    // An export that is split by tag, or is of one tag, has no frame that is in no clip.
    let is_tagged = |tags: &[Tag], number: u32| tags.iter().any(|tag| tag.is_clip && tag.contains(number));
    let has_only_clips = LazyCell::new(|| exported.frames.iter().all(|frame| is_tagged(&exported.tags, frame.number)));
    native.frames.retain(|frame| {
        let (is_blank, number) = (frame.pieces.is_empty(), frame.number);
        let is_spare = || !export.unlisted.tags && !is_tagged(&native.tags, number) && (is_blank || *has_only_clips);
        exported.frame_index(number).is_some() || !(is_blank && ignored_empty || is_spare())
    });
}

fn edit_data(source: &mut Source, mut edit: impl FnMut(&mut UserData)) {
    source.tags.iter_mut().for_each(|tag| edit(&mut tag.user_data));
    let slices = source.slices.iter_mut().map(|slice| (&mut slice.user_data, &mut slice.cels));
    let layers = source.layers.iter_mut().map(|layer| (&mut layer.user_data, &mut layer.cels));
    // Linked cels go on sharing their data. The old data is held, so that no other takes its address.
    let mut edited = BTreeMap::new();
    for (data, cels) in slices.chain(layers) {
        edit(data);
        cels.retain_mut(|cel| {
            let (_, new) = edited.entry(Arc::as_ptr(&cel.user_data)).or_insert_with(|| {
                let mut new = UserData::clone(&cel.user_data);
                edit(&mut new);
                (cel.user_data.clone(), Arc::new(new))
            });
            cel.user_data = new.clone();
            **new != UserData::default()
        });
    }
}

fn find_unsupported(properties: &BTreeMap<String, Property>, keys: &mut BTreeSet<String>) {
    for (key, value) in properties {
        match value {
            Property::Text(text) if text == UNSUPPORTED => _ = keys.insert(key.clone()),
            Property::Map(inner) => find_unsupported(inner, keys),
            _ => {}
        }
    }
}

/// An export has six digits of a fraction, and cannot tell 2.0 from 2.
fn round(properties: &mut BTreeMap<String, Property>, unsupported: &BTreeSet<String>) {
    for (key, value) in properties {
        match value {
            _ if unsupported.contains(key) => *value = Property::Text(UNSUPPORTED.into()),
            Property::Map(inner) => round(inner, unsupported),
            Property::Float(number) => {
                let near = format!("{number:.5e}").parse().unwrap_or(*number);
                *value = if near == near as i64 as f64 { Property::Int(near as i64) } else { Property::Float(near) };
            }
            _ => {}
        }
    }
}
