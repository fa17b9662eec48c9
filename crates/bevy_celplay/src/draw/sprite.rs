//! Shows animations as `Sprite`s. One rectangle goes on the entity's own. Parts, fades and layers go on children.

use super::overlays::Overlays;
use super::{Drawn, Picture};
use crate::advance::LastAdvance;
use crate::{RootMotion, SpriteAnimation};
use bevy::ecs::query::QueryItem;
use bevy::ecs::system::SystemChangeTick;
use bevy::image::TRANSPARENT_IMAGE_HANDLE;
use bevy::prelude::*;
use bevy::sprite::Anchor;

/// How far each further rectangle lies in front of the one under it.
pub(super) const OVERLAY_DEPTH: f32 = 0.001;

pub(crate) type OwnSprite = (&'static mut Sprite, &'static mut Anchor, Has<Overlays>);

/// Bevy puts a sprite's middle at `-anchor * size`.
#[inline]
fn anchor_of(picture: &Picture) -> Anchor {
    Anchor(-picture.target.center() / picture.target.size().max(Vec2::splat(f32::MIN_POSITIVE)))
}

enum Showing<'a> {
    Nothing,
    One(Picture<'a>),
    /// More than the entity's own sprite can show.
    Overlays,
}

#[inline(always)]
fn showing(animation: &SpriteAnimation, has_custom_size: bool) -> Showing<'_> {
    let Some(animator) = animation.animator() else { return Showing::Nothing };
    if animator.is_fading() || !animation.layers.is_empty() {
        return Showing::Overlays;
    }
    let pose = animation.placed(animator.pose());
    let mut quads = pose.quads();
    let Some((quad, art)) = quads.next().zip(animation.art_of(pose.sheet())) else { return Showing::Nothing };
    // The game's size is the whole canvas's, and would stretch a trimmed frame.
    let is_stretched = has_custom_size && quad.source.size() != pose.canvas();
    if is_stretched || quads.next().is_some() { Showing::Overlays } else { Showing::One(Picture::new(art, quad, 1.0)) }
}

/// Updates the entity's own sprite, which is left blank unless it can show it all. Says whether no children need work.
#[inline(never)]
pub(crate) fn draw_own(
    animation: &mut SpriteAnimation,
    drawn: &mut Mut<Drawn>,
    (sprite, anchor, has_overlays): &mut QueryItem<OwnSprite>,
) -> bool {
    let drawn = drawn.bypass_change_detection();
    let flips = drawn.settle(animation, [sprite.flip_x, sprite.flip_y], sprite.custom_size);
    let showing = showing(animation, sprite.custom_size.is_some());
    let (rect, image) = match &showing {
        Showing::One(picture) => {
            anchor.set_if_neq(anchor_of(picture));
            (picture.source, picture.page)
        }
        // With a custom size, even an empty rectangle is drawn.
        _ => (Rect::default(), &TRANSPARENT_IMAGE_HANDLE),
    };
    if (sprite.rect, [sprite.flip_x, sprite.flip_y]) != (Some(rect), flips) {
        (sprite.rect, [sprite.flip_x, sprite.flip_y]) = (Some(rect), flips);
    }
    if sprite.image != *image {
        sprite.image = image.clone();
    }
    let is_done = !matches!(showing, Showing::Overlays) && !*has_overlays;
    drawn.remember(is_done.then_some(animation));
    is_done
}

/// Drawing reads a `Sprite` after the advance, which is too late for the flips and size of root motion.
pub(crate) fn turn_movers(mut movers: Query<(&mut SpriteAnimation, &mut Drawn, &Sprite), With<RootMotion>>) {
    for (mut animation, mut drawn, sprite) in &mut movers {
        drawn.bypass_change_detection().read_ahead(animation.bypass_change_detection(), sprite);
    }
}

pub(super) fn own(
    mut changed: Query<(Entity, &mut SpriteAnimation, &mut Drawn, OwnSprite), Changed<SpriteAnimation>>,
    (last, ticks): (Res<LastAdvance>, SystemChangeTick),
    commands: ParallelCommands,
) {
    changed.par_iter_mut().for_each(|(entity, mut animation, mut drawn, mut sprite)| {
        if last.has_left(&animation, ticks.this_run())
            && !draw_own(animation.bypass_change_detection(), &mut drawn, &mut sprite)
            && !sprite.2
        {
            add_overlays(entity, &commands);
        }
    });
}

#[cold]
fn add_overlays(entity: Entity, commands: &ParallelCommands) {
    commands.command_scope(|mut commands| _ = commands.entity(entity).try_insert(Overlays::default()));
}

type Layered = (Entity, &'static SpriteAnimation, &'static Sprite, &'static mut Overlays);
type IsStale = Or<(Changed<SpriteAnimation>, Changed<Sprite>, Added<Overlays>)>;

pub(super) fn overlays(mut stale: Query<Layered, IsStale>, mut commands: Commands) {
    for (entity, animation, parent, mut overlays) in &mut stale {
        if !matches!(showing(animation, parent.custom_size.is_some()), Showing::Overlays) {
            overlays.resize(0, entity, &mut commands);
            commands.entity(entity).try_remove::<Overlays>();
            continue;
        }
        let pictures = animation.pictures();
        let children = overlays.resize(pictures.len(), entity, &mut commands);
        for (index, (&child, picture)) in children.iter().zip(&pictures).enumerate() {
            let sprite = Sprite {
                image: picture.page.clone(),
                color: parent.color.with_alpha(parent.color.alpha() * picture.opacity),
                rect: Some(picture.source),
                custom_size: Some(picture.target.size()),
                flip_x: picture.flip_x,
                flip_y: picture.flip_y,
                ..default()
            };
            let place = Transform::from_xyz(0.0, 0.0, index as f32 * OVERLAY_DEPTH);
            commands.entity(child).try_insert((sprite, anchor_of(picture), place));
        }
    }
}
