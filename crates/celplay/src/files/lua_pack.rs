//! Makes Lua packs from sprites on disk.

use super::find::find_sprites;
use crate::import::aseprite;
use crate::tools::pack::lua::{Loaded, LuaPack, Notes, Recipe, checksum, twins};
use crate::{ChangeKind, Error, Options, Outputs, Packing, Result, Warning};
use std::path::{Path, PathBuf};

/// A sprite's file, and one set of options to pack it with.
type Job = (PathBuf, Options);

/// Writes the Lua packs of these sprites and folders, and gives the warnings. Each pack keeps its page size and its
/// sets of options, and gains `options`.
pub fn pack_lua(inputs: &[PathBuf], options: Option<&Options>, force: bool) -> Result<Vec<(PathBuf, Warning)>> {
    let (mut outputs, mut read, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for sources in LuaPack::group(find_sprites(inputs)?).values() {
        let packing = options.and_then(|options| options.packing).filter(|&packing| packing != Packing::default());
        let pack = LuaPack::renew(sources, options, |own| packing.unwrap_or(own))?;
        outputs.push(pack.outputs);
        read.extend(pack.inputs);
        warnings.extend(pack.warnings);
    }
    Outputs::from_iter(outputs).force(force).write(&read)?;
    Ok(warnings)
}

impl LuaPack {
    /// Packs `sources` with each set of options that their pack has, and with `asked`. `packing` is given the pack's.
    pub fn renew(sources: &[PathBuf], asked: Option<&Options>, packing: impl Fn(Packing) -> Packing) -> Result<Self> {
        let pack = Self::path_of(sources.first().ok_or_else(|| Error::invalid("there is no sprite to pack"))?);
        let kept = jobs_of(&pack);
        let packing = Some(packing(kept.first().and_then(|(_, options)| options.packing).unwrap_or_default()));
        let (mut loaded, mut warnings) = (Vec::new(), Vec::new());
        for (file, options) in plan(sources, asked, &kept)? {
            let is_old = asked.is_some_and(|asked| !Recipe::are_alike(&suited(&file, asked), &options));
            match load(&file, Options { packing, ..options.clone() }) {
                // Its native file must not hide that an export, which was asked for by itself, has no image.
                Ok(own) if sources == [file.clone()] && !is_old => {
                    loaded.push(own.sprite.check_images().map(|()| own)?)
                }
                Ok(own) => loaded.push(own),
                // Such as those that name a slice which has been renamed.
                Err(error) if is_old => {
                    let message = format!("its pack no longer has the options {}: {error}", options.to_json());
                    warnings.push((file, Warning::new("dropped-options", message)));
                }
                Err(error) => return Err(error),
            }
        }
        for twins in twins(&loaded) {
            warnings.extend(stale_export(twins)?);
        }
        Self::of(&pack, &loaded, warnings)
    }

    /// The options that a sprite's pack was made with, if it has one that can be read. Of several sets, the defaults.
    pub fn options_of(source: &Path) -> Option<Options> {
        let sets = jobs_of(&Self::path_of(source)).into_iter().map(|(_, options)| options);
        sets.min_by_key(|options| !Recipe::are_alike(options, &Options::new()))
    }
}

pub(super) fn read_notes(pack: &Path) -> Result<Notes> {
    Notes::parse(&Options::new().read(pack)?).map_err(|error| error.in_file(pack))
}

/// What a pack was made of. One that cannot be read is made anew.
fn jobs_of(pack: &Path) -> Vec<Job> {
    let recipes = read_notes(pack).map(|notes| notes.sheets).unwrap_or_default();
    recipes.iter().flat_map(|recipe| recipe.sprites(pack).map(|file| (file, recipe.options(pack)))).collect()
}

/// What a pack is to be made of: what is new, and then what it had.
fn plan(sources: &[PathBuf], asked: Option<&Options>, kept: &[Job]) -> Result<Vec<Job>> {
    let mut jobs: Vec<Job> = kept.iter().filter(|(file, _)| file.is_file()).cloned().collect();
    // Such as `knight.ase` that has become `knight.aseprite`.
    let is_renamed = jobs.is_empty() && !kept.is_empty();
    for file in sources.iter().rev() {
        let sets = match asked {
            Some(asked) => vec![asked.clone()],
            None if kept.iter().any(|(known, _)| known == file) => Vec::new(),
            None if is_renamed => kept.iter().map(|(_, options)| options.clone()).collect(),
            None => vec![Options::new()],
        };
        for options in sets.iter().map(|options| suited(file, options)) {
            match jobs.iter_mut().find(|(known, own)| known == file && Recipe::are_alike(own, &options)) {
                Some(job) => job.1 = options,
                None => jobs.insert(0, (file.clone(), options)),
            }
        }
    }
    let is_rival = |a: &Path, b: &Path| a != b && aseprite::has_extension(a) == aseprite::has_extension(b);
    match jobs.iter().find_map(|(a, _)| Some((a, &jobs.iter().find(|(b, _)| is_rival(a, b))?.0))) {
        Some((a, b)) => Err(Error::invalid(format!("{} and {} would have one Lua pack", a.display(), b.display()))
            .help("rename or delete one of them")),
        None => Ok(jobs),
    }
}

/// The options of a folder reach its native files too, which have no image to replace.
pub(super) fn suited(file: &Path, options: &Options) -> Options {
    Options { image: options.image.clone().filter(|_| !aseprite::has_extension(file)), ..options.clone() }
}

fn load(path: &Path, options: Options) -> Result<Loaded> {
    let mut checksums = Vec::new();
    let sprite = options.load_with(path, |file| {
        let bytes = options.read_part_of(path, file)?;
        checksums.push((file.to_owned(), bytes.as_deref().map(checksum)));
        Ok(bytes)
    })?;
    Ok(Loaded { sprite, options, checksums })
}

fn stale_export([native, export]: [&Loaded; 2]) -> Result<Option<(PathBuf, Warning)>> {
    let source = native.sprite.path();
    let changes = native.options.changes_since(&export.sprite, source)?;
    Ok(changes.iter().find(|change| change.kind != ChangeKind::Properties).map(|change| {
        let message = format!("it differs from {} ({change}); export it again, or delete it", source.display());
        (export.sprite.path().to_owned(), Warning::new("stale-export", message))
    }))
}
