//! Loading from the file system.

use crate::import::read_limited;
use crate::{Error, Options, Result, Sprite};
use std::fs::File;
use std::path::Path;

/// Loads an `.aseprite` or `.ase` file, or a JSON export with its image.
///
/// An export still loads when its image is missing. [`Page::image`](crate::Page::image) then says where it was sought.
pub fn load(path: impl AsRef<Path>) -> Result<Sprite> {
    Options::new().load(path)
}

impl Options {
    /// Like [`load`], with these options.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Sprite> {
        let path = path.as_ref();
        self.load_with(path, |file| self.read_part_of(path, file))
    }

    /// Reads a sprite's own file, or an image that it may have. It must not be able to name a pipe or a device.
    pub(crate) fn read_part_of(&self, sprite: &Path, file: &Path) -> Result<Option<Vec<u8>>> {
        (file == sprite || file.is_file()).then(|| self.read(file)).transpose()
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let file = File::open(path).map_err(|cause| Error::io("read", path, cause))?;
        let len = file.metadata().map_or(0, |metadata| metadata.len());
        read_limited(file, len, self).map_err(|error| error.in_file(path))
    }
}

/// Reads a state machine from a TOML file, and builds it against these sheets.
#[cfg(feature = "toml")]
pub fn load_machine<'a>(
    path: impl AsRef<Path>,
    sheets: impl IntoIterator<Item = &'a crate::Sheet>,
) -> Result<crate::Machine> {
    let definition = crate::machine_from_toml(Options::new().read(path.as_ref())?);
    definition.and_then(|definition| definition.build(sheets)).map_err(|error| error.in_file(path))
}
