use super::OverlaySystems;
use super::surface::Materials;
use crate::CelplaySystems;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let systems = (give_materials.before(OverlaySystems), face_cameras.after(OverlaySystems));
    app.register_type::<Billboard>()
        .add_systems(PostUpdate, systems.in_set(CelplaySystems::Draw).run_if(any_with_component::<Billboard>));
}

/// Stands an animation in a 3D world, and keeps it turned to the camera. A pixel is one unit, so scale its `Transform`.
///
/// Unless the entity has a material, it gets an unlit one that shows the artist's colours.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Default)]
#[require(Transform)]
pub struct Billboard {
    /// Whether it also leans back to face a camera above it. Otherwise it stays upright.
    pub tilts: bool,
    /// The camera to face. Without one it is the active 3D camera that draws first.
    #[entities]
    pub camera: Option<Entity>,
}

/// One that loses its material is marked as changed.
fn give_materials(changed: Query<Entity, Changed<Billboard>>, mut commands: Commands) {
    for entity in &changed {
        commands.entity(entity).queue_silenced(|mut entity: EntityWorldMut| {
            // A scene saves a material that was made in code as the default handle.
            let is_lost = entity.get() == Some(&MeshMaterial3d::<StandardMaterial>::default());
            if (is_lost || !Materials::has_any(&entity))
                && let Some(mut materials) = entity.get_resource_mut::<Assets<StandardMaterial>>()
            {
                let unlit = materials.add(StandardMaterial { unlit: true, alpha_mode: AlphaMode::Blend, ..default() });
                entity.insert(MeshMaterial3d(unlit));
            }
        });
    }
}

/// Transforms have not been propagated yet, and last frame's would lag behind a camera that turns.
fn face_cameras(
    billboards: Query<(Entity, &Billboard, Option<&ChildOf>)>,
    cameras: Query<(Entity, &Camera), With<Camera3d>>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
) {
    let first = cameras.iter().filter(|(_, camera)| camera.is_active).min_by_key(|(_, camera)| camera.order);
    let mut last_view = None;
    for (entity, billboard, child_of) in &billboards {
        let Some(camera) = billboard.camera.or(first.map(|(camera, _)| camera)) else { continue };
        let helper = transforms.p0();
        let turn_of = |entity| helper.compute_global_transform(entity).unwrap_or_default().rotation();
        let (_, view) = *last_view
            .insert(last_view.filter(|&(last, _)| last == camera).unwrap_or_else(|| (camera, turn_of(camera))));
        let right = view * Vec3::X;
        let facing = if billboard.tilts { view } else { Quat::from_rotation_y(f32::atan2(-right.z, right.x)) };
        let rotation = child_of.map_or(facing, |child_of| turn_of(child_of.parent()).inverse() * facing);
        if let Ok(place) = transforms.p1().get_mut(entity) {
            place.map_unchanged(|place| &mut place.rotation).set_if_neq(rotation);
        }
    }
}
