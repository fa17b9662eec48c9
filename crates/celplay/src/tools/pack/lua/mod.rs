//! A sprite as a Lua file and its pages, for LÖVE without the native module.

mod notes;
mod page_file;

pub(crate) use notes::Notes;

use crate::Outputs;
use crate::import::aseprite;
use crate::tools::lua_table::LuaValue;
use crate::tools::paths::relative_path;
use crate::{ChangeKind, Error, Options, Result, Sprite, Warning, diff};
use notes::checksum;
use page_file::PageFile;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// `NAME.celplay.lua` and its images, ready to be written beside a sprite.
///
/// It records a checksum of each file that it came from, so that it never plays stale.
#[derive(Debug)]
pub struct LuaPack {
    /// The files to write.
    pub outputs: Outputs,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
    /// Each warning, with the file that it is about.
    pub warnings: Vec<(PathBuf, Warning)>,
}

/// A sprite, with the checksums of the very bytes that it came from. Its files may have been saved again since.
struct Loaded {
    sprite: Sprite,
    checksums: Vec<(PathBuf, u32)>,
}

impl LuaPack {
    /// Loads and packs a native file, an export, or one of each under the same name.
    ///
    /// If the two are the same art, the pack stands in for both. Otherwise it is the native file's, with a warning.
    pub fn new(sources: &[PathBuf], options: &Options) -> Result<Self> {
        let loaded = sources.iter().map(|source| Loaded::new(source, options)).collect::<Result<Vec<_>>>()?;
        let mut warnings: Vec<(PathBuf, Warning)> = Vec::new();
        for Loaded { sprite, .. } in &loaded {
            warnings.extend(sprite.warnings().iter().map(|warning| (sprite.path().to_owned(), warning.clone())));
        }
        let (natives, exports): (Vec<_>, Vec<_>) =
            loaded.iter().partition(|each| aseprite::has_extension(each.sprite.path()));
        let outputs = match (&natives[..], &exports[..]) {
            ([only], []) | ([], [only]) => outputs(&[only], options),
            ([native], [export]) => outputs(&twins(native, export, &mut warnings)?, options),
            _ => {
                let names: Vec<String> = sources.iter().map(|source| source.display().to_string()).collect();
                Err(Error::invalid(format!("{} would have one Lua pack", names.join(" and ")))
                    .help("rename or delete one of them"))
            }
        }?;
        let inputs = loaded.into_iter().flat_map(|each| each.sprite.files).collect();
        Ok(Self { outputs, inputs, warnings })
    }

    /// Where a sprite's pack lies.
    pub fn path_of(source: &Path) -> PathBuf {
        source.with_extension("celplay.lua")
    }

    /// The options that a sprite's pack was made with, if it has one that can be read.
    pub fn options_of(source: &Path) -> Option<Options> {
        let pack = Self::path_of(source);
        Some(Notes::read(&pack).ok()?.options(&pack))
    }

    /// Sorts files into those that share a pack, under that pack's path.
    pub fn group(files: impl IntoIterator<Item = PathBuf>) -> BTreeMap<PathBuf, Vec<PathBuf>> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        files.into_iter().for_each(|file| groups.entry(Self::path_of(&file)).or_default().push(file));
        groups
    }
}

impl Loaded {
    fn new(path: &Path, options: &Options) -> Result<Self> {
        let mut checksums = Vec::new();
        let sprite = options.load_with(path, |file| {
            let bytes = options.read_part_of(path, file)?;
            checksums.extend(bytes.as_ref().map(|bytes| (file.to_owned(), checksum(file, bytes))));
            Ok(bytes)
        })?;
        Ok(Self { sprite, checksums })
    }
}

/// Those of the two that one pack can stand for. The one whose layout and data it takes comes first.
fn twins<'a>(
    native: &'a Loaded,
    export: &'a Loaded,
    warnings: &mut Vec<(PathBuf, Warning)>,
) -> Result<Vec<&'a Loaded>> {
    // An export cannot hold every type of property. Lua gets only a tag's.
    let (properties, others): (Vec<_>, Vec<_>) =
        diff(&export.sprite, &native.sprite)?.into_iter().partition(|change| change.kind == ChangeKind::Properties);
    if let Some(change) = others.first() {
        let message = format!(
            "it is not packed, because it differs from {} ({change}); export it again, or delete it",
            native.sprite.path().display()
        );
        warnings.push((export.sprite.path().to_owned(), Warning::new("stale-export", message)));
        return Ok(vec![native]);
    }
    // The export's layout is kept where it can be, so that a game may still give its own image.
    let is_whole = export.sprite.check_images().is_ok() && properties.iter().all(|change| change.clip.is_none());
    Ok(if is_whole { vec![export, native] } else { vec![native, export] })
}

/// The pack of the first of `sources`, which stands in for the others too.
fn outputs(sources: &[&Loaded], options: &Options) -> Result<Outputs> {
    let sprite = &sources[0].sprite;
    let path = LuaPack::path_of(sprite.path());
    let folder = path.parent().unwrap_or(Path::new(""));
    let (mut outputs, mut images, mut quick_images) = (Vec::new(), Vec::new(), Vec::new());
    for (index, page) in sprite.pages.iter().enumerate() {
        let PageFile { bytes, extension, quick_checksum } = PageFile::new(page)?;
        let image = path.with_extension(if index == 0 { extension } else { format!("{index}.{extension}") });
        let name = relative_path(folder, &image);
        images.push((name.clone(), checksum(&image, &bytes)));
        quick_images.push((name, quick_checksum));
        outputs.push(Outputs::file(image, bytes));
    }
    let sources =
        sources.iter().flat_map(|source| &source.checksums).map(|(file, sum)| (relative_path(folder, file), *sum));
    let notes = Notes::new(&path, sources.collect(), images, options);

    let (mut changed, defaults) = (lua_options(options), Options::default());
    let defaults = lua_options(&defaults);
    changed.retain(|option| !defaults.contains(option));
    let pack = LuaValue::sparse(vec![
        ("sheet", sprite.to_lua()),
        ("images", lua_files(&quick_images)),
        ("sources", lua_files(&notes.sources)),
        ("options", if changed.is_empty() { LuaValue::Bool(false) } else { LuaValue::Record(changed) }),
        ("needsImage", LuaValue::Bool(options.image.is_some() && sprite.files.len() > 1)),
    ]);
    outputs.push(Outputs::file(&path, notes.around(&pack)));
    Ok(outputs.into_iter().collect())
}

fn lua_files(files: &[(String, u32)]) -> LuaValue<'_> {
    LuaValue::List(files.iter().flat_map(|(name, sum)| [LuaValue::text(name), LuaValue::number(*sum)]).collect())
}

fn lua_options(options: &Options) -> Vec<(&str, LuaValue<'_>)> {
    let Options { default_clip, hitbox, pivot, inner_tags, skip_tags, skip_layers, parts, slice, sprite, .. } = options;
    let lists = [("skip_tags", skip_tags), ("skip_layers", skip_layers), ("parts", parts)];
    let texts = [
        ("default_clip", Some(&**default_clip)),
        ("hitbox", Some(&**hitbox)),
        ("pivot", pivot.as_deref()),
        ("slice", slice.as_deref()),
        ("sprite", sprite.as_deref()),
    ];
    let mut fields = vec![("inner_tags", LuaValue::Bool(*inner_tags))];
    fields.extend(lists.map(|(key, patterns)| (key, LuaValue::List(patterns.iter().map(LuaValue::text).collect()))));
    fields.extend(texts.into_iter().filter_map(|(key, text)| Some((key, LuaValue::text(text?)))));
    fields
}
