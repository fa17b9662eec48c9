//! Shows animations as `Sprite`s. One rectangle goes on the entity's own. Parts and fades go on children.

use crate::SpriteAnimation;
use crate::animation::Player;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use celplay::{Error, Quad};

/// How far each further rectangle lies in front of the one under it.
const OVERLAY_DEPTH: f32 = 0.001;

/// The children that draw an animation of several rectangles, bottom first.
#[derive(Component, Default)]
pub(crate) struct Overlays(pub Vec<Entity>);

/// One of the [`Overlays`] of this entity.
#[derive(Component)]
pub(crate) struct OverlayOf(Entity);

impl Overlays {
    /// Makes there be `count`, and gives them.
    pub fn resize(&mut self, count: usize, parent: Entity, commands: &mut Commands) -> &[Entity] {
        for spare in self.0.drain(count.min(self.0.len())..) {
            commands.entity(spare).try_despawn();
        }
        self.0.resize_with(count, || commands.spawn((ChildOf(parent), OverlayOf(parent))).id());
        &self.0
    }
}

/// The game may despawn an entity's children without knowing of ours. The next draw makes them again.
pub(crate) fn forget_overlay(
    removed: On<Remove, OverlayOf>,
    children: Query<&OverlayOf>,
    mut parents: Query<(&mut SpriteAnimation, &mut Overlays)>,
) {
    if let Ok(&OverlayOf(parent)) = children.get(removed.entity)
        && let Ok((mut animation, mut overlays)) = parents.get_mut(parent)
        && overlays.0.contains(&removed.entity)
    {
        overlays.0.retain(|&child| child != removed.entity);
        animation.set_changed();
    }
}

pub(crate) fn remove_overlays(
    removed: On<Remove, SpriteAnimation>,
    overlays: Query<&Overlays>,
    mut commands: Commands,
) {
    for &child in overlays.get(removed.entity).iter().flat_map(|overlays| &overlays.0) {
        commands.entity(child).try_despawn();
    }
    commands.entity(removed.entity).try_remove::<Overlays>();
}

pub(crate) fn source_rect(quad: &Quad) -> Rect {
    let corner = Vec2::new(quad.source.x as f32, quad.source.y as f32);
    Rect { min: corner, max: corner + Vec2::new(quad.source.w as f32, quad.source.h as f32) }
}

/// Bevy puts a sprite's middle at `-anchor * size`, with y up.
fn anchor_of(quad: &Quad) -> Anchor {
    let middle = quad.target.center();
    Anchor(Vec2::new(-middle.x / quad.target.w.max(1.0), middle.y / quad.target.h.max(1.0)))
}

pub(crate) type OwnPicture = (&'static mut Sprite, &'static mut Anchor, Has<Overlays>);

/// Updates the entity's own sprite, which is left blank unless it can show it all. Says whether no children need work.
#[inline]
pub(crate) fn draw_own(
    animation: &mut SpriteAnimation,
    (mut sprite, mut anchor, has_overlays): (Mut<Sprite>, Mut<Anchor>, bool),
) -> bool {
    let flips = animation.settle_flips([sprite.flip_x, sprite.flip_y]);
    let Some(Player { animator, art, .. }) = &animation.player else { return true };
    if sprite.custom_size.is_some() {
        art.log_once(refuse_custom_size(&mut sprite));
    }
    let pose = animation.placed(animator.pose());
    let mut quads = pose.quads().filter(|_| pose.sheet().is(art.sprite.sheet()));
    let (first, is_all) = (quads.next(), quads.next().is_none() && !animator.is_fading());
    let own = first.filter(|_| is_all);
    let rect = Some(own.as_ref().map_or_else(Rect::default, source_rect));
    if (sprite.rect, [sprite.flip_x, sprite.flip_y]) != (rect, flips) {
        (sprite.rect, [sprite.flip_x, sprite.flip_y]) = (rect, flips);
    }
    if let Some(quad) = own {
        anchor.set_if_neq(anchor_of(&quad));
        if sprite.image != art.pages[quad.page] {
            sprite.image = art.pages[quad.page].clone();
        }
    }
    is_all && !has_overlays
}

/// One size would stretch each trimmed frame differently, and show a blank sprite as a box.
#[cold]
fn refuse_custom_size(sprite: &mut Sprite) -> Error {
    sprite.custom_size = None;
    Error::invalid("an animated `Sprite` cannot have a `custom_size`").help("scale its `Transform` instead")
}

pub(crate) fn sprites(
    mut stale: Query<(Entity, &mut SpriteAnimation, OwnPicture), Changed<SpriteAnimation>>,
    commands: ParallelCommands,
) {
    stale.par_iter_mut().for_each(|(entity, mut animation, picture)| {
        let has_overlays = picture.2;
        if !draw_own(animation.bypass_change_detection(), picture) && !has_overlays {
            commands.command_scope(|mut commands| _ = commands.entity(entity).try_insert(Overlays::default()));
        }
    });
}

type Layered =
    (Entity, &'static SpriteAnimation, &'static Sprite, &'static mut Overlays, Option<&'static RenderLayers>);
type IsLayeredStale = Or<(Changed<SpriteAnimation>, Changed<Sprite>, Added<Overlays>, Changed<RenderLayers>)>;

/// Children last only while they are needed, since picking and bounds see only the entity's own sprite.
pub(crate) fn overlays(mut stale: Query<Layered, IsLayeredStale>, mut commands: Commands) {
    for (entity, animation, parent, mut overlays, layers) in &mut stale {
        let count = animation.quads().count();
        if count <= 1 && !animation.animator().is_some_and(celplay::Animator::is_fading) {
            overlays.resize(0, entity, &mut commands);
            commands.entity(entity).try_remove::<Overlays>();
            continue;
        }
        let children = overlays.resize(count, entity, &mut commands);
        for (index, (&child, (quad, image, alpha))) in children.iter().zip(animation.quads()).enumerate() {
            let (color, rect) = (parent.color.with_alpha(parent.color.alpha() * alpha), Some(source_rect(&quad)));
            commands.entity(child).try_insert((
                Sprite { image: image.clone(), color, rect, flip_x: quad.flip_x, flip_y: quad.flip_y, ..default() },
                anchor_of(&quad),
                Transform::from_xyz(0.0, 0.0, index as f32 * OVERLAY_DEPTH),
                layers.cloned().unwrap_or_default(),
            ));
        }
    }
}
