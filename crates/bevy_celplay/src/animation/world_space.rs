//! Boxes and points where they are in the world, with y up.

use super::SpriteAnimation;
use bevy::prelude::*;
use celplay::{Animator, Pose, UserData};

/// A box of a hit window.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WorldBox<'a> {
    /// Its name.
    pub name: &'a str,
    /// Where it is in the world.
    pub rect: Rect,
    /// What the artist wrote on its cel, layer or slice.
    pub data: &'a UserData,
    /// The same through one unbroken run of steps that have a box of this name, so that a game strikes each target once.
    pub swing: u32,
}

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
    ///
    /// Under the fixed clock and outside the fixed loop, that is during all of this frame's fixed steps.
    pub fn hit_window(&self, name: &str, transform: &GlobalTransform) -> impl Iterator<Item = Rect> {
        let boxes = self.window_animators().flat_map(Animator::hit_window).flat_map(|pose| self.placed(pose).boxes());
        boxes.filter(move |found| found.name == name).map(|found| world_rect(found.rect, transform))
    }

    /// Every box of the [`hit_window`](Self::hit_window), with its data and swing.
    pub fn hit_boxes(&self, transform: &GlobalTransform) -> impl Iterator<Item = WorldBox<'_>> {
        self.window_animators().flat_map(Animator::hit_boxes).map(move |found| {
            let found = found.placed(|pose| self.placed(pose));
            WorldBox { name: found.name, rect: world_rect(found.rect, transform), data: found.data, swing: found.swing }
        })
    }

    /// The animator as it stood after each advance of the hit window.
    fn window_animators(&self) -> impl Iterator<Item = &Animator> {
        let seldom = &self.playback.seldom;
        let earlier = if seldom.joins_steps { &seldom.earlier_steps[..] } else { &[] };
        earlier.iter().chain(self.animator())
    }

    /// How far the art's origin travelled in the last advance, in the entity's own space with y up.
    /// [`RootMotion`](crate::RootMotion) moves the entity by it.
    #[inline]
    pub fn motion(&self) -> Vec2 {
        let motion = self.animator().map(Animator::motion).unwrap_or_default();
        Vec2::new(motion.x, -motion.y) * self.playback.scale.unwrap_or(Vec2::ONE)
    }

    /// Where something sits on this painted point, aimed at another, in the entity's own space. Flips are negative scales.
    /// [`Mount`](crate::Mount) keeps a child there.
    pub fn mount(&self, point: &str, aim: Option<&str>) -> Option<Transform> {
        let celplay::Mount { position, angle, flip_x, flip_y } = self.pose()?.mount(point, aim)?;
        Some(Transform {
            translation: Vec3::new(position.x, -position.y, 0.0),
            rotation: Quat::from_rotation_z(-angle),
            scale: Vec3::select(BVec3::new(flip_x, flip_y, false), Vec3::NEG_ONE, Vec3::ONE),
        })
    }

    /// The painted point of this name, or else the pivot of the slice of this name.
    pub fn point(&self, name: &str, transform: &GlobalTransform) -> Option<Vec2> {
        Some(world_point(self.pose()?.point(name)?, transform))
    }

    /// Whether the game has given it an origin or a size.
    #[inline]
    pub(crate) fn is_placed_by_hand(&self) -> bool {
        self.origin.is_some() || self.playback.scale.is_some()
    }

    /// A pose with this entity's origin and size.
    #[inline]
    pub(crate) fn placed<'a>(&self, pose: Pose<'a>) -> Pose<'a> {
        let pose = self.origin.map_or(pose.with_anchor((0.5, 0.5)), |origin| pose.with_origin(origin.to_array()));
        self.playback.scale.map_or(pose, |scale| pose.scaled(scale.to_array()))
    }

    /// Takes on the flips that the game has changed on the picture itself, and the size that it has given the canvas.
    #[inline(always)]
    pub(crate) fn follow_picture(&mut self, [flip_x, flip_y]: [Option<bool>; 2], size: Option<Vec2>) {
        flip_x.into_iter().for_each(|flip| self.set_flip_x(flip));
        flip_y.into_iter().for_each(|flip| self.set_flip_y(flip));
        let scale = size.and_then(|size| {
            let canvas = self.animator()?.pose().canvas();
            Some(size / UVec2::new(canvas.w, canvas.h).max(UVec2::ONE).as_vec2())
        });
        if self.playback.scale != scale {
            self.playback.scale = scale;
        }
        self.lead_layers();
    }
}

pub(crate) fn world_point(point: celplay::Vec2, transform: &GlobalTransform) -> Vec2 {
    transform.transform_point(Vec3::new(point.x, -point.y, 0.0)).truncate()
}

pub(crate) fn world_rect(celplay::Rect { x, y, w, h }: celplay::Rect, transform: &GlobalTransform) -> Rect {
    let corners = [(x, y), (x + w, y), (x, y + h), (x + w, y + h)].map(|corner| world_point(corner.into(), transform));
    corners.into_iter().fold(Rect::EMPTY, |rect, corner| rect.union_point(corner))
}
