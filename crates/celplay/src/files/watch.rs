//! Hot reload.

use crate::{Error, ErrorKind, Options, Result, Sprite};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// A file is read once it has been quiet this long, so that a burst of writes is one reload.
const QUIET: Duration = Duration::from_millis(20);
/// A failure is reported only if it still stands this much later. By then a save has ended, or an export's other file
/// has come. A broken sprite is tried again this often, since its folder may have been replaced, and the watch with it.
const GRACE: Duration = Duration::from_millis(400);

/// A sprite whose files have changed.
#[derive(Debug)]
pub struct Reload {
    /// The path that was given to [`Watcher::load`].
    pub path: PathBuf,
    /// The new sprite, or why the old one should be kept. An error comes once, until it changes or is mended.
    pub sprite: Result<Sprite>,
}

/// Loads sprites, and loads them again when they are saved.
///
/// ```no_run
/// let mut watcher = celplay::Watcher::new()?;
/// let mut knight = watcher.load("assets/knight.aseprite", &celplay::Options::new())?;
/// let mut hero = celplay::Animator::new(knight.sheet());
/// loop {
///     for reload in watcher.poll() {
///         match reload.sprite {
///             Ok(sprite) => {
///                 knight = sprite;
///                 hero.reload(knight.sheet()).unwrap_or_else(|lost| eprintln!("{lost}"));
///             }
///             Err(error) => eprintln!("{error}"),
///         }
///     }
/// }
/// # Ok::<(), celplay::Error>(())
/// ```
#[derive(Debug)]
pub struct Watcher {
    folders: RecommendedWatcher,
    /// When each change came, and the files that it touched. None at all means that any may have changed.
    changes: Receiver<(Instant, Vec<PathBuf>)>,
    sprites: BTreeMap<PathBuf, Watched>,
}

#[derive(Debug, Default)]
struct Watched {
    path: PathBuf,
    options: Options,
    /// Each file that has been read or sought, as change notices spell it.
    files: BTreeSet<PathBuf>,
    due: Option<Instant>,
    /// Of the bytes of the last sprite that was handed out.
    content: Option<u64>,
    had_images: bool,
    failure: Option<Failure>,
}

#[derive(Debug)]
struct Failure {
    error: Error,
    since: Instant,
    is_reported: bool,
}

impl Watcher {
    /// A watcher with no sprites. One can watch any number.
    pub fn new() -> Result<Self> {
        let (sender, changes) = channel();
        let notice = move |event: notify::Result<notify::Event>| {
            // Reading a file is noticed too, and must not set off another read.
            if !event.as_ref().is_ok_and(|event| event.kind.is_access()) {
                _ = sender.send((Instant::now(), event.map(|event| event.paths).unwrap_or_default()));
            }
        };
        let folders = notify::recommended_watcher(notice);
        let folders = folders.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot watch files: {cause}")))?;
        Ok(Self { folders, changes, sprites: BTreeMap::new() })
    }

    /// Loads a sprite and watches its files. It is watched even if it fails to load, and arrives when it is mended.
    pub fn load(&mut self, path: impl AsRef<Path>, options: &Options) -> Result<Sprite> {
        let mut watched = Watched { path: path.as_ref().to_owned(), options: options.clone(), ..Watched::default() };
        let loaded = watched.read(&mut self.folders);
        match &loaded {
            Ok((_, content)) => watched.content = Some(*content),
            Err(error) => {
                watched.failure = Some(Failure { error: error.clone(), since: Instant::now(), is_reported: true });
                watched.due = Some(Instant::now() + GRACE);
            }
        }
        self.sprites.insert(watched.path.clone(), watched);
        loaded.map(|(sprite, _)| sprite)
    }

    /// Stops reloading a sprite.
    pub fn forget(&mut self, path: impl AsRef<Path>) {
        self.sprites.remove(path.as_ref());
    }

    /// The sprites that have changed since the last call. It never waits, so call it on every update.
    pub fn poll(&mut self) -> Vec<Reload> {
        self.take_notices();
        let now = Instant::now();
        let due = self.sprites.values_mut().filter(|sprite| sprite.due.is_some_and(|due| due <= now));
        due.filter_map(|sprite| {
            Some(Reload { sprite: sprite.reload(&mut self.folders, now)?, path: sprite.path.clone() })
        })
        .collect()
    }

    fn take_notices(&mut self) {
        let (mut changed, mut anything) = (HashMap::new(), None);
        for (when, files) in self.changes.try_iter() {
            anything = if files.is_empty() { Some(when) } else { anything };
            changed.extend(files.into_iter().map(|file| (file, when)));
        }
        for sprite in self.sprites.values_mut().filter(|_| anything.is_some() || !changed.is_empty()) {
            let own = sprite.files.iter().flat_map(|file| file.ancestors()).filter_map(|place| changed.get(place));
            sprite.due = own.chain(&anything).max().map(|&when| when + QUIET).or(sprite.due);
        }
    }
}

impl Watched {
    fn reload(&mut self, folders: &mut RecommendedWatcher, now: Instant) -> Option<Result<Sprite>> {
        match self.read(folders) {
            Ok((sprite, content)) => {
                self.due = None;
                let was_reported_broken = self.failure.take().is_some_and(|failure| failure.is_reported);
                (self.content.replace(content) != Some(content) || was_reported_broken).then_some(Ok(sprite))
            }
            Err(error) => {
                self.due = Some(now + GRACE);
                self.failure.take_if(|failure| failure.error != error);
                let failure = self.failure.get_or_insert(Failure { error, since: now, is_reported: false });
                let is_news = now >= failure.since + GRACE && !std::mem::replace(&mut failure.is_reported, true);
                is_news.then(|| Err(failure.error.clone()))
            }
        }
    }

    /// The sprite, and a hash of the bytes that it came from.
    fn read(&mut self, folders: &mut RecommendedWatcher) -> Result<(Sprite, u64)> {
        let mut content = DefaultHasher::new();
        let sprite = self.options.load_with(&self.path, |file| {
            // Watched before it is read, so that no save falls between the two.
            self.files.extend(watch(folders, file)?);
            let bytes = file.is_file().then(|| self.options.read(file)).transpose()?;
            bytes.hash(&mut content);
            Ok(bytes)
        })?;
        match sprite.check_images() {
            Err(error) if self.had_images => return Err(error),
            checked => self.had_images = checked.is_ok(),
        }
        Ok((sprite, content.finish()))
    }
}

/// Watches a file's folder, because editors save by renaming a new file over the old. For a link, its target's too.
fn watch(folders: &mut RecommendedWatcher, file: &Path) -> Result<BTreeSet<PathBuf>> {
    let beside = Path::new(".").join(file).parent().and_then(|folder| folder.canonicalize().ok());
    let in_place = beside.zip(file.file_name()).map(|(folder, name)| folder.join(name));
    let spellings: BTreeSet<PathBuf> = in_place.into_iter().chain(file.canonicalize()).collect();
    for folder in spellings.iter().filter_map(|file| file.parent()) {
        folders.watch(folder, RecursiveMode::NonRecursive).map_err(|cause| Error::io("watch", folder, cause))?;
    }
    Ok(spellings)
}
