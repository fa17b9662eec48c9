//! A native file with its chunks read, and its pixels still compressed.

use super::palette::Palette;
use crate::pixels::{BlendMode, Pixel};
use crate::{Name, PixelPoint, PixelRect, Size, Slice, Tag, UserData};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Document<'a> {
    pub canvas: Size,
    pub colour: Colour,
    /// Whether a group is drawn by itself first, and then blended with its own mode and opacity.
    pub composes_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame>,
    pub cels: Vec<Cel>,
    pub bitmaps: Vec<Bitmap<'a>>,
    /// That of the first frame.
    pub palette: Palette,
    /// What each index shows, for each palette that an indexed sprite has along its timeline.
    pub palettes: Vec<[Pixel; 256]>,
    pub user_data: UserData,
    pub pixel_ratio: Option<Size>,
    pub tilesets: BTreeMap<u32, Tileset>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Colour {
    #[default]
    Rgba,
    Grey,
    Indexed {
        transparent: u8,
    },
}

pub(super) struct Layer {
    pub name: Name,
    pub kind: LayerKind,
    pub parent: Option<usize>,
    /// Where a z-index counts from: its place among all layers, or among its group's where groups are composed.
    pub place: i32,
    pub visible: bool,
    pub background: bool,
    pub reference: bool,
    pub mode: BlendMode,
    pub opacity: u8,
    pub user_data: UserData,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    Image,
    Group,
    Tilemap(Tileset),
    Unreadable,
}

pub(super) struct Frame {
    pub duration_ms: u32,
    /// A stretch of the document's cels, sorted by layer.
    pub cels: Range<usize>,
    pub palette: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cel {
    pub layer: usize,
    pub bitmap: usize,
    pub at: PixelPoint,
    pub opacity: u8,
    pub z_index: i16,
}

/// The content of a cel, which linked cels share, or the tiles of a tileset from top to bottom.
pub(super) struct Bitmap<'a> {
    /// In tiles, for a tilemap.
    pub size: Size,
    pub encoding: Encoding,
    pub data: &'a [u8],
    /// The data, and all that follows it.
    pub rest_of_file: &'a [u8],
    /// The first bitmap with the same pixels: itself, unless it is a copy.
    pub original: usize,
    /// Whether several cels may show it.
    pub is_shared: bool,
    pub user_data: Option<Arc<UserData>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Raw,
    Compressed,
    Tiles(TileBits),
}

/// The masks that take a tilemap's entry apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileBits {
    pub index: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tileset {
    pub tile: Size,
    pub count: u32,
    pub bitmap: usize,
    /// In early files, tile 0 is a tile like any other.
    pub zero_is_empty: bool,
}

impl Document<'_> {
    /// The tileset that a cel draws from, if it is a tilemap.
    pub fn tileset_of(&self, cel: &Cel) -> Option<(Tileset, TileBits)> {
        match (self.layers[cel.layer].kind, self.bitmaps[cel.bitmap].encoding) {
            (LayerKind::Tilemap(tileset), Encoding::Tiles(bits)) => Some((tileset, bits)),
            _ => None,
        }
    }

    /// The rectangle that a cel covers, which may reach beyond the canvas.
    pub fn bounds_of(&self, cel: &Cel) -> PixelRect {
        let size = self.bitmaps[cel.bitmap].size;
        let unit = self.tileset_of(cel).map_or(Size::new(1, 1), |(tileset, _)| tileset.tile);
        PixelRect::at(cel.at, Size::new(size.w * unit.w, size.h * unit.h))
    }

    /// The groups that hold a layer, innermost first.
    pub fn groups_around(&self, layer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.layers[layer].parent, |&group| self.layers[group].parent)
    }
}
