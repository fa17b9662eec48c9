//! Shows animations through materials. One rectangle goes on the entity's own. Parts, fades and layers go on children.

#[cfg(feature = "material2d")]
mod flat;
mod quads;
#[cfg(feature = "3d")]
mod solid;

#[cfg(feature = "material2d")]
pub use flat::AnimatedMaterial2dPlugin;
#[cfg(feature = "3d")]
pub use solid::AnimatedMaterialPlugin;

use super::overlays::Overlays;
use super::surface::{FittedMesh, Materials, draw_anew};
use super::{OverlaySystems, Picture};
use crate::{SpriteAnimation, any_animation};
use bevy::ecs::query::QueryData;
use bevy::ecs::world::DeferredWorld;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use quads::Quads;
use std::ops::Deref;

/// A material that can show an animation's frames.
///
/// Each entity gets its own copy of the material that it was given. Changing the entity's copy changes that entity
/// alone, and changing the original changes them all.
pub trait AnimatedMaterial {
    /// Takes on this picture's page, any maps, and its [`uv_transform`](Picture::uv_transform).
    ///
    /// The opacity is below 1 only for a fresh copy of the material, so it can be multiplied in.
    fn show(&mut self, picture: &Picture);
}

/// The component that holds a material.
trait Slot: Component + Deref<Target = Handle<Self::Material>> + From<Handle<Self::Material>> {
    type Material: AnimatedMaterial + Asset + Clone;
    type Mesh: Component + Deref<Target = Handle<Mesh>> + From<Handle<Mesh>>;
    /// How far each further rectangle lies in front of the one under it.
    const OVERLAY_DEPTH: f32;
}

fn animate<S: Slot>(app: &mut App) {
    let slot = app.world_mut().register_component::<S>();
    app.world_mut().get_resource_or_init::<Materials>().0.push(slot);
    let has_assets = resource_exists::<Assets<S::Material>>.and_then(resource_exists::<Assets<Mesh>>);
    app.init_resource::<Quads>().add_observer(remove_sprite::<S>).add_observer(forget_material::<S>).add_systems(
        PostUpdate,
        draw::<S>.in_set(OverlaySystems).run_if(has_assets.and_then(any_animation::<With<S>>)),
    );
}

/// An animation that gets its material late has been given a `Sprite` already.
fn remove_sprite<S: Slot>(
    added: On<Add, S>,
    mut sprites: Query<Option<&mut Overlays>, (With<SpriteAnimation>, With<Sprite>)>,
    mut commands: Commands,
) {
    let Ok(overlays) = sprites.get_mut(added.entity) else { return };
    if let Some(mut overlays) = overlays {
        overlays.resize(0, added.entity, &mut commands);
    }
    commands.entity(added.entity).try_remove::<Sprite>();
}

/// An animation that loses its material must be drawn in another way.
fn forget_material<S: Slot>(removed: On<Remove, S>, mut world: DeferredWorld) {
    let Ok(entity) = world.get_entity(removed.entity) else { return };
    if !entity.contains::<SpriteAnimation>() && !entity.contains::<OwnCopy<S::Material>>() {
        return;
    }
    world.commands().entity(removed.entity).queue_silenced(|mut entity: EntityWorldMut| {
        entity.remove::<OwnCopy<S::Material>>();
        if entity.get::<FittedMesh>().zip(entity.get::<S::Mesh>()).is_some_and(|(fitted, mesh)| fitted.is(mesh)) {
            entity.remove::<(S::Mesh, FittedMesh)>();
        }
        draw_anew(entity);
    });
}

/// An entity's own copy of its material.
#[derive(Component, Clone)]
struct OwnCopy<M: Asset> {
    /// A clone of the entity finds another here, and makes its own.
    owner: Entity,
    original: Handle<M>,
    copy: Handle<M>,
    /// The page, pixels and flips that the copy shows.
    shown: Option<(AssetId<Image>, Rect, [bool; 2])>,
    overlays: Vec<Handle<M>>,
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Animated<S: Slot> {
    entity: Entity,
    animation: Ref<'static, SpriteAnimation>,
    slot: &'static S,
    mesh: Option<&'static S::Mesh>,
    is_fitted: Has<FittedMesh>,
    own: Option<&'static mut OwnCopy<S::Material>>,
    overlays: Option<&'static mut Overlays>,
}

fn draw<S: Slot>(
    mut all: Query<Animated<S>>,
    mut materials: ResMut<Assets<S::Material>>,
    mut events: MessageReader<AssetEvent<S::Material>>,
    (mut quads, mut meshes): (ResMut<Quads>, ResMut<Assets<Mesh>>),
    mut commands: Commands,
) {
    let edited: HashSet<_> = events
        .read()
        .filter_map(|event| if let AssetEvent::Modified { id } = event { Some(*id) } else { None })
        .collect();
    for AnimatedItem { entity, animation, slot, mesh, is_fitted, own, overlays } in &mut all {
        let (own, mut new) = (own.map(Mut::into_inner).filter(|own| own.copy == **slot), None);
        let own = match own {
            Some(own) if own.owner == entity => own,
            copied => {
                let Some(material) = materials.get(&**slot).cloned() else { continue };
                let original = copied.map_or(&**slot, |copied| &copied.original).clone();
                let copy = materials.add(material);
                new.insert(OwnCopy { owner: entity, original, copy, shown: None, overlays: Vec::new() })
            }
        };
        if let Some(original) = materials.get(&own.original).filter(|_| edited.contains(&own.original.id())) {
            let original = original.clone();
            _ = materials.insert(&own.copy, original);
            own.shown = None;
        }
        let has_stale_overlays = !own.overlays.is_empty() && edited.contains(&own.copy.id());
        if own.shown.is_some() && !animation.is_changed() && !has_stale_overlays {
            continue;
        }

        let mut mesh_of = |picture: &Picture| match mesh.filter(|_| !is_fitted) {
            Some(own) => (**own).clone(),
            None => quads.fitting(picture, &mut meshes),
        };
        let (pictures, blank) = (animation.pictures(), Picture::blank());
        let (picture, above) = match &pictures[..] {
            [only] if only.opacity == 1.0 => (only, &[][..]),
            several => (&blank, several),
        };
        let shown = Some((picture.page.id(), picture.source, [picture.flip_x, picture.flip_y]));
        if std::mem::replace(&mut own.shown, shown) != shown
            && let Some(mut material) = materials.get_mut(&own.copy)
        {
            material.show(picture);
        }
        let fitted = mesh_of(picture);
        if mesh.is_none_or(|mesh| **mesh != fitted) {
            commands.entity(entity).try_insert((FittedMesh { given: Some(fitted.id()) }, S::Mesh::from(fitted)));
        }

        own.overlays.resize_with(above.len(), || materials.reserve_handle());
        let mut made = Overlays::default();
        let children = overlays.map_or(&mut made, Mut::into_inner).resize(above.len(), entity, &mut commands);
        for (index, ((&child, handle), picture)) in children.iter().zip(&own.overlays).zip(above).enumerate() {
            let Some(mut material) = materials.get(&own.copy).cloned() else { break };
            material.show(picture);
            _ = materials.insert(handle, material);
            let place = Transform::from_xyz(0.0, 0.0, (index + 1) as f32 * S::OVERLAY_DEPTH);
            commands.entity(child).try_insert((S::from(handle.clone()), S::Mesh::from(mesh_of(picture)), place));
        }
        if !made.0.is_empty() {
            commands.entity(entity).try_insert(made);
        }
        if let Some(new) = new {
            commands.entity(entity).try_insert((S::from(new.copy.clone()), new));
        }
    }
}
