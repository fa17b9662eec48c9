use crate::Size;
use std::path::{Path, PathBuf};

/// What an export says of one of its images.
#[derive(Debug)]
pub(crate) struct ImageName {
    pub name: Option<String>,
    pub size: Option<Size>,
    pub is_first_page: bool,
    /// For a page of a pack, the comment that it was written with. That is empty in the first version.
    pub mark: Option<String>,
}

impl ImageName {
    /// Where to look, in order: the name as a relative path, its base name beside the export, and for the first page
    /// the export's own name with `.png`.
    pub fn candidates(&self, export: &Path) -> Vec<PathBuf> {
        let folder = export.parent().unwrap_or(Path::new(""));
        let mut candidates = Vec::new();
        if let Some(name) = &self.name {
            // An absolute path is on the artist's machine, whichever system that runs, and is never opened.
            if !name.starts_with(['/', '\\']) && !name.contains(':') {
                candidates.push(name.split(['/', '\\']).fold(folder.to_owned(), follow));
            }
            candidates.extend(name.rsplit(['/', '\\', ':']).next().map(|base| folder.join(base)));
            candidates.retain(|_| !name.is_empty());
        }
        if self.is_first_page && export.file_name().is_some() {
            candidates.push(export.with_extension("png"));
        }
        candidates.dedup();
        candidates
    }
}

/// Goes one part further. A `..` is resolved where it can be, because archives and web servers know none.
fn follow(mut path: PathBuf, part: &str) -> PathBuf {
    match part {
        "." | "" => {}
        ".." if path.file_name().is_some() => _ = path.pop(),
        _ => path.push(part),
    }
    path
}
