//! Puts outputs in place, so that no reader meets half a file and no two runs mix theirs.

use super::guard;
use crate::tools::paths::folder_of;
use crate::{Error, Outputs, Result};
use same_file::Handle;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::TempPath;

/// The name of a folder's lock, and the start of each staged file's. They are there only while celplay writes.
const WRITING: &str = ".celplay-writing";

impl Outputs {
    /// Writes the files. Each folder's are staged beside their places, and then renamed while other runs wait.
    ///
    /// Before anything is written, it refuses to replace one of `inputs`, by whatever name or link. Unless it is
    /// [forced](Self::force), it also refuses any file that celplay did not write for the same purpose.
    pub fn write<'a>(self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        let unused = guard::check(&self, inputs)?;
        let mut folders: BTreeMap<PathBuf, (Vec<_>, Vec<_>)> = BTreeMap::new();
        self.files.iter().for_each(|file| folders.entry(folder_of(&file.0)).or_default().0.push(file));
        unused.iter().for_each(|file| folders.entry(folder_of(file)).or_default().1.push(file));
        folders.iter().try_for_each(|(folder, (files, unused))| replace(folder, files, unused))
    }
}

fn replace(folder: &Path, files: &[&(PathBuf, Vec<u8>)], unused: &[&PathBuf]) -> Result<()> {
    let changed = || files.iter().filter(|(path, bytes)| !holds(path, bytes));
    if changed().next().is_none() && !folder.join(WRITING).exists() {
        return Ok(());
    }
    let _lock = Lock::take(folder).map_err(|cause| Error::io("write", &files[0].0, cause))?;
    let staged = changed().map(|(path, bytes)| {
        // Through a link, it is the file linked to that is replaced.
        let place = path.canonicalize().unwrap_or_else(|_| path.clone());
        Ok((stage(&place, bytes).map_err(|cause| Error::io("write", path, cause))?, place, path))
    });
    for (staged, place, path) in staged.collect::<Result<Vec<_>>>()? {
        // Unlike `TempPath::persist`, this replaces a file on Windows that a reader has open and shares.
        patiently(|| fs::rename(&staged, &place)).map_err(|cause| {
            Error::io("replace", path, cause).help("if a program has it open, close that and try again")
        })?;
    }
    unused.iter().for_each(|path| _ = fs::remove_file(path));
    Ok(())
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|old| old.len() == bytes.len() as u64) && fs::read(path).is_ok_and(|old| old == bytes)
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    // Made like any new file, and not private as temporary files are.
    let mut staged =
        tempfile::Builder::new().prefix(WRITING).make_in(folder_of(path), |name| File::create_new(name))?;
    staged.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        staged.as_file().set_permissions(old.permissions())?;
    }
    Ok(staged.into_temp_path())
}

/// Windows refuses to replace a file while a game, an editor or a virus scanner reads it, which is seldom for long.
fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_busy = |cause: &io::Error| matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
    let deadline = Instant::now() + Duration::from_secs(5);
    loop {
        match attempt() {
            Err(cause) if cfg!(windows) && is_busy(&cause) && Instant::now() < deadline => {}
            outcome => return outcome,
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The sole right to write in a folder. The system frees it when its holder is killed.
struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits for it, and then clears away what a killed run left.
    fn take(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let path = folder.join(WRITING);
        let held = loop {
            let file = patiently(|| File::options().read(true).write(true).create(true).truncate(false).open(&path))?;
            // Some network drives have no locks. A pack that is mixed there is refused when it loads.
            _ = file.lock();
            // The holder before may have removed the file that was locked.
            let held = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|current| current == held) {
                break held;
            }
        };
        for entry in folder.read_dir()?.flatten() {
            if entry.file_name().to_str().is_some_and(|name| name.starts_with(WRITING) && name != WRITING) {
                _ = fs::remove_file(entry.path());
            }
        }
        Ok(Self { path, _held: held })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
