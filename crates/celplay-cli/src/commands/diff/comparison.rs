//! Pairs old files with new, and compares each pair.

use crate::report::counted;
use celplay::internal::{Exhibit, sprites_in};
use celplay::{Change, ChangeKind, Error, Options, Result, Sprite};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Pair {
    pub name: PathBuf,
    /// Old and new. One may not be there.
    pub files: [Option<PathBuf>; 2],
}

/// What is kept of a pair once its pixels are let go.
pub struct Comparison {
    pub name: PathBuf,
    pub changes: Vec<Change>,
    pub errors: Vec<Error>,
    pub without_image: Option<PathBuf>,
    pub inputs: Vec<PathBuf>,
    pub exhibit: Option<Exhibit>,
}

impl Pair {
    /// Files pair by their path within the folders, since that is how a game asks for them.
    pub fn all_in(old: &Path, new: &Path) -> Result<Vec<Self>> {
        let mut names = BTreeSet::new();
        for folder in [old, new] {
            let sprites = sprites_in(folder)?;
            names.extend(sprites.iter().filter_map(|file| Some(file.strip_prefix(folder).ok()?.to_owned())));
        }
        if names.is_empty() {
            return Err(Error::invalid("neither folder holds an .aseprite or .ase file, or a JSON export").in_file(new));
        }
        // A file that is too damaged to be known for a sprite is still there, and has an error to show.
        let files = |name: &Path| [old, new].map(|folder| Some(folder.join(name)).filter(|file| file.is_file()));
        Ok(names.into_iter().map(|name| Self { files: files(&name), name }).collect())
    }

    pub fn compare(&self, options: &Options, wants_page: bool) -> Comparison {
        let versions = self.files.each_ref().map(|file| file.as_ref().map(|file| options.load(file)));
        let sprites = || versions.iter().flatten().flatten();
        let damage = |sprite: &Sprite| sprite.check_images().err().filter(|_| sprite.missing_images().next().is_none());
        let fault = |version: &Result<Sprite>| version.as_ref().map_or_else(|error| Some(error.clone()), damage);
        let mut errors: Vec<Error> = versions.iter().flatten().filter_map(fault).collect();
        let changes = if errors.is_empty() { changes(&versions) } else { Ok(Vec::new()) };
        let changes = changes.map_err(|error| errors.push(error)).unwrap_or_default();
        let has_news = !changes.is_empty() || !errors.is_empty();
        let is_paired = errors.is_empty() && sprites().count() == 2;
        Comparison {
            name: self.name.clone(),
            without_image: sprites()
                .find(|sprite| is_paired && !sprite.has_pixels())
                .map(|sprite| sprite.path().into()),
            inputs: sprites().flat_map(Sprite::files).chain(self.files.iter().flatten()).cloned().collect(),
            exhibit: (wants_page && has_news).then(|| Exhibit::of_changes(&self.name, &versions, &changes)),
            changes,
            errors,
        }
    }
}

fn changes(versions: &[Option<Result<Sprite>>; 2]) -> Result<Vec<Change>> {
    let clips = |sprite: &Sprite| counted(sprite.sheet().clips().len(), "clip");
    let (kind, message) = match versions {
        [Some(Ok(old)), Some(Ok(new))] => return celplay::diff(old, new),
        [_, Some(Ok(new))] => (ChangeKind::Added, format!("a new sprite, with {}", clips(new))),
        [Some(Ok(old)), _] => (ChangeKind::Removed, format!("removed, with its {}", clips(old))),
        _ => return Ok(Vec::new()),
    };
    let breaks = kind == ChangeKind::Removed;
    Ok(vec![Change { kind, clip: None, old_clip: None, steps: Vec::new(), breaks, message }])
}
