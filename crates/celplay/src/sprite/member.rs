//! The sprites within a pack.

use crate::{Error, Frame, Layer, Options, Part, Piece, Result, Slice, SliceKey, Source, Sprite, Tag};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// One sprite's share of a pack, as `meta.celplay.sprites` holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub title: String,
    pub frames: Range<u32>,
    pub layers: Range<usize>,
    pub slices: Range<usize>,
    pub parts: Range<usize>,
    /// The file that it came from, relative to the pack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The options that it was loaded with, unless they were the defaults.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub options: Option<Options>,
}

impl Sprite {
    /// The titles of the sprites in a pack. Any other file has none.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(|member| member.title.as_str())
    }

    /// One sprite of a pack, under its own clip names. It shares the pack's pages.
    pub fn unpack(&self, title: &str) -> Result<Self> {
        let sheet =
            excerpt(self.sheet.source(), &self.members, title).and_then(|own| own.bake_with(self.sheet.rules()));
        let sheet = sheet.map_err(|error| error.in_file(self.path()))?;
        let (warnings, pages, files) = (sheet.warnings().to_vec(), self.pages.clone(), self.files.clone());
        Ok(Self { sheet, pages, warnings, files, members: Vec::new(), unlisted: self.unlisted })
    }
}

pub(crate) fn excerpt(pack: &Source, members: &[Member], title: &str) -> Result<Source> {
    let member = members.iter().find(|member| member.title == title);
    let member = member.ok_or_else(|| Error::unknown("sprite", title, members.iter().map(|member| &*member.title)))?;
    let own_number = |number: u32| number.saturating_sub(member.frames.start);
    let own_part = |part: Option<u32>| part.map(|part| part.saturating_sub(member.parts.start as u32));
    let prefix = if members.len() > 1 { format!("{title}/") } else { String::new() };

    let from_first = &pack.frames[pack.frames.partition_point(|frame| frame.number < member.frames.start)..];
    let frames = from_first.iter().take_while(|frame| frame.number < member.frames.end).map(|frame| Frame {
        number: own_number(frame.number),
        pieces: frame.pieces.iter().map(|piece| Piece { part: own_part(piece.part), ..*piece }).collect(),
        data: frame.data.clone(),
        ..*frame
    });
    let tags = pack.tags.iter().filter(|tag| member.frames.contains(&tag.from)).map(|tag| Tag {
        name: tag.name.strip_prefix(&prefix).unwrap_or(&tag.name).into(),
        ..tag.clone().frames(own_number(tag.from)..=own_number(tag.to))
    });
    let slices = pack.slices.get(member.slices.clone()).unwrap_or_default().iter().map(|slice| {
        let keys = slice.keys.iter().filter(|key| key.frame < member.frames.end);
        Slice { keys: keys.map(|key| SliceKey { frame: own_number(key.frame), ..*key }).collect(), ..slice.clone() }
    });
    let layers = pack.layers.get(member.layers.clone()).unwrap_or_default().iter().map(|layer| Layer {
        cel_texts: layer.cel_texts.iter().map(|(number, text)| (own_number(*number), text.clone())).collect(),
        ..layer.clone()
    });
    let parts = pack.parts.get(member.parts.clone()).unwrap_or_default().iter();
    Ok(Source {
        frames: frames.collect(),
        tags: tags.collect(),
        slices: slices.collect(),
        layers: layers.collect(),
        parts: parts.map(|part| Part { parent: own_part(part.parent), ..part.clone() }).collect(),
    })
}
