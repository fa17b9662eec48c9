//! `celplay.toml`.

use crate::import::toml_file;
use crate::tools::outline::Sort;
use crate::{Error, Options, Property, Result};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor, value::MapAccessDeserializer};
use std::collections::BTreeMap;

pub(super) const CONTRACT_VERSION: u32 = 1;
pub(crate) const HOW_TO_START: &str = "`celplay check --init PATH…` writes a contract from today's art";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Contract {
    /// A file that gives none has the first.
    version: Option<u32>,
    #[serde(default)]
    pub sprites: BTreeMap<String, SpriteTerms>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SpriteTerms {
    pub(super) clips: BTreeMap<String, ClipTerms>,
    pub(super) parts: Vec<String>,
    pub(super) maps: Vec<String>,
    pub machines: Vec<String>,
    pub source: Option<SourceTerm>,
    /// Whether its images must load. By default they must.
    pub image: Option<bool>,
    /// Whether it must have a Lua pack. By default it must if it seems to have had one, or to need one.
    pub lua: Option<bool>,
    pub options: Options,
}

/// The native file that an export must match.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the path of an .aseprite file, or false")]
pub(crate) enum SourceTerm {
    /// True, as by default, for the one of the same name beside it, if there is one, and for the sources of a pack.
    Usual(bool),
    At(String),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ClipTerms {
    pub frames: Option<u64>,
    pub duration_ms: Option<u64>,
    pub loops: Option<bool>,
    pub pivot: Option<bool>,
    markers: Vec<Mention>,
    inner_tags: Vec<Mention>,
    boxes: Vec<Mention>,
    points: Vec<Mention>,
}

impl ClipTerms {
    pub fn moments(&self) -> impl Iterator<Item = (Sort, &Moment)> {
        let lists = Sort::ALL.into_iter().zip([&self.markers, &self.inner_tags, &self.boxes, &self.points]);
        lists.flat_map(|(sort, mentions)| mentions.iter().map(move |Mention(moment)| (sort, moment)))
    }
}

/// A marker, inner tag, box or point that must be in a clip. It is a bare name, or a table.
struct Mention(Moment);

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Moment {
    pub name: String,
    pub step: Option<u64>,
    pub time_ms: Option<u64>,
    #[serde(default)]
    pub steps: Vec<u64>,
    #[serde(default)]
    pub times_ms: Vec<u64>,
    /// Where each of its unbroken runs begins and ends. It has no others.
    pub spans_ms: Option<Vec<[u64; 2]>>,
    /// A box's text.
    pub data: Option<String>,
    /// Some of a box's properties.
    #[serde(default)]
    pub properties: BTreeMap<String, Property>,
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
                Ok(Moment { name: name.into(), ..Moment::default() })
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Moment, A::Error> {
                Moment::deserialize(MapAccessDeserializer::new(table))
            }
        }
        deserializer.deserialize_any(NameOrTable).map(Self)
    }
}

impl Contract {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let contract: Self = toml_file::parse(bytes)?;
        if let Some(version) = contract.version.filter(|&version| version != CONTRACT_VERSION) {
            let message =
                format!("the contract has format version {version}, and this celplay reads {CONTRACT_VERSION}");
            return Err(Error::invalid(message).help("update celplay"));
        }
        if contract.sprites.is_empty() {
            return Err(Error::invalid("it names no sprite, so there is nothing to check").help(HOW_TO_START));
        }
        Ok(contract)
    }
}
