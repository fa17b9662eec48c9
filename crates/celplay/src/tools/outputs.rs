//! Files that are ready to be written.

use super::mark;
use std::path::{Path, PathBuf};

/// Files to be written together, in order. The one that names the others goes last.
#[derive(Debug, Default)]
#[must_use]
pub struct Outputs {
    pub(crate) files: Vec<(PathBuf, Vec<u8>)>,
    pub(crate) is_forced: bool,
}

impl Outputs {
    /// Whether to replace files that celplay did not write, too.
    pub fn force(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }
}

impl FromIterator<Self> for Outputs {
    fn from_iter<I: IntoIterator<Item = Self>>(outputs: I) -> Self {
        Self { files: outputs.into_iter().flat_map(|outputs| outputs.files).collect(), is_forced: false }
    }
}

/// One file.
pub fn file(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Outputs {
    Outputs { files: vec![(path.into(), bytes.into())], is_forced: false }
}

/// A preview, marked as celplay's so that the next one may replace it. `image` is a PNG or a GIF.
pub fn preview(path: impl Into<PathBuf>, image: Vec<u8>) -> Outputs {
    file(path, mark::on_image("render", image))
}

/// A library's files as they are, and the list by which the next install knows those that nobody has edited.
pub fn library(folder: &Path, files: &[(&str, &str)]) -> Outputs {
    let lines = files.iter().map(|(name, code)| format!("{} {name}\n", mark::text_checksum(code.as_bytes())));
    let list = file(folder.join("installed.txt"), mark::LIBRARY_HEADER.to_owned() + &String::from_iter(lines));
    files.iter().map(|&(name, code)| file(folder.join(name), code)).chain([list]).collect()
}
