//! Shows animations: as sprites, on UI nodes, or through materials.

#[cfg(feature = "3d")]
mod billboard;
mod drawn;
#[cfg(any(feature = "material2d", feature = "3d"))]
mod material;
mod overlays;
mod picture;
mod sprite;
#[cfg(feature = "ui")]
mod ui;

#[cfg(feature = "3d")]
pub use billboard::Billboard;
pub(crate) use drawn::Drawn;
#[cfg(any(feature = "material2d", feature = "3d"))]
pub use material::*;
pub use picture::Picture;
pub(crate) use sprite::{OwnSprite, draw_own};

use crate::{CelplaySystems, SpriteAnimation};
use bevy::ecs::component::ComponentId;
use bevy::ecs::query::QueryData;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    use CelplaySystems::Draw;
    app.register_type::<FittedMesh>()
        .init_resource::<Materials>()
        .add_observer(give_picture)
        .add_observer(redraw_on_mesh)
        .configure_sets(PostUpdate, (FlipSystems, OverlaySystems).chain().in_set(Draw))
        .add_systems(PostUpdate, (sprite::own.in_set(FlipSystems), sprite::overlays.in_set(OverlaySystems)))
        .add_plugins(overlays::plugin);
    #[cfg(feature = "ui")]
    app.add_observer(ui::become_node)
        .add_systems(PostUpdate, ui::image_nodes.in_set(OverlaySystems).before(bevy::ui::UiSystems::Prepare));
    #[cfg(feature = "material2d")]
    app.add_plugins(AnimatedMaterial2dPlugin::<ColorMaterial>::default());
    #[cfg(feature = "3d")]
    app.add_plugins((AnimatedMaterialPlugin::<StandardMaterial>::default(), billboard::plugin));
}

/// After this, animators have the flips that the game has set on their sprites.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FlipSystems;

/// The systems that may spawn overlays.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct OverlaySystems;

/// On an entity whose mesh is ours, and is swapped to fit each frame.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component, Clone, Default)]
pub(crate) struct FittedMesh;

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
struct Materials(Vec<ComponentId>);

impl Materials {
    fn has_any(world: &World, entity: EntityRef) -> bool {
        world.resource::<Self>().0.iter().any(|&id| entity.contains_id(id))
    }
}

/// Adds the component that shows the animation, unless the game has spawned its own. It is blank until the asset loads.
fn give_picture(added: On<Add, SpriteAnimation>, mut world: DeferredWorld) {
    let Ok(entity) = world.get_entity(added.entity) else { return };
    let has_own = entity.contains::<Mesh2d>() || entity.contains::<Mesh3d>() || Materials::has_any(&world, entity);
    #[cfg(feature = "3d")]
    let has_own = has_own || entity.contains::<Billboard>();
    if entity.contains::<UiNode>() {
        #[cfg(feature = "ui")]
        world.commands().entity(added.entity).try_insert_if_new(ImageNode::default());
    } else if !has_own {
        world.commands().entity(added.entity).try_insert_if_new(Sprite { rect: Some(Rect::default()), ..default() });
    }
}

/// A mesh that comes late needs untrimmed art.
fn redraw_on_mesh(added: On<Add, (Mesh2d, Mesh3d)>, mut animations: Query<&mut SpriteAnimation>) {
    animations.get_mut(added.entity).iter_mut().for_each(DetectChangesMut::set_changed);
}
