//! Whether a JSON pack is still what its sources would give.

use super::project::{Project, identity};
use crate::files::find::AtlasSources;
use crate::import::aseprite::has_extension as is_native;
use crate::sprite::member::Member;
use crate::tools::contract::breaches_of;
use crate::tools::diff::since_pack;
use crate::tools::paths::{folder_of, resolved};
use crate::tools::words::list;
use crate::{Breach, Options, Result, Sprite};
use rayon::prelude::*;
use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

const PACK_AGAIN: &str = "run `celplay pack` again";

/// `sprite` is what `options` choose from the pack. They say nothing of how it was made.
pub(super) fn stale(project: &Project<'_>, sprite: &Sprite, options: &Options) -> Result<Vec<Breach>> {
    let plain = Options::new().limits(options.limits).unpacked();
    let pack = if *options == plain { sprite } else { &plain.load(sprite.path())? };
    // Straight colours do not come back exactly from premultiplied ones.
    let made_with = pack.members.first().map(Member::import_options).transpose()?.unwrap_or_default();
    let pack = if made_with.premultiply { &plain.premultiply(true).load(pack.path())? } else { pack };
    let (path, members) = (pack.path(), &pack.members);
    let sources = members.iter().filter_map(|member| Some((member, resolved(path, member.source.as_ref()?))));
    let (present, gone): (Vec<_>, Vec<_>) = sources.partition(|(_, source)| source.is_file());
    let is_used = |(member, _): &&(&Member, _)| options.sprite.as_ref().is_none_or(|title| *title == member.title);
    // Or each source would report a damaged page.
    pack.has_pixels().then(|| pack.check_images()).transpose()?;
    let compared = present.par_iter().filter(is_used).flat_map_iter(|(member, source)| {
        let stale = changed(pack, member, source, options).map(Vec::from_iter);
        stale.unwrap_or_else(|error| breaches_of(&error, source, "unreadable"))
    });
    let mut breaches: Vec<Breach> = compared.collect();

    // The export that stands beside an absent native file is the same sprite.
    let twins = gone.iter().map(|(_, source)| source.with_extension("json"));
    let packed = present.iter().map(|(_, source)| source.clone()).chain(twins);
    let packed = LazyCell::new(|| HashSet::<PathBuf>::from_iter(packed.map(|file| identity(&file))));
    let unpacked = |folder: PathBuf| {
        let found = folder.is_dir().then(|| AtlasSources::find(&[folder]).ok()).flatten().unwrap_or_default();
        found.sprites.into_iter().filter(|file| !packed.contains(&identity(file)))
    };
    let added = Vec::from_iter(members.folders.iter().flat_map(|folder| unpacked(resolved(path, folder))));
    if !added.is_empty() && options.sprite.is_none() {
        breaches.push(Breach::stale(
            path,
            format!("it lacks {}", list(added.iter().map(|file| file.display()))),
            PACK_AGAIN,
        ));
    }

    let missed = Vec::from_iter(gone.iter().filter(is_used));
    if missed.is_empty() {
        return Ok(breaches);
    }
    let names = list(missed.iter().map(|(_, file)| file.display()));
    let why = format!("it was made from {names}, which {} not there", if missed.len() == 1 { "is" } else { "are" });
    let places = BTreeSet::from_iter(missed.iter().map(|(_, file)| (folder_of(file), is_native(file))));
    let has_successor = |(folder, kind): (PathBuf, bool)| {
        unpacked(folder.clone()).any(|file| is_native(&file) == kind && file.parent() == Some(&folder))
    };
    // What is left is a checkout without any of the art, which passes.
    if !present.is_empty() || !added.is_empty() || places.into_iter().any(has_successor) {
        breaches.push(Breach::stale(path, why, PACK_AGAIN));
    } else if let Some(found) =
        missed.iter().find_map(|(member, _)| project.elsewhere(member.source.as_ref()?.as_ref()))
    {
        let help = format!("the pack or its art has moved: {PACK_AGAIN}");
        breaches.push(Breach::stale(path, format!("{why}, but {} is", found.display()), &help));
    }
    Ok(breaches)
}

fn changed(pack: &Sprite, member: &Member, source: &Path, checked: &Options) -> Result<Option<Breach>> {
    let options = member.import_options()?.limits(checked.limits).unpacked();
    let sprite = options.with_paths(|file| resolved(pack.path(), file)).load(source)?;
    sprite.check_images()?;
    Ok(Breach::differing(pack.path(), source, &since_pack(&pack.unpack(&member.title)?, &sprite)?, PACK_AGAIN))
}
