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
    /// One file.
    #[doc(hidden)]
    pub fn file(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { files: vec![(path.into(), bytes.into())], is_forced: false }
    }

    /// A preview, marked as celplay's so that the next one may replace it. `image` is a PNG or a GIF.
    #[doc(hidden)]
    pub fn preview(path: impl Into<PathBuf>, image: Vec<u8>) -> Self {
        Self::file(path, mark::on_image("render", image))
    }

    /// A library's files as they are, and the list by which the next install knows those that nobody has edited.
    #[doc(hidden)]
    pub fn library<'a>(folder: &Path, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let (mut outputs, mut list) = (Self::default(), mark::LIBRARY_HEADER.to_owned());
        for (name, bytes) in files {
            list += &format!("{} {name}\n", mark::text_checksum(bytes));
            outputs.files.push((folder.join(name), bytes.to_vec()));
        }
        outputs.files.push((folder.join("installed.txt"), list.into()));
        outputs
    }

    /// Whether to replace files that celplay did not write, too.
    pub fn force(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    /// The paths, in the order in which they are put in place.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }
}

impl FromIterator<Self> for Outputs {
    fn from_iter<I: IntoIterator<Item = Self>>(outputs: I) -> Self {
        Self { files: outputs.into_iter().flat_map(|outputs| outputs.files).collect(), is_forced: false }
    }
}
