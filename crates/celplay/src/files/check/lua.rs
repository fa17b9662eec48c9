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
    let mut breaches = Vec::new();
    // LÖVE plays a pack only with the options that it was made with, so unless the contract says, those are the game's.
    let packed =
        (terms.options == Options::new()).then(|| LuaPack::options_of(source)).flatten().map(Options::unpacked);
    if let Some(as_packed) = packed.filter(|packed| packed != options).and_then(|packed| packed.load(source).ok()) {
        let known = HashSet::<&String>::from_iter(known.iter().map(|breach| &breach.message));
        let own = sprite::breaches(&as_packed, terms).into_iter().filter(|breach| !known.contains(&breach.message));
        breaches.extend(own.map(|breach| Breach { file: pack.clone(), ..breach }));
    }
    let notes = read_notes(&pack)?;
    let is_own = |recipe: &&Recipe| recipe.sprites(&pack).any(|sprite| sprite == source);
    let own: Vec<Options> = notes.sheets.iter().filter(is_own).map(|recipe| recipe.options(&pack)).collect();
    if own.is_empty() {
        let why = format!("it was made from another file than {}", source.display());
        breaches.push(Breach::stale(&pack, why, &pack_again(source)));
        return Ok(breaches);
    }
    let has_same_use = |packed: &Options| {
        let as_packed = packed.clone().unpacked().load(source);
        as_packed.is_ok_and(|as_packed| are_alike(source, &of_use(packed, &as_packed), options))
    };
    let has_options = are_alike(source, options, &Options::new())
        || own.iter().any(|packed| are_alike(source, packed, options))
        || own.iter().any(has_same_use);
    breaches.extend(stale(source, &notes, has_options)?);
    Ok(breaches)
}

/// For a checkout without the art. If the contract gives no options, any of the pack's sets may be the one to keep it.
pub(super) fn alone(
    source: &Path,
    options: &Options,
    breaches: impl Fn(&Sprite) -> Vec<Breach>,
) -> Result<Vec<Breach>> {
    let pack = LuaPack::path_of(source);
    let notes = read_notes(&pack)?;
    let sprites = lua::sprites(&pack, &options.read(&pack)?, &options.rules()).map_err(|error| error.in_file(&pack))?;
    let is_stated = |(recipe, sprite): &(&Recipe, &Sprite)| {
        let packed = recipe.options(&pack);
        let mut of_use = of_use(&packed, sprite);
        // A pack does not list its layers, so any that the contract leaves out may be one that the sprite lacks.
        of_use.only_layers.retain(|pattern| options.only_layers.is_empty() || options.only_layers.contains(pattern));
        [&Options::new(), &packed, &of_use].iter().any(|each| are_alike(source, each, options))
    };
    let stated = Vec::from_iter(notes.sheets.iter().zip(&sprites).filter(is_stated));
    let fewest = stated.iter().map(|(_, sprite)| breaches(sprite)).min_by_key(Vec::len);
    Ok(fewest.into_iter().flatten().chain(stale(source, &notes, !stated.is_empty())?).collect())
}

/// `--init` leaves out the names that pick nothing from a sprite, and a pack of its whole folder has them.
fn of_use(packed: &Options, as_packed: &Sprite) -> Options {
    let mut options = packed.clone();
    sprite::drop_unmatched(&mut options, as_packed);
    options
}

fn are_alike(source: &Path, a: &Options, b: &Options) -> bool {
    Recipe::are_alike(&suited(source, a), &suited(source, b))
}

/// Why a game could not load the pack beside a sprite.
fn stale(source: &Path, notes: &Notes, has_options: bool) -> Result<Option<Breach>> {
    let pack = LuaPack::path_of(source);
    if !has_options {
        let why = "it was packed with other options than the contract gives".to_owned();
        return Ok(Some(Breach::stale(&pack, why, &(pack_again(source) + " with the contract's options"))));
    }
    let folder = source.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    Ok(changed_file(&pack, notes)?.map(|why| Breach::stale(&pack, why, &pack_again(folder))))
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
