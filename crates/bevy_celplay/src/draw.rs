//! Shows animations as `Sprite`s. One rectangle goes on the entity's own. Parts and fades go on children.

use crate::SpriteAnimation;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::utils::Parallel;
use celplay::Quad;

/// How far each further rectangle lies in front of the one under it.
const OVERLAY_DEPTH: f32 = 0.001;

/// The children that draw an animation of several rectangles, bottom first.
#[derive(Component, Default)]
pub(crate) struct Overlays(pub Vec<Entity>);

impl Overlays {
    /// Makes there be at least `count`, and gives them all.
    pub fn at_least(&mut self, count: usize, parent: Entity, commands: &mut Commands) -> &[Entity] {
        let missing = (self.0.len()..count).map(|_| commands.spawn(ChildOf(parent)).id());
        self.0.extend(missing);
        &self.0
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

type IsStale = Or<(Changed<SpriteAnimation>, Changed<Sprite>)>;
type Picture = (Entity, &'static mut SpriteAnimation, &'static mut Sprite, &'static mut Anchor, Has<Overlays>);

pub(crate) fn sprites(
    mut stale: Query<Picture, IsStale>,
    mut outgrown: Local<Parallel<Vec<Entity>>>,
    mut commands: Commands,
) {
    stale.par_iter_mut().for_each(|(entity, mut animation, mut sprite, mut anchor, has_overlays)| {
        let flips = animation.bypass_change_detection().settle_flips([sprite.flip_x, sprite.flip_y]);
        let mut quads = animation.quads();
        let (first, is_fading) = (quads.next(), animation.animator().is_some_and(celplay::Animator::is_fading));
        let is_alone = !is_fading && quads.next().is_none();
        if !is_alone && !has_overlays {
            outgrown.borrow_local_mut().push(entity);
        }
        let own = first.filter(|_| is_alone && !has_overlays);
        let rect = Some(own.map_or_else(Rect::default, |(quad, ..)| source_rect(&quad)));
        if (sprite.rect, [sprite.flip_x, sprite.flip_y]) != (rect, flips) {
            (sprite.rect, [sprite.flip_x, sprite.flip_y]) = (rect, flips);
        }
        if let Some((quad, image, _)) = own {
            anchor.set_if_neq(anchor_of(&quad));
            if sprite.image != *image {
                sprite.image = image.clone();
            }
        }
    });
    for entity in outgrown.drain() {
        commands.entity(entity).try_insert(Overlays::default());
    }
}

type Layered =
    (Entity, &'static SpriteAnimation, &'static Sprite, &'static mut Overlays, Option<&'static RenderLayers>);
type IsLayeredStale = Or<(IsStale, Added<Overlays>, Changed<RenderLayers>)>;

/// Once an entity has needed children it keeps them, so that each fade does not spawn and despawn.
pub(crate) fn overlays(mut stale: Query<Layered, IsLayeredStale>, mut commands: Commands) {
    for (entity, animation, parent, mut overlays, layers) in &mut stale {
        let mut quads = animation.quads();
        for (index, &child) in overlays.at_least(animation.quads().count(), entity, &mut commands).iter().enumerate() {
            let Some((quad, image, alpha)) = quads.next() else {
                commands.entity(child).try_insert(Visibility::Hidden);
                continue;
            };
            let (color, rect) = (parent.color.with_alpha(parent.color.alpha() * alpha), Some(source_rect(&quad)));
            commands.entity(child).try_insert((
                Sprite { image: image.clone(), color, rect, flip_x: quad.flip_x, flip_y: quad.flip_y, ..default() },
                anchor_of(&quad),
                Transform::from_xyz(0.0, 0.0, index as f32 * OVERLAY_DEPTH),
                Visibility::Inherited,
                layers.cloned().unwrap_or_default(),
            ));
        }
    }
}
