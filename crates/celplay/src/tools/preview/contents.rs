//! What a page says of each sprite before its tables are read. `viewer/contents.js` has the types.

use super::tables::Tables;
use crate::{Error, Sprite};
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path};

/// The most pressing comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "export"), expect(dead_code))]
pub(super) enum Level {
    Error,
    Breaks,
    Plays,
    Looks,
    Warning,
}

#[derive(Serialize)]
pub(super) struct Notice {
    pub level: Level,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<usize>,
}

/// A clip, with its index in each side's tables.
#[derive(Serialize)]
pub(super) struct Listing<'a> {
    pub name: &'a str,
    pub sides: Vec<Option<usize>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Notice>,
}

/// A sprite. It has one side in a gallery, and two in a diff.
#[derive(Serialize)]
pub(super) struct Entry<'a> {
    name: String,
    loaded: Vec<bool>,
    shapes: BTreeSet<&'a str>,
    pub notices: Vec<Notice>,
    pub clips: Vec<Listing<'a>>,
    #[serde(skip)]
    pub tables: Vec<Option<Tables<'a>>>,
    #[serde(skip)]
    pub errors: Vec<Error>,
}

impl<'a> Entry<'a> {
    /// A side is `None` where there is no such file. Where only one side can be shown, all its clips are listed.
    pub fn new(name: &Path, sides: &[Option<Result<&'a Sprite, &Error>>]) -> Self {
        let (mut notices, mut errors, mut tables) = (Vec::new(), Vec::new(), Vec::new());
        for (index, side) in sides.iter().enumerate() {
            let baked = side.map(|loaded| Tables::of(loaded.map_err(Error::clone)?)).transpose();
            let mut note = |level, text| notices.push(Notice { level, text, side: Some(index) });
            if let Err(error) = &baked {
                note(Level::Error, error.to_string());
                errors.push(error.clone());
            }
            let baked = baked.unwrap_or_default();
            baked.iter().flat_map(|baked| &baked.missing_image).for_each(|why| note(Level::Warning, why.to_string()));
            // The old side's warnings are past mending.
            if let Some(Ok(sprite)) = side.filter(|_| index + 1 == sides.len()) {
                sprite.warnings().iter().for_each(|warning| note(Level::Warning, warning.to_string()));
            }
            tables.push(baked);
        }
        let loaded: Vec<bool> = tables.iter().map(Option::is_some).collect();
        let shown: Vec<&Sprite> =
            sides.iter().zip(&loaded).filter_map(|(side, &is)| side.filter(|_| is)?.ok()).collect();
        let clips = shown.iter().filter(|_| shown.len() == 1).flat_map(|sprite| sprite.sheet().clips());
        let clips = clips.map(|clip| Listing {
            name: clip.name(),
            sides: loaded.iter().map(|is| is.then_some(clip.id().index())).collect(),
            notices: Vec::new(),
        });
        Self {
            // So that an address means the same sprite, whichever system wrote the page.
            name: name.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
            shapes: tables.iter().flatten().flat_map(Tables::shape_names).collect(),
            clips: clips.collect(),
            loaded,
            notices,
            tables,
            errors,
        }
    }
}
