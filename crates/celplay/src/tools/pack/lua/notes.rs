//! What readers that cannot run Lua need to know of a pack. It stands in a comment on the pack's second line.

use crate::tools::lua_table::LuaValue;
use crate::tools::paths::{is_json, relative_path, resolved};
use crate::{Error, Options, Result};
use serde::{Deserialize, Serialize};
use std::path::Path;

const HEADER: &str = "-- Written by `celplay pack --lua`. Do not edit it: pack the sprite again.";
const NOTES: &str = "-- notes ";
/// The last line, by which a pack that is cut off is known without running it.
const FOOTER: &str = "-- The end.";

/// Each file has its [`checksum`], and its path starts from the pack's folder.
#[derive(Serialize, Deserialize)]
pub(crate) struct Notes {
    pub(super) sources: Vec<(String, u32)>,
    pub(super) images: Vec<(String, u32)>,
    /// Unless they are the defaults.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    options: Option<Options>,
}

impl Notes {
    pub(super) fn new(pack: &Path, sources: Vec<(String, u32)>, images: Vec<(String, u32)>, options: &Options) -> Self {
        let folder = pack.parent().unwrap_or(Path::new(""));
        let image = options.image.as_ref().map(|image| relative_path(folder, image).into());
        let options = Some(Options { image, ..options.clone() }).filter(|options| *options != Options::default());
        Self { sources, images, options }
    }

    /// The whole text of a pack that has this table.
    pub(super) fn around(&self, table: &LuaValue<'_>) -> String {
        format!("{HEADER}\n{NOTES}{}\n{table}{FOOTER}\n", serde_json::json!(self))
    }

    pub fn read(pack: &Path) -> Result<Self> {
        let bytes = Options::new().read(pack)?;
        let text = crate::import::text::decode(&bytes).map_err(|error| error.in_file(pack))?;
        let line = text.lines().nth(1).filter(|_| text.trim_end().ends_with(FOOTER));
        let notes = line.and_then(|line| serde_json::from_str(line.strip_prefix(NOTES)?).ok());
        notes.ok_or_else(|| Error::invalid("the pack is cut off or damaged").help("pack it again").in_file(pack))
    }

    pub fn options(&self, pack: &Path) -> Options {
        let options = self.options.clone().unwrap_or_default();
        Options { image: options.image.as_ref().map(|image| resolved(pack, image)), ..options }
    }

    /// Why the pack no longer stands for its sources, if it does not.
    #[cfg(feature = "contract")]
    pub fn staleness(&self, pack: &Path) -> Result<Option<String>> {
        let options = self.options(pack);
        for (files, is_needed) in [(&self.sources, false), (&self.images, true)] {
            for (file, recorded) in files.iter().map(|(name, recorded)| (resolved(pack, name), recorded)) {
                if !file.is_file() && is_needed {
                    return Ok(Some(format!("its image {} is gone", file.display())));
                }
                if file.is_file() && checksum(&file, &options.read(&file)?) != *recorded {
                    return Ok(Some(format!("{} has changed since it was packed", file.display())));
                }
            }
        }
        Ok(None)
    }
}

/// A CRC-32, which LÖVE works out several times quicker than any of its hashes.
///
/// Carriage returns in JSON do not count, since a checkout may add or remove them. Other files are read backwards,
/// because forwards a PNG's own CRCs would cancel half of this one's bits.
pub(super) fn checksum(file: &Path, bytes: &[u8]) -> u32 {
    let mut bytes = bytes.to_vec();
    if is_json(file) {
        bytes.retain(|&byte| byte != b'\r');
    } else {
        bytes.reverse();
    }
    crc32fast::hash(&bytes)
}
