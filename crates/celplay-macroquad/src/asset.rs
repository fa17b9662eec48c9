use celplay::{Animator, Error, Import, Options, Page, Result, Sheet, Sprite};
use macroquad::file::load_file;
use macroquad::miniquad::fs;
use macroquad::texture::{FilterMode, Texture2D};
use std::collections::hash_map::{Entry, HashMap};

/// A sprite with its textures, which have the nearest filter.
#[derive(Clone, Debug)]
pub struct Aseprite {
    sheet: Sheet,
    pages: Vec<Texture2D>,
    maps: Vec<(String, Self)>,
}

impl Aseprite {
    /// Loads an `.aseprite` file, or a JSON export with its image, through macroquad's own file API.
    pub async fn load(path: &str) -> Result<Self> {
        Self::load_with(path, &Options::new()).await
    }

    /// Like [`load`](Self::load), with these options.
    pub async fn load_with(path: &str, options: &Options) -> Result<Self> {
        let bytes = load_file(path).await.map_err(|cause| unreadable(path, cause))?;
        let mut import = Import::new(path, &bytes, options)?;
        while let Some(image) = import.wanted() {
            import.supply(load_file(&image.to_string_lossy()).await.ok())?;
        }
        Self::new(&import.finish()?)
    }

    /// Makes textures for a sprite that is loaded already, and logs its warnings.
    pub fn new(sprite: &Sprite) -> Result<Self> {
        Self::with_textures(sprite, texture)
    }

    /// The same for each sprite of an [`Atlas`](celplay::Atlas) or a pack. They share their textures, and so draw in
    /// one batch.
    pub fn new_all(sprites: &[Sprite]) -> Result<Vec<Self>> {
        let mut known = HashMap::<_, Texture2D>::new();
        let mut share = |page: &Page| {
            Ok(match known.entry(page.content_hash()?) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(free) => free.insert(texture(page)?).clone(),
            })
        };
        sprites.iter().map(|sprite| Self::with_textures(sprite, &mut share)).collect()
    }

    fn with_textures(sprite: &Sprite, mut texture: impl FnMut(&Page) -> Result<Texture2D>) -> Result<Self> {
        for warning in sprite.warnings() {
            macroquad::logging::warn!("{}: {}", sprite.path().display(), warning);
        }
        let mut on = |pages: &[Page], maps| {
            Ok(Self {
                sheet: sprite.sheet().clone(),
                pages: pages.iter().map(&mut texture).collect::<Result<_>>()?,
                maps,
            })
        };
        let maps = sprite.maps().map(|(name, pages)| Ok((name.to_owned(), on(pages, Vec::new())?)));
        let maps = maps.collect::<Result<_>>()?;
        on(sprite.pages(), maps)
    }

    /// Takes a new version, such as from a `Watcher`, and moves the animators that play it over to that.
    /// They keep their clip and time. The error names any clip that is gone, as [`Animator::reload`]'s does.
    pub fn reload<'a>(&mut self, sprite: &Sprite, animators: impl IntoIterator<Item = &'a mut Animator>) -> Result<()> {
        let old = std::mem::replace(self, Self::new(sprite)?);
        let mut outcome = Ok(());
        for animator in animators {
            if let Some(id) = animator.sheet_id(&old.sheet) {
                outcome = outcome.and(animator.reload_sheet(id, &self.sheet));
            }
        }
        outcome.map_err(|lost| lost.in_file(sprite.path()))
    }

    /// Its clips, frames and boxes.
    #[inline]
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The texture of each page.
    #[inline]
    pub fn pages(&self) -> &[Texture2D] {
        &self.pages
    }

    /// The same sprite on the pages of the layer `map:NAME`, such as its normals. It draws the same animators.
    pub fn map(&self, name: &str) -> Result<&Self> {
        let unknown = || Error::unknown("map", name, self.maps.iter().map(|(known, _)| &**known));
        self.maps.iter().find(|(known, _)| known == name).map(|(_, map)| map).ok_or_else(unknown)
    }

    /// A new animator, for one entity.
    pub fn animator(&self) -> Animator {
        Animator::new(&self.sheet)
    }
}

/// macroquad's own errors print as their `Debug` does.
fn unreadable(path: &str, cause: macroquad::Error) -> Error {
    match cause {
        macroquad::Error::FileError { kind: fs::Error::IOError(cause), .. } => Error::io("read", path.as_ref(), cause),
        cause => Error::io("read", path.as_ref(), cause),
    }
}

fn texture(page: &Page) -> Result<Texture2D> {
    let image = page.image()?;
    let side = |length: u32| u16::try_from(length).map_err(|_| Error::invalid("a page is too large for a texture"));
    let texture = Texture2D::from_rgba8(side(image.size().w)?, side(image.size().h)?, image.rgba());
    texture.set_filter(FilterMode::Nearest);
    Ok(texture)
}
