use super::paths::is_json;
use crate::{Error, Options, Result, native, text};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The given files, and the native files and exports at any depth in the given folders, each once and in a fixed order.
///
/// In folders it passes over hidden entries, and JSON that is something other than a sprite sheet.
pub fn find_sprites(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_sprite(entry.path()) => found.push(entry.into_path()),
                Err(cause) if cause.loop_ancestor().is_none() && !cause.path().is_some_and(Path::is_symlink) => {
                    return Err(Error::io("read", path, cause));
                }
                _ => {}
            }
        }
        if found.len() == before {
            return Err(Error::invalid("the folder holds no .aseprite or .ase file, and no JSON export").in_file(path));
        }
    }
    let mut seen = BTreeSet::new();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}

/// Leaves out each export that has the name of a native file in the list, since the two are one sprite.
pub fn without_exports_of_natives(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let natives = files.iter().filter(|file| native::has_extension(file));
    let natives: BTreeSet<PathBuf> = natives.map(|file| file.with_extension("")).collect();
    files.retain(|file| native::has_extension(file) || !natives.contains(&file.with_extension("")));
    files
}

/// An export is known by its words and not by parsing it, so that a broken one is reported and not passed over.
fn is_sprite(path: &Path) -> bool {
    let has_the_words = |bytes: Vec<u8>| {
        let text = text::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes));
        ["\"frames\"", "\"frame\"", "\"w\""].iter().all(|word| text.contains(word))
    };
    native::has_extension(path) || is_json(path) && Options::new().read(path).map_or(true, has_the_words)
}
