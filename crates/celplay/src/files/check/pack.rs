//! Whether a JSON pack is still what its sources would give.

use super::project::{Project, identity};
use crate::files::find::AtlasSources;
use crate::import::aseprite::has_extension as is_native;
use crate::sprite::member::Member;
use crate::tools::contract::breaches_of;
use crate::tools::diff::lossy::since_pack;
use crate::tools::paths::{folder_of, resolved};
use crate::tools::words::list;
use crate::{Breach, Options, Result, Sprite};
use rayon::prelude::*;
use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

const PACK_AGAIN: &str = "run `celplay pack` again";

/// `sprite` is what `options` choose from the pack. They say nothing of how it was made.
pub(super) fn stale(project: &Project<'_>, sprite: &Sprite, options: &Options) -> Result<Vec<Breach>> {
    let pack = &*as_written(sprite, options)?;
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
        missed.iter().find_map(|(member, _)| project.elsewhere(path, member.source.as_ref()?.as_ref()))
    {
        let help = format!("the pack or its art has moved: {PACK_AGAIN}");
        breaches.push(Breach::stale(path, format!("{why}, but {} is", found.display()), &help));
    }
    Ok(breaches)
}

/// The whole pack. It is premultiplied if it was written so, since straight colours do not come back exactly from that.
fn as_written<'a>(sprite: &'a Sprite, options: &Options) -> Result<Cow<'a, Sprite>> {
    let load = |premultiply| {
        let plain = Options::new().limits(options.limits).unpacked().premultiply(premultiply);
        if plain == *options { Ok(Cow::Borrowed(sprite)) } else { plain.load(sprite.path()).map(Cow::Owned) }
    };
    let made_with = |pack: &Sprite| pack.members.first().map(Member::import_options).transpose();
    // One sprite of a pack does not say, but a game mostly loads a pack the way that it was made.
    let likely = made_with(sprite)?.map_or(options.premultiply, |made| made.premultiply);
    let pack = load(likely)?;
    if made_with(&pack)?.is_some_and(|made| made.premultiply != likely) { load(!likely) } else { Ok(pack) }
}

fn changed(pack: &Sprite, member: &Member, source: &Path, checked: &Options) -> Result<Option<Breach>> {
    let options = member.import_options()?.limits(checked.limits).unpacked();
    let sprite = options.with_paths(|file| resolved(pack.path(), file)).load(source)?;
    sprite.check_images()?;
    Ok(Breach::differing(pack.path(), source, &since_pack(&pack.unpack(&member.title)?, &sprite)?, PACK_AGAIN))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sprite::Paint;
    use crate::{Atlas, Image, Packing, PixelRect, Size, Source, Tag};

    #[test]
    fn a_pack_that_the_game_loads_as_it_was_written_is_not_loaded_again() -> Result<()> {
        let source = Source::default().with_clip(Tag::new("a"), [PixelRect::new(0, 0, 1, 1)], &[100])?;
        let sprite = Sprite::new(source.bake()?, [Image::new(Size::new(1, 1))])?;
        let folder = tempfile::tempdir().unwrap();
        for (premultiply, paint) in [(false, Paint::Straight), (true, Paint::Premultiplied)] {
            let atlas = Atlas::pack(&[Sprite { paint, ..sprite.clone() }], Packing::default())?;
            let (path, options) = (folder.path().join("pack.json"), Options::new().unpacked().premultiply(premultiply));
            atlas.to_pack(&path, &options)?.write([])?;
            let pack = options.load(&path)?;
            std::fs::remove_file(path).unwrap();
            assert!(matches!(as_written(&pack, &options)?, Cow::Borrowed(_)));
        }
        Ok(())
    }
}
