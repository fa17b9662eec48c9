//! Sprites that stand in a 3D world and face a camera that circles them. The duelists are lit through their normal
//! map and cast shadows, and the knights show the artist's own colours.
//!
//! `cargo run -p bevy_celplay --example billboard [-- --screenshot FILE]`

mod support;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy_celplay::celplay::{Options, Play};
use bevy_celplay::{AsepriteVariants, Billboard, SpriteAnimation};
use std::f32::consts::TAU;

const PIXELS_TO_A_METRE: f32 = 20.0;
const CLIPS: [[&str; 4]; 2] = [["idle", "run", "attack", "jump"], ["idle", "slash", "run", "smash"]];

fn main() -> AppExit {
    support::app()
        .insert_resource(ClearColor(Color::srgb_u8(120, 156, 190)))
        .add_systems(Startup, (spawn_world, spawn_sprites))
        .add_systems(Update, circle)
        .run()
}

fn spawn_sprites(mut commands: Commands, sprites: AsepriteVariants, mut materials: ResMut<Assets<StandardMaterial>>) {
    let knight = sprites.load("knight.aseprite", Options::new());
    let duelist = sprites.load("duel/duelist.aseprite", Options::new().origin("root").palette("duel/red.gpl"));
    // The sun sees the back of a billboard as often as its front.
    let lit = materials.add(StandardMaterial { perceptual_roughness: 1.0, cull_mode: None, ..default() });
    for index in 0..8 {
        let (is_lit, clip) = (index % 2 == 1, CLIPS[index % 2][index / 2]);
        let asset = if is_lit { &duelist } else { &knight };
        let mut animation = SpriteAnimation::new(asset.clone()).playing(Play::new(clip).repeat(0));
        animation.set_flip_x(index >= 4);
        let spot = Quat::from_rotation_y(TAU * index as f32 / 8.0) * Vec3::new(0.0, 0.0, 3.6);
        let place = Transform::from_translation(spot).with_scale(Vec3::splat(PIXELS_TO_A_METRE.recip()));
        commands.spawn((animation, Billboard::default(), place)).insert_if(MeshMaterial3d(lit.clone()), || is_lit);
    }
}

fn spawn_world(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((Camera3d::default(), Tonemapping::None, Msaa::Off));
    commands.spawn((
        DirectionalLight { illuminance: 4_000.0, shadow_maps_enabled: true, shadow_normal_bias: 0.6, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 18.0, ..default() }.build(),
        Transform::from_xyz(-2.0, 4.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let mut solid = |mesh: Mesh, color: Color| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(color)));
    commands.spawn(solid(Plane3d::new(Vec3::Y, Vec2::splat(6.0)).into(), Color::srgb_u8(92, 128, 84)));
    commands.spawn((
        solid(Cuboid::new(1.0, 2.0, 1.0).into(), Color::srgb_u8(150, 146, 140)),
        Transform::from_xyz(0.0, 1.0, 0.0),
    ));
}

fn circle(time: Res<Time>, mut camera: Single<&mut Transform, With<Camera3d>>) {
    let spot = Quat::from_rotation_y(0.3 + 0.25 * time.elapsed_secs()) * Vec3::new(0.0, 4.5, 10.5);
    **camera = Transform::from_translation(spot).looking_at(Vec3::new(0.0, 0.4, 0.0), Vec3::Y);
}
