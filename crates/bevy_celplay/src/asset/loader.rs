use super::art::texture;
use super::retry::{Failures, Reading};
use super::variants::{self, Variant};
use super::{Art, Aseprite};
use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, AssetPath, AssetServerMode, LoadContext, ReadAssetBytesError};
use bevy::prelude::*;
use bevy::tasks::futures::now_or_never;
use celplay::{Error, Import, Options, Page, Result};
use std::sync::Arc;

/// Exports, their images, and palettes.
const SIDE_FILES: [&str; 12] = ["json", "png", "bmp", "gif", "jpeg", "jpg", "qoi", "tga", "webp", "gpl", "hex", "pal"];

/// Loads [`Aseprite`] assets. Its settings are celplay's [`Options`].
///
/// It does not claim the extension `json`. Bevy gives it an export all the same, when the handle's type asks for one.
/// Bevy's asset processor drops a file that no loader claims, so in that mode it does claim what no other has.
#[derive(Debug, TypePath)]
// Games' `.meta` files name it by this path.
#[type_path = "bevy_celplay::asset"]
pub struct AsepriteLoader {
    extensions: Vec<&'static str>,
    failures: Option<Failures>,
}

impl FromWorld for AsepriteLoader {
    fn from_world(world: &mut World) -> Self {
        let server = world.resource::<AssetServer>();
        let mut extensions = vec!["aseprite", "ase", variants::EXTENSION];
        if server.mode() == AssetServerMode::Processed {
            // A loader that is only promised yet leaves the answer open.
            let is_free =
                |kind: &&str| matches!(now_or_never(server.get_asset_loader_with_extension(kind)), Some(Err(_)));
            extensions.extend(SIDE_FILES.into_iter().filter(is_free));
        }
        Self { extensions, failures: world.get_resource().filter(|_| server.watching_for_changes()).cloned() }
    }
}

impl AssetLoader for AsepriteLoader {
    type Asset = Aseprite;
    type Settings = Options;
    type Error = Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        options: &Options,
        context: &mut LoadContext<'_>,
    ) -> Result<Aseprite> {
        let mut load = Load { context, readings: self.failures.as_ref().map(|_| Vec::new()) };
        let asset = load.asset(reader, options).await;
        if let Some((failures, readings)) = self.failures.as_ref().zip(load.readings) {
            failures.set(context.path(), if asset.is_ok() { Vec::new() } else { readings });
        }
        asset
    }

    fn extensions(&self) -> &[&str] {
        &self.extensions
    }
}

struct Load<'a, 'b> {
    context: &'a mut LoadContext<'b>,
    /// The other files that it has asked for, if the game is watching for changes.
    readings: Option<Vec<Reading>>,
}

impl Load<'_, '_> {
    async fn asset(&mut self, reader: &mut dyn Reader, options: &Options) -> Result<Aseprite> {
        let (own, mut bytes) = (self.context.path().clone(), Vec::new());
        reader.read_to_end(&mut bytes).await.map_err(|cause| Error::io("read", own.path(), cause))?;
        if own.get_extension() != Some(variants::EXTENSION) {
            return self.import(&own, &bytes, options).await;
        }
        let Variant { path, options } =
            serde_json::from_slice(&bytes).map_err(|cause| Error::io("read", own.path(), cause))?;
        let bytes =
            self.read(path.clone()).await?.ok_or_else(|| Error::io("read", path.path(), "there is no such file"))?;
        self.import(&path, &bytes, &options).await
    }

    async fn import(&mut self, path: &AssetPath<'static>, bytes: &[u8], options: &Options) -> Result<Aseprite> {
        let mut import = Import::new(path.path(), bytes, options)?;
        while let Some(file) = import.wanted() {
            import.supply(self.read(AssetPath::from_path_buf(file).with_source(path.source().clone_owned())).await?)?;
        }
        let sprite = import.finish()?;
        sprite.warnings().iter().for_each(|warning| warn!("{path}: {warning}"));
        let add = |label, page: &Page, is_srgb| Ok(self.context.add_labeled_asset(label, texture(page, is_srgb)?));
        Ok(Aseprite(Arc::new(Art::new(sprite, add)?)))
    }

    /// Reading a file this way also makes a change to it reload the asset.
    async fn read(&mut self, path: AssetPath<'static>) -> Result<Option<Vec<u8>>> {
        if path.is_unapproved() {
            return Ok(None);
        }
        let bytes = match self.context.read_asset_bytes(&path).await {
            Err(cause) if names_no_file(&cause) => Ok(None),
            read => read.map(Some).map_err(|cause| Error::io("read", path.path(), cause)),
        };
        if let Some(readings) = &mut self.readings {
            readings.push(Reading::new(path, bytes.as_ref().ok().and_then(Option::as_deref)));
        }
        bytes
    }
}

/// An export may name anything as its image, and then the search for it must go on.
fn names_no_file(error: &ReadAssetBytesError) -> bool {
    use std::io::ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    let kind = match error {
        ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)) | ReadAssetBytesError::EmptyPath(_) => {
            return true;
        }
        ReadAssetBytesError::AssetReaderError(AssetReaderError::Io(cause)) => cause.kind(),
        ReadAssetBytesError::Io { source, .. } => source.kind(),
        _ => return false,
    };
    matches!(kind, InvalidFilename | InvalidInput | IsADirectory | NotADirectory)
}
