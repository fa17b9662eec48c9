//! What an animation is drawn on, which the game may change at any time.

use super::Drawn;
use super::overlays::Overlays;
use crate::{CelplaySystems, SpriteAnimation, any_animation};
use bevy::ecs::component::ComponentId;
use bevy::ecs::entity_disabling::DefaultQueryFilters;
use bevy::ecs::query::QueryData;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let on_add = |added: On<Add, SpriteAnimation>, mut commands: Commands| {
        commands.entity(added.entity).queue_silenced(give_picture);
    };
    let has_meshes = any_animation::<Or<(With<Mesh2d>, With<Mesh3d>)>>;
    app.register_type::<FittedMesh>()
        .init_resource::<Materials>()
        .add_observer(on_add)
        .add_observer(draw_anew_on::<Remove, (Mesh2d, Mesh3d, UiNode)>)
        .add_systems(PreStartup, watch_disabling)
        .add_systems(PostUpdate, follow_meshes.in_set(CelplaySystems::Bind).run_if(has_meshes));
}

/// On an entity whose mesh is ours, and is swapped to fit each frame.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component, Clone, Default)]
pub(crate) struct FittedMesh {
    /// The last that we gave it. A saved scene keeps neither this nor that mesh.
    #[reflect(ignore)]
    pub(super) given: Option<AssetId<Mesh>>,
}

impl FittedMesh {
    /// False if the game has put this mesh in place of ours.
    pub(super) fn is(&self, mesh: &Handle<Mesh>) -> bool {
        self.given.is_none_or(|given| given == mesh.id())
    }
}

#[cfg(feature = "ui")]
type UiNode = Node;
/// Without Bevy's UI, no entity has a node.
#[cfg(not(feature = "ui"))]
#[derive(Component)]
pub(crate) struct UiNode;

/// What an animation is drawn on.
#[derive(QueryData)]
pub(crate) struct Surface {
    is_node: Has<UiNode>,
    has_mesh_2d: Has<Mesh2d>,
    has_mesh_3d: Has<Mesh3d>,
    is_fitted: Has<FittedMesh>,
}

impl SurfaceItem<'_, '_> {
    /// Whether it has a shape of the game's choosing, which each whole canvas must fill.
    #[inline]
    pub fn fills_canvas(&self) -> bool {
        self.is_node | ((self.has_mesh_2d | self.has_mesh_3d) & !self.is_fitted)
    }
}

/// The components that show an animation through a material.
#[derive(Resource, Default)]
pub(super) struct Materials(pub Vec<ComponentId>);

impl Materials {
    pub fn has_any(entity: &EntityWorldMut) -> bool {
        entity.resource::<Self>().0.iter().any(|&id| entity.contains_id(id))
    }
}

/// Adds the component that shows the animation, unless the game has spawned its own. It is blank until the asset loads.
fn give_picture(mut entity: EntityWorldMut) {
    if !entity.contains::<SpriteAnimation>() {
        return;
    }
    let has_own = entity.contains::<Mesh2d>() || entity.contains::<Mesh3d>() || Materials::has_any(&entity);
    #[cfg(feature = "3d")]
    let has_own = has_own || entity.contains::<super::Billboard>();
    // What an earlier picture showed would make the new one look as if the game had flipped it.
    if entity.contains::<UiNode>() {
        #[cfg(feature = "ui")]
        if !entity.contains::<ImageNode>() {
            entity.insert((ImageNode::default(), Drawn::default()));
        }
    } else if !has_own && !entity.contains::<Sprite>() {
        entity.insert((Sprite { rect: Some(Rect::default()), ..default() }, Drawn::default()));
    }
}

/// Takes the overlays away, and has the next update bind and draw the entity on whatever it then has.
pub(super) fn draw_anew(mut entity: EntityWorldMut) {
    if let Some(Overlays(children)) = entity.take() {
        entity.world_scope(|world| children.into_iter().for_each(|child| _ = world.try_despawn(child)));
    }
    mark_changed::<SpriteAnimation>(&mut entity);
    mark_changed::<Sprite>(&mut entity);
    #[cfg(feature = "3d")]
    mark_changed::<super::Billboard>(&mut entity);
    give_picture(entity);
}

fn mark_changed<C: Component<Mutability = bevy::ecs::component::Mutable>>(entity: &mut EntityWorldMut) {
    if let Some(mut component) = entity.get_mut::<C>() {
        component.set_changed();
    }
}

fn draw_anew_on<E: EntityEvent, B: Bundle>(event: On<E, B>, mut world: DeferredWorld) {
    if world.get::<SpriteAnimation>(event.event_target()).is_some() {
        world.commands().entity(event.event_target()).queue_silenced(draw_anew);
    }
}

/// No system sees a disabled entity, so it misses loads and changes, and its overlays would stay on the screen.
///
/// This waits for the app to start, since a game may name components of its own that disable.
fn watch_disabling(world: &mut World) {
    let kinds: Vec<_> = world.resource::<DefaultQueryFilters>().disabling_ids().collect();
    world.spawn(Observer::new(draw_anew_on::<Add, ()>).with_components(kinds.clone()));
    world.spawn(Observer::new(draw_anew_on::<Remove, ()>).with_components(kinds));
}

type Meshed =
    (Entity, &'static mut SpriteAnimation, AnyOf<(&'static Mesh2d, &'static Mesh3d)>, Option<&'static FittedMesh>);
type HasNewMesh = Or<(Changed<Mesh2d>, Changed<Mesh3d>)>;

/// A mesh that the game gives needs untrimmed art, and the overlays need that mesh too.
fn follow_meshes(mut changed: Query<Meshed, HasNewMesh>, mut commands: Commands) {
    for (entity, mut animation, (flat, solid), fitted) in &mut changed {
        let mut meshes = flat.map(|mesh| &mesh.0).into_iter().chain(solid.map(|mesh| &mesh.0));
        if !fitted.is_some_and(|fitted| meshes.any(|mesh| fitted.is(mesh))) {
            animation.set_changed();
            commands.entity(entity).try_remove::<FittedMesh>();
        }
    }
}
