//! Knights that must look as plain sprites do, though they are drawn in other ways.

use crate::{KNIGHTS, PIVOT, SCALE, place};
use bevy::asset::uuid::Uuid;
use bevy::asset::uuid_handle;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{NormalizedRenderTarget, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::picking::pointer::{Location, PointerId, PointerLocation};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};
use bevy_celplay::celplay::{Options, Play};
use bevy_celplay::{AnimatedMaterial, AnimatedMaterial2dPlugin, AsepriteVariants, Billboard, Picture, SpriteAnimation};

pub const POINTER: PointerId = PointerId::Custom(Uuid::nil());
const SHADER: Handle<Shader> = uuid_handle!("0b8d1f0e-5c57-4a0e-8d0c-3f1a9c7e4b22");
const WGSL: &str = "
#import bevy_sprite::mesh2d_vertex_output::VertexOutput
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> uv_transform: mat3x3<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var page: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var nearest: sampler;
@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    return textureSample(page, nearest, (uv_transform * vec3(mesh.uv, 1.0)).xy);
}";

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct Plain {
    #[uniform(0)]
    uv_transform: Mat3,
    #[texture(1)]
    #[sampler(2)]
    page: Handle<Image>,
}

impl Material2d for Plain {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

impl AnimatedMaterial for Plain {
    fn show(&mut self, picture: &Picture) {
        (self.page, self.uv_transform) = (picture.page.clone(), picture.uv_transform().into());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Surface {
    OwnMaterial,
    ColorMaterial,
    OwnMesh,
    Billboard,
    CustomSize,
}

pub struct Knight {
    surface: Surface,
    is_in_parts: bool,
    pub flip: bool,
    pub spot: IVec2,
}

pub fn knights() -> impl Iterator<Item = Knight> {
    use Surface::*;
    (0..).zip([OwnMaterial, ColorMaterial, OwnMesh, Billboard, CustomSize]).flat_map(|(row, surface)| {
        (0..4).map(move |column| Knight {
            surface,
            is_in_parts: column >= 2,
            flip: column % 2 == 1,
            spot: IVec2::new(700 + 150 * column, 100 + 110 * row),
        })
    })
}

pub fn plugin(app: &mut App) {
    app.add_plugins((Material2dPlugin::<Plain>::default(), AnimatedMaterial2dPlugin::<Plain>::default()))
        .add_systems(Startup, spawn);
    let shader = Shader::from_wgsl(WGSL, file!());
    app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, shader).unwrap();
}

fn spawn(
    mut commands: Commands,
    sprites: AsepriteVariants,
    (mut plain, mut colors): (ResMut<Assets<Plain>>, ResMut<Assets<ColorMaterial>>),
    mut meshes: ResMut<Assets<Mesh>>,
    window: Single<Entity, With<Window>>,
) {
    // The 3D camera looks from the side, so a billboard that did not turn would be narrow.
    let (view, apart) = (Transform::from_rotation(Quat::from_rotation_y(1.0)), RenderLayers::layer(1));
    commands.spawn((
        (Camera3d::default(), Camera { order: 1, clear_color: ClearColorConfig::None, ..default() }),
        (Projection::from(OrthographicProjection::default_3d()), view * Transform::from_xyz(0.0, 0.0, 100.0)),
        (Tonemapping::None, DebandDither::Disabled, Msaa::Off, apart.clone()),
    ));
    let (plain, color) = (plain.add(Plain::default()), colors.add(ColorMaterial::default()));
    let canvas = Vec2::new(64.0, 48.0);
    for Knight { surface, is_in_parts, flip, spot } in knights() {
        let options = if is_in_parts { Options::new().part("weapon") } else { Options::new() };
        let mut animation = SpriteAnimation::new(sprites.load(KNIGHTS[usize::from(is_in_parts)], options))
            .playing(Play::new("attack").start_step(2).speed(0.0));
        animation.set_flip_x(flip);
        let at = place(spot).with_scale(Vec3::splat(SCALE as f32));
        match surface {
            Surface::OwnMaterial => _ = commands.spawn((animation, at, MeshMaterial2d(plain.clone()))),
            Surface::ColorMaterial => _ = commands.spawn((animation, at, MeshMaterial2d(color.clone()))),
            Surface::Billboard => _ = commands.spawn((animation, view * at, Billboard::default(), apart.clone())),
            Surface::OwnMesh => {
                let middle = (canvas / 2.0 - PIVOT.as_vec2()) * Vec2::new(if flip { -1.0 } else { 1.0 }, -1.0);
                let mesh = Mesh::from(Rectangle::from_size(canvas)).translated_by(middle.extend(0.0));
                commands.spawn((animation, at, MeshMaterial2d(plain.clone()), Mesh2d(meshes.add(mesh))));
            }
            Surface::CustomSize => {
                let mut knight = commands.spawn((animation, place(spot), Sprite::sized(canvas * SCALE as f32)));
                if is_in_parts && flip {
                    knight.insert(Pickable::default());
                    let target: NormalizedRenderTarget = RenderTarget::default().normalize(Some(*window)).unwrap();
                    let chest = Location { target, position: (spot - IVec2::new(0, 24)).as_vec2() };
                    commands.spawn((POINTER, PointerLocation::new(chest)));
                }
            }
        }
    }
}
