//! An import that does no I/O. Every other way of loading drives this one.

pub(crate) mod aseprite;
mod cutout;
mod draft;
pub(crate) mod json;
pub(crate) mod layer_roles;
mod options;
mod painted;
mod slice_order;
pub(crate) mod text;
#[cfg(feature = "toml")]
pub(crate) mod toml_file;

pub use options::Options;
#[cfg(feature = "toml")]
pub use toml_file::machine_from_toml;

use crate::import::draft::Draft;
use crate::import::options::Patterns;
use crate::sprite::member;
use crate::{Error, ErrorKind, Image, Page, Result, Rules, Size, Source, Sprite, Warning};
use json::{Export, ImageName};
use std::io::Read;
use std::path::{Path, PathBuf};

/// How a file begins that Git LFS has not fetched.
pub(crate) const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// An import in steps, for engines that read files themselves, perhaps asynchronously. It asks for an export's image
/// at each place where that may be, until it is supplied.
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
    reading: Reading,
    /// The pages that are settled.
    pages: Vec<Page>,
    /// How many places have been tried for the next page.
    tried: usize,
}

#[derive(Debug)]
enum Reading {
    Native(Draft),
    Json(Export),
}

impl Import {
    /// Reads a native file or a JSON export, whichever the bytes hold. `path` is never opened: it names the file in
    /// errors, and images are sought beside it.
    pub fn new(path: impl Into<PathBuf>, bytes: &[u8], options: &Options) -> Result<Self> {
        let path = path.into();
        let reading = read(&path, bytes, options).map_err(|error| error.in_file(&path))?;
        Ok(Self { path, options: options.clone(), reading, pages: Vec::new(), tried: 0 })
    }

    /// The file to try next, or `None` when it is time to [`finish`](Self::finish).
    pub fn wanted(&self) -> Option<PathBuf> {
        let Reading::Json(export) = &self.reading else { return None };
        match &self.options.image {
            Some(own) if self.pages.is_empty() => Some(own.clone()),
            _ => export.images.front()?.candidates(&self.path).into_iter().nth(self.tried),
        }
    }

    /// Gives the bytes of the [`wanted`](Self::wanted) file, or `None` if there is no such file.
    pub fn supply(&mut self, bytes: Option<Vec<u8>>) -> Result<()> {
        let file = self.wanted().unwrap_or_default();
        self.tried += 1;
        if bytes.is_none() && self.options.image.is_some() && self.pages.is_empty() {
            return Err(Error::io("read", &file, "there is no such file"));
        }
        if (bytes.is_some() || self.wanted().is_none())
            && let Some(name) = self.next_image()
        {
            let page = match bytes {
                Some(bytes) => self.found(file, name.size, bytes)?,
                None => Page::missing(self.path.clone(), name),
            };
            self.pages.push(page);
            self.tried = 0;
        }
        Ok(())
    }

    /// Bakes the sprite. A page that was not supplied is [missing](Page::is_missing).
    pub fn finish(mut self) -> Result<Sprite> {
        while let Some(name) = self.next_image() {
            self.pages.push(Page::missing(self.path.clone(), name));
        }
        let path = self.path.clone();
        self.bake().map_err(|error| error.in_file(path))
    }

    fn bake(self) -> Result<Sprite> {
        let Self { path, mut options, reading, pages, .. } = self;
        let images = pages.iter().filter_map(|page| Some(page.file()?.0.to_owned()));
        let files = [path].into_iter().chain(images).collect();
        // Before a pack fills in its own.
        let given = (options.rules != Rules::default()).then(|| options.rules.clone());
        let mut draft = match reading {
            Reading::Native(draft) => draft,
            Reading::Json(export) => export.with_pages(pages, &mut options)?,
        };
        if draft.members.is_empty() {
            slice_order::settle(&mut draft.source.slices);
        }
        if let Some(title) = &options.sprite {
            draft.source = member::excerpt(&draft.source, &std::mem::take(&mut draft.members), title)?;
        }
        draft.warnings.extend(given.iter().flat_map(|rules| unknown_slices(rules, &draft.source)));
        let mut skipped = Patterns::new(&options.skip_tags);
        draft.source.tags.retain(|tag| !skipped.matches(&tag.name));
        skipped.warn_of_unused("tag", &mut draft.warnings);
        match options.slice.take() {
            Some(slice) => {
                let packing = options.packing.take();
                draft.bake(&options, files)?.cut_slice(&slice, packing)
            }
            None => draft.bake(&options, files),
        }
    }

    fn next_image(&mut self) -> Option<ImageName> {
        if let Reading::Json(export) = &mut self.reading { export.images.pop_front() } else { None }
    }

    fn found(&self, file: PathBuf, stated: Option<Size>, bytes: Vec<u8>) -> Result<Page> {
        let limits = self.options.rules.limits;
        limits.check_file_bytes(bytes.len() as u64).map_err(|error| error.in_file(&file))?;
        // An image in another format than PNG is left for the engine to decode.
        let size = Image::png_size(&bytes);
        if let Some(size) = size {
            limits.check_size(size).map_err(|error| error.in_file(&file))?;
            if let Some(stated) = stated.filter(|&stated| stated != size) {
                let message = format!("its image {} is {size}, but meta.size says {stated}", file.display());
                return Err(Error::invalid(message)
                    .help("export the JSON and its image again, together")
                    .in_file(&self.path));
            }
        }
        Ok(Page::found(file, size.or(stated), bytes, limits))
    }
}

/// A misspelt name would otherwise do nothing, silently.
fn unknown_slices(rules: &Rules, source: &Source) -> Vec<Warning> {
    let usual = Rules::default();
    let named = [("hitbox", &rules.hitbox, usual.hitbox), ("pivot", &rules.pivot, usual.pivot)].into_iter();
    let unknown =
        named.filter(|(_, name, usual)| *name != usual && source.slices.iter().all(|slice| *slice.name != ***name));
    let warning = |(option, name, _)| format!("the option `{option}` names the slice {name:?}, and there is none");
    unknown.map(|each| Warning::new("unknown-slice", warning(each))).collect()
}

fn read(path: &Path, bytes: &[u8], options: &Options) -> Result<Reading> {
    options.rules.limits.check_file_bytes(bytes.len() as u64)?;
    if bytes.is_empty() {
        return Err(Error::invalid("the file is empty").help("save or export it again"));
    }
    if bytes.starts_with(crate::pixels::PNG_SIGNATURE) {
        return Err(
            Error::invalid("it is an image, which has no tags or times").help("load the .aseprite or .json file")
        );
    }
    if bytes.starts_with(LFS_POINTER) {
        return Err(Error::invalid("it is a Git LFS pointer, and not the file itself").help("run `git lfs pull`"));
    }
    if aseprite::has_magic(bytes) || aseprite::has_extension(path) {
        aseprite::read(bytes, options).map(Reading::Native)
    } else {
        Export::read(bytes, options).map(Reading::Json)
    }
}

/// All that a reader gives, unless that is past the limit.
pub(crate) fn read_limited(reader: impl Read, expected_len: u64, options: &Options) -> Result<Vec<u8>> {
    let limits = &options.rules.limits;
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
        Import::new(PathBuf::new(), bytes, self)?.finish()
    }

    /// Like [`from_reader`], with these options.
    pub fn load_reader(&self, reader: impl Read) -> Result<Sprite> {
        self.load_bytes(&read_limited(reader, 0, self)?)
    }

    /// Loads `path` and any image that it needs through `read`, which gives `None` for a file that does not exist.
    /// This is for archives, embedded files and other virtual file systems.
    pub fn load_with(&self, path: &Path, mut read: impl FnMut(&Path) -> Result<Option<Vec<u8>>>) -> Result<Sprite> {
        let bytes = read(path)?.ok_or_else(|| Error::io("read", path, "there is no such file"))?;
        let mut import = Import::new(path, &bytes, self)?;
        while let Some(image) = import.wanted() {
            import.supply(read(&image)?)?;
        }
        import.finish()
    }
}

/// Loads a native file or a JSON export from memory, without any I/O. An export's page is left
/// [missing](Page::is_missing): use [`Import`] to supply it.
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
