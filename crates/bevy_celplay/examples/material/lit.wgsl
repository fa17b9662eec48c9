#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Look {
    uv_transform: mat3x3<f32>,
    lamp: vec3<f32>,
    flash: f32,
    flips: vec2<f32>,
    opacity: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: Look;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var page: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var nearest: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var normals: texture_2d<f32>;

const AMBIENT = vec3(0.10, 0.11, 0.18);
const LAMP_COLOR = vec3(1.9, 1.5, 1.0);

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let uv = (look.uv_transform * vec3(mesh.uv, 1.0)).xy;
    let color = textureSample(page, nearest, uv);
    // A mirrored picture needs mirrored normals.
    let normal = normalize(textureSample(normals, nearest, uv).xyz * 2.0 - 1.0) * vec3(look.flips, 1.0);
    let light = AMBIENT + LAMP_COLOR * max(dot(normal, normalize(look.lamp - mesh.world_position.xyz)), 0.0);
    return vec4(mix(color.rgb * light, vec3(1.0), look.flash), color.a * look.opacity);
}
