//! Holds the files of a project against its contract.

mod init;
mod lua;
mod pack;
mod project;

pub use init::contract_for;
pub use project::path_in_repository;

use super::find::is_pack;
use crate::import::aseprite;
use crate::tools::contract::file::{Contract, HOW_TO_START, SourceTerm, SpriteTerms};
use crate::tools::contract::{breaches_of, sprite};
use crate::tools::pack::lua::LuaPack;
use crate::{Breach, Error, Options, Report, Result, Sprite, load_machine};
use project::Project;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// Holds the art against a contract, which states what the game's code relies on. Paths in it start from its folder.
///
/// An `Err` means that the contract itself cannot be read. A sprite that cannot be read is a breach.
///
/// ```no_run
/// celplay::check("celplay.toml")?.assert_ok();
/// # Ok::<(), celplay::Error>(())
/// ```
pub fn check(contract: impl AsRef<Path>) -> Result<Report> {
    let path = contract.as_ref();
    let bytes = Options::new().read(path).map_err(|error| error.help(HOW_TO_START))?;
    let contract = Contract::parse(&bytes).map_err(|error| error.in_file(path))?;
    let project = Project::of(path);
    let breaches = contract.sprites.par_iter().flat_map_iter(|(name, terms)| {
        let path = project.path(name);
        check_sprite(&project, &path, terms).unwrap_or_else(|error| breaches_of(&error, &path, "unreadable"))
    });
    Ok(Report { sprites: contract.sprites.len(), breaches: breaches.collect() })
}

fn check_sprite(project: &Project<'_>, path: &Path, terms: &SpriteTerms) -> Result<Vec<Breach>> {
    let options = terms.options.clone().with_paths(|file| project.path(&file.to_string_lossy())).unpacked();
    let broken_terms = |sprite: &Sprite| {
        let machines = terms.machines.iter().flat_map(|name| broken_machine(&project.path(name), sprite));
        Vec::from_iter(sprite::breaches(sprite, terms).into_iter().chain(machines))
    };
    if !path.exists() && LuaPack::path_of(path).is_file() && project.art_like(path).is_empty() {
        return lua::alone(path, &options, broken_terms);
    }
    let sprite = options.load(path)?;
    let unreadable = |error: &Error| breaches_of(error, path, "unreadable");
    let damage = (terms.image != Some(false)).then(|| sprite.check_images().err()).flatten();
    let mut breaches = damage.as_ref().map(unreadable).unwrap_or_default();
    breaches.extend(broken_terms(&sprite).into_iter().chain(sprite::unmatched(&sprite, &options)));
    for found in [stale(project, &sprite, terms, &options), lua::beside(&sprite, terms, &options, &breaches)] {
        // A damaged image also stops the comparison with its source.
        if damage.is_none() || found.as_ref().err() != damage.as_ref() {
            breaches.extend(found.unwrap_or_else(|error| unreadable(&error)));
        }
    }
    Ok(breaches)
}

fn broken_machine(machine: &Path, sprite: &Sprite) -> Vec<Breach> {
    let breaches =
        |error: Error| breaches_of(&error.at(format!("with {}", sprite.path().display())), machine, "machine");
    load_machine(machine, [sprite.sheet()]).err().map(breaches).unwrap_or_default()
}

/// Content decides, never a file's date.
fn stale(project: &Project<'_>, sprite: &Sprite, terms: &SpriteTerms, options: &Options) -> Result<Vec<Breach>> {
    // These two options leave a sprite that no longer knows that it came from a pack.
    let is_packed =
        !sprite.members.is_empty() || options.sprite.is_some() || options.slice.is_some() && is_pack(sprite.path());
    let native = match &terms.source {
        Some(SourceTerm::Usual(false)) => None,
        _ if is_packed => return pack::stale(project, sprite, options),
        Some(SourceTerm::At(name)) => Some(project.path(name)),
        Some(SourceTerm::Usual(true)) | None => native_beside(sprite.path()),
    };
    let Some(native) = native else { return Ok(Vec::new()) };
    // A palette reaches an export and its native file in different ways, and says nothing of how either was made.
    let plain = Options { palette: None, ..options.clone() };
    let export = if plain == *options { sprite } else { &plain.load(sprite.path())? };
    let changes = Options { image: None, ..plain }.changes_since(export, &native)?;
    let chooses_layers = !options.only_layers.is_empty() || !options.skip_layers.is_empty();
    let help = if chooses_layers && sprite.warnings().iter().any(|warning| warning.code == "merged-layers") {
        "its layers are merged, so the options cannot choose among them: export it again with Split Layers"
    } else {
        "export it again, or set `source = false` for it if the two are meant to differ"
    };
    Ok(Breach::differing(sprite.path(), &native, &changes, help).into_iter().collect())
}

/// The native file of the same name as an export, in the same folder.
fn native_beside(export: &Path) -> Option<PathBuf> {
    let natives = ["aseprite", "ase", "ASEPRITE", "ASE", "Aseprite", "Ase"].map(|each| export.with_extension(each));
    natives.into_iter().find(|native| !aseprite::has_extension(export) && native.is_file())
}
