use super::{AnimatedMaterial, Slot, animate};
use crate::Picture;
use crate::asset::EMISSION_MAPS;
use bevy::prelude::*;
use std::marker::PhantomData;

/// Shows each animation that has a `MeshMaterial3d<M>` through that material. `StandardMaterial` has this already.
pub struct AnimatedMaterialPlugin<M>(PhantomData<M>);

impl<M> Default for AnimatedMaterialPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: Material + AnimatedMaterial> Plugin for AnimatedMaterialPlugin<M> {
    fn build(&self, app: &mut App) {
        animate::<MeshMaterial3d<M>>(app);
    }
}

impl<M: Material + AnimatedMaterial> Slot for MeshMaterial3d<M> {
    type Material = M;
    type Mesh = Mesh3d;
    // In pixels, which a 3D world scales down: less would be lost in the depth buffer.
    const OVERLAY_DEPTH: f32 = 0.02;
}

/// It takes the maps `normal` and `emission`, where the sprite has them.
impl AnimatedMaterial for StandardMaterial {
    fn show(&mut self, picture: &Picture) {
        (self.base_color_texture, self.uv_transform) = (Some(picture.page.clone()), picture.uv_transform());
        self.normal_map_texture = picture.map("normal").cloned();
        self.emissive_texture = EMISSION_MAPS.iter().find_map(|name| picture.map(name)).cloned();
        self.base_color.set_alpha(self.base_color.alpha() * picture.opacity);
        self.alpha_mode = match self.alpha_mode {
            AlphaMode::Opaque | AlphaMode::Mask(_) if picture.opacity < 1.0 => AlphaMode::Blend,
            AlphaMode::Opaque => AlphaMode::Mask(0.5),
            chosen => chosen,
        };
    }
}

impl<E: bevy::pbr::MaterialExtension + AnimatedMaterial> AnimatedMaterial
    for bevy::pbr::ExtendedMaterial<StandardMaterial, E>
{
    fn show(&mut self, picture: &Picture) {
        self.base.show(picture);
        self.extension.show(picture);
    }
}
