use crate::SpriteAnimation;
use crate::animation::{world_point, world_rect};
use bevy::prelude::*;

const CROSS_SIZE: f32 = 5.0;

/// Draws an animation's boxes, points and origin as gizmos.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct ShowBoxes;

pub(crate) fn show_boxes(shown: Query<(&SpriteAnimation, &GlobalTransform), With<ShowBoxes>>, mut gizmos: Gizmos) {
    for (pose, transform) in shown.iter().filter_map(|(animation, transform)| Some((animation.pose()?, transform))) {
        for found in pose.boxes() {
            let (rect, [r, g, b, a]) = (world_rect(found.rect, transform), found.debug_color());
            gizmos.rect_2d(rect.center(), rect.size(), Color::srgba_u8(r, g, b, a));
        }
        for point in pose.points().map(|(_, point)| point).chain([celplay::Vec2::default()]) {
            gizmos.cross_2d(world_point(point, transform), CROSS_SIZE, Color::WHITE);
        }
    }
}
