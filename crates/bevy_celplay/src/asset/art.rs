use bevy::image::ImageSampler;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use celplay::{Error, Page, Result};
use std::sync::{Arc, Mutex};

/// Maps of these names hold light. Any other holds numbers, which a shader must get as they were painted.
pub(crate) const EMISSION_MAPS: [&str; 3] = ["emission", "emissive", "glow"];

/// A sprite with its textures.
#[derive(Debug)]
pub(crate) struct Art {
    pub sprite: celplay::Sprite,
    pub pages: Vec<Handle<Image>>,
    pub cut: Cut,
    maps: Vec<(String, Vec<Handle<Image>>)>,
    /// Each is made when first needed, unless that fails.
    cuts: Mutex<HashMap<Cut, Option<Arc<Art>>>>,
    /// Shared with its cuts.
    logged: Arc<Mutex<HashSet<String>>>,
}

/// How a sprite has been drawn again since it was loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cut {
    AsLoaded,
    /// For a node or a mesh that every frame must fill.
    Untrimmed,
    Slice(String),
}

impl Art {
    /// `add` gives the texture of a page, from its label and whether it is sRGB.
    pub fn new(
        sprite: celplay::Sprite,
        mut add: impl FnMut(String, &Page, bool) -> Result<Handle<Image>>,
    ) -> Result<Self> {
        let mut textures = |prefix: &str, pages: &[Page], is_srgb| -> Result<Vec<_>> {
            pages.iter().enumerate().map(|(index, page)| add(format!("{prefix}page{index}"), page, is_srgb)).collect()
        };
        let pages = textures("", sprite.pages(), true)?;
        let maps = sprite.maps().map(|(name, pages)| {
            Ok((name.to_owned(), textures(&format!("{name}/"), pages, EMISSION_MAPS.contains(&name))?))
        });
        let maps = maps.collect::<Result<_>>()?;
        Ok(Self { sprite, pages, maps, cut: Cut::AsLoaded, cuts: default(), logged: default() })
    }

    pub fn with_own_textures(sprite: celplay::Sprite, images: &mut Assets<Image>) -> Result<Self> {
        Self::new(sprite, |_, page, is_srgb| Ok(images.add(texture(page, is_srgb)?)))
    }

    pub fn map(&self, name: &str) -> Option<&[Handle<Image>]> {
        self.maps.iter().find(|(own, _)| own == name).map(|(_, pages)| &pages[..])
    }

    pub fn cut(self: &Arc<Self>, cut: Cut, images: &mut ResMut<Assets<Image>>) -> Option<Arc<Self>> {
        let redraw = |cut: &Cut| {
            let sprite = if let Cut::Slice(name) = cut { self.sprite.slice(name) } else { self.sprite.untrimmed() };
            let art = sprite.and_then(|sprite| Self::with_own_textures(sprite, images));
            let art = art.map_err(|error| self.log_once(error)).ok()?;
            Some(Arc::new(Self { cut: cut.clone(), logged: self.logged.clone(), ..art }))
        };
        match cut {
            Cut::AsLoaded => Some(self.clone()),
            cut => self.cuts.lock().ok()?.entry(cut).or_insert_with_key(redraw).clone(),
        }
    }

    /// A game loop meets the same mistake on every frame and for every entity, so each is logged only once.
    #[cold]
    pub fn log_once(&self, error: Error) {
        let message = error.in_file(self.sprite.path()).to_string();
        if self.logged.lock().is_ok_and(|mut logged| logged.insert(message.clone())) {
            error!("{message}");
        }
    }
}

pub(super) fn texture(page: &Page, is_srgb: bool) -> Result<Image> {
    let pixels = page.image()?;
    // Bevy's default image is one sRGB pixel.
    let mut image = Image { data: Some(pixels.rgba().to_vec()), sampler: ImageSampler::nearest(), ..default() };
    let layout = &mut image.texture_descriptor;
    (layout.size.width, layout.size.height) = (pixels.size().w, pixels.size().h);
    if !is_srgb {
        layout.format = layout.format.remove_srgb_suffix();
    }
    Ok(image)
}
