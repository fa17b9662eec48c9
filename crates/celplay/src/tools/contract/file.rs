//! `celplay.toml`.

use crate::import::aseprite;
use crate::import::toml_file;
use crate::tools::paths::native_beside;
use crate::{Error, Options, Result};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor, value::MapAccessDeserializer};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(super) const CONTRACT_VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contract {
    /// A file that gives none has the first.
    version: Option<u32>,
    #[serde(default)]
    pub sprites: BTreeMap<String, SpriteTerms>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SpriteTerms {
    pub clips: BTreeMap<String, ClipTerms>,
    pub source: SourceTerm,
    /// Whether its images must be there. By default only a pack's must.
    pub image: Option<bool>,
    pub options: Options,
}

/// The native file that an export must match.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the path of an .aseprite file, or false")]
pub(super) enum SourceTerm {
    /// True for the one of the same name beside it, if there is one.
    Beside(bool),
    At(String),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ClipTerms {
    pub frames: Option<u64>,
    pub duration_ms: Option<u64>,
    pub loops: Option<bool>,
    pub pivot: Option<bool>,
    pub markers: Vec<Mention>,
    pub boxes: Vec<Mention>,
    pub points: Vec<Mention>,
}

/// A marker, box or point that must be in a clip, perhaps at a given moment. It is a bare name, or a table.
pub(super) struct Mention(pub Moment);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Moment {
    pub name: String,
    pub step: Option<u64>,
    pub time_ms: Option<u64>,
}

// By hand, because an untagged enum would not say which key is misspelt.
impl<'de> Deserialize<'de> for Mention {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrTable;
        impl<'de> Visitor<'de> for NameOrTable {
            type Value = Moment;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a name, or a table such as { name = \"hit\", step = 2 }")
            }

            fn visit_str<E>(self, name: &str) -> Result<Moment, E> {
                Ok(Moment { name: name.into(), step: None, time_ms: None })
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Moment, A::Error> {
                Moment::deserialize(MapAccessDeserializer::new(table))
            }
        }
        deserializer.deserialize_any(NameOrTable).map(Self)
    }
}

impl Contract {
    pub fn load(path: &Path) -> Result<Self> {
        let how_to_start = "`celplay check --init PATH…` writes a contract from today's art";
        let bytes = Options::new().read(path).map_err(|error| error.help(how_to_start))?;
        let contract: Self = toml_file::parse(&bytes).map_err(|error| error.in_file(path))?;
        if let Some(version) = contract.version.filter(|&version| version != CONTRACT_VERSION) {
            let message =
                format!("the contract has format version {version}, and this celplay reads {CONTRACT_VERSION}");
            return Err(Error::invalid(message).help("update celplay").in_file(path));
        }
        if contract.sprites.is_empty() {
            return Err(Error::invalid("it names no sprite, so there is nothing to check")
                .help(how_to_start)
                .in_file(path));
        }
        Ok(contract)
    }
}

impl Default for SourceTerm {
    fn default() -> Self {
        Self::Beside(true)
    }
}

impl SourceTerm {
    pub fn is_on(&self) -> bool {
        !matches!(self, Self::Beside(false))
    }

    pub fn path(&self, folder: &Path, sprite: &Path) -> Option<PathBuf> {
        match self {
            Self::At(source) => Some(resolve(folder, source)),
            Self::Beside(on) => native_beside(sprite).filter(|_| *on && !aseprite::has_extension(sprite)),
        }
    }
}

/// A contract is shared between systems, so either slash separates.
pub(super) fn resolve(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}
