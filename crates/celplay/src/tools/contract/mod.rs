//! Keeping changes to the art from breaking the game silently.

mod clips;
mod file;
mod init;
mod stale;

pub use init::contract_for;

use crate::{Error, LuaPack, Options, Result, Sprite};
use file::{Contract, SpriteTerms};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// One way in which the art is not what the game relies on.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Breach {
    /// The sprite, export or pack.
    #[serde(serialize_with = "lossy_path")]
    pub file: PathBuf,
    /// The clip, if it is about one.
    pub clip: Option<String>,
    /// A stable name for this sort of breach, such as `missing-clip` or `stale`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// What probably happened, or what mends it.
    pub help: Option<String>,
}

fn lossy_path<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl Breach {
    fn new(file: &Path, code: &'static str, message: String) -> Self {
        Self { file: file.to_owned(), clip: None, code, message, help: None }
    }

    fn unreadable(file: &Path, error: &Error) -> Vec<Self> {
        let file = error.file().unwrap_or(file);
        let breach = |problem: &crate::Problem| Self {
            help: problem.help.clone(),
            ..Self::new(file, "unreadable", problem.message.clone())
        };
        error.problems().iter().map(breach).collect()
    }
}

impl std::fmt::Display for Breach {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.file.to_string_lossy().replace(char::is_control, "?"), self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, "\nhelp: {help}"))
    }
}

/// The outcome of [`check`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[must_use = "a report may hold breaches: call `assert_ok`, or read them"]
pub struct Report {
    /// How many sprites the contract names.
    pub sprites: usize,
    /// Every breach, in the order of the sprites' names.
    pub breaches: Vec<Breach>,
}

impl Report {
    /// For a test: panics with every breach, if there is one.
    #[track_caller]
    pub fn assert_ok(&self) {
        let breaches: Vec<String> = self.breaches.iter().map(Breach::to_string).collect();
        assert!(breaches.is_empty(), "the art breaks its contract:\n{}", breaches.join("\n"));
    }
}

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
    let (contract, folder) = (Contract::load(path)?, path.parent().unwrap_or(Path::new("")));
    let breaches = contract.sprites.par_iter().flat_map_iter(|(name, terms)| check_sprite(folder, name, terms));
    Ok(Report { sprites: contract.sprites.len(), breaches: breaches.collect() })
}

fn check_sprite(folder: &Path, name: &str, terms: &SpriteTerms) -> Vec<Breach> {
    let path = file::resolve(folder, name);
    let image = terms.options.image.as_ref().map(|image| folder.join(image));
    let options = Options { image, ..terms.options.clone() }.unpacked();
    let sprite = match options.load(&path) {
        Ok(sprite) => sprite,
        Err(error) => return Breach::unreadable(&path, &error),
    };
    let damage = sprite.warnings().iter().filter(|warning| warning.code == "damaged-file");
    let mut breaches: Vec<Breach> =
        damage.map(|warning| Breach::new(&path, "unreadable", warning.message.clone())).collect();
    if terms.image.unwrap_or(is_of_atlas(&sprite, &options)) {
        breaches.extend(sprite.missing_images().flat_map(|error| Breach::unreadable(&path, &error)));
    }
    breaches.extend(clips::breaches(&sprite, terms));
    if terms.options == Options::new() {
        let mut further = breaches_as_packed(&path, terms, &options);
        further.retain(|breach| !breaches.contains(breach));
        breaches.extend(further.into_iter().map(|breach| Breach { file: LuaPack::path_of(&path), ..breach }));
    }
    let stale = stale::breaches(&sprite, terms.source.path(folder, &path).as_deref(), terms.source.is_on(), &options);
    breaches.extend(stale.unwrap_or_else(|error| Breach::unreadable(&path, &error)));
    breaches
}

/// Whether it is an atlas that celplay packed, or one sprite out of an atlas.
fn is_of_atlas(sprite: &Sprite, options: &Options) -> bool {
    !sprite.members.is_empty() || options.sprite.is_some()
}

/// LÖVE plays a Lua pack only with the options that it was made with, so those are the game's.
fn breaches_as_packed(path: &Path, terms: &SpriteTerms, checked: &Options) -> Vec<Breach> {
    let packed = LuaPack::options_of(path).map(Options::unpacked).filter(|packed| packed != checked);
    let sprite = packed.and_then(|packed| packed.load(path).ok());
    sprite.map(|sprite| clips::breaches(&sprite, terms)).unwrap_or_default()
}
