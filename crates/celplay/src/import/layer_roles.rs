//! What becomes of each layer: drawn, kept apart as a part, read as a box or point, or left out.

use crate::import::options::Patterns;
use crate::{Name, Options, Part, Slice, Warning};
use smallvec::SmallVec;

/// A layer or group, after the group that holds it.
pub(crate) struct Node<'a> {
    pub name: &'a Name,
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
}

#[derive(Debug, Default)]
pub(crate) struct Roles {
    /// One for each layer.
    pub roles: SmallVec<[Role; 4]>,
    /// One for each layer: whether the artist saw it, so that its cels' texts are frame data.
    pub seen: SmallVec<[bool; 16]>,
    pub parts: Vec<Part>,
    /// The `box:` and `point:` layers, as slices that have no keys yet.
    pub shapes: Vec<Slice>,
}

impl Roles {
    pub fn new<'a>(nodes: impl Iterator<Item = Node<'a>>, options: &Options, warnings: &mut Vec<Warning>) -> Self {
        let (mut skipped, mut kept_apart) = (Patterns::new(&options.skip_layers), Patterns::new(&options.parts));
        let mut cast = Self::default();
        // For each layer: the nearest part that holds it, and whether all between the two is visible.
        let mut within = SmallVec::<[(Option<u32>, bool); 16]>::new();
        for node in nodes {
            let outer = node.parent.map_or(Role::Drawn(None), |parent| cast.roles[parent]);
            let (mut part, mut showing) = node.parent.map_or((None, true), |parent| within[parent]);
            showing &= node.visible;
            let role = if skipped.matches(node.name) || node.unusable || outer == Role::LeftOut {
                Role::LeftOut
            } else if let Some(shape) = shape(node.name) {
                cast.shapes.push(shape);
                Role::Shape(cast.shapes.len() - 1)
            } else if let Role::Shape(_) = outer {
                outer
            } else {
                if kept_apart.matches(node.name) {
                    cast.parts.push(Part { name: node.name.clone(), visible: showing, parent: part });
                    (part, showing) = (Some(cast.parts.len() as u32 - 1), true);
                }
                if showing { Role::Drawn(part) } else { Role::Hidden }
            };
            cast.seen.push(node.visible && role != Role::LeftOut && node.parent.is_none_or(|parent| cast.seen[parent]));
            cast.roles.push(role);
            within.push((part, showing));
        }
        skipped.warn_of_unused("layer", warnings);
        kept_apart.warn_of_unused("layer", warnings);
        cast
    }
}

/// The slice that a layer of this name is, if it is a `box:` or `point:` layer.
pub(crate) fn shape(layer: &str) -> Option<Slice> {
    let (kind, name) = layer.split_once(':').filter(|(kind, _)| matches!(*kind, "box" | "point"))?;
    Some(Slice { name: name.trim().into(), is_point: kind == "point", ..Slice::default() })
}

/// For a layer whose look depends on what lies under it, which is no longer in the same picture.
pub(crate) fn inexact_blend(layer: &str) -> Warning {
    let message =
        format!("layer {layer:?} blends with layers that are drawn apart from it, so its colours are not exact");
    Warning::new("inexact-blend", message)
}
