//! The sprites of `pack --watch`, as they come, change and go.

use crate::report::{Failure, Outcome, say};
use celplay::{Options, Result, Sprite, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(10);
/// How often a watched folder is searched for new and deleted sprites.
const RESCAN: Duration = Duration::from_secs(1);

pub struct Watched<'a> {
    inputs: &'a [PathBuf],
    watcher: Watcher,
    /// A sprite that breaks keeps its last good version. One that has never loaded has none.
    sprites: BTreeMap<PathBuf, Option<Sprite>>,
    scanned: Option<Instant>,
}

impl<'a> Watched<'a> {
    pub fn new(inputs: &'a [PathBuf]) -> Result<Self> {
        Ok(Self { inputs, watcher: Watcher::new()?, sprites: BTreeMap::new(), scanned: None })
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.sprites.keys()
    }

    pub fn sprite(&self, file: &PathBuf) -> Option<&Sprite> {
        self.sprites.get(file)?.as_ref()
    }

    /// Waits until sprites have loaded or gone, and gives their files. It reports those that break meanwhile.
    pub fn wait(
        &mut self,
        mut find: impl FnMut() -> Result<Vec<PathBuf>>,
        options: impl Fn(&PathBuf) -> Options,
    ) -> Result<Vec<PathBuf>> {
        let mut changed = Vec::new();
        while changed.is_empty() {
            std::thread::sleep(POLL);
            let mut loads = Vec::new();
            if self.scanned.is_none_or(|scanned| scanned.elapsed() >= RESCAN) {
                let is_first = self.scanned.replace(Instant::now()).is_none();
                let present: BTreeSet<PathBuf> = match find() {
                    Ok(files) => files.into_iter().collect(),
                    Err(error) if is_first => return Err(error),
                    // Once it runs, a folder that is empty for a moment is no reason to stop.
                    Err(_) => continue,
                };
                changed.extend(self.sprites.extract_if(.., |file, _| !present.contains(file)).map(|(file, _)| file));
                changed.iter().for_each(|gone| self.watcher.forget(gone));
                let new = present.into_iter().filter(|file| !self.sprites.contains_key(file));
                loads.extend(new.map(|file| (self.watcher.load(&file, &options(&file)), file)));
            }
            loads.extend(self.watcher.poll().into_iter().map(|reload| (reload.sprite, reload.path)));
            for (load, file) in loads {
                let known = self.sprites.entry(file.clone()).or_default();
                match load {
                    Ok(sprite) => {
                        *known = Some(sprite);
                        changed.push(file);
                    }
                    // It has left a watched folder, which the next scan will find.
                    Err(_) if !file.exists() && !self.inputs.contains(&file) => {}
                    Err(error) => say("error", error),
                }
            }
        }
        Ok(changed)
    }
}

/// Reports bad input and goes on. Only a failure to print ends the watch.
pub fn go_on_after(outcome: Outcome, out: &mut dyn Write) -> Outcome {
    match outcome {
        Err(Failure::Input(error)) => say("error", error),
        outcome => outcome?,
    }
    Ok(out.flush()?)
}
