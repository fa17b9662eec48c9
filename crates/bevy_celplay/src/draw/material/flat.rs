use super::{AnimatedMaterial, Slot, animate};
use crate::Picture;
use bevy::prelude::*;
use bevy::sprite_render::{AlphaMode2d, Material2d};
use std::marker::PhantomData;

/// Shows each animation that has a `MeshMaterial2d<M>` through that material. `ColorMaterial` has this already.
pub struct AnimatedMaterial2dPlugin<M>(PhantomData<M>);

impl<M> Default for AnimatedMaterial2dPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: Material2d + AnimatedMaterial> Plugin for AnimatedMaterial2dPlugin<M> {
    fn build(&self, app: &mut App) {
        animate::<MeshMaterial2d<M>>(app);
    }
}

impl<M: Material2d + AnimatedMaterial> Slot for MeshMaterial2d<M> {
    type Material = M;
    type Mesh = Mesh2d;
    const OVERLAY_DEPTH: f32 = crate::draw::sprite::OVERLAY_DEPTH;
}

impl AnimatedMaterial for ColorMaterial {
    fn show(&mut self, picture: &Picture) {
        (self.texture, self.uv_transform) = (Some(picture.page.clone()), picture.uv_transform());
        self.color.set_alpha(self.color.alpha() * picture.opacity);
        if self.alpha_mode == AlphaMode2d::Opaque || picture.opacity < 1.0 {
            self.alpha_mode = AlphaMode2d::Blend;
        }
    }
}
