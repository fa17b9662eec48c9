//! The differences that belong to no clip.

use super::version::{Look, Version, properties};
use super::{Change, ChangeKind};
use crate::tools::words::{hex_colour, list};
use crate::{Clip, Name, Size, Sprite, UserData};
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn changes(versions: [&Version<'_>; 2]) -> Vec<Change> {
    let (sprites, mut changes) = (versions.map(|version| version.sprite), Vec::new());
    let [old, new] = sprites.map(Sprite::sheet);
    if loose_frames(versions[0]) != loose_frames(versions[1]) {
        changes.push(Change::new(ChangeKind::Pictures, "frames that are in no clip changed"));
    }
    let hitboxes = [old, new].map(|sheet| format!("{:?}", sheet.rules().hitbox));
    changes.extend(Change::between(ChangeKind::Boxes, "the primary box", hitboxes));
    changes.extend(parts(sprites));
    changes.extend(listing(ChangeKind::Maps, "map", versions.map(|version| version.maps.clone()), true));
    changes.extend(layers(versions));

    let slices = [old, new].map(|sheet| sheet.slices().iter().map(|slice| (&slice.name, &slice.user_data)));
    changes.extend(named_data("slice", slices));
    // The others are listed with the frames that have them.
    let unused = [old, new].map(|sheet| {
        let slices = sheet.slices().iter().filter(|slice| slice.keys.iter().all(|key| key.bounds.is_empty()));
        Vec::from_iter(BTreeSet::from_iter(slices.map(|slice| &*slice.name)))
    });
    changes.extend(listing(ChangeKind::Boxes, "empty slice", unused, false));

    changes.extend(details("the sprite", [old, new].map(|sheet| (sheet.user_data(), sheet.source().pixel_ratio))));
    let members = BTreeMap::from_iter(sprites[0].members.iter().map(|member| (&member.title, member)));
    for new in sprites[1].members.iter().filter(|_| members.len() > 1) {
        let Some(&old) = members.get(&new.title) else { continue };
        changes.extend(details(
            &format!("the sprite {:?}", new.title),
            [old, new].map(|own| (&own.user_data, own.pixel_ratio)),
        ));
    }
    let [old, new] = sprites.map(Sprite::palette);
    if old != new && !old.is_empty() && !new.is_empty() {
        changes.push(Change::new(ChangeKind::Pictures, "the palette changed"));
    }
    changes
}

fn details(whose: &str, sides: [(&UserData, Option<Size>); 2]) -> Vec<Change> {
    let ratios = sides.map(|(_, ratio)| ratio.map_or("1:1".to_owned(), |ratio| format!("{}:{}", ratio.w, ratio.h)));
    let mut changes = user_data(whose, sides.map(|(data, _)| vec![data]));
    changes.extend(Change::between(ChangeKind::Pictures, &format!("the pixel ratio of {whose}"), ratios));
    changes
}

fn loose_frames(version: &Version<'_>) -> Vec<Look> {
    let mut looks: Vec<Option<Look>> = version.looks.iter().copied().map(Some).collect();
    version.sprite.sheet().clips().flat_map(Clip::cycle_frames).for_each(|frame| looks[frame] = None);
    looks.into_iter().flatten().collect()
}

fn parts(sprites: [&Sprite; 2]) -> Option<Change> {
    let [old, new] = sprites.map(|sprite| sprite.sheet().parts());
    let described = [old, new].map(|parts| {
        let each = parts.iter().map(|part| {
            let holder = part.parent.and_then(|parent| parts.get(parent as usize));
            let holder = holder.map(|holder| format!(" in {:?}", holder.name)).unwrap_or_default();
            format!("{:?}{holder}{}", part.path, if part.visible { "" } else { " (hidden)" })
        });
        format!("[{}]", each.collect::<Vec<_>>().join(", "))
    });
    let kept: BTreeSet<&Name> = new.iter().map(|part| &part.path).collect();
    let breaks = old.iter().any(|part| !kept.contains(&part.path));
    Change::between(ChangeKind::Parts, "parts", described).map(|change| change.breaking(breaks))
}

fn layers(versions: [&Version<'_>; 2]) -> Vec<Change> {
    let paths = versions.map(|version| version.layers.iter().map(|layer| &*layer.path).collect());
    let mut changes = listing(ChangeKind::Layers, "layer", paths, false);
    if changes.is_empty() && versions.iter().all(|version| !version.sprite.unlisted.details) {
        let pairs = versions[0].layers.iter().zip(&versions[1].layers);
        changes.extend(pairs.filter(|(old, new)| old.has_markers != new.has_markers).map(|(_, layer)| {
            let state = if layer.has_markers { "shown" } else { "hidden" };
            Change::new(ChangeKind::Layers, format!("the layer {:?} is now {state}", layer.path))
        }));
    }
    let layers = versions.map(|version| version.layers.iter().map(|layer| (&layer.path, &layer.user_data)));
    changes.extend(named_data("layer", layers));
    changes
}

/// The names that came or went, or else that the list changed in some other way.
fn listing(kind: ChangeKind, noun: &str, [old, new]: [Vec<&str>; 2], is_relied_on: bool) -> Vec<Change> {
    let [before, after] = [&old, &new].map(BTreeSet::from_iter);
    let sides = [(&before, &after, "removed", is_relied_on), (&after, &before, "added", false)];
    let change = |(these, others, verb, breaks): (&BTreeSet<_>, _, _, _)| {
        let names: Vec<String> = these.difference(others).map(|name| format!("{name:?}")).collect();
        let noun = format!("{noun}{}", if names.len() == 1 { "" } else { "s" });
        (!names.is_empty()).then(|| Change::new(kind, format!("{noun} {} {verb}", list(names.iter()))).breaking(breaks))
    };
    let mut changes: Vec<Change> = sides.into_iter().filter_map(change).collect();
    if changes.is_empty() && old != new {
        changes.push(Change::new(kind, format!("the order or number of the {noun}s changed")));
    }
    changes
}

fn named_data<'a>(noun: &str, sides: [impl Iterator<Item = (&'a Name, &'a UserData)>; 2]) -> Vec<Change> {
    let mut named: BTreeMap<&Name, [Vec<&UserData>; 2]> = BTreeMap::new();
    for (side, all) in sides.into_iter().enumerate() {
        all.for_each(|(name, data)| named.entry(name).or_default()[side].push(data));
    }
    named.retain(|_, [old, new]| !old.is_empty() && !new.is_empty() && old != new);
    named.into_iter().flat_map(|(name, data)| user_data(&format!("{noun} {name:?}"), data)).collect()
}

/// Several slices or layers may have one name, so each side has a list, in any order.
pub(super) fn user_data(whose: &str, sides: [Vec<&UserData>; 2]) -> Vec<Change> {
    let change = |kind, what: &str, field: fn(&UserData) -> String| {
        let values = sides.each_ref().map(|all| BTreeSet::from_iter(all.iter().map(|data| field(data))));
        (values[0] != values[1]).then(|| {
            let [old, new] = values.map(|values| list(values.iter()));
            Change::new(kind, format!("the {what} of {whose} changed: {old} -> {new}"))
        })
    };
    let text = |data: &UserData| data.text.as_ref().map_or("none".to_owned(), |text| format!("{text:?}"));
    let colour = |data: &UserData| data.color.map_or("none".to_owned(), hex_colour);
    let [old, new] =
        sides.each_ref().map(|all| BTreeSet::from_iter(all.iter().flat_map(|data| data.properties.keys())));
    let changes = [
        change(ChangeKind::Data, "user text", text),
        change(ChangeKind::Data, "colour", colour),
        change(ChangeKind::Properties, "properties", properties).map(|change| change.breaking(!old.is_subset(&new))),
    ];
    changes.into_iter().flatten().collect()
}
