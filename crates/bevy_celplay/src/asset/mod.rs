//! Sprites as Bevy's assets.

mod art;
mod loader;
mod retry;
mod variants;

#[cfg(feature = "3d")]
pub(crate) use art::EMISSION_MAPS;
pub(crate) use art::{Art, Cut};
pub use loader::AsepriteLoader;
pub use variants::AsepriteVariants;

use art::texture;
use bevy::prelude::*;
use celplay::{Page, Sheet};
use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.init_asset::<Aseprite>()
        .register_asset_reflect::<Aseprite>()
        .init_resource::<retry::Failures>()
        .init_asset_loader::<AsepriteLoader>()
        .add_systems(PreUpdate, retry::reload_mended.run_if(retry::is_watching));
}

/// An `.aseprite` file or a JSON export, loaded.
#[derive(Asset, Reflect, Clone, Debug)]
#[reflect(opaque, Clone)]
pub struct Aseprite(pub(crate) Arc<Art>);

impl Aseprite {
    /// An asset from a sprite that was loaded or made in code.
    pub fn new(sprite: celplay::Sprite, images: &mut Assets<Image>) -> celplay::Result<Self> {
        Ok(Self(Arc::new(Art::with_own_textures(sprite, images)?)))
    }

    /// An asset for each sprite of an [`Atlas`](celplay::Atlas) or a pack. They share their textures, and so draw in
    /// one batch.
    pub fn new_all(sprites: &[celplay::Sprite], images: &mut Assets<Image>) -> celplay::Result<Vec<Self>> {
        let mut known = HashMap::<_, Handle<Image>>::new();
        let mut share = |_, page: &Page, is_srgb| {
            Ok(match known.entry((page.content_hash()?, is_srgb)) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(free) => free.insert(images.add(texture(page, is_srgb)?)).clone(),
            })
        };
        sprites.iter().map(|sprite| Ok(Self(Arc::new(Art::new(sprite.clone(), &mut share)?)))).collect()
    }

    /// Its clips, frames and boxes, such as to build a [`Selector`](celplay::Selector).
    pub fn sheet(&self) -> &Sheet {
        self.0.sprite.sheet()
    }

    /// The texture of each page.
    pub fn pages(&self) -> &[Handle<Image>] {
        &self.0.pages
    }

    /// The textures of the layers named `map:NAME`, one for each page.
    pub fn map(&self, name: &str) -> Option<&[Handle<Image>]> {
        self.0.map(name)
    }
}
