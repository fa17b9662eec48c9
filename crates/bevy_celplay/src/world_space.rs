//! Boxes and points where they are in the world, with y up.

use crate::SpriteAnimation;
use bevy::prelude::*;
use celplay::Pose;

impl SpriteAnimation {
    /// The present pose, relative to the entity and with y down. The other methods give world space.
    pub fn pose(&self) -> Option<Pose<'_>> {
        Some(self.placed(self.animator()?.pose()))
    }

    /// The box of this name, if it is present. Under rotation it is the least upright rectangle around the box.
    pub fn hitbox(&self, name: &str, transform: &GlobalTransform) -> Option<Rect> {
        Some(world_rect(self.pose()?.hitbox(name)?, transform))
    }

    /// Every box that is present, with its name.
    pub fn boxes(&self, transform: &GlobalTransform) -> impl Iterator<Item = (&str, Rect)> {
        self.pose()
            .into_iter()
            .flat_map(|pose| pose.boxes())
            .map(|found| (found.name, world_rect(found.rect, transform)))
    }

    /// The box of this name on every step that showed during the last advance, so that a short blow survives a hitch.
    pub fn hit_window(&self, name: &str, transform: &GlobalTransform) -> impl Iterator<Item = Rect> {
        let poses = self.animator().into_iter().flat_map(celplay::Animator::hit_window);
        poses.filter_map(move |pose| Some(world_rect(self.placed(pose).hitbox(name)?, transform)))
    }

    /// The painted point of this name, or else the pivot of the slice of this name.
    pub fn point(&self, name: &str, transform: &GlobalTransform) -> Option<Vec2> {
        Some(world_point(self.pose()?.point(name)?, transform))
    }
}

pub(crate) fn world_point(point: celplay::Vec2, transform: &GlobalTransform) -> Vec2 {
    transform.transform_point(Vec3::new(point.x, -point.y, 0.0)).truncate()
}

pub(crate) fn world_rect(celplay::Rect { x, y, w, h }: celplay::Rect, transform: &GlobalTransform) -> Rect {
    let corners = [(x, y), (x + w, y), (x, y + h), (x + w, y + h)].map(|corner| world_point(corner.into(), transform));
    corners.into_iter().fold(Rect::EMPTY, |rect, corner| rect.union_point(corner))
}
