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
    let layer = |name: Name, user_data, cels| Layer {
        path: name.clone(),
        name,
        group: None,
        user_data,
        cels,
        has_markers: true,
    };
    let listed = meta.layers().iter().map(|listed| {
        let cels = listed.cels.iter().filter_map(JsonCel::to_cel).flat_map(|cel| {
            placement.places_of(cel.frame).map(move |frame| Cel { frame, user_data: cel.user_data.clone() })
        });
        let mut cels: Vec<Cel> = cels.collect();
        cels.sort_by_key(|cel| cel.frame);
        layer(Name::from(&*listed.name), user_data(&listed.color, &listed.data, &listed.properties), cels)
    });
    let unlisted =
        placement.unlisted_layers.iter().map(|name| layer(name.as_str().into(), Default::default(), Vec::new()));
    let mut layers: Vec<Layer> = listed.chain(unlisted).collect();

    let parents = parents(meta, options)?.into_iter().chain(placement.unlisted_layers.iter().map(|_| None));
    let standings = parents.map(|parent| Standing { parent, visible: true, unusable: false });
    let roles = Roles::cast(&mut layers, standings, options, warnings)?;
    for (layer, listed) in layers.iter_mut().zip(meta.layers()) {
        layer.has_markers &= listed.markers != Some(false);
        if let Some(path) = &listed.path {
            layer.path = Name::from(&**path);
        }
    }
    Ok((layers, roles))
}

/// A layer names its group, which is one of those that are still open.
fn parents(meta: &Meta<'_>, options: &Options) -> Result<SmallVec<[Option<usize>; 8]>> {
    let (layers, mut open) = (meta.layers(), SmallVec::<[usize; 8]>::new());
    let parent = |(index, layer): (usize, &super::document::JsonLayer<'_>)| {
        let is_named = |&other: &usize| layer.group.as_deref() == Some(&*layers[other].name);
        // A group has no blend mode, which tells it from a layer of its own name within it.
        let group = open.iter().rposition(|other| is_named(other) && layers[*other].blend_mode.is_none());
        open.truncate(group.or_else(|| open.iter().rposition(is_named)).map_or(0, |level| level + 1));
        options.limits.check_depth(open.len() as u64)?;
        let parent = open.last().copied();
        open.push(index);
        Ok(parent)
    };
    layers.iter().enumerate().map(parent).collect()
}
