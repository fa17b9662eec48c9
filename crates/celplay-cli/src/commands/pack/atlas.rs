//! `pack -o`.

use super::Args;
use super::watch::{Watched, go_on_after};
use crate::batch;
use crate::report::{Outcome, counted, plain, say, warn_of};
use celplay::{Atlas, Error, Packing, Sprite, internal::AtlasSources};
use std::io::Write;
use std::path::Path;

pub fn run(args: &Args, path: &Path, out: &mut dyn Write) -> Outcome {
    let (sources, options) = (AtlasSources::find(&args.inputs)?, args.import.options());
    let sprites = batch::each("Loading", &sources.sprites, |file| options.load(file))?;
    sprites.iter().for_each(warn_of);
    write(args, path, &sprites, &sources, out)
}

pub fn watch(args: &Args, path: &Path, out: &mut dyn Write) -> Outcome {
    let (mut watched, mut sources) = (Watched::new(&args.inputs)?, AtlasSources::default());
    loop {
        let find = || {
            sources = AtlasSources::find(&args.inputs)?;
            Ok(sources.sprites.clone())
        };
        let changed = watched.wait(find, |_| args.import.options())?;
        changed.iter().filter_map(|file| watched.sprite(file)).for_each(warn_of);
        // An atlas without one of its sprites would break the game, so the old one stays until all load.
        let sprites: Option<Vec<Sprite>> = sources.sprites.iter().map(|file| watched.sprite(file).cloned()).collect();
        if let Some(sprites) = sprites {
            go_on_after(write(args, path, &sprites, &sources, out), out)?;
        }
    }
}

fn write(args: &Args, path: &Path, sprites: &[Sprite], sources: &AtlasSources, out: &mut dyn Write) -> Outcome {
    if sprites.is_empty() {
        return Err(Error::invalid("there is no sprite to pack, but for earlier packs").in_file(path).into());
    }
    batch::each("Decoding", sprites, Sprite::check_images)?;
    let folders = Vec::from_iter(args.inputs.iter().filter(|input| input.is_dir()).cloned());
    let atlas = batch::one("Packing", || Atlas::pack(sprites, args.packing(Packing::default())))?.of_folders(folders);
    let twins = sources.twin_files();
    let inputs = sprites.iter().flat_map(Sprite::files).chain(&twins);
    batch::one("Writing", || args.write.write(atlas.to_pack(path, &args.import.options())?, inputs))?;
    warn_other_engines(&atlas, path);
    let sizes: Vec<String> = atlas.pages().iter().filter_map(|page| Some(page.size()?.to_string())).collect();
    let (count, path) = (counted(sprites.len(), "sprite"), plain(path.display()));
    Ok(writeln!(out, "Packed {count} into {path} ({}).", sizes.join(", "))?)
}

fn warn_other_engines(atlas: &Atlas, path: &Path) {
    let is_layered = |sprite: &Sprite| sprite.sheet().frames().iter().any(|frame| frame.pieces.len() > 1);
    if atlas.pages().len() > 1 || atlas.sprites().iter().any(is_layered) {
        let message = "has several pages or parts; celplay reads those, but other engines' loaders see only the first";
        say("warning", format_args!("{} {message}", plain(path.display())));
    }
}
