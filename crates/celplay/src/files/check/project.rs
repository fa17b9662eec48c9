//! The files around a contract.

use crate::files::find::{is_pack, sprites_in};
use crate::import::aseprite::has_extension as is_native;
use crate::tools::paths::{folder_of, normalised, relative_path};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

pub(super) struct Project<'a> {
    folder: &'a Path,
    /// The native files and then the exports, by name. They are sought only once some art is missed.
    art: OnceLock<[HashMap<OsString, PathBuf>; 2]>,
}

impl<'a> Project<'a> {
    pub fn of(contract: &'a Path) -> Self {
        Self { folder: contract.parent().unwrap_or(Path::new("")), art: OnceLock::new() }
    }

    /// A contract is shared between systems, so either slash separates, unless a file really has one in its name.
    pub fn path(&self, name: &str) -> PathBuf {
        let literal = self.folder.join(name);
        if name.contains('\\') && !literal.exists() { self.folder.join(name.replace('\\', "/")) } else { literal }
    }

    /// The project's native files if this is one, and else its exports.
    pub fn art_like(&self, file: &Path) -> &HashMap<OsString, PathBuf> {
        let find = || {
            let art = sprites_in(&Path::new(".").join(self.folder)).unwrap_or_default();
            let named = art
                .into_iter()
                .filter(|file| !is_pack(file))
                .filter_map(|file| Some((file.file_name()?.to_owned(), file)));
            named.partition(|(_, file)| is_native(file)).into()
        };
        &self.art.get_or_init(find)[usize::from(!is_native(file))]
    }

    /// A source that is not where its pack says: art of its name in the project, or of its path in a folder above.
    pub fn elsewhere(&self, pack: &Path, recorded: &Path) -> Option<PathBuf> {
        let tail = PathBuf::from_iter(recorded.components().filter(|part| *part != Component::ParentDir));
        let (folder, named) = (normalised(self.folder), self.art_like(recorded).get(recorded.file_name()?));
        let (root, pack) = (repository_root(&folder), relative_path(&folder, pack));
        let is_within = |each: &&Path| match root {
            Some(root) => each.starts_with(root),
            // A folder above that has the pack too is the original of this project, and the art is its own.
            None => *each == folder || !each.join(&pack).is_file(),
        };
        let mut above = folder.ancestors().take_while(is_within).map(|each| each.join(&tail));
        named.cloned().or_else(|| above.find(|file| file.is_file() && !is_pack(file)))
    }
}

/// A file's path from the root of the repository that holds `contract`, which is how GitHub's annotations name it.
pub fn path_in_repository(contract: &Path, file: &Path) -> String {
    let folder = identity(&folder_of(contract));
    let root = repository_root(&folder).map_or_else(|| identity(Path::new(".")), Path::to_owned);
    relative_path(&root, &identity(&folder_of(file)).join(file.file_name().unwrap_or_default()))
}

/// A checkout that was made without git has no `.git`.
fn repository_root(folder: &Path) -> Option<&Path> {
    let workspace = std::env::var_os("GITHUB_WORKSPACE").map(|workspace| identity(workspace.as_ref()));
    folder.ancestors().find(|&each| each.join(".git").exists() || workspace.as_deref() == Some(each))
}

/// The same for every path of one file, with links followed as far as it exists.
pub(super) fn identity(path: &Path) -> PathBuf {
    let path = normalised(path);
    let real = path.ancestors().find_map(|known| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?)));
    real.unwrap_or(path)
}
