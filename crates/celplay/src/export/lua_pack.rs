//! A sprite as a Lua file and its pages, for LÖVE without the native module.

use super::Outputs;
use super::paths::relative_path;
use crate::lua::LuaValue;
use crate::{Options, Result, Sprite};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};

const HEADER: &str = "-- Written by `celplay pack --lua`. Do not edit it: pack the sprite again.";
/// Begins a comment that repeats one source's digest and path, for readers that cannot run Lua.
const SOURCE_NOTE: &str = "-- source ";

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
        images.push(LuaValue::text(relative_path(folder, &image)));
        outputs.push(Outputs::file(image, bytes));
    }

    let (mut header, mut sources) = (format!("{HEADER}\n"), Vec::new());
    for file in sprite.files.iter().chain(twin.map_or(&[][..], Sprite::files)) {
        let (name, digest) = (relative_path(folder, file), digest(file)?);
        header += &format!("{SOURCE_NOTE}{digest} {}\n", serde_json::Value::from(name.as_str()));
        sources.push(LuaValue::Record(vec![("file", LuaValue::text(name)), ("sha256", LuaValue::text(digest))]));
    }
    let pack = LuaValue::Record(vec![
        ("sheet", sprite.to_lua()),
        ("images", LuaValue::List(images)),
        ("sources", LuaValue::List(sources)),
        ("options", lua_options(options)),
    ]);
    outputs.push(Outputs::file(path, format!("{header}{pack}")));
    Ok(outputs.into_iter().collect())
}

fn lua_options(options: &Options) -> LuaValue<'_> {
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
    LuaValue::Record(fields)
}

/// Carriage returns in JSON do not count, since a checkout may add or remove them.
fn digest(file: &Path) -> Result<String> {
    let mut bytes = Options::new().read(file)?;
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        bytes.retain(|&byte| byte != b'\r');
    }
    Ok(format!("{:x}", Sha256::digest(bytes)))
}

/// The first file that a Lua pack came from and that has changed since.
#[cfg(feature = "contract")]
pub(crate) fn stale_source(pack: &Path) -> Result<Option<PathBuf>> {
    let bytes = Options::new().read(pack)?;
    let text = crate::text::decode(&bytes).map_err(|error| error.in_file(pack))?;
    let notes = text.lines().skip(1).map_while(|line| line.strip_prefix(SOURCE_NOTE)?.split_once(' '));
    for (recorded, name) in notes {
        let file =
            pack.parent().unwrap_or(Path::new("")).join(serde_json::from_str::<String>(name).unwrap_or_default());
        if file.is_file() && digest(&file)? != recorded {
            return Ok(Some(file));
        }
    }
    Ok(None)
}
