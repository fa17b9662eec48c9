//! What readers that cannot run Lua need to know of a pack. It stands in a comment on the pack's second line.

use super::pages::PageFile;
use super::{Loaded, LuaPack, name_in};
use crate::import::{aseprite, text};
use crate::tools::lua_table::{VERSION, value::LuaValue};
use crate::tools::mark::without_returns;
use crate::tools::paths::{is_json, normalised, resolved};
use crate::{Error, Options, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const HEADER: &str = "-- Written by `celplay pack --lua`. Do not edit it: pack the sprite again.";
const NOTES: &str = "-- notes ";
/// The last line, by which a pack that is cut off is known without running it.
const FOOTER: &str = "-- The end.";

#[derive(Serialize, Deserialize)]
pub(crate) struct Notes {
    pub(super) version: u32,
    pub sheets: Vec<Recipe>,
}

/// How one sheet of a pack was made. Each file has its [`checksum`], and its path starts from the pack's folder.
#[derive(Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub sources: Vec<(String, Option<u32>)>,
    pub images: Vec<(String, u32)>,
    #[serde(default)]
    pub(super) options: Options,
}

impl Notes {
    /// The whole text of a pack that has this table.
    pub(super) fn around(&self, table: &LuaValue<'_>) -> String {
        format!("{HEADER}\n{NOTES}{}\n{table}{FOOTER}\n", json!(self))
    }

    pub fn parse(pack: &[u8]) -> Result<Self> {
        let damaged = || Error::invalid("the pack is cut off or damaged").help("pack it again");
        let text = text::decode(pack)?;
        let line = text.lines().nth(1).filter(|_| text.trim_end().ends_with(FOOTER));
        let notes: Value = line.and_then(|line| line.strip_prefix(NOTES)?.parse().ok()).ok_or_else(damaged)?;
        match notes["version"].as_u64() {
            // Those of the first version are the recipe of its one sheet.
            None => serde_json::from_value(json!({"version": 1, "sheets": [notes]})).map_err(|_| damaged()),
            Some(version) if version > VERSION.into() => {
                let message = format!("it has format version {version}, and this celplay reads up to {VERSION}");
                Err(Error::invalid(message).help("use the celplay that packed it"))
            }
            Some(_) => serde_json::from_value(notes).map_err(|_| damaged()),
        }
    }

    /// A file's checksum, as this pack has recorded them.
    #[cfg(feature = "contract")]
    pub fn checksum(&self, file: &Path, bytes: &[u8]) -> u32 {
        match self.version {
            1 if is_json(file) => crc32fast::hash(&without_returns(bytes)),
            1 => crc32fast::hash(&Vec::from_iter(bytes.iter().rev().copied())),
            _ => checksum(bytes),
        }
    }
}

impl Recipe {
    /// `sources` are a sprite, or a native file and its export.
    pub(super) fn new(pack: &Path, sources: &[&Loaded], images: &[PageFile]) -> Self {
        let files = sources.iter().flat_map(|source| &source.checksums);
        Self {
            sources: files.map(|(file, checksum)| (name_in(pack, file), *checksum)).collect(),
            images: images.iter().map(|page| (page.name.clone(), page.checksum)).collect(),
            options: sources[0].options.clone().with_paths(|file| name_in(pack, file).into()),
        }
    }

    /// The native file and the export that it stands for.
    pub fn sprites(&self, pack: &Path) -> impl Iterator<Item = PathBuf> {
        let files =
            self.sources.iter().filter(|(name, _)| !name.contains('/')).map(|(name, _)| pack.with_file_name(name));
        files.filter(move |file| (is_json(file) || aseprite::has_extension(file)) && LuaPack::path_of(file) == pack)
    }

    pub fn options(&self, pack: &Path) -> Options {
        self.options.clone().with_paths(|file| resolved(pack, file))
    }

    /// Whether two sets of options give a game the same sprite.
    pub fn are_alike(a: &Options, b: &Options) -> bool {
        a.visible().with_paths(normalised) == b.visible().with_paths(normalised)
    }
}

/// A CRC-32, or for a PNG, whose own CRCs would cancel half of that one's bits, an Adler-32. LÖVE has both in its
/// zlib, while its `love.data.hash` gives wrong results in some releases.
///
/// Carriage returns in a text do not count, since a checkout may add or remove them.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    if bytes.starts_with(crate::pixels::PNG_SIGNATURE) {
        adler2::adler32_slice(bytes)
    } else if bytes.contains(&0) {
        crc32fast::hash(bytes)
    } else {
        crc32fast::hash(&without_returns(bytes))
    }
}
