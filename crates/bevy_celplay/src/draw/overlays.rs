//! The children that draw an animation of several rectangles. They last only while they are needed.

use super::OverlaySystems;
use crate::{CelplaySystems, SpriteAnimation};
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    use CelplaySystems::Draw;
    let has_overlays = any_with_component::<Overlay>;
    app.register_type::<Overlay>().add_observer(remove_overlays).add_observer(forget_overlay).add_systems(
        PostUpdate,
        (remove_strays, inherit::<RenderLayers>).in_set(Draw).after(OverlaySystems).run_if(has_overlays),
    );
    #[cfg(feature = "picking")]
    {
        use bevy::picking::{PickingSystems, backend::PointerHits};
        let credit = credit_parents.after(PickingSystems::Backend).before(PickingSystems::Hover);
        app.add_systems(PostUpdate, inherit::<Pickable>.in_set(Draw).after(OverlaySystems).run_if(has_overlays))
            .add_systems(PreUpdate, credit.run_if(resource_exists::<Messages<PointerHits>>.and_then(has_overlays)));
    }
}

/// An entity's overlays, bottom first.
#[derive(Component, Default)]
pub(crate) struct Overlays(pub Vec<Entity>);

/// One of its parent's [`Overlays`]. It goes along into clones and scenes, so that such copies can be told and removed.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component, Clone, Default)]
struct Overlay;

impl Overlays {
    /// Makes there be `count`, and gives them.
    pub fn resize(&mut self, count: usize, parent: Entity, commands: &mut Commands) -> &[Entity] {
        for spare in self.0.drain(count.min(self.0.len())..) {
            commands.entity(spare).try_despawn();
        }
        self.0.resize_with(count, || commands.spawn((ChildOf(parent), Overlay)).id());
        &self.0
    }
}

/// The game may despawn an entity's children without knowing of ours. The next draw makes them again.
fn forget_overlay(
    removed: On<Remove, Overlay>,
    children: Query<&ChildOf>,
    mut parents: Query<(&mut SpriteAnimation, &mut Overlays)>,
) {
    // Where the child has lost its parent first, any may have been it.
    let parent = children.get(removed.entity).map(ChildOf::parent);
    let forget = |(mut animation, mut overlays): (Mut<SpriteAnimation>, Mut<Overlays>)| {
        if overlays.0.contains(&removed.entity) {
            overlays.0.retain(|&child| child != removed.entity);
            animation.set_changed();
        }
    };
    match parent {
        Ok(parent) => parents.get_mut(parent).into_iter().for_each(forget),
        Err(_) => parents.iter_mut().for_each(forget),
    }
}

fn remove_overlays(removed: On<Remove, SpriteAnimation>, overlays: Query<&Overlays>, mut commands: Commands) {
    for &child in overlays.get(removed.entity).iter().flat_map(|overlays| &overlays.0) {
        commands.entity(child).try_despawn();
    }
    commands.entity(removed.entity).try_remove::<Overlays>();
}

fn remove_strays(new: Query<(Entity, &ChildOf), Added<Overlay>>, parents: Query<&Overlays>, mut commands: Commands) {
    for (child, child_of) in &new {
        if !parents.get(child_of.parent()).is_ok_and(|overlays| overlays.0.contains(&child)) {
            commands.entity(child).try_despawn();
        }
    }
}

fn inherit<C: Component + Clone + PartialEq>(
    children: Query<(Entity, &ChildOf), With<Overlay>>,
    values: Query<&C>,
    mut commands: Commands,
) {
    for (child, child_of) in &children {
        match (values.get(child_of.parent()).ok(), values.get(child).ok()) {
            (wanted, own) if wanted == own => {}
            (Some(wanted), _) => _ = commands.entity(child).try_insert(wanted.clone()),
            (None, _) => _ = commands.entity(child).try_remove::<C>(),
        }
    }
}

/// The pointer finds the animation's own entity, so a click or a hover outlasts the overlays that it began on.
#[cfg(feature = "picking")]
fn credit_parents(
    mut all: MessageMutator<bevy::picking::backend::PointerHits>,
    overlays: Query<&ChildOf, With<Overlay>>,
) {
    for hits in all.read() {
        let mut found = bevy::ecs::entity::EntityHashSet::new();
        hits.picks.retain_mut(|(entity, _)| {
            *entity = overlays.get(*entity).map_or(*entity, ChildOf::parent);
            found.insert(*entity)
        });
    }
}
