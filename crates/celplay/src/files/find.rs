use crate::import::{aseprite, text};
use crate::pixels::LFS_POINTER;
use crate::tools::mark;
use crate::tools::paths::is_json;
use crate::{Error, Options, Result};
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
        let within = sprites_in(path)?;
        if within.is_empty() {
            return Err(Error::invalid("the folder holds no .aseprite or .ase file, and no JSON export").in_file(path));
        }
        found.extend(within);
    }
    let mut seen = BTreeSet::new();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}

/// The native files and exports at any depth in a folder, which may be none. It passes over links that lead nowhere.
pub fn sprites_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let shown =
        walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let found = shown.filter_map(|entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_sprite(entry.path())).then(|| Ok(entry.into_path())),
        Err(cause) if cause.loop_ancestor().is_some() || cause.path().is_some_and(Path::is_symlink) => None,
        Err(cause) => Some(Err(Error::io("read", folder, cause))),
    });
    found.collect()
}

/// What goes into an atlas of some files and folders.
#[derive(Clone, Debug, Default)]
pub struct AtlasSources {
    /// The sprites to pack.
    pub sprites: Vec<PathBuf>,
    /// The exports that are left out, because each is the same sprite as the native file of its name.
    pub twins: Vec<PathBuf>,
}

impl AtlasSources {
    /// Like [`find_sprites`], but in folders it passes over twins, and earlier packs, which are output and not art.
    pub fn find(paths: &[PathBuf]) -> Result<Self> {
        let (found, named) = (find_sprites(paths)?, BTreeSet::from_iter(paths));
        let natives = found.iter().filter(|file| aseprite::has_extension(file));
        let natives: BTreeSet<PathBuf> = natives.map(|file| file.with_extension("")).collect();
        let is_found_export = |file: &PathBuf| !named.contains(file) && !aseprite::has_extension(file);
        let art = found.into_iter().filter(|file| !(is_found_export(file) && is_pack(file)));
        let (twins, sprites) =
            art.partition(|file| is_found_export(file) && natives.contains(&file.with_extension("")));
        Ok(Self { sprites, twins })
    }

    /// The twins with their images. They are not packed, but are the artist's all the same, and must not be replaced.
    pub fn twin_files(&self) -> Vec<PathBuf> {
        let files = |twin: &PathBuf| crate::load(twin).map_or_else(|_| vec![twin.clone()], |sprite| sprite.files);
        self.twins.iter().flat_map(files).collect()
    }
}

fn text_of(path: &Path) -> Option<String> {
    let bytes = Options::new().read(path).ok()?;
    Some(text::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes)).into_owned())
}

pub(super) fn is_pack(path: &Path) -> bool {
    is_json(path) && text_of(path).is_some_and(|text| mark::is_json_pack(&text))
}

/// An export is known by its words and not by parsing it, so that a broken one is reported and not passed over. One
/// that has lost all its words is known by the image beside it.
fn is_sprite(path: &Path) -> bool {
    let is_export = |text: String| {
        let is_hollow = text.trim().is_empty() || text.as_bytes().starts_with(LFS_POINTER);
        ["\"frames\"", "\"frame\"", "\"w\""].iter().all(|word| text.contains(word))
            || is_hollow && path.with_extension("png").is_file()
    };
    aseprite::has_extension(path) || is_json(path) && text_of(path).is_none_or(is_export)
}
