//! Whether LÖVE would load a sprite's Lua pack, and find in it what the contract states.

use crate::tools::contract::file::SpriteTerms;
use crate::tools::contract::{lua, sprite};
use crate::tools::paths::normalised;
use crate::{Breach, LuaPack, Options, Result, Sprite};
use std::collections::HashSet;
use std::path::Path;

/// `known` are the breaches of the sprite itself.
pub(super) fn beside(sprite: &Sprite, terms: &SpriteTerms, options: &Options, known: &[Breach]) -> Result<Vec<Breach>> {
    let (source, pack) = (sprite.path(), LuaPack::path_of(sprite.path()));
    if !pack.is_file() {
        let is_needed = terms.lua.unwrap_or_else(|| LuaPack::is_missing(source) || is_in_love_game(source));
        let message = format!("the Lua pack of {} is missing", source.display());
        let help = format!(
            "run `celplay pack --lua {}`, or set `lua = false` for it if LÖVE does not load it",
            source.display()
        );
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

fn stale(source: &Path, options: &Options) -> Result<Option<Breach>> {
    let breach = |(why, help): (_, String)| Breach::stale(&LuaPack::path_of(source), why, &help);
    Ok(LuaPack::staleness(source, options)?.map(breach))
}

/// Whether it lies in a game that has the LÖVE library, without the native code that would load it unpacked.
fn is_in_love_game(sprite: &Path) -> bool {
    let has_library = |game: &Path| game.join("celplay/init.lua").is_file() && !game.join("celplay/native").exists();
    normalised(sprite).ancestors().skip(1).any(|game| game.join("main.lua").is_file() && has_library(game))
}
