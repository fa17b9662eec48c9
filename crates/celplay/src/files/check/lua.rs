//! Whether LÖVE would load a sprite's Lua pack, and find in it what the contract states.

use crate::files::lua_pack::{read_notes, suited};
use crate::tools::contract::file::SpriteTerms;
use crate::tools::contract::{lua, sprite};
use crate::tools::pack::lua::{LuaPack, Notes, Recipe};
use crate::tools::paths::{normalised, resolved};
use crate::{Breach, Options, Result, Sprite};
use std::collections::HashSet;
use std::path::Path;

/// `known` are the breaches of the sprite itself.
pub(super) fn beside(sprite: &Sprite, terms: &SpriteTerms, options: &Options, known: &[Breach]) -> Result<Vec<Breach>> {
    let (source, pack) = (sprite.path(), LuaPack::path_of(sprite.path()));
    if !pack.is_file() {
        // A pack that was deleted may have left its first page behind.
        let is_needed = terms.lua.unwrap_or_else(|| pack.with_extension("png").exists() || is_in_love_game(source));
        let message = format!("the Lua pack of {} is missing", source.display());
        let help = pack_again(source) + ", or set `lua = false` for it if LÖVE does not load it";
        return Ok(Vec::from_iter(is_needed.then(|| Breach::new(&pack, "missing-pack", message, Some(help)))));
    }
    let (mut breaches, mut stated) = (Vec::new(), options.clone());
    if let Some(packed) = LuaPack::options_of(source).map(Options::unpacked).filter(|packed| packed != options) {
        // `--init` leaves out the names that pick nothing from this sprite, and a pack of its folder has them.
        let mut of_use = packed.clone();
        sprite::drop_unmatched(&mut of_use, sprite);
        if of_use == *options {
            stated = packed;
        } else if let Some(as_packed) = (terms.options == Options::new()).then(|| packed.load(source).ok()).flatten() {
            // LÖVE plays a pack only with the options that it was made with, so those are the game's.
            let known = HashSet::<&String>::from_iter(known.iter().map(|breach| &breach.message));
            let own = sprite::breaches(&as_packed, terms).into_iter().filter(|breach| !known.contains(&breach.message));
            breaches.extend(own.map(|breach| Breach { file: pack.clone(), ..breach }));
        }
    }
    breaches.extend(stale(source, &stated)?);
    Ok(breaches)
}

/// For a checkout without the art. Of a pack with several sets of options, one must keep the contract.
pub(super) fn alone(
    source: &Path,
    options: &Options,
    breaches: impl Fn(&Sprite) -> Vec<Breach>,
) -> Result<Vec<Breach>> {
    let (pack, stale) = (LuaPack::path_of(source), stale(source, options)?);
    let sprites = lua::sprites(&pack, &options.read(&pack)?, &options.rules()).map_err(|error| error.in_file(&pack))?;
    let fewest = sprites.iter().map(breaches).min_by_key(Vec::len);
    Ok(fewest.into_iter().flatten().chain(stale).collect())
}

/// Why a game could not load the pack beside a sprite. Options that are the defaults ask for none.
fn stale(source: &Path, stated: &Options) -> Result<Option<Breach>> {
    let pack = LuaPack::path_of(source);
    let (notes, breach) = (read_notes(&pack)?, |why, help: String| Ok(Some(Breach::stale(&pack, why, &help))));
    let is_own = |recipe: &&Recipe| !source.exists() || recipe.sprites(&pack).any(|sprite| sprite == source);
    let own: Vec<Options> = notes.sheets.iter().filter(is_own).map(|recipe| recipe.options(&pack)).collect();
    if own.is_empty() {
        return breach(format!("it was made from another file than {}", source.display()), pack_again(source));
    }
    let is_stated = |options| Recipe::are_alike(&suited(source, options), &suited(source, stated));
    if !own.iter().any(is_stated) && !is_stated(&Options::new()) {
        let why = "it was packed with other options than the contract gives".to_owned();
        return breach(why, pack_again(source) + " with the contract's options");
    }
    let folder = source.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    changed_file(&pack, &notes)?.map_or(Ok(None), |why| breach(why, pack_again(folder)))
}

/// Sources that are not there, as in a checkout without the art, cannot be compared and pass.
fn changed_file(pack: &Path, notes: &Notes) -> Result<Option<String>> {
    for recipe in &notes.sheets {
        let sources = recipe.sources.iter().map(|(name, recorded)| (name, *recorded, false));
        let images = recipe.images.iter().map(|(name, recorded)| (name, Some(*recorded), true));
        for (name, recorded, is_needed) in sources.chain(images) {
            let file = resolved(pack, name);
            if !file.is_file() && is_needed {
                return Ok(Some(format!("its image {} is gone", file.display())));
            }
            if file.is_file() && recorded != Some(notes.checksum(&file, &recipe.options(pack).read(&file)?)) {
                return Ok(Some(format!("{} has changed since it was packed", file.display())));
            }
        }
    }
    Ok(None)
}

fn pack_again(path: &Path) -> String {
    format!("run `celplay pack --lua {}`", path.display())
}

/// Whether it lies in a game that has the LÖVE library, without the native code that would load it unpacked.
fn is_in_love_game(sprite: &Path) -> bool {
    let has_library = |game: &Path| game.join("celplay/init.lua").is_file() && !game.join("celplay/native").exists();
    normalised(sprite).ancestors().skip(1).any(|game| game.join("main.lua").is_file() && has_library(game))
}
