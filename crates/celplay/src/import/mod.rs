//! From bytes to a [`Sprite`], without any I/O. Every way of loading drives the one [`Import`].

pub(crate) mod aseprite;
mod cutout;
mod draft;
pub(crate) mod json;
pub(crate) mod layer_roles;
mod options;
mod painted;
mod palette;
pub(crate) mod patterns;
mod slice_order;
pub(crate) mod text;
#[cfg(feature = "toml")]
pub(crate) mod toml_file;

pub use options::{OptionFlag, Options};
#[cfg(feature = "toml")]
pub use toml_file::machine_from_toml;

use crate::pixels::{self, Pixel};
use crate::{Error, ErrorKind, Result, Rules, Sprite, Warning};
use aseprite::Stacking;
use draft::Draft;
use json::{Export, ImageSearch};
use patterns::Patterns;
use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

/// An import in steps, for engines that read files themselves, perhaps asynchronously. It asks for each further file
/// that it needs: a palette, and an export's image at each place where that may be.
///
/// ```
/// # use std::path::Path;
/// async fn read(path: &Path) -> Option<Vec<u8>> {
///     // Your engine's own reader.
/// #   None
/// }
///
/// async fn load(path: &Path, bytes: &[u8]) -> celplay::Result<celplay::Sprite> {
///     let mut import = celplay::Import::new(path, bytes, &celplay::Options::new())?;
///     while let Some(image) = import.wanted() {
///         let found = read(&image).await;
///         import.supply(found)?;
///     }
///     import.finish()
/// }
/// ```
#[derive(Debug)]
pub struct Import {
    path: PathBuf,
    options: Options,
    stacking: Stacking,
    reading: Reading,
    /// The colours of the option `palette`, once its file has been supplied.
    palette: Option<Vec<Pixel>>,
}

#[derive(Debug)]
enum Reading {
    Native(Box<Draft>),
    /// A native file is drawn only when its palette has come.
    Postponed(Vec<u8>),
    Json(Export, Box<ImageSearch>),
}

impl Import {
    /// Reads a native file or a JSON export, whichever the bytes hold. `path` is never opened: it names the file in
    /// errors, and images are sought beside it.
    pub fn new(path: impl Into<PathBuf>, bytes: &[u8], options: &Options) -> Result<Self> {
        Self::stacked(path.into(), bytes, options, Stacking::Editor)
    }

    fn stacked(path: PathBuf, bytes: &[u8], options: &Options, stacking: Stacking) -> Result<Self> {
        let reading = read(&path, bytes, options, stacking).map_err(|error| error.in_file(&path))?;
        Ok(Self { path, options: options.clone(), stacking, reading, palette: None })
    }

    /// The file to try next, or `None` when it is time to [`finish`](Self::finish).
    pub fn wanted(&self) -> Option<PathBuf> {
        match (self.wanted_palette(), &self.reading) {
            (None, Reading::Json(_, images)) => images.wanted(),
            (palette, _) => palette.cloned(),
        }
    }

    /// Gives the bytes of the [`wanted`](Self::wanted) file, or `None` if there is no such file.
    pub fn supply(&mut self, bytes: Option<Vec<u8>>) -> Result<()> {
        if let Some(file) = self.wanted_palette() {
            let bytes = bytes.ok_or_else(|| Error::io("read", file, "there is no such file"))?;
            self.palette =
                Some(palette::read(file, &bytes, &self.options.limits).map_err(|error| error.in_file(file))?);
        } else if let Reading::Json(_, images) = &mut self.reading {
            images.supply(bytes)?;
        }
        Ok(())
    }

    /// Bakes the sprite. A page that was not supplied is [missing](crate::Page::is_missing).
    pub fn finish(self) -> Result<Sprite> {
        let Self { path, options, stacking, reading, palette } = self;
        reading.bake(&path, &options, palette.as_deref(), stacking).map_err(|error| error.in_file(path))
    }

    fn wanted_palette(&self) -> Option<&PathBuf> {
        self.options.palette.as_ref().filter(|_| self.palette.is_none())
    }
}

impl Reading {
    fn bake(self, path: &Path, options: &Options, palette: Option<&[Pixel]>, stacking: Stacking) -> Result<Sprite> {
        if let (Some(palette), None) = (&options.palette, palette) {
            return Err(Error::new(ErrorKind::Io, format!("its palette {} was not supplied", palette.display()))
                .help("load the sprite by its path, or supply the palette when the import asks for it"));
        }
        // A pack fills in its own.
        let (given, mut options) = (options, Cow::Borrowed(options));
        let mut files = vec![path.to_owned()];
        let mut draft = match self {
            Self::Native(draft) => draft,
            Self::Postponed(bytes) => aseprite::read(&bytes, given, palette, stacking)?,
            Self::Json(export, mut images) => {
                images.finish()?;
                files.extend(images.pages.iter().filter_map(|page| Some(page.file()?.0.to_owned())));
                let mut draft = export.with_pages(images.pages, palette, &mut options)?;
                draft.warnings.append(&mut images.warnings);
                draft
            }
        };
        files.extend(options.palette.clone());
        if draft.members.is_empty() {
            slice_order::settle(&mut draft.source.slices);
        }
        draft.source.slices.append(&mut draft.patches);
        if let Some(title) = &options.sprite {
            let members = std::mem::take(&mut draft.members);
            let member = members.find(title)?;
            draft.source = members.excerpt(&draft.source, member);
            draft.maps.retain(|map| member.maps.contains(&map.name));
        }
        warn_of_unknown_slices(given, &mut draft);
        skip_tags(&mut draft, &options.skip_tags);
        match &given.slice {
            Some(slice) => draft.bake(&options.into_owned().unpacked(), files)?.cut_slice(slice, given.packing),
            None => draft.bake(&options, files),
        }
    }
}

fn skip_tags(draft: &mut Draft, patterns: &[String]) {
    if patterns.is_empty() {
        return;
    }
    let mut skipped = Patterns::new(patterns);
    draft.source.tags.retain(|tag| !skipped.matches(&tag.name, &tag.name));
    skipped.warn_of_unused("tag", &mut draft.warnings);
}

/// A misspelt name would otherwise do nothing, silently.
fn warn_of_unknown_slices(options: &Options, draft: &mut Draft) {
    let hitbox = Some(&*options.hitbox).filter(|name| *name != Rules::default().hitbox);
    for (option, name) in
        [("hitbox", hitbox), ("pivot", options.pivot.as_deref()), ("origin", options.origin.as_deref())]
    {
        if let Some(name) = name.filter(|name| draft.source.slices.iter().all(|slice| *slice.name != **name)) {
            let message = format!("the option `{option}` names {name:?}, and no slice or point is called so");
            draft.warnings.push(Warning::new("unknown-slice", message));
        }
    }
}

fn read(path: &Path, bytes: &[u8], options: &Options, stacking: Stacking) -> Result<Reading> {
    options.limits.check_file_bytes(bytes.len() as u64)?;
    if bytes.starts_with(pixels::PNG_SIGNATURE) {
        return Err(
            Error::invalid("it is an image, which has no tags or times").help("load the .aseprite or .json file")
        );
    }
    pixels::substitute(bytes).map_or(Ok(()), Err)?;
    Ok(if !aseprite::has_magic(bytes) && !aseprite::has_extension(path) {
        let (export, images) = Export::read(bytes, options)?;
        Reading::Json(export, ImageSearch::new(path, images, options.image.clone(), options.limits).into())
    } else if options.palette.is_some() {
        Reading::Postponed(bytes.to_vec())
    } else {
        Reading::Native(aseprite::read(bytes, options, None, stacking)?)
    })
}

/// All that a reader gives, unless that is past the limit.
pub(crate) fn read_limited(reader: impl Read, expected_len: u64, options: &Options) -> Result<Vec<u8>> {
    let limits = &options.limits;
    limits.check_file_bytes(expected_len)?;
    let mut bytes = Vec::with_capacity(expected_len as usize + 1);
    let read = reader.take(limits.file_bytes.saturating_add(1)).read_to_end(&mut bytes);
    read.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot read it: {cause}")))?;
    limits.check_file_bytes(bytes.len() as u64)?;
    Ok(bytes)
}

impl Options {
    /// Like [`from_bytes`], with these options.
    pub fn load_bytes(&self, bytes: &[u8]) -> Result<Sprite> {
        let (path, stacking) = (Path::new(""), Stacking::Editor);
        read(path, bytes, self, stacking)?.bake(path, self, None, stacking)
    }

    /// Like [`from_reader`], with these options.
    pub fn load_reader(&self, reader: impl Read) -> Result<Sprite> {
        self.load_bytes(&read_limited(reader, 0, self)?)
    }

    /// Loads `path` and any image that it needs through `read`, which gives `None` for a file that does not exist.
    /// This is for archives, embedded files and other virtual file systems.
    pub fn load_with(&self, path: &Path, read: impl FnMut(&Path) -> Result<Option<Vec<u8>>>) -> Result<Sprite> {
        self.load_stacked(path, Stacking::Editor, read)
    }

    pub(crate) fn load_stacked(
        &self,
        path: &Path,
        stacking: Stacking,
        mut read: impl FnMut(&Path) -> Result<Option<Vec<u8>>>,
    ) -> Result<Sprite> {
        let bytes = read(path)?.ok_or_else(|| Error::io("read", path, "there is no such file"))?;
        let mut import = Import::stacked(path.into(), &bytes, self, stacking)?;
        while let Some(image) = import.wanted() {
            import.supply(read(&image)?)?;
        }
        import.finish()
    }
}

/// Loads a native file or a JSON export from memory, without any I/O. An export's page is left
/// [missing](crate::Page::is_missing): use [`Import`] to supply it.
pub fn from_bytes(bytes: &[u8]) -> Result<Sprite> {
    Options::new().load_bytes(bytes)
}

/// Like [`from_bytes`], for the text of an export.
pub fn from_str(json: &str) -> Result<Sprite> {
    from_bytes(json.as_bytes())
}

/// Like [`from_bytes`], for all that a reader gives.
pub fn from_reader(reader: impl Read) -> Result<Sprite> {
    Options::new().load_reader(reader)
}
