//! A sprite as a Lua file and its pages, which LÖVE plays without any native code.

mod notes;
mod pages;

pub(crate) use notes::{Notes, Recipe, checksum};

use crate::import::aseprite;
use crate::tools::diff::lossy::since_export;
use crate::tools::lua_table::value::{LuaValue, list, maybe, number, sparse, text};
use crate::tools::lua_table::{self, VERSION};
use crate::tools::paths::relative_path;
use crate::{ChangeKind, Options, Outputs, Result, Sprite, Warning, diff};
use pages::PageFile;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::ptr;

/// `NAME.celplay.lua` and its images, ready to be written beside a sprite.
///
/// It holds a sheet for each set of options that the sprite was packed with, and a checksum of each file that it came
/// from, so that it never plays stale.
#[derive(Debug)]
pub struct LuaPack {
    /// The pages, and then the Lua file.
    pub outputs: Outputs,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
    /// Each warning, with the file that it is about.
    pub warnings: Vec<(PathBuf, Warning)>,
}

/// A sprite, with the checksums of the very bytes that it came from. Its files may have been saved again since.
pub(crate) struct Loaded {
    pub sprite: Sprite,
    pub options: Options,
    /// A file that was sought and not found has none.
    pub checksums: Vec<(PathBuf, Option<u32>)>,
}

impl LuaPack {
    /// Where a sprite's pack lies.
    pub fn path_of(source: &Path) -> PathBuf {
        source.with_extension("celplay.lua")
    }

    /// Sorts files into those that share a pack, under that pack's path.
    pub fn group(files: impl IntoIterator<Item = PathBuf>) -> BTreeMap<PathBuf, Vec<PathBuf>> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        files.into_iter().for_each(|file| groups.entry(Self::path_of(&file)).or_default().push(file));
        groups
    }

    pub(crate) fn of(path: &Path, loaded: &[Loaded], mut warnings: Vec<(PathBuf, Warning)>) -> Result<Self> {
        for sprite in loaded.iter().map(|each| &each.sprite) {
            for warning in sprite.warnings().iter().map(|warning| (sprite.path().to_owned(), warning.clone())) {
                warnings.extend((!warnings.contains(&warning)).then_some(warning));
            }
        }
        let groups = with_twins(loaded)?;
        let layouts: Vec<Sprite> = groups.iter().map(|each| pages::fitted(layout_of(each))).collect::<Result<_>>()?;
        let (mut outputs, mut notes, mut tables) =
            (Outputs::default(), Notes { version: VERSION, sheets: Vec::new() }, Vec::new());
        for (sources, layout) in groups.iter().zip(&layouts) {
            let images = pages::add(path, layout, &mut outputs)?;
            let recipe = Recipe::new(path, sources, &images);
            let source = |(file, sum)| sparse([("file", text(file)), ("checksum", maybe(sum, number))]);
            let page = |page: PageFile| sparse([("file", text(page.name)), ("mark", text(page.mark))]);
            // The image that an export was read with.
            let image = sources.iter().find_map(|source| Some(name_in(path, source.sprite.pages().first()?.file()?.0)));
            tables.push(vec![
                ("sources", list(recipe.sources.clone(), source)),
                ("image", maybe(image, text)),
                ("options", option(json!(recipe.options.visible()))),
                ("images", list(images, page)),
                ("sheet", lua_table::table(&sources[0].sprite, layout)),
            ]);
            notes.sheets.push(recipe);
        }

        // Sizes and limits change no sheet, so a game's are never compared.
        let default = |value: Value| if value.is_object() { LuaValue::Bool(false) } else { option(value) };
        let defaults = Options::FLAGS.iter().map(|flag| (flag.name.into(), default((flag.default)())));
        let mut tables = tables.into_iter();
        let mut fields = tables.next().unwrap_or_default();
        fields.extend([("others", list(tables, sparse)), ("defaults", LuaValue::Record(defaults.collect()))]);
        outputs.files.push((path.to_owned(), notes.around(&sparse(fields)).into()));
        let inputs = loaded.iter().flat_map(|each| each.sprite.files()).cloned().collect();
        Ok(Self { outputs, inputs, warnings })
    }
}

fn option<'a>(value: Value) -> LuaValue<'a> {
    match value {
        Value::Bool(value) => LuaValue::Bool(value),
        Value::String(value) => text(value),
        Value::Array(values) => list(values, option),
        Value::Object(fields) => {
            LuaValue::Record(fields.into_iter().map(|(key, own)| (key.into(), option(own))).collect())
        }
        value => maybe(value.as_f64(), number),
    }
}

/// Each sprite by itself, but a native file and then its export together where they are the same art.
fn with_twins(loaded: &[Loaded]) -> Result<Vec<Vec<&Loaded>>> {
    let mut groups: Vec<Vec<&Loaded>> = loaded.iter().map(|each| vec![each]).collect();
    for [native, export] in twins(loaded) {
        // An export cannot hold all user data, so the native file's serves both.
        let is_of_data = |kind| matches!(kind, ChangeKind::Data | ChangeKind::Properties | ChangeKind::Layers);
        let is_same = diff(&export.sprite, &native.sprite)?.iter().all(|change| is_of_data(change.kind))
            && since_export(&export.sprite, &native.sprite)?.iter().all(|change| change.kind == ChangeKind::Properties);
        // One that has no image cannot be played, and must not keep the native file from being packed.
        if is_same || export.sprite.check_images().is_err() {
            groups.retain(|group| !ptr::eq(group[0], export));
        }
        groups.iter_mut().filter(|group| is_same && ptr::eq(group[0], native)).for_each(|group| group.push(export));
    }
    Ok(groups)
}

/// Each native file with its export of the same options.
pub(crate) fn twins(loaded: &[Loaded]) -> impl Iterator<Item = [&Loaded; 2]> {
    let is_native = |each: &&Loaded| aseprite::has_extension(each.sprite.path());
    loaded.iter().filter(is_native).filter_map(move |native| {
        Some([native, loaded.iter().find(|each| !is_native(each) && each.options == native.options)?])
    })
}

/// An export's layout is kept where it can be, so that a game may still give an image of its own.
fn layout_of<'a>(sources: &[&'a Loaded]) -> &'a Loaded {
    let numbers = |each: &'a Loaded| each.sprite.sheet().frames().iter().map(|frame| frame.number);
    match *sources {
        [native, export]
            if export.sprite.check_images().is_ok()
                && numbers(export).eq(numbers(native))
                && native.sprite.maps().next().is_none() =>
        {
            export
        }
        _ => sources[0],
    }
}

fn name_in(pack: &Path, file: &Path) -> String {
    relative_path(&pack.with_file_name(""), file)
}
