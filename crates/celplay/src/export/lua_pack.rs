//! A sprite as a Lua file and its pages, for LÖVE without the native module.

use super::Outputs;
use super::paths::{is_json, relative_path};
use crate::lua::LuaValue;
use crate::{Error, Options, Result, Sprite};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};

const HEADER: &str = "-- Written by `celplay pack --lua`. Do not edit it: pack the sprite again.";
/// Begins the second line, a comment that holds [`Notes`].
const NOTES: &str = "-- notes ";
/// The last line, by which a pack that is cut off is known without running it.
const FOOTER: &str = "-- The end.";

/// What readers that cannot run Lua need to know of a pack. Paths start from its folder.
#[derive(Serialize, Deserialize)]
pub(crate) struct Notes {
    /// Each file that it came from, with its digest.
    sources: Vec<(String, String)>,
    images: Vec<String>,
    pub options: Options,
}

/// Where the Lua pack of a sprite lies: `NAME.celplay.lua`, beside it.
pub fn lua_pack_path(source: &Path) -> PathBuf {
    source.with_extension("celplay.lua")
}

/// The files of a sprite's Lua pack. It records a digest of each file that it came from, so that it never plays stale.
///
/// `twin` is the same art in the other kind of file, under the same name. The pack then stands in for both.
/// `options` are those that it was loaded with.
pub fn lua_pack(sprite: &Sprite, twin: Option<&Sprite>, options: &Options) -> Result<Outputs> {
    let path = lua_pack_path(sprite.path());
    let folder = path.parent().unwrap_or(Path::new(""));
    let (mut outputs, mut images) = (Vec::new(), Vec::new());
    for (index, page) in sprite.pages.iter().enumerate() {
        // An export's own image is kept to the byte, so that the game may swap in another of the same layout.
        let (bytes, extension) = match page.file() {
            Some((file, bytes)) => {
                (bytes.to_vec(), file.extension().unwrap_or_default().to_string_lossy().to_lowercase())
            }
            None => (page.image()?.to_png()?, "png".to_owned()),
        };
        let image = path.with_extension(if index == 0 { extension } else { format!("{index}.{extension}") });
        images.push(relative_path(folder, &image));
        outputs.push(Outputs::file(image, bytes));
    }

    let files = sprite.files.iter().chain(twin.map_or(&[][..], Sprite::files));
    let sources = files.map(|file| Ok((relative_path(folder, file), digest(file)?))).collect::<Result<_>>()?;
    let notes = Notes { sources, images, options: Options { image: None, packing: None, ..options.clone() } };
    let source = |(file, sha256): &(String, String)| {
        LuaValue::Record(vec![("file", LuaValue::text(file.clone())), ("sha256", LuaValue::text(sha256.clone()))])
    };
    let (given, defaults) = (lua_options(options), Options::default());
    let defaults = lua_options(&defaults);
    let changed = given.iter().filter(|option| !defaults.contains(option)).map(|&(key, _)| LuaValue::text(key));
    let pack = LuaValue::Record(vec![
        ("sheet", sprite.to_lua()),
        ("images", LuaValue::List(notes.images.iter().map(LuaValue::text).collect())),
        ("sources", LuaValue::List(notes.sources.iter().map(source).collect())),
        ("changedOptions", LuaValue::List(changed.collect())),
        ("options", LuaValue::Record(given)),
    ]);
    outputs.push(Outputs::file(path, format!("{HEADER}\n{NOTES}{}\n{pack}{FOOTER}\n", serde_json::json!(notes))));
    Ok(outputs.into_iter().collect())
}

/// The import options that a sprite's Lua pack was made with, if it has one that can be read.
pub fn lua_pack_options(source: &Path) -> Option<Options> {
    Some(Notes::read(&lua_pack_path(source)).ok()?.options)
}

fn lua_options(options: &Options) -> Vec<(&str, LuaValue<'_>)> {
    let Options { rules, skip_tags, skip_layers, parts, slice, sprite, .. } = options;
    let lists = [("skip_tags", skip_tags), ("skip_layers", skip_layers), ("parts", parts)];
    let texts = [
        ("default_clip", Some(&*rules.default_clip)),
        ("hitbox", Some(&*rules.hitbox)),
        ("pivot", Some(&*rules.pivot)),
        ("slice", slice.as_deref()),
        ("sprite", sprite.as_deref()),
    ];
    let mut fields = vec![("inner_tags", LuaValue::Bool(rules.inner_tags))];
    fields.extend(lists.map(|(key, patterns)| (key, LuaValue::List(patterns.iter().map(LuaValue::text).collect()))));
    fields.extend(texts.into_iter().filter_map(|(key, text)| Some((key, LuaValue::text(text?)))));
    fields
}

/// Carriage returns in JSON do not count, since a checkout may add or remove them.
fn digest(file: &Path) -> Result<String> {
    let mut bytes = Options::new().read(file)?;
    if is_json(file) {
        bytes.retain(|&byte| byte != b'\r');
    }
    Ok(format!("{:x}", Sha256::digest(bytes)))
}

impl Notes {
    pub fn read(pack: &Path) -> Result<Self> {
        let bytes = Options::new().read(pack)?;
        let text = crate::text::decode(&bytes).map_err(|error| error.in_file(pack))?;
        let line = text.lines().nth(1).filter(|_| text.trim_end().ends_with(FOOTER));
        let notes = line.and_then(|line| serde_json::from_str(line.strip_prefix(NOTES)?).ok());
        notes.ok_or_else(|| Error::invalid("the pack is cut off or damaged").help("pack it again").in_file(pack))
    }

    /// Why the pack no longer stands for its sources, if it does not.
    #[cfg(feature = "contract")]
    pub fn staleness(&self, pack: &Path) -> Result<Option<String>> {
        let beside = |name: &String| pack.parent().unwrap_or(Path::new("")).join(name);
        for (file, recorded) in self.sources.iter().map(|(name, recorded)| (beside(name), recorded)) {
            if file.is_file() && digest(&file)? != *recorded {
                return Ok(Some(format!("{} has changed since it was packed", file.display())));
            }
        }
        let missing = self.images.iter().map(beside).find(|image| !image.is_file());
        Ok(missing.map(|image| format!("its image {} is gone", image.display())))
    }
}
