//! An export as it is written. Unknown fields are ignored, and text is borrowed where it has no escapes.

use super::fields::{Frames, JsonPoint, JsonRect, JsonSize, Number, Text, Texts, whole, whole_or_text};
use crate::sprite::member::Member;
use crate::{Cel, Direction, Name, PixelPoint, PixelRect, Property, Size, SliceKey, UserData};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What is rare or large is boxed here, because serde copies each struct several times.
type Properties = Box<BTreeMap<String, Property>>;

#[derive(Deserialize)]
#[serde(expecting = "an object with `frames`")]
pub(super) struct Document<'a> {
    #[serde(borrow)]
    pub frames: Frames<'a>,
    #[serde(borrow, default)]
    pub meta: Box<Meta<'a>>,
    #[serde(skip)]
    pub text: &'a str,
}

impl Document<'_> {
    /// Whether a formatter may have sorted its keys, which puts "10" before "2". Formatters leave arrays alone.
    pub fn may_be_sorted(&self) -> bool {
        self.frames.is_hash && self.frames.entries.is_sorted_by(|a, b| *a.filename < *b.filename)
    }

    /// Whether its first entry's fields are sorted too, which Aseprite's never are.
    pub fn has_sorted_fields(&self) -> bool {
        self.text.find("\"duration\"").is_some_and(|at| Some(at) < self.text.find("\"frame\""))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame with a `frame` rectangle")]
pub(super) struct Entry<'a> {
    /// In a Hash export, the key.
    #[serde(borrow, default)]
    pub filename: Text<'a>,
    pub frame: JsonRect,
    pub rotated: Option<bool>,
    /// The rectangles say the same, but skipping a value is slower than reading it.
    #[serde(rename = "trimmed")]
    _trimmed: Option<bool>,
    pub sprite_source_size: Option<JsonRect>,
    pub source_size: Option<JsonSize>,
    pub duration: Option<Number>,
    #[serde(borrow)]
    pub data: Option<Box<Texts<'a>>>,
    pub celplay: Option<Box<PackedEntry>>,
}

/// What a pack says of a frame that an Aseprite export could not.
#[derive(Deserialize)]
pub(super) struct PackedEntry {
    /// The frame only keeps the place of one that its source had left out.
    #[serde(default)]
    pub missing: bool,
    /// In place of the entry's own rectangle.
    #[serde(default)]
    pub pieces: Vec<PackedPiece>,
}

#[derive(Deserialize)]
pub(super) struct PackedPiece {
    pub page: u32,
    pub frame: JsonRect,
    pub offset: JsonPoint,
    pub part: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Meta<'a> {
    #[serde(borrow)]
    pub app: Option<Text<'a>>,
    #[serde(borrow)]
    pub version: Option<Text<'a>>,
    #[serde(borrow)]
    pub image: Option<Text<'a>>,
    pub size: Option<JsonSize>,
    #[serde(borrow)]
    pub frame_tags: Option<Vec<JsonTag<'a>>>,
    #[serde(borrow)]
    pub layers: Option<Vec<JsonLayer<'a>>>,
    #[serde(borrow)]
    pub slices: Option<Vec<JsonSlice<'a>>>,
    pub celplay: Option<Box<PackInfo>>,
}

impl<'a> Meta<'a> {
    pub fn tags(&self) -> &[JsonTag<'a>] {
        self.frame_tags.as_deref().unwrap_or_default()
    }

    pub fn layers(&self) -> &[JsonLayer<'a>] {
        self.layers.as_deref().unwrap_or_default()
    }

    pub fn slices(&self) -> &[JsonSlice<'a>] {
        self.slices.as_deref().unwrap_or_default()
    }

    /// Whether it was written by this version of Aseprite or a later one. A build of its own may give none.
    pub fn is_from(&self, version: [u32; 3]) -> bool {
        let own =
            self.version.as_deref().unwrap_or_default().split(['.', '-']).map_while(|part| part.parse::<u32>().ok());
        own.ge(version)
    }

    pub fn has_cel_texts(&self) -> bool {
        self.layers().iter().flat_map(|layer| &layer.cels).any(|cel| cel.data.is_some())
    }
}

/// `meta.celplay`, which marks a pack.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct PackInfo {
    pub version: u32,
    #[serde(default)]
    pub sprites: Vec<Member>,
    /// The name and size of each page after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pages: Vec<(String, Size)>,
    /// The name of each map, and of each of its pages.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub maps: Vec<(Name, Vec<String>)>,
    /// The comment in each page's file, and then in each map's, by which a page of another run is known.
    #[serde(default)]
    pub marks: Vec<String>,
    /// The folders that were packed, relative to the pack.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub folders: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<PackedPart>,
}

/// A part's name, whether it shows, the part that holds it, and from the second version on its path.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedPart(pub Name, pub bool, pub Option<u32>, #[serde(default)] pub Option<Name>);

#[derive(Deserialize)]
pub(super) struct JsonTag<'a> {
    #[serde(borrow, default)]
    pub name: Text<'a>,
    #[serde(deserialize_with = "whole")]
    pub from: u32,
    #[serde(deserialize_with = "whole")]
    pub to: u32,
    pub direction: Option<Direction>,
    #[serde(default, deserialize_with = "whole_or_text")]
    pub repeat: u16,
    /// Only in a pack: see [`Tag::is_clip`](crate::Tag::is_clip).
    pub clip: Option<bool>,
    /// Whether the option `skip_tags` leaves it out, so that it is never the cause of a refusal.
    #[serde(skip)]
    pub is_left_out: bool,
    #[serde(borrow)]
    pub color: Option<Text<'a>>,
    #[serde(borrow)]
    pub data: Option<Text<'a>>,
    pub properties: Option<Properties>,
}

impl JsonTag<'_> {
    pub fn contains(&self, frame: u32) -> bool {
        (self.from..=self.to).contains(&frame)
    }

    /// 0 if its ends are the wrong way round.
    pub fn len(&self) -> u32 {
        self.to.saturating_add(1).saturating_sub(self.from)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct JsonLayer<'a> {
    #[serde(borrow, default)]
    pub name: Text<'a>,
    #[serde(borrow)]
    pub group: Option<Text<'a>>,
    #[serde(borrow)]
    pub blend_mode: Option<Text<'a>>,
    #[serde(borrow, default)]
    pub cels: Vec<JsonCel<'a>>,
    /// Only in a pack: see [`Layer::path`](crate::Layer::path).
    #[serde(borrow)]
    pub path: Option<Text<'a>>,
    /// Only in a pack: see [`Layer::has_markers`](crate::Layer::has_markers).
    pub markers: Option<bool>,
    #[serde(borrow)]
    pub color: Option<Text<'a>>,
    #[serde(borrow)]
    pub data: Option<Text<'a>>,
    pub properties: Option<Properties>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct JsonCel<'a> {
    #[serde(deserialize_with = "whole")]
    pub frame: u32,
    #[serde(default, deserialize_with = "whole")]
    pub z_index: i16,
    #[serde(borrow)]
    pub color: Option<Text<'a>>,
    #[serde(borrow)]
    pub data: Option<Text<'a>>,
    pub properties: Option<Properties>,
}

impl JsonCel<'_> {
    /// `None` if it is listed only for its z-index.
    pub fn to_cel(&self) -> Option<Cel> {
        let user_data = user_data(&self.color, &self.data, &self.properties);
        (!user_data.is_empty()).then(|| Cel { frame: self.frame, user_data: user_data.into() })
    }
}

#[derive(Deserialize)]
pub(super) struct JsonSlice<'a> {
    #[serde(borrow, default)]
    pub name: Text<'a>,
    #[serde(default)]
    pub keys: Vec<SoundKey>,
    /// Only in a pack: see [`Slice::is_point`](crate::Slice::is_point).
    #[serde(default)]
    pub point: bool,
    /// Only in a pack: see [`Slice::cels`](crate::Slice::cels).
    #[serde(borrow, default)]
    pub cels: Box<[JsonCel<'a>]>,
    #[serde(borrow)]
    pub color: Option<Text<'a>>,
    #[serde(borrow)]
    pub data: Option<Text<'a>>,
    pub properties: Option<Properties>,
}

/// `None` if it makes no sense. Aseprite 1.2 could write keys out of memory that it had never filled.
#[derive(Deserialize)]
#[serde(from = "JsonKey")]
pub(super) struct SoundKey(pub Option<SliceKey>);

impl From<JsonKey> for SoundKey {
    fn from(key: JsonKey) -> Self {
        Self(key.to_key())
    }
}

#[derive(Deserialize)]
struct JsonKey {
    frame: Number,
    bounds: Numbers,
    center: Option<Numbers>,
    pivot: Option<Numbers>,
}

/// A rectangle or a point, whose numbers may be anything.
#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a rectangle with x, y, w and h, or a point with x and y")]
struct Numbers {
    x: Number,
    y: Number,
    w: Option<Number>,
    h: Option<Number>,
}

impl JsonKey {
    fn to_key(&self) -> Option<SliceKey> {
        /// Far past any canvas or timeline.
        const FURTHEST: f64 = (1 << 20) as f64;
        let whole = |Number(number)| {
            Some(number as i32).filter(|&whole| f64::from(whole) == number && number.abs() <= FURTHEST)
        };
        let length = |number: Option<Number>| u32::try_from(whole(number?)?).ok();
        let point = |numbers: Numbers| Some(PixelPoint::new(whole(numbers.x)?, whole(numbers.y)?));
        let rect =
            |numbers: Numbers| Some(PixelRect::at(point(numbers)?, Size::new(length(numbers.w)?, length(numbers.h)?)));
        Some(SliceKey {
            frame: length(Some(self.frame))?,
            bounds: rect(self.bounds)?,
            center: self.center.map_or(Some(None), |center| rect(center).map(Some))?,
            pivot: self.pivot.map_or(Some(None), |pivot| point(pivot).map(Some))?,
        })
    }
}

/// Joins the three fields that tags, layers and slices share. Flattening them with serde would be several times slower.
#[inline(always)]
pub(super) fn user_data(
    color: &Option<Text<'_>>,
    data: &Option<Text<'_>>,
    properties: &Option<Properties>,
) -> UserData {
    let color = color.as_deref().and_then(UserData::parse_color);
    UserData {
        text: data.as_ref().and_then(Text::to_name),
        color,
        properties: properties.as_deref().cloned().unwrap_or_default(),
    }
}
