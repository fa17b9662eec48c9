//! Shows animations as `ImageNode`s. Their art is untrimmed, so every picture fills the node and layout never jumps.

use crate::SpriteAnimation;
use crate::draw::{Overlays, source_rect};
use bevy::prelude::*;
use celplay::Quad;

type IsStale = Or<(Changed<SpriteAnimation>, Changed<ImageNode>)>;
type Picture = (Entity, &'static mut SpriteAnimation, &'static mut ImageNode, Option<&'static mut Overlays>);

/// The bottom rectangle goes on the entity's own node, at full strength, and the rest on children that cover it.
pub(crate) fn image_nodes(mut stale: Query<Picture, IsStale>, mut commands: Commands) {
    for (entity, mut animation, mut node, overlays) in &mut stale {
        let [flip_x, flip_y] = animation.bypass_change_detection().settle_flips([node.flip_x, node.flip_y]);
        let image_mode = nine_patch(&animation).map_or_else(|| node.image_mode.clone(), NodeImageMode::Sliced);
        let plain =
            ImageNode { flip_x, flip_y, image_mode, color: node.color, visual_box: node.visual_box, ..default() };
        let showing = |(quad, image, _): (Quad, &Handle<Image>, f32)| ImageNode {
            image: image.clone(),
            rect: Some(source_rect(&quad)),
            ..plain.clone()
        };

        let mut quads = animation.quads();
        let own = quads.next().map_or_else(|| plain.clone(), showing);
        let look = |node: &ImageNode| (node.image.id(), node.rect, node.flip_x, node.flip_y, node.image_mode.clone());
        if look(&own) != look(&node) {
            *node = own;
        }

        let above = animation.quads().skip(1).count();
        let mut new = Overlays::default();
        for &child in overlays.map_or(&mut new, Mut::into_inner).at_least(above, entity, &mut commands) {
            let color = |alpha: f32| plain.color.with_alpha(plain.color.alpha() * alpha);
            let picture = quads
                .next()
                .map_or_else(ImageNode::default, |quad| ImageNode { color: color(quad.2), ..showing(quad) });
            let cover =
                Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() };
            commands.entity(child).try_insert((picture, cover));
        }
        if !new.0.is_empty() {
            commands.entity(entity).try_insert(new);
        }
    }
}

/// How to stretch the frame, if a nine-patch slice covers all of its canvas.
fn nine_patch(animation: &SpriteAnimation) -> Option<TextureSlicer> {
    let pose = animation.animator()?.pose();
    let center = pose.nine_patch()?;
    let far = Vec2::new(
        (i64::from(pose.canvas().w) - center.right()) as f32,
        (i64::from(pose.canvas().h) - center.bottom()) as f32,
    );
    Some(TextureSlicer {
        border: BorderRect { min_inset: Vec2::new(center.x as f32, center.y as f32), max_inset: far },
        ..default()
    })
}
