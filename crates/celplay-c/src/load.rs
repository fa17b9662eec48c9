//! Loading
//!
//! `options` is NULL, or a JSON object of import options: "{\"pivot\": \"feet\", \"parts\": [\"cape\"]}".
//! The manual's page on importing lists them.

use crate::boundary::{array, ask, c_string, change, free, make, need, optional_text, tell, text};
use crate::errors::{ErrorKind, Failure, Result};
use crate::handles::{Import, Sprite};
use celplay::Options;
use std::ffi::{c_char, c_void};

impl From<celplay::Sprite> for Sprite {
    fn from(sprite: celplay::Sprite) -> Self {
        Self(celplay_flat::Sprite::new(sprite))
    }
}

pub(crate) unsafe fn read_options(json: *const c_char) -> Result<Options> {
    // SAFETY: it asks the same of the pointer.
    Ok(unsafe { optional_text(json, "text of the options") }?.map(Options::from_json).transpose()?.unwrap_or_default())
}

/// Loads an .aseprite or .ase file, or a JSON export or pack with its images.
/// An export loads even without its image: celplay_page() then says where that was sought.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_load(path: *const c_char, options: *const c_char) -> Option<Box<Sprite>> {
    // SAFETY: the caller's strings are valid.
    make(|| Ok(unsafe { read_options(options)?.load(text(path, "path")?) }?.into()))
}

/// Loads such a file from memory, and opens no other. To supply an export's image or a palette, use an import.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_load_memory(
    bytes: *const c_void,
    size: usize,
    options: *const c_char,
) -> Option<Box<Sprite>> {
    // SAFETY: the caller's string and bytes are valid.
    make(|| Ok(unsafe { read_options(options)?.load_bytes(array(bytes.cast(), size, "file's data")?) }?.into()))
}

/// Frees your handle. The sprite itself lives on while an animator or a crowd plays it.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_sprite_free(sprite: Option<Box<Sprite>>) {
    free(sprite);
}

/// Begins a load that asks you for each further file. `path` is never opened: it names the file in errors, and other
/// files are sought beside it.
///
///     CelplayImport *import = celplay_import_new(path, bytes, size, NULL);
///     for (const char *file; (file = celplay_import_wanted(import));) {
///         ... read it, or leave `data` NULL if there is none ...
///         celplay_import_supply(import, data, data_size);
///     }
///     CelplaySprite *sprite = celplay_import_finish(import);
///     celplay_import_free(import);
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_import_new(
    path: *const c_char,
    bytes: *const c_void,
    size: usize,
    options: *const c_char,
) -> Option<Box<Import>> {
    make(|| {
        // SAFETY: the caller's strings and bytes are valid.
        let (path, bytes, options) =
            unsafe { (text(path, "path")?, array(bytes.cast(), size, "file's data")?, read_options(options)?) };
        Ok(Import::at(Ok(celplay::Import::new(path, bytes, &options)?)))
    })
}

/// The file to try next, or NULL when it is time to finish. It lasts until the next supply, finish or free.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_import_wanted(import: Option<&Import>) -> *const c_char {
    ask(import, std::ptr::null(), |import| Ok(import.wanted.as_ref().map_or(std::ptr::null(), |path| path.as_ptr())))
}

/// Gives the wanted file's bytes, or NULL if there is no such file. After a failure nothing more is wanted, and
/// finishing fails with the same message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_import_supply(import: Option<&mut Import>, bytes: *const c_void, size: usize) -> bool {
    tell(import, |import| {
        let mut inner = import.take()?;
        // SAFETY: the caller's bytes are valid.
        let bytes = (!bytes.is_null()).then(|| unsafe { array(bytes.cast(), size, "file's data") }).transpose()?;
        *import = Import::at(inner.supply(bytes.map(<[u8]>::to_vec)).map(|()| inner));
        import.failure.clone().map_or(Ok(()), |error| Err(error.into()))
    })
}

/// Gives the sprite, once. A page whose image was not supplied has no pixels.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_import_finish(import: Option<&mut Import>) -> Option<Box<Sprite>> {
    change(import, None, |import| Ok(Some(Box::new(import.take()?.finish()?.into()))))
}

/// Frees an import, finished or not.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_import_free(import: Option<Box<Import>>) {
    free(import);
}

impl Import {
    fn at(step: celplay::Result<celplay::Import>) -> Self {
        let wanted = step.as_ref().ok().and_then(celplay::Import::wanted);
        let wanted = wanted.map(|path| c_string(&path.to_string_lossy()));
        Self { failure: step.as_ref().err().cloned(), inner: step.ok(), wanted }
    }

    fn take(&mut self) -> Result<celplay::Import> {
        self.wanted = None;
        self.inner.take().ok_or_else(|| match self.failure.clone() {
            Some(error) => error.into(),
            None => Failure::new(ErrorKind::Argument, format_args!("the import has ended")),
        })
    }
}

/// The same sprite on the pages of the layer `map:NAME`, such as its normals. Its quads fit both sets of pages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_map(sprite: Option<&Sprite>, name: *const c_char) -> Option<Box<Sprite>> {
    // SAFETY: the caller's string is valid.
    make(|| Ok(need(sprite)?.0.inner().map(unsafe { text(name, "map's name") }?)?.into()))
}
