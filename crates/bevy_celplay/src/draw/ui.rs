//! Shows animations as `ImageNode`s. Their art is untrimmed, so every picture fills the node and layout never jumps.

use super::overlays::Overlays;
use super::{Drawn, Picture};
use crate::SpriteAnimation;
use bevy::prelude::*;
use bevy::ui::VisualBox;

type IsStale = Or<(Changed<SpriteAnimation>, Changed<ImageNode>, Changed<Node>, Changed<Children>)>;
type Layout = (&'static Node, Option<&'static Children>);
type Animated = (
    Entity,
    (&'static mut SpriteAnimation, &'static mut Drawn),
    &'static mut ImageNode,
    Option<&'static mut Overlays>,
    Layout,
);

/// An animation that gets its `Node` late has been given a `Sprite` already, and perhaps trimmed art.
pub(super) fn become_node(
    added: On<Add, Node>,
    mut animations: Query<(&mut SpriteAnimation, &Sprite, Option<&mut Overlays>)>,
    mut commands: Commands,
) {
    let Ok((mut animation, &Sprite { color, flip_x, flip_y, .. }, overlays)) = animations.get_mut(added.entity) else {
        return;
    };
    animation.set_changed();
    if let Some(mut overlays) = overlays {
        overlays.resize(0, added.entity, &mut commands);
    }
    let picture = ImageNode { color, flip_x, flip_y, ..default() };
    commands.entity(added.entity).try_remove::<Sprite>().try_insert_if_new(picture);
}

/// The bottom rectangle goes on the entity's own node, at full strength, and the rest on children that cover it.
pub(super) fn image_nodes(mut stale: Query<Animated, IsStale>, mut commands: Commands) {
    for (entity, (mut animation, mut drawn), mut node, overlays, (layout, children)) in &mut stale {
        let [flip_x, flip_y] = drawn.settle(animation.bypass_change_detection(), [node.flip_x, node.flip_y], None);
        let image_mode = match (nine_patch(&animation, BVec2::new(flip_x, flip_y)), node.image_mode.clone()) {
            (Some(border), NodeImageMode::Sliced(slicer)) => NodeImageMode::Sliced(TextureSlicer { border, ..slicer }),
            (Some(border), _) => NodeImageMode::Sliced(TextureSlicer { border, ..default() }),
            (None, mode) => mode,
        };
        let plain =
            ImageNode { flip_x, flip_y, image_mode, color: node.color, visual_box: node.visual_box, ..default() };
        let showing = |picture: &Picture| ImageNode {
            image: picture.page.clone(),
            rect: Some(picture.source),
            flip_x: picture.flip_x,
            flip_y: picture.flip_y,
            ..plain.clone()
        };

        let pictures = animation.pictures();
        // The node's own flips tell when the game has set them, so they must stay the entity's.
        let own =
            pictures.first().map_or_else(|| plain.clone(), |bottom| ImageNode { flip_x, flip_y, ..showing(bottom) });
        let look = |node: &ImageNode| (node.image.id(), node.rect, node.flip_x, node.flip_y, node.image_mode.clone());
        if look(&own) != look(&node) {
            *node = own;
        }

        let above = pictures.len().saturating_sub(1);
        let mut new = Overlays::default();
        let overlays = overlays.map_or(&mut new, Mut::into_inner);
        let had = overlays.0.len();
        let has_others = children.is_some_and(|children| children.len() > had);
        let ours = overlays.resize(if above == 0 { 0 } else { above + 1 }, entity, &mut commands);
        let Some((&unseen, covers)) = ours.split_first() else { continue };
        commands
            .entity(unseen)
            .try_insert((ImageNode { color: Color::NONE, ..node.clone() }, strut(layout, has_others)));
        for (&child, picture) in covers.iter().zip(&pictures[1..]) {
            let color = plain.color.with_alpha(plain.color.alpha() * picture.opacity);
            commands
                .entity(child)
                .try_insert((ImageNode { color, ..showing(picture) }, cover(layout, plain.visual_box)));
        }
        if ours.len() > had {
            // Children are painted in order, and the game's own belong on top.
            let ours = ours.to_vec();
            commands
                .entity(entity)
                .queue_silenced(move |mut parent: EntityWorldMut| _ = parent.insert_children(0, &ours));
        }
        if !new.0.is_empty() {
            commands.entity(entity).try_insert(new);
        }
    }
}

/// Layout measures a picture only on a node without children. So where ours are the only ones, an unseen copy of the
/// picture on this node keeps the parent's size.
fn strut(parent: &Node, has_other_children: bool) -> Node {
    let is_row = matches!(parent.flex_direction, FlexDirection::Row | FlexDirection::RowReverse);
    let across = if is_row { parent.height } else { parent.width };
    Node {
        display: if has_other_children { Display::None } else { Display::Flex },
        flex_grow: 1.0,
        // In a parent of no set size, a stretched picture would take all the room that there is.
        align_self: if across == Val::Auto { AlignSelf::Start } else { AlignSelf::Stretch },
        // This lets it shrink below the picture's own size.
        overflow: Overflow::hidden(),
        ..default()
    }
}

/// A child that lies just where its parent draws its picture. Insets count from the parent's padding box.
fn cover(parent: &Node, visual_box: VisualBox) -> Node {
    let (UiRect { left, right, top, bottom }, sign) = match visual_box {
        VisualBox::ContentBox => (parent.padding, 1.0),
        VisualBox::PaddingBox => (UiRect::ZERO, 1.0),
        VisualBox::BorderBox => (parent.border, -1.0),
    };
    let [left, right, top, bottom] =
        [left, right, top, bottom].map(|side| if side == Val::Auto { Val::ZERO } else { side * sign });
    Node { position_type: PositionType::Absolute, left, right, top, bottom, ..default() }
}

/// The border that does not stretch, if a nine-patch slice covers all of the frame's canvas.
fn nine_patch(animation: &SpriteAnimation, flips: BVec2) -> Option<BorderRect> {
    let pose = animation.animator()?.pose();
    let center = pose.nine_patch()?;
    let near = Vec2::new(center.x as f32, center.y as f32);
    let far = Vec2::new(
        (i64::from(pose.canvas().w) - center.right()) as f32,
        (i64::from(pose.canvas().h) - center.bottom()) as f32,
    );
    // Bevy flips the picture, but not the insets.
    Some(BorderRect { min_inset: Vec2::select(flips, far, near), max_inset: Vec2::select(flips, near, far) })
}
