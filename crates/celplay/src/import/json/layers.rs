//! An export's list of layers, with their groups and cels.

use super::document::{JsonCel, Meta, user_data};
use super::placement::Placement;
use crate::import::layer_roles::{Roles, Standing};
use crate::{Cel, Layer, Name, Options, Result, Warning};
use smallvec::SmallVec;

pub(super) fn read(
    meta: &Meta<'_>,
    placement: &Placement,
    options: &Options,
    warnings: &mut Vec<Warning>,
) -> Result<(Vec<Layer>, Roles)> {
    let layer = |name: Name, user_data| Layer {
        path: name.clone(),
        name,
        group: None,
        user_data,
        cels: Vec::new(),
        has_markers: true,
    };
    let (listed, count) = (meta.layers(), meta.layers().len() + placement.unlisted_layers.len());
    let (mut layers, mut parents) = (Vec::with_capacity(count), SmallVec::<[Option<usize>; 8]>::new());
    let mut open = SmallVec::<[usize; 8]>::new();
    for (index, own) in listed.iter().enumerate() {
        let Layer { cels, .. } =
            layers.push_mut(layer(Name::from(&*own.name), user_data(&own.color, &own.data, &own.properties)));
        for cel in own.cels.iter().filter_map(JsonCel::to_cel) {
            cels.extend(placement.places_of(cel.frame).map(|frame| Cel { frame, user_data: cel.user_data.clone() }));
        }
        cels.sort_by_key(|cel| cel.frame);

        // A layer names its group, which is one of those that are still open.
        let is_named = |&other: &usize| own.group.as_deref() == Some(&*listed[other].name);
        // A group has no blend mode, which tells it from a layer of its own name within it.
        let group = open.iter().rposition(|other| is_named(other) && listed[*other].blend_mode.is_none());
        open.truncate(group.or_else(|| open.iter().rposition(is_named)).map_or(0, |level| level + 1));
        options.limits.check_depth(open.len() as u64)?;
        parents.push(open.last().copied());
        open.push(index);
    }
    layers.extend(placement.unlisted_layers.iter().map(|name| layer(name.as_str().into(), Default::default())));

    let standings = (0..count).map(|index| Standing {
        parent: parents.get(index).copied().flatten(),
        visible: true,
        unusable: false,
    });
    let roles = Roles::cast(&mut layers, standings, options, warnings)?;
    for (layer, listed) in layers.iter_mut().zip(listed) {
        layer.has_markers &= listed.markers != Some(false);
        if let Some(path) = &listed.path {
            layer.path = Name::from(&**path);
        }
    }
    Ok((layers, roles))
}
