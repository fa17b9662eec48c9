use crate::{Error, Result};
use same_file::Handle;
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Files to be written together. None is put in place until all are whole.
#[derive(Debug, Default)]
#[must_use]
pub struct Outputs {
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Outputs {
    /// One file.
    pub fn file(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { files: vec![(path.into(), bytes.into())] }
    }

    /// The paths, in the order in which they are put in place.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    /// Writes each file beside its place, and only then renames them all. A file that would not change is left alone.
    ///
    /// It refuses to replace any of `inputs`, by whatever name or link.
    pub fn write<'a>(self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        self.check(inputs)?;
        let changed = self.files.iter().filter(|(path, bytes)| !holds(path, bytes));
        let staged = changed.map(|(path, bytes)| {
            // Through a link, it is the file linked to that is replaced.
            let path = path.canonicalize().unwrap_or_else(|_| path.clone());
            stage(&path, bytes).map_err(|cause| Error::io("write", &path, cause)).map(|staged| (staged, path))
        });
        for (staged, path) in staged.collect::<Result<Vec<_>>>()? {
            staged.persist(&path).map_err(|cause| Error::io("write", &path, cause.error))?;
        }
        Ok(())
    }

    fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        // A handle holds its file open, so only its hash is kept: there may be more inputs than may be open at once.
        let hasher = std::hash::RandomState::new();
        let identity = |path: &Path| {
            path.is_file()
                .then(|| Handle::from_path(path).ok())
                .flatten()
                .map(|handle| std::hash::BuildHasher::hash_one(&hasher, handle))
        };
        let inputs: HashSet<u64> = inputs.into_iter().filter_map(|input| identity(input)).collect();
        let mut seen = HashSet::new();
        for path in self.paths() {
            let fault = if identity(path).is_some_and(|output| inputs.contains(&output)) {
                "it is one of the inputs"
            } else if crate::import::aseprite::has_extension(path) {
                "it has the name of an Aseprite file"
            } else if path.exists() && !path.is_file() {
                "it is a folder or a device"
            } else if !seen.insert(path) {
                "two outputs have this name"
            } else {
                continue;
            };
            return Err(Error::io("write", path, fault).help("choose another name for the output"));
        }
        Ok(())
    }
}

impl FromIterator<Self> for Outputs {
    fn from_iter<I: IntoIterator<Item = Self>>(outputs: I) -> Self {
        Self { files: outputs.into_iter().flat_map(|outputs| outputs.files).collect() }
    }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|old| old.len() == bytes.len() as u64)
        && std::fs::read(path).is_ok_and(|old| old == bytes)
}

fn stage(path: &Path, bytes: &[u8]) -> std::io::Result<TempPath> {
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    std::fs::create_dir_all(&folder)?;
    // Made like any new file, and not private as temporary files are.
    let mut staged = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    staged.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        staged.as_file().set_permissions(old.permissions())?;
    }
    Ok(staged.into_temp_path())
}
