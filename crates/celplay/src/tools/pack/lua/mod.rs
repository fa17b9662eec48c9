//! A sprite as a Lua file and its pages, which LÖVE plays without any native code.

mod notes;
mod pages;
mod version_1;

pub(crate) use notes::{Notes, Recipe, checksum};

use crate::import::aseprite;
use crate::tools::diff::since_export;
use crate::tools::lua_table::{self, LuaValue};
use crate::tools::paths::relative_path;
use crate::{ChangeKind, Options, Outputs, Result, Sprite, Warning, diff};
use pages::Pages;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::ptr;

/// `NAME.celplay.lua` and its images, ready to be written beside a sprite.
///
/// It holds a sheet for each set of options that the sprite was packed with, and a checksum of each file that it came
/// from, so that it never plays stale.
#[doc(hidden)]
#[derive(Debug)]
pub struct LuaPack {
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
        let (mut pages, mut entries) = (Pages::beside(path), Vec::new());
        for sources in with_twins(loaded)? {
            let layout = pages::fitted(layout_of(&sources))?;
            let images = pages.add(&layout)?;
            let files = sources.iter().flat_map(|source| &source.checksums);
            let recipe = Recipe::new(path, files, &images, &sources[0].options);
            let image = sources.iter().find_map(|source| Some(name_in(path, source.sprite.pages().first()?.file()?.0)));
            entries.push(Entry {
                sprite: &sources[0].sprite,
                layout,
                image,
                images,
                options: recipe.for_lua(),
                recipe,
            });
        }

        let defaults: Vec<_> = Options::FLAGS.iter().map(|flag| (flag.name, (flag.default)())).collect();
        let mut tables = entries.iter().map(Entry::fields);
        let mut fields = tables.next().unwrap_or_default();
        fields.push(("others", LuaValue::list(tables, LuaValue::sparse)));
        // Sizes and limits change no sheet, so a game's are never compared.
        let default = |value| if Value::is_object(value) { LuaValue::Bool(false) } else { option(value) };
        fields
            .push(("defaults", LuaValue::Record(defaults.iter().map(|(key, value)| (*key, default(value))).collect())));
        let notes = Notes::new(entries.iter().map(|entry| entry.recipe.clone()).collect());
        let pack = Outputs::file(path, notes.around(&LuaValue::sparse(fields)));
        let inputs = loaded.iter().flat_map(|each| each.sprite.files()).cloned().collect();
        Ok(Self { outputs: pages.outputs().chain([pack]).collect(), inputs, warnings })
    }
}

/// One sheet of a pack.
struct Entry<'a> {
    sprite: &'a Sprite,
    layout: Sprite,
    /// The image that an export was read with.
    image: Option<String>,
    images: Vec<pages::PageFile>,
    recipe: Recipe,
    options: Value,
}

impl Entry<'_> {
    fn fields(&self) -> Vec<(&str, LuaValue<'_>)> {
        let sources = LuaValue::list(&self.recipe.sources, |(file, checksum)| {
            LuaValue::sparse([
                ("file", LuaValue::text(file)),
                ("checksum", LuaValue::maybe(*checksum, LuaValue::number)),
            ])
        });
        let images = LuaValue::list(&self.images, |page| {
            LuaValue::Record(vec![("file", LuaValue::text(&page.name)), ("mark", LuaValue::text(&page.mark))])
        });
        let sheet = lua_table::table(self.sprite, &self.layout);
        let image = LuaValue::maybe(self.image.as_deref(), LuaValue::text);
        vec![
            ("sources", sources),
            ("image", image),
            ("options", option(&self.options)),
            ("images", images),
            ("sheet", sheet),
        ]
    }
}

fn option(value: &Value) -> LuaValue<'_> {
    match value {
        Value::Bool(value) => LuaValue::Bool(*value),
        Value::String(text) => LuaValue::text(text),
        Value::Array(values) => LuaValue::list(values, option),
        Value::Object(fields) => LuaValue::Record(fields.iter().map(|(key, value)| (&**key, option(value))).collect()),
        number => LuaValue::maybe(number.as_f64(), LuaValue::number),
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
