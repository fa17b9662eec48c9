//! Exports and packs that no longer match what they were made from. Content decides, never a file's date.

use super::{Breach, is_of_atlas};
use crate::import::layer_roles::shape;
use crate::sprite::member::Member;
use crate::tools::paths::resolved;
use crate::{Change, ChangeKind, Limits, LuaPack, Name, Options, Result, Sprite, diff};
use std::collections::BTreeSet;
use std::path::Path;

/// `sprite` was loaded with `options`. `source` is the native file that it must match, if it is an export.
pub(super) fn breaches(
    sprite: &Sprite,
    source: Option<&Path>,
    follow_pack: bool,
    options: &Options,
) -> Result<Vec<Breach>> {
    let mut breaches = Vec::new();
    if is_of_atlas(sprite, options) {
        // The game's options choose from the pack, and say nothing of how it was made.
        let limits = options.limits;
        let plain = Options::new().limits(limits).unpacked();
        let pack = if *options == plain { sprite } else { &plain.load(sprite.path())? };
        let is_used = |member: &&Member| follow_pack && options.sprite.as_ref().is_none_or(|own| *own == member.title);
        for member in pack.members.iter().filter(is_used) {
            breaches.extend(stale_in_pack(pack, member, limits)?);
        }
    } else if let Some(source) = source {
        let native = Options { image: None, ..options.clone() }.load(source)?;
        let mut changes = diff(sprite, &as_exported(native, sprite)?)?;
        // An export holds neither every type of property nor hidden parts, and if it is split by tag, no frame that is
        // in no clip.
        changes.retain(|change| match change.kind {
            ChangeKind::Properties | ChangeKind::Parts => false,
            ChangeKind::Pictures => change.clip.is_some(),
            _ => true,
        });
        let help = "export it again, or set `source = false` for it if the two are meant to differ";
        breaches.extend(stale(sprite.path(), source, &changes, help));
    }

    breaches.extend(stale_lua_pack(sprite.path(), options)?);
    Ok(breaches)
}

fn stale_lua_pack(source: &Path, options: &Options) -> Result<Option<Breach>> {
    Ok(LuaPack::staleness(source, options)?.map(|(reason, help)| Breach {
        help: Some(help),
        ..Breach::new(&LuaPack::path_of(source), "stale", format!("it is stale: {reason}"))
    }))
}

fn stale(file: &Path, source: &Path, changes: &[Change], help: &str) -> Option<Breach> {
    let more = if changes.len() > 1 { format!(", and {} more", changes.len() - 1) } else { String::new() };
    let message = format!("it is stale: {} differs ({}{more})", source.display(), changes.first()?);
    Some(Breach { help: Some(help.into()), ..Breach::new(file, "stale", message) })
}

/// A source that is not there, as in a checkout without the art, cannot be compared and passes.
fn stale_in_pack(pack: &Sprite, member: &Member, limits: Limits) -> Result<Option<Breach>> {
    let source = member.source.as_ref().map(|source| resolved(pack.path(), source));
    let Some(source) = source.filter(|source| source.is_file()) else { return Ok(None) };
    let options = member.import_options()?.limits(limits).unpacked();
    let changes = diff(&pack.unpack(&member.title)?, &options.load(&source)?)?;
    Ok(stale(pack.path(), &source, &changes, "run `celplay pack` again"))
}

/// The source without what this export was set to leave out.
fn as_exported(native: Sprite, export: &Sprite) -> Result<Sprite> {
    let (mut source, exported) = (native.sheet.source().clone(), export.sheet.source());
    // Only an export that is split by layer has the painted boxes.
    let painted: BTreeSet<Name> = source.layers.iter().filter_map(|layer| Some(shape(&layer.name)?.1.into())).collect();
    let kept: BTreeSet<&Name> = exported.slices.iter().map(|slice| &slice.name).collect();
    source
        .slices
        .retain(|slice| !export.unlisted.slices && (kept.contains(&slice.name) || !painted.contains(&slice.name)));
    source.layers.retain(|_| !export.unlisted.layers);
    source.tags.retain(|_| !export.unlisted.tags);
    let is_one_tag = export.sheet.clips().len() == 1 && exported.tags.len() > 1;
    for tag in source.tags.iter_mut().filter(|_| is_one_tag) {
        tag.is_clip = export.sheet.find_clip(&tag.name).is_some();
    }
    let ignored_empty = export.unlisted.tags || export.warnings.iter().any(|warning| warning.code == "missing-frames");
    source
        .frames
        .retain(|frame| !(ignored_empty && frame.pieces.is_empty() && exported.frame_index(frame.number).is_none()));
    Ok(Sprite { sheet: source.bake_with(native.sheet.rules())?, ..native })
}
