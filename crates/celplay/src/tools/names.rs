//! A sprite's names as constants, so that code which uses one that is gone stops building.

use crate::Outputs;
use crate::tools::lua_table::Quoted;
use crate::{Error, Options, Result, Sheet, Sprite};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A language that [`names`] can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Modules of `&str` constants.
    Rust,
    /// A module of tables with LuaCATS types, which raise an error on an unknown key.
    Lua,
}

/// One sort of name: its module, its type in Lua, and each identifier with its name.
struct Group<'a> {
    module: &'static str,
    lua_type: &'static str,
    constants: BTreeMap<String, &'a str>,
}

/// Source code with a constant for each clip, marker, box, point and part: `clips::WALK_LEFT` for `walk left`.
///
/// Identifiers are ASCII. Names that would share one get a suffix, except the one that is plain lower case.
pub fn names(sprite: &Sprite, language: Language) -> String {
    let groups = groups(sprite.sheet());
    match language {
        Language::Rust => rust(&groups),
        Language::Lua => {
            let title = sprite.path().file_stem().unwrap_or_default().to_string_lossy();
            lua(&groups, &identifier(&title).to_lowercase())
        }
    }
}

/// For `build.rs`: writes a sprite's Rust [`names`] to the file `output` in `OUT_DIR`, and again when the art changes.
///
/// ```no_run
/// celplay::build_names("assets/knight.aseprite", "knight.rs", &celplay::Options::new())?;
/// // In the game: mod knight { include!(concat!(env!("OUT_DIR"), "/knight.rs")); }
/// # Ok::<(), celplay::Error>(())
/// ```
pub fn build_names(path: impl AsRef<Path>, output: &str, options: &Options) -> Result<()> {
    let folder = std::env::var_os("OUT_DIR")
        .ok_or_else(|| Error::invalid("OUT_DIR is not set").help("call this from build.rs"))?;
    let sprite = options.clone().unpacked().load(path)?;
    for file in sprite.files() {
        println!("cargo::rerun-if-changed={}", file.display().to_string().replace(char::is_control, "?"));
    }
    Outputs::file(Path::new(&folder).join(output), names(&sprite, Language::Rust)).write(sprite.files())
}

fn groups(sheet: &Sheet) -> [Group<'_>; 5] {
    let slices =
        |points: bool| sheet.slices().iter().filter(move |slice| slice.is_point == points).map(|slice| &*slice.name);
    let markers = (0..sheet.frames().len()).flat_map(|frame| sheet.frame_data(frame)).map(|text| &**text);
    [
        group("clips", "Clip", sheet.clips().map(|clip| clip.name())),
        group("markers", "Marker", markers),
        group("boxes", "Box", slices(false)),
        group("points", "Point", slices(true)),
        group("parts", "Part", sheet.parts().iter().map(|part| &*part.name)),
    ]
}

fn group<'a>(module: &'static str, lua_type: &'static str, names: impl Iterator<Item = &'a str>) -> Group<'a> {
    let mut holders: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    names.for_each(|name| _ = holders.entry(identifier(name)).or_default().insert(name));
    let constants = holders.iter().flat_map(|(plain, names)| {
        names.iter().map(move |&name| {
            // The suffix comes from the name and not from its place, so that reordering the tags changes nothing.
            // A plain identifier never has two underscores in a row.
            let keeps_it = names.len() == 1 || name == plain.to_lowercase();
            (if keeps_it { plain.clone() } else { format!("{plain}__{:.8X}", Sha256::digest(name)) }, name)
        })
    });
    Group { module, lua_type, constants: constants.collect() }
}

/// Upper case, so that it is no keyword of either language.
fn identifier(name: &str) -> String {
    const LONGEST: usize = 100;
    let (mut spaced, mut previous) = (String::new(), ' ');
    for character in name.chars().take(LONGEST) {
        match character {
            'A'..='Z' if previous.is_ascii_lowercase() => spaced.extend([' ', character]),
            _ if character.is_ascii_alphanumeric() => spaced.push(character.to_ascii_uppercase()),
            _ if character.is_alphanumeric() => spaced += &format!(" U{:04X} ", u32::from(character)),
            _ => spaced.push(' '),
        }
        previous = character;
    }
    match spaced.split_whitespace().collect::<Vec<_>>().join("_") {
        words if words.is_empty() => "UNNAMED".to_owned(),
        words if words.starts_with(|first: char| first.is_ascii_digit()) => format!("_{words}"),
        words => words,
    }
}

fn rust(groups: &[Group<'_>]) -> String {
    let mut code = "// Written by `celplay names`. Do not edit it.\n".to_owned();
    for Group { module, constants, .. } in groups {
        code += &format!("\n#[allow(dead_code, missing_docs)]\npub mod {module} {{\n");
        code.extend(
            constants.iter().map(|(identifier, name)| format!("    pub const {identifier}: &str = {name:?};\n")),
        );
        code += "}\n";
    }
    code
}

fn lua(groups: &[Group<'_>], title: &str) -> String {
    let mut code = "-- Written by `celplay names`. Do not edit it.\n\nlocal names = {}\n".to_owned();
    for Group { module, lua_type, constants } in groups {
        code += &format!("\n---@enum {title}.{lua_type}\nnames.{module} = {{\n");
        code.extend(constants.iter().map(|(identifier, name)| format!("  {identifier} = {},\n", Quoted(name))));
        code += "}\n";
    }
    code + "
for sort, constants in pairs(names) do
  setmetatable(constants, {
    __index = function(_, key)
      error(tostring(key) .. \" is not among this sprite's \" .. sort, 2)
    end,
  })
end

return names
"
}
