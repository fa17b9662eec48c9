use super::Aseprite;
use bevy::asset::AssetPath;
use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::ecs::system::SystemParam;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use celplay::Options;
use serde::{Deserialize, Serialize};
use std::hash::BuildHasher;

pub(super) const EXTENSION: &str = "celplay-variant";

/// A file in memory that stands for a sprite with its options, and so gives that pair a path of its own.
#[derive(Serialize, Deserialize)]
pub(super) struct Variant {
    pub path: AssetPath<'static>,
    pub options: Options,
}

/// Loads one file as several assets, such as in two palettes. The `AssetServer` alone keeps one for each path.
#[derive(SystemParam)]
pub struct AsepriteVariants<'w> {
    server: Res<'w, AssetServer>,
    files: Res<'w, EmbeddedAssetRegistry>,
}

impl AsepriteVariants<'_> {
    /// This file with these options. The same pair gives the same asset, and it reloads as any other does.
    pub fn load<'a>(&self, path: impl Into<AssetPath<'a>>, options: Options) -> Handle<Aseprite> {
        let variant = Variant { path: path.into().into_owned(), options };
        // Only a path that is not Unicode has no JSON, and the load then says that it cannot read this.
        let bytes = serde_json::to_vec(&variant).unwrap_or_default();
        let name = format!("bevy_celplay/{:016x}.{EXTENSION}", FixedHasher.hash_one(&bytes));
        self.files.insert_asset(name.clone().into(), name.as_ref(), bytes);
        self.server.load(format!("embedded://{name}"))
    }
}
