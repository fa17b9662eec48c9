//! A material of the game's own: a lamp on a normal map, and a flash on each hit. The mouse moves the lamp.
//!
//! `cargo run -p bevy_celplay --example material [-- --screenshot FILE]`

#[path = "../support/mod.rs"]
mod support;

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};
use bevy_celplay::celplay::{Options, Play};
use bevy_celplay::{AnimatedMaterial, AnimatedMaterial2dPlugin, AsepriteVariants, Mount, Picture, SpriteAnimation};

const SHADER: Handle<Shader> = uuid_handle!("6f0c3c52-1f0b-4d53-9a55-7b1c0f6e2a41");
const SCALE: f32 = 7.0;
const LAMP_HEIGHT: f32 = 160.0;
const FLASH_SECONDS: f32 = 0.3;
const HIT_STOP_SECONDS: f32 = 0.08;

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct Lit {
    #[uniform(0)]
    uv_transform: Mat3,
    #[uniform(0)]
    lamp: Vec3,
    #[uniform(0)]
    flash: f32,
    #[uniform(0)]
    flips: Vec2,
    #[uniform(0)]
    opacity: f32,
    #[texture(1)]
    #[sampler(2)]
    page: Handle<Image>,
    #[texture(3)]
    normals: Option<Handle<Image>>,
}

impl Material2d for Lit {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

impl AnimatedMaterial for Lit {
    fn show(&mut self, picture: &Picture) {
        self.page = picture.page.clone();
        self.normals = picture.map("normal").cloned();
        self.uv_transform = picture.uv_transform().into();
        self.flips = Vec2::select(BVec2::new(picture.flip_x, picture.flip_y), Vec2::NEG_ONE, Vec2::ONE);
        self.opacity = picture.opacity;
    }
}

#[derive(Component, Default)]
struct Attacker {
    last_swing: u32,
}

#[derive(Component)]
struct Target;

fn main() -> AppExit {
    support::app()
        .add_plugins((Material2dPlugin::<Lit>::default(), AnimatedMaterial2dPlugin::<Lit>::default()))
        .insert_resource(ClearColor(Color::srgb_u8(22, 24, 34)))
        .add_systems(Startup, spawn)
        .add_systems(Update, (shine, strike).chain())
        .run()
}

fn spawn(
    mut commands: Commands,
    sprites: AsepriteVariants,
    mut materials: ResMut<Assets<Lit>>,
    mut shaders: ResMut<Assets<Shader>>,
) -> Result {
    shaders.insert(&SHADER, Shader::from_wgsl(include_str!("lit.wgsl"), file!()))?;
    let options = Options::new().origin("root");
    let blue = sprites.load("duel/duelist.aseprite", options.clone());
    let red = sprites.load("duel/duelist.aseprite", options.clone().palette("duel/red.gpl"));
    let lit = MeshMaterial2d(materials.add(Lit::default()));
    let at = |x| (lit.clone(), Transform::from_xyz(x, -140.0, 0.0).with_scale(Vec3::splat(SCALE)));

    let flame = SpriteAnimation::new(sprites.load("duel/effects.aseprite", options)).playing("flame");
    commands.spawn((
        SpriteAnimation::new(blue.clone()).playing("idle"),
        at(-420.0),
        children![(flame, Mount::on("hand").aimed_at("aim"), Transform::from_xyz(0.0, 0.0, 0.1))],
    ));
    commands.spawn((Attacker::default(), SpriteAnimation::new(blue).playing(Play::new("slash").repeat(0)), at(-30.0)));
    for x in [150.0, 440.0] {
        let mut rival = SpriteAnimation::new(red.clone()).playing("idle");
        rival.set_flip_x(true);
        commands.spawn((Target, rival, at(x)));
    }
    commands.spawn(Camera2d);
    Ok(())
}

/// Each entity has its own copy of the material, so one can flash alone.
fn shine(
    (window, time): (Single<&Window>, Res<Time>),
    lit: Query<&MeshMaterial2d<Lit>>,
    mut materials: ResMut<Assets<Lit>>,
) {
    let mouse = window.cursor_position().map(|at| (at - window.size() / 2.0) * Vec2::new(1.0, -1.0));
    let lamp = mouse.unwrap_or(Vec2::new(-200.0, 200.0)).extend(LAMP_HEIGHT);
    for handle in &lit {
        if let Some(mut material) = materials.get_mut(handle) {
            material.lamp = lamp;
            material.flash = (material.flash - time.delta_secs() / FLASH_SECONDS).max(0.0);
        }
    }
}

type Fighter<'a> = (&'a mut SpriteAnimation, &'a GlobalTransform);

fn strike(
    attacker: Single<(Fighter, &mut Attacker), Without<Target>>,
    mut targets: Query<(Fighter, &MeshMaterial2d<Lit>), With<Target>>,
    mut materials: ResMut<Assets<Lit>>,
) {
    let ((mut attack, from), mut attacker) = attacker.into_inner();
    for ((mut target, at), lit) in &mut targets {
        let Some(body) = target.hitbox("hurt", at) else { continue };
        let blow = attack.hit_boxes(from).find(|found| found.name == "blade" && !found.rect.intersect(body).is_empty());
        let Some(swing) = blow.map(|blow| blow.swing).filter(|&swing| swing != attacker.last_swing) else { continue };
        attacker.last_swing = swing;
        attack.freeze(HIT_STOP_SECONDS);
        target.restart("hurt");
        target.queue("idle");
        if let Some(mut material) = materials.get_mut(lit) {
            material.flash = 1.0;
        }
    }
}
