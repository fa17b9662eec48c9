//! `pack --lua`.

use super::Args;
use super::watch::{Watched, go_on_after};
use crate::batch;
use crate::report::{Outcome, counted, warn};
use celplay::internal::{LuaPack, find_sprites};
use celplay::{Options, Outputs, Result, Sprite};
use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let groups: Vec<Vec<PathBuf>> = LuaPack::group(find_sprites(&args.inputs)?).into_values().collect();
    write(args, batch::each("Packing", &groups, |sources| pack(args, sources))?, [], out)
}

pub fn watch(args: &Args, out: &mut dyn Write) -> Outcome {
    let mut watched = Watched::new(&args.inputs)?;
    loop {
        let changed = watched.wait(|| find_sprites(&args.inputs), |file| options(args, file))?;
        let changed: BTreeSet<PathBuf> = changed.iter().map(|file| LuaPack::path_of(file)).collect();
        let mut groups = LuaPack::group(watched.files().cloned());
        // A file that has never loaded has been reported.
        groups.retain(|pack, files| changed.contains(pack) && files.iter().all(|file| watched.sprite(file).is_some()));
        let groups: Vec<Vec<PathBuf>> = groups.into_values().collect();
        let mut packs = Vec::new();
        // One sprite that cannot be packed must not hold up the others.
        for outcome in batch::each("Packing", &groups, |sources| Ok(pack(args, sources)))? {
            go_on_after(outcome.map(|pack| packs.push(pack)).map_err(Into::into), out)?;
        }
        if !packs.is_empty() {
            let others = watched.files().filter_map(|file| watched.sprite(file)).flat_map(Sprite::files);
            go_on_after(write(args, packs, others, out), out)?;
        }
    }
}

/// Sprites in one game need different options. So one that was found in a folder gains no set unless one is given.
fn pack(args: &Args, sources: &[PathBuf]) -> Result<LuaPack> {
    let is_named = sources.iter().any(|file| args.inputs.contains(file));
    let asked = (is_named || !args.import.are_defaults()).then(|| args.import.options());
    LuaPack::renew(sources, asked.as_ref(), |own| args.packing(own))
}

/// Those by which a file is watched.
fn options(args: &Args, file: &PathBuf) -> Options {
    let keeps_own = args.import.are_defaults() && !args.inputs.contains(file);
    keeps_own.then(|| LuaPack::options_of(file)).flatten().unwrap_or_else(|| args.import.options())
}

/// `others` are further files that must not be replaced.
fn write<'a>(
    args: &Args,
    packs: Vec<LuaPack>,
    others: impl IntoIterator<Item = &'a PathBuf>,
    out: &mut dyn Write,
) -> Outcome {
    packs.iter().flat_map(|pack| &pack.warnings).for_each(|(file, warning)| warn(file, warning));
    let (count, mut inputs) = (counted(packs.len(), "sprite"), Vec::from_iter(others.into_iter().cloned()));
    inputs.extend(packs.iter().flat_map(|pack| pack.inputs.iter().cloned()));
    args.write.write(Outputs::from_iter(packs.into_iter().map(|pack| pack.outputs)), &inputs)?;
    Ok(writeln!(out, "Packed {count} for LÖVE.")?)
}
