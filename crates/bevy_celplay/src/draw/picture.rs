use crate::SpriteAnimation;
use crate::asset::Art;
use bevy::math::Affine2;
use bevy::prelude::*;
use celplay::{Blend, Quad};

/// One rectangle of an animation, with the textures to take it from.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    /// The texture.
    pub page: &'a Handle<Image>,
    /// Its pixels on that page.
    pub source: Rect,
    /// Where they go in the entity's own space, with y up.
    pub target: Rect,
    /// Whether they are mirrored left to right.
    pub flip_x: bool,
    /// Whether they are mirrored top to bottom.
    pub flip_y: bool,
    /// Below 1 in a fade, or in a layer of less weight.
    pub opacity: f32,
    /// With the index of the page. A blank picture has none.
    art: Option<(&'a Art, usize)>,
}

impl<'a> Picture<'a> {
    #[inline(always)]
    pub(super) fn new(art: &'a Art, Quad { page, source, target, flip_x, flip_y }: Quad, opacity: f32) -> Self {
        let corner = Vec2::new(source.x as f32, source.y as f32);
        Self {
            page: &art.pages[page],
            source: Rect { min: corner, max: corner + Vec2::new(source.w as f32, source.h as f32) },
            target: Rect {
                min: Vec2::new(target.x, -target.y - target.h),
                max: Vec2::new(target.x + target.w, -target.y),
            },
            flip_x,
            flip_y,
            opacity,
            art: Some((art, page)),
        }
    }

    /// What a material shows while there is nothing, or while children show it all.
    #[cfg(any(feature = "material2d", feature = "3d"))]
    pub(super) fn blank() -> Self {
        static PAGE: Handle<Image> = bevy::image::TRANSPARENT_IMAGE_HANDLE;
        let (source, target) = (Rect::new(0.0, 0.0, 1.0, 1.0), Rect::default());
        Self { page: &PAGE, source, target, flip_x: false, flip_y: false, opacity: 1.0, art: None }
    }

    /// The page of the layers named `map:NAME`, which has the same layout as [`page`](Self::page).
    pub fn map(&self, name: &str) -> Option<&'a Handle<Image>> {
        self.art.and_then(|(art, page)| art.map(name)?.get(page))
    }

    /// Takes a mesh's UVs, from 0 to 1, to [`source`](Self::source) on the page, flips and all.
    pub fn uv_transform(&self) -> Affine2 {
        let size = self.art.and_then(|(art, page)| art.sprite.pages()[page].size());
        let size = size.map_or(Vec2::ONE, |size| UVec2::new(size.w, size.h).as_vec2());
        let (Rect { min, max }, flips) = (self.source, BVec2::new(self.flip_x, self.flip_y));
        let [start, end] = [Vec2::select(flips, max, min), Vec2::select(flips, min, max)].map(|corner| corner / size);
        Affine2::from_scale_angle_translation(end - start, 0.0, start)
    }
}

impl SpriteAnimation {
    /// All that there is to draw, bottom first: parts, fades and layers. It is for a renderer of the game's own.
    pub fn pictures(&self) -> Vec<Picture<'_>> {
        let mut pictures = Vec::new();
        self.gather_pictures(1.0, &mut pictures);
        pictures
    }

    fn gather_pictures<'a>(&'a self, weight: f32, pictures: &mut Vec<Picture<'a>>) {
        let mut layers: Vec<_> = self.layers.iter().filter(|layer| layer.weight > 0.0).collect();
        layers.sort_by_key(|layer| layer.order);
        let (under, over) = layers.split_at(layers.partition_point(|layer| layer.order < 0));
        under.iter().for_each(|layer| layer.gather_pictures(weight * layer.weight.min(1.0), pictures));
        for Blend { pose, alpha, .. } in self.animator().into_iter().flat_map(celplay::Animator::blend) {
            let Some(art) = self.art_of(pose.sheet()) else { continue };
            pictures.extend(self.placed(pose).quads().map(|quad| Picture::new(art, quad, weight * alpha)));
        }
        over.iter().for_each(|layer| layer.gather_pictures(weight * layer.weight.min(1.0), pictures));
    }
}
