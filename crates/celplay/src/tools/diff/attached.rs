//! Differences that belong to no clip: the parts, and what the artist attached to slices and layers.

use super::{Change, ChangeKind};
use crate::{Name, Sheet, UserData};
use std::collections::BTreeMap;

pub(super) fn changes(old: &Sheet, new: &Sheet) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut note = |kind, message| changes.push(Change { kind, clip: None, message });
    if old.parts() != new.parts() {
        note(ChangeKind::Parts, format!("parts {} -> {}", parts(old), parts(new)));
    }
    let slices = [old, new].map(|sheet| by_name(sheet.slices().iter().map(|slice| (&slice.name, &slice.user_data))));
    let layers = [old, new].map(|sheet| by_name(sheet.layers().iter().map(|layer| (&layer.name, &layer.user_data))));
    for (noun, [before, after]) in [("slice", slices), ("layer", layers)] {
        for (name, new) in after {
            // An export lists no hidden layer, so namesakes can be matched only if there are as many.
            let Some(old) = before.get(name).filter(|old| old.len() == new.len()) else { continue };
            if !is_same(old, &new, |data| &data.text) {
                note(ChangeKind::Data, format!("the user text of {noun} {name:?} changed"));
            }
            if !is_same(old, &new, |data| &data.properties) {
                note(ChangeKind::Properties, format!("the properties of {noun} {name:?} changed"));
            }
        }
    }
    changes
}

fn parts(sheet: &Sheet) -> String {
    let names = sheet.parts().iter().map(|part| {
        let holder = part.parent.and_then(|parent| sheet.parts().get(parent as usize));
        let holder = holder.map(|holder| format!(" in {:?}", holder.name)).unwrap_or_default();
        format!("{:?}{holder}{}", part.name, if part.visible { "" } else { " (hidden)" })
    });
    format!("[{}]", names.collect::<Vec<_>>().join(", "))
}

fn by_name<'a>(all: impl Iterator<Item = (&'a Name, &'a UserData)>) -> BTreeMap<&'a Name, Vec<&'a UserData>> {
    let mut named: BTreeMap<_, Vec<_>> = BTreeMap::new();
    all.for_each(|(name, data)| named.entry(name).or_default().push(data));
    named
}

/// In either order, because Aseprite turns the order of slices round on each save.
fn is_same<T: PartialEq>(old: &[&UserData], new: &[&UserData], field: fn(&UserData) -> &T) -> bool {
    let (old, new) = (old.iter().map(|data| field(data)), new.iter().map(|data| field(data)));
    old.clone().eq(new.clone()) || old.rev().eq(new)
}
