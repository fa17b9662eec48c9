//! What becomes of each layer: drawn, kept apart as a part, read as boxes, a point or a map, or left out.

use super::patterns::Patterns;
use crate::{Layer, Name, Options, Part, Result, Warning};
use foldhash::HashMap;
use smallvec::SmallVec;

/// Paths repeat the names of their groups. This many of their bytes count as one against the limit `steps`.
const PATH_BYTES_A_STEP: u64 = 64;

/// Where a layer or group stands. It comes after the group that holds it.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub parent: Option<usize>,
    pub visible: bool,
    /// A reference layer, or one that cannot be read.
    pub unusable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    LeftOut,
    Hidden,
    /// With the part that it belongs to.
    Drawn(Option<u32>),
    /// With an index into [`Roles::shapes`].
    Shape(usize),
    /// With an index into [`Roles::maps`], and the part that it belongs to.
    Map(usize, Option<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShapeKind {
    Box,
    Boxes,
    Point,
}

/// A `box:`, `boxes:` or `point:` layer.
#[derive(Debug)]
pub(crate) struct Shape {
    pub name: Name,
    pub kind: ShapeKind,
    pub layer: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Roles {
    /// One for each layer.
    pub roles: SmallVec<[Role; 8]>,
    pub parts: Vec<Part>,
    pub shapes: Vec<Shape>,
    pub maps: Vec<Name>,
}

/// What a group hands down to its layers.
#[derive(Clone, Copy)]
struct Inherited {
    role: Role,
    map: Option<usize>,
    part: Option<u32>,
    /// Whether all is visible up to the nearest part or map.
    is_showing: bool,
    /// Whether all is visible up to the root.
    is_seen: bool,
    /// Whether `only_layers` lets it through.
    is_taken: bool,
}

impl Roles {
    /// Also says whether each layer has markers, and gives one in a group that group and its path.
    pub fn cast(
        layers: &mut [Layer],
        standings: impl Iterator<Item = Standing>,
        options: &Options,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let (mut skipped, mut picked) = (Patterns::new(&options.skip_layers), Patterns::new(&options.only_layers));
        let mut kept_apart = Patterns::new(&options.parts);
        let (role, is_taken) = (Role::Drawn(None), options.only_layers.is_empty());
        let root = Inherited { role, map: None, part: None, is_showing: true, is_seen: true, is_taken };
        let (mut cast, mut groups, mut path_bytes) = (Self::default(), SmallVec::<[Inherited; 8]>::new(), 0);
        let mut map_indexes: HashMap<Name, usize> = HashMap::default();
        for (index, standing) in standings.enumerate() {
            let (earlier, layer) = layers.split_at_mut(index);
            let (group, layer) = (standing.parent.map(|parent| &earlier[parent]), &mut layer[0]);
            if let Some(group) = group {
                layer.group = Some(group.name.clone());
                layer.path = [&group.path, "/", &layer.name].concat().into();
            }
            path_bytes += layer.path.len() as u64;
            options
                .limits
                .check_steps(path_bytes / PATH_BYTES_A_STEP)
                .map_err(|error| error.at("its layers' paths"))?;

            let (name, path) = (&layer.name, &layer.path);
            let mut own = standing.parent.map_or(root, |parent| groups[parent]);
            let is_picked = picked.matches(name, path);
            own.is_taken |= is_picked;
            own.is_showing = is_picked || own.is_showing && standing.visible;
            own.is_seen = is_picked || own.is_seen && standing.visible;
            own.role = if skipped.matches(name, path) || standing.unusable || own.role == Role::LeftOut {
                Role::LeftOut
            } else if let Some((kind, name)) = shape(name) {
                cast.shapes.push(Shape { name: name.into(), kind, layer: index });
                Role::Shape(cast.shapes.len() - 1)
            } else if let Role::Shape(_) = own.role {
                own.role
            } else if let Some(map) = name.strip_prefix("map:").map(str::trim) {
                let map = *map_indexes.entry(map.into()).or_insert_with(|| {
                    cast.maps.push(map.into());
                    cast.maps.len() - 1
                });
                (own.map, own.is_showing) = (Some(map), true);
                Role::Map(map, own.part)
            } else if let Some(map) = own.map {
                if own.is_showing { Role::Map(map, own.part) } else { Role::Hidden }
            } else {
                if kept_apart.matches(name, path) {
                    let visible = own.is_showing || !own.is_taken;
                    cast.parts.push(Part { name: name.clone(), path: path.clone(), visible, parent: own.part });
                    (own.part, own.is_showing) = (Some(cast.parts.len() as u32 - 1), true);
                }
                if own.is_showing && own.is_taken { Role::Drawn(own.part) } else { Role::Hidden }
            };
            layer.has_markers = match own.role {
                Role::LeftOut => false,
                Role::Shape(_) => true,
                _ => own.is_seen && own.is_taken,
            };
            cast.roles.push(own.role);
            groups.push(own);
        }
        [&skipped, &picked, &kept_apart].iter().for_each(|patterns| patterns.warn_of_unused("layer", warnings));
        if cast.parts.len() > 1 {
            number_equal_paths(&mut cast.parts);
        }
        Ok(cast)
    }
}

fn number_equal_paths(parts: &mut [Part]) {
    let mut holders: HashMap<Name, u32> = HashMap::default();
    for part in parts {
        let count = *holders.entry(part.path.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count > 1 {
            part.path = format!("{}#{count}", part.path).into();
        }
    }
}

/// What a layer of this name paints and what that is called, if it is a `box:`, `boxes:` or `point:` layer.
pub(crate) fn shape(layer: &str) -> Option<(ShapeKind, &str)> {
    let kinds = [("box:", ShapeKind::Box), ("boxes:", ShapeKind::Boxes), ("point:", ShapeKind::Point)];
    kinds.into_iter().find_map(|(prefix, kind)| Some((kind, layer.strip_prefix(prefix)?.trim())))
}

/// For a layer whose look depends on what lies under it, which is no longer in the same picture.
pub(crate) fn inexact_blend(layer: &str) -> Warning {
    let message =
        format!("layer {layer:?} blends with layers that are drawn apart from it, so its colours are not exact");
    Warning::new("inexact-blend", message)
}
