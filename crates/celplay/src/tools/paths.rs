use std::path::{Component, Path, PathBuf};

/// The way from a folder to a file, with forward slashes so that it means the same on every system.
pub(crate) fn relative_path(folder: &Path, file: &Path) -> String {
    let (folder, file) = (normalised(folder), normalised(file));
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| "..".into());
    let down = file.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// Where a path that a pack has recorded leads. Like [`relative_path`], it takes `..` as text, whatever links there are.
pub(crate) fn resolved(pack: &Path, recorded: impl AsRef<Path>) -> PathBuf {
    let path = without_parents(&pack.with_file_name("").join(recorded));
    if path.as_os_str().is_empty() { ".".into() } else { path }
}

/// Absolute, and without `.` or `..`. The file need not exist.
pub(crate) fn normalised(path: &Path) -> PathBuf {
    without_parents(&std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned()))
}

fn without_parents(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir if clean.file_name().is_some() => _ = clean.pop(),
            part => clean.push(part),
        }
    }
    clean
}

pub(crate) fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// The folder that holds a file, which is `.` and not empty for a bare name.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file).with_file_name("")
}
