use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, AssetPath, LoadContext, ReadAssetBytesError};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use celplay::{Error, Import, Options, Sheet};
use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};

/// A sprite with its textures.
#[derive(Debug)]
pub(crate) struct Art {
    pub sprite: celplay::Sprite,
    pub pages: Vec<Handle<Image>>,
    logged: Mutex<HashSet<String>>,
}

impl Art {
    /// A game loop meets the same mistake on every frame and for every entity, so each is logged only once.
    pub fn log_once(&self, error: Error) {
        let message = error.in_file(self.sprite.path()).to_string();
        if self.logged.lock().is_ok_and(|mut logged| logged.insert(message.clone())) {
            error!("{message}");
        }
    }
}

/// An `.aseprite` file or a JSON export, loaded.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Aseprite(pub(crate) Arc<Art>);

impl Aseprite {
    /// An asset from a sprite that was loaded or made in code, such as one of an [`Atlas`](celplay::Atlas).
    pub fn new(sprite: celplay::Sprite, images: &mut Assets<Image>) -> celplay::Result<Self> {
        let pages = sprite.pages().iter().map(|page| Ok(images.add(texture(page.image()?))));
        let pages = pages.collect::<celplay::Result<_>>()?;
        Ok(Self(Arc::new(Art { sprite, pages, logged: default() })))
    }

    /// Its clips, frames and boxes, such as to build a [`Selector`](celplay::Selector).
    pub fn sheet(&self) -> &Sheet {
        self.0.sprite.sheet()
    }

    /// The texture of each page.
    pub fn pages(&self) -> &[Handle<Image>] {
        &self.0.pages
    }
}

fn texture(pixels: &celplay::Image) -> Image {
    // Bevy's default image is one sRGB pixel.
    let mut image = Image { data: Some(pixels.rgba().to_vec()), sampler: ImageSampler::nearest(), ..default() };
    (image.texture_descriptor.size.width, image.texture_descriptor.size.height) = (pixels.size().w, pixels.size().h);
    image
}

/// Loads [`Aseprite`] assets. Its settings are celplay's [`Options`].
///
/// It does not claim the extension `json`. Bevy gives it an export all the same, when the handle's type asks for one.
#[derive(Debug, Default, TypePath)]
pub struct AsepriteLoader;

impl AssetLoader for AsepriteLoader {
    type Asset = Aseprite;
    type Settings = Options;
    type Error = Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        options: &Options,
        context: &mut LoadContext<'_>,
    ) -> Result<Aseprite, Error> {
        let (own, mut bytes) = (context.path().clone(), Vec::new());
        reader.read_to_end(&mut bytes).await.map_err(|cause| Error::io("read", own.path(), cause))?;
        let mut import = Import::new(own.path(), &bytes, options)?;
        while let Some(file) = import.wanted() {
            let path = beside(&own, &file);
            // Reading it this way also makes a change to the image reload the export.
            let found = if path.is_unapproved() { None } else { Some(context.read_asset_bytes(path).await) };
            import.supply(match found {
                None | Some(Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)))) => None,
                Some(read) => Some(read.map_err(|cause| Error::io("read", &file, cause))?),
            })?;
        }
        let sprite = import.finish()?;
        sprite.warnings().iter().for_each(|warning| warn!("{own}: {warning}"));

        let mut pages = Vec::new();
        for (index, page) in sprite.pages().iter().enumerate() {
            let image = match page.foreign_file() {
                None => texture(page.image()?),
                Some((file, _)) => {
                    let loaded = context.load_builder().load_value::<Image>(beside(&own, file)).await;
                    Image {
                        sampler: ImageSampler::nearest(),
                        ..loaded.map_err(|cause| Error::io("read", file, cause))?.take()
                    }
                }
            };
            pages.push(context.add_labeled_asset(format!("page{index}"), image));
        }
        Ok(Aseprite(Arc::new(Art { sprite, pages, logged: default() })))
    }

    fn extensions(&self) -> &[&str] {
        &["aseprite", "ase"]
    }
}

/// A file in the same asset source.
fn beside(own: &AssetPath<'static>, file: &Path) -> AssetPath<'static> {
    AssetPath::from_path_buf(file.to_owned()).with_source(own.source().clone_owned())
}
