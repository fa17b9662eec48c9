//! The sprites within a pack.

use crate::{
    Cel, Error, Frame, Layer, Name, Part, Piece, Result, Rules, Size, Slice, SliceKey, Source, Sprite, Tag, UserData,
};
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
    /// Which of the pack's maps it has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub maps: Vec<Name>,
    #[serde(default, skip_serializing_if = "UserData::is_empty")]
    pub user_data: UserData,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pixel_ratio: Option<Size>,
    /// The file that it came from, relative to the pack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The import options that it was loaded with, unless they were the defaults.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub options: Option<serde_json::Value>,
}

/// The members of a pack in their order, with an index by title.
#[derive(Clone, Debug, Default)]
pub(crate) struct Members {
    list: Vec<Member>,
    by_title: Vec<usize>,
    /// Each member's own rules, if they were not all packed with the same options.
    pub rules: Vec<Rules>,
    /// The folders that were packed, relative to the pack.
    #[cfg_attr(not(feature = "contract"), expect(dead_code))]
    pub folders: Vec<String>,
}

impl Members {
    pub fn new(list: Vec<Member>, folders: Vec<String>) -> Self {
        let mut by_title: Vec<usize> = (0..list.len()).collect();
        by_title.sort_by_key(|&index| &list[index].title);
        Self { list, by_title, rules: Vec::new(), folders }
    }

    pub fn find(&self, title: &str) -> Result<&Member> {
        Ok(&self.list[self.index_of(title)?])
    }

    fn index_of(&self, title: &str) -> Result<usize> {
        let place = self.by_title.binary_search_by(|&index| self.list[index].title.as_str().cmp(title));
        let unknown = |_| Error::unknown("sprite", title, self.iter().map(|member| &*member.title));
        place.map(|place| self.by_title[place]).map_err(unknown)
    }

    /// What one member was before it was packed.
    pub fn excerpt(&self, pack: &Source, member: &Member) -> Source {
        let own_number = |number: u32| number.saturating_sub(member.frames.start);
        let own_part = |part: Option<u32>| part.map(|part| part.saturating_sub(member.parts.start as u32));
        let own_cels =
            |cels: &[Cel]| cels.iter().map(|cel| Cel { frame: own_number(cel.frame), ..cel.clone() }).collect();
        let prefix = if self.len() > 1 { format!("{}/", member.title) } else { String::new() };

        let from_first = &pack.frames[pack.frames.partition_point(|frame| frame.number < member.frames.start)..];
        let frames = from_first.iter().take_while(|frame| frame.number < member.frames.end).map(|frame| Frame {
            number: own_number(frame.number),
            pieces: frame.pieces.iter().map(|piece| Piece { part: own_part(piece.part), ..*piece }).collect(),
            data: frame.data.clone(),
            ..*frame
        });
        // Each member's tags follow those of the one before it.
        let from_first = &pack.tags[pack.tags.partition_point(|tag| tag.from < member.frames.start)..];
        let tags = from_first.iter().take_while(|tag| member.frames.contains(&tag.from)).map(|tag| Tag {
            name: tag.name.strip_prefix(&prefix).unwrap_or(&tag.name).into(),
            ..tag.clone().frames(own_number(tag.from)..=own_number(tag.to))
        });
        let slices = pack.slices.get(member.slices.clone()).unwrap_or_default().iter().map(|slice| {
            let keys = slice.keys.iter().filter(|key| key.frame < member.frames.end);
            let keys = keys.map(|key| SliceKey { frame: own_number(key.frame), ..*key }).collect();
            Slice { keys, cels: own_cels(&slice.cels), ..slice.clone() }
        });
        let layers = pack.layers.get(member.layers.clone()).unwrap_or_default().iter();
        let parts = pack.parts.get(member.parts.clone()).unwrap_or_default().iter();
        Source {
            frames: frames.collect(),
            tags: tags.collect(),
            slices: slices.collect(),
            layers: layers.map(|layer| Layer { cels: own_cels(&layer.cels), ..layer.clone() }).collect(),
            parts: parts.map(|part| Part { parent: own_part(part.parent), ..part.clone() }).collect(),
            user_data: member.user_data.clone(),
            pixel_ratio: member.pixel_ratio,
        }
    }
}

impl std::ops::Deref for Members {
    type Target = [Member];

    fn deref(&self) -> &[Member] {
        &self.list
    }
}

impl Sprite {
    /// The titles of the sprites in a pack. Any other file has none.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(|member| member.title.as_str())
    }

    /// One sprite of a pack, under its own clip names. It shares the pack's pages.
    pub fn unpack(&self, title: &str) -> Result<Self> {
        let index = self.members.index_of(title).map_err(|error| error.in_file(self.path()))?;
        let (member, rules) = (&self.members[index], self.members.rules.get(index).unwrap_or(self.sheet.rules()));
        let sheet = self.members.excerpt(self.sheet.source(), member).bake_with(rules);
        let sheet = sheet.map_err(|error| error.in_file(self.path()))?;
        Ok(Self {
            warnings: sheet.warnings().to_vec(),
            sheet,
            pages: self.pages.clone(),
            paint: self.paint,
            maps: self.maps.iter().filter(|map| member.maps.contains(&map.name)).cloned().collect(),
            palette: Vec::new(),
            files: self.files.clone(),
            members: Members::default(),
            unlisted: self.unlisted,
        })
    }
}
