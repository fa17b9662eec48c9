//! `pack --watch`.

use super::{Args, Chosen, write};
use crate::report::{Failure, Outcome, say, warn_of};
use celplay::{Sprite, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(10);
/// How often a watched folder is searched for new and deleted sprites.
const RESCAN: Duration = Duration::from_secs(1);

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let (mut watcher, mut options) = (Watcher::new()?, Chosen::new());
    // A sprite that breaks keeps its last good version. One that has never loaded has none.
    let mut sprites: BTreeMap<PathBuf, Option<Sprite>> = BTreeMap::new();
    let (mut files, mut scanned) = (Vec::new(), None::<Instant>);
    loop {
        let (mut changed, mut loads) = (Vec::new(), Vec::new());
        if scanned.is_none_or(|scanned| scanned.elapsed() >= RESCAN) {
            // Once it runs, a folder that is empty for a moment is no reason to stop.
            files = args.files().or_else(|error| if scanned.is_some() { Ok(files) } else { Err(error) })?;
            scanned = Some(Instant::now());
            let present: BTreeSet<&PathBuf> = files.iter().collect();
            changed.extend(sprites.extract_if(.., |file, _| !present.contains(file)).map(|(file, _)| file));
            changed.iter().for_each(|gone| watcher.forget(gone));
            for file in files.iter().filter(|file| !sprites.contains_key(*file)) {
                options.insert(file.clone(), args.options_for(file));
                loads.push((file.clone(), watcher.load(file, &options[file])));
            }
        }
        loads.extend(watcher.poll().into_iter().map(|reload| (reload.path, reload.sprite)));
        for (file, load) in loads {
            let known = sprites.entry(file.clone()).or_default();
            match load {
                Ok(sprite) => {
                    warn_of(known.insert(sprite));
                    changed.push(file);
                }
                // It has left a watched folder, which the next scan will find.
                Err(_) if !file.exists() && !args.inputs.contains(&file) => {}
                Err(error) => say("error", error),
            }
        }
        let loaded = || files.iter().filter_map(|file| sprites.get(file)?.clone()).collect::<Vec<_>>();
        // An atlas without one of its sprites would break the game, so the old one stays until all load.
        if !changed.is_empty() && (args.lua || sprites.values().all(Option::is_some)) {
            match write(args, &loaded(), &options, &changed, out) {
                Err(Failure::Input(error)) => say("error", error),
                outcome => outcome.and_then(|()| Ok(out.flush()?))?,
            }
        }
        std::thread::sleep(POLL);
    }
}
