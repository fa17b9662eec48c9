//! Which files may be replaced. Nothing here writes.

use crate::import::{aseprite, text};
use crate::tools::mark;
use crate::tools::paths::{folder_of, normalised};
use crate::{Error, Image, Outputs, Result};
use same_file::Handle;
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::{Path, PathBuf};

const RENAME: &str = "choose another name for the output";
const RENAME_OR_FORCE: &str = "choose another name for the output, or replace the file with --force";

/// Refuses every output that must not be written. Otherwise it gives the files that the last run wrote and this one
/// has no use for, such as a pack's further pages.
pub(super) fn check<'a>(outputs: &Outputs, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Vec<PathBuf>> {
    // A handle holds its file open, so only its hash is kept: there may be more inputs than may be open at once.
    let hasher = RandomState::new();
    let identity = |path: &Path| Some(hasher.hash_one(path.is_file().then(|| Handle::from_path(path))?.ok()?));
    let inputs: HashSet<u64> = inputs.into_iter().filter_map(|input| identity(input)).collect();
    let is_input = |path: &Path| identity(path).is_some_and(|file| inputs.contains(&file));

    let mut listed: HashSet<PathBuf> = outputs.files.iter().flat_map(|(path, _)| listed_by(path)).collect();
    let (mut neighbours, mut names) = (Neighbours::default(), HashMap::new());
    let refusals = outputs.files.iter().filter_map(|(path, bytes)| {
        let is_listed = listed.remove(path);
        let (cause, cure) = if let Some(other) = names.insert(caseless(&normalised(path)), path) {
            (collision(path, other), "rename one of them, or of the sprites that they are made from")
        } else if is_input(path) {
            ("it is one of the inputs".into(), RENAME)
        } else if aseprite::has_extension(path) {
            ("it has the name of an Aseprite file".into(), RENAME)
        } else if path.exists() && !path.is_file() {
            ("it is a folder or a device".into(), RENAME)
        } else if path.symlink_metadata().is_err() {
            let other = neighbours.in_other_case(path).filter(|other| !outputs.is_forced || is_input(other))?;
            (collision(path, &other), RENAME)
        } else if outputs.is_forced || is_listed {
            return None;
        } else {
            (foreign(path, bytes)?, RENAME_OR_FORCE)
        };
        Some(Error::io("write", path, cause).help(cure))
    });
    first_with_the_others(refusals)?;
    Ok(listed.into_iter().filter(|path| !is_input(path) && !names.contains_key(&caseless(&normalised(path)))).collect())
}

/// An error has one file, so the others stand in their messages.
fn first_with_the_others(mut refusals: impl Iterator<Item = Error>) -> Result<()> {
    let Some(first) = refusals.next() else { return Ok(()) };
    let others = refusals.map(|other| {
        let file = other.file().unwrap_or(Path::new("")).display().to_string();
        other.at(format!("and {file}"))
    });
    Error::all([first].into_iter().chain(others))
}

fn collision(path: &Path, other: &Path) -> String {
    if path == other {
        return "two outputs have this name".into();
    }
    format!("its name differs only in case from {}, and on Windows and macOS they are one file", other.display())
}

/// Why a file is not this command's to replace with `new`.
fn foreign(path: &Path, new: &[u8]) -> Option<String> {
    let old = match start_of(path) {
        Ok(old) => old,
        // Another run has removed its own page meanwhile.
        Err(_) if path.symlink_metadata().is_err() => return None,
        Err(cause) => return Some(format!("a file is there already that cannot be read ({cause})")),
    };
    match mark::writer_of(&old) {
        Some(writer) if mark::writer_of(new).as_ref() == Some(&writer) => None,
        // Nothing would be lost.
        _ if old.is_empty() || mark::text_checksum(&old) == mark::text_checksum(new) => None,
        Some(writer) => Some(format!("the file that is there was written by `celplay {writer}`")),
        None => Some("celplay did not write the file that is there, or it has been edited since".into()),
    }
}

/// All of any file but a huge one.
fn start_of(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(crate::Limits::default().file_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The files that the pack or list at `path` names as its own, and that are still as they were written.
fn listed_by(path: &Path) -> Vec<PathBuf> {
    let read = |path: &Path| path.is_file().then(|| start_of(path).ok()).flatten().unwrap_or_default();
    let bytes = read(path);
    let Ok(text) = text::decode(&bytes) else { return Vec::new() };
    let beside = |name: &str| (!name.contains(['/', '\\', ':'])).then(|| path.with_file_name(name));
    match mark::writer_of(&bytes).as_deref() {
        Some("install-love") => {
            let unedited = |line: &str| {
                let (recorded, name) = line.split_once(' ')?;
                beside(name).filter(|file| mark::text_checksum(&read(file)) == recorded)
            };
            text.lines().filter_map(unedited).collect()
        }
        Some("pack" | "pack --lua") => {
            // A copy of a pack still names the pages of its original.
            let stem = format!("{}.", path.file_stem().unwrap_or_default().to_string_lossy());
            let unmarked = unmarked_pages(&text);
            let own_page = |name: &str| {
                let page = beside(name)?;
                let png = read(&page);
                let is_marked = mark::writer_of(&png).is_some_and(|writer| writer == "pack");
                (is_marked || unmarked.contains(&json!([name, Image::png_size(&png)]))).then_some(page)
            };
            text.split('"')
                .filter(|name| name.starts_with(&stem) && name.ends_with(".png"))
                .filter_map(own_page)
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The pages of a JSON pack of the first version bear no mark, and are known by their names and sizes.
fn unmarked_pages(pack: &str) -> Vec<Value> {
    #[derive(serde::Deserialize)]
    struct Pack {
        meta: Value,
    }
    let meta = serde_json::from_str(pack).map(|Pack { meta }| meta).ok().filter(|meta| meta["celplay"]["version"] == 1);
    let pages = |meta: Value| {
        let further = meta["celplay"]["pages"].as_array().cloned().unwrap_or_default();
        [vec![json!([meta["image"], meta["size"]])], further].concat()
    };
    meta.map(pages).unwrap_or_default()
}

fn caseless(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// The files of each folder by their caseless names, so that a folder is listed once.
#[derive(Default)]
struct Neighbours(HashMap<PathBuf, HashMap<String, std::ffi::OsString>>);

impl Neighbours {
    fn in_other_case(&mut self, path: &Path) -> Option<PathBuf> {
        let names = self.0.entry(folder_of(path)).or_insert_with_key(|folder| {
            let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
            names.map(|name| (caseless(name.as_ref()), name)).collect()
        });
        // Another run may have written this very file meanwhile.
        let name = path.file_name()?;
        names.get(&caseless(name.as_ref())).filter(|other| *other != name).map(|other| path.with_file_name(other))
    }
}
