//! The header, the frames, and the walk through their chunks.

use super::bytes::{Bytes, damaged};
use super::document::{Bitmap, Colour, Document, Encoding, Frame, Layer, LayerKind, Tileset};
use super::palette::Palette;
use super::{timeline, user_data};
use crate::pixels::BlendMode;
use crate::{Limits, Name, Result, Size, Warning};
use std::collections::BTreeMap;

pub(super) const FILE_MAGIC: u16 = 0xA5E0;
const FRAME_MAGIC: u16 = 0xF1FA;
const HEADER_LEN: usize = 128;

mod header_flag {
    pub const LAYER_OPACITY: u32 = 1;
    pub const COMPOSE_GROUPS: u32 = 2;
}

mod layer_flag {
    pub const VISIBLE: u16 = 1;
    pub const BACKGROUND: u16 = 8;
    pub const REFERENCE: u16 = 64;
}

mod tileset_flag {
    pub const EXTERNAL: u32 = 1;
    pub const EMBEDDED: u32 = 2;
    pub const ZERO_IS_EMPTY: u32 = 4;
}

mod chunk {
    pub const OLD_PALETTE: u16 = 0x0004;
    pub const OLD_PALETTE_6_BITS: u16 = 0x0011;
    pub const LAYER: u16 = 0x2004;
    pub const CEL: u16 = 0x2005;
    pub const EXTERNAL_FILES: u16 = 0x2008;
    pub const TAGS: u16 = 0x2018;
    pub const PALETTE: u16 = 0x2019;
    pub const USER_DATA: u16 = 0x2020;
    /// Only betas of Aseprite 1.2 wrote it, and the specification no longer lists it.
    pub const OLD_SLICES: u16 = 0x2021;
    pub const SLICE: u16 = 0x2022;
    pub const TILESET: u16 = 0x2023;
}

/// What the next user data chunk belongs to.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Nothing,
    Sprite,
    Layer(usize),
    Bitmap(usize),
    Tag(usize),
    Slice(usize),
}

pub(super) struct Parser<'a, 'w> {
    pub document: Document<'a>,
    file: &'a [u8],
    limits: &'w Limits,
    warnings: &'w mut Vec<Warning>,
    flags: u32,
    owner: Owner,
    /// As it stands on the frame being read.
    palette: Palette,
    is_palette_changed: bool,
    /// Once a palette in the new format has been read, those in the old formats are ignored.
    has_new_palette: bool,
    /// The open groups, outermost first, and how many layers the root and each of them hold so far.
    groups: Vec<usize>,
    group_sizes: Vec<i32>,
    extensions: BTreeMap<u32, Name>,
    property_bytes: u64,
}

pub(super) fn document<'a>(bytes: &'a [u8], limits: &Limits, warnings: &mut Vec<Warning>) -> Result<Document<'a>> {
    if !super::has_magic(bytes) {
        return Err(damaged("it is not an Aseprite file: its header has the wrong magic number"));
    }
    let mut file = Bytes(bytes);
    let mut header = Bytes(file.take(HEADER_LEN).map_err(|error| error.at("the header"))?);
    header.skip(6)?;
    let frame_count = header.word()?;
    let canvas = Size::new(header.word()?.into(), header.word()?.into());
    let (depth, flags, speed) = (header.word()?, header.dword()?, header.word()?);
    header.skip(8)?;
    let [transparent, ..] = header.array::<4>()?;
    let colour_count = header.word()?;
    let [pixel_w, pixel_h] = header.array()?;
    let is_stretched = pixel_w != pixel_h && pixel_w.min(pixel_h) > 0;
    let pixel_ratio = is_stretched.then(|| Size::new(pixel_w.into(), pixel_h.into()));
    if is_stretched {
        let message =
            format!("its pixel ratio is {pixel_w}:{pixel_h}, so draw it at that scale to see what the artist saw");
        warnings.push(Warning::new("pixel-ratio", message));
    }
    let colour = match depth {
        32 => Colour::Rgba,
        16 => Colour::Grey,
        8 => Colour::Indexed { transparent },
        _ => return Err(damaged(format!("the header gives {depth} bits a pixel, and not 8, 16 or 32"))),
    };
    if canvas.area() == 0 || frame_count == 0 {
        return Err(damaged(format!("the header gives {frame_count} frames of {canvas} pixels")));
    }
    limits.check_frames(frame_count.into())?;
    limits.check_size(canvas)?;

    let composes_groups = flags & header_flag::COMPOSE_GROUPS != 0;
    let mut parser = Parser {
        document: Document { canvas, colour, composes_groups, pixel_ratio, ..Document::default() },
        file: bytes,
        limits,
        warnings,
        flags,
        // User data that comes before anything else that can have some is the sprite's.
        owner: Owner::Sprite,
        palette: Palette::black(colour_count),
        is_palette_changed: true,
        has_new_palette: false,
        groups: Vec::new(),
        group_sizes: vec![0],
        extensions: BTreeMap::new(),
        property_bytes: 0,
    };
    // Most frames have a cel, and each takes some bytes of the file.
    let expected = usize::from(frame_count).min(bytes.len() / 16);
    parser.document.frames.reserve(expected);
    parser.document.cels.reserve(expected);
    parser.document.bitmaps.reserve(expected);
    for number in 0..frame_count {
        parser.frame(&mut file, speed).map_err(|error| error.at(format!("frame {number} of {frame_count}")))?;
    }
    timeline::fit_tags(&mut parser.document.tags, frame_count.into(), parser.warnings);
    if parser.document.palette.colours.is_empty() {
        parser.document.palette = parser.palette;
    }
    Ok(parser.document)
}

impl<'a> Parser<'a, '_> {
    /// For a fault that Aseprite, too, reads past.
    pub fn warn(&mut self, message: String) {
        const MOST: usize = 100;
        if self.warnings.len() < MOST {
            self.warnings
                .push(Warning::new("damaged-file", format!("frame {}: {message}", self.document.frames.len())));
        }
    }

    /// Adds a bitmap whose data is a stretch of the file, and gives its index.
    ///
    /// Artists copy cels as well as link them. A copy is stored as the same bytes, so it need not be inflated again.
    pub fn add_bitmap(&mut self, size: Size, encoding: Encoding, data: &'a [u8]) -> usize {
        /// A bound keeps the search in step with the file's length.
        const MOST_TRIED: usize = 64;
        let (index, bitmaps) = (self.document.bitmaps.len(), &mut self.document.bitmaps);
        let mut recent = bitmaps.iter().rev().take(MOST_TRIED);
        let equal = recent.find(|other| (other.size, other.data, other.encoding) == (size, data, encoding));
        let original = equal.map_or(index, |equal| equal.original);
        let rest_of_file = &self.file[data.as_ptr().addr() - self.file.as_ptr().addr()..];
        bitmaps.push(Bitmap { size, encoding, data, rest_of_file, original, is_shared: false, user_data: None });
        bitmaps[original].is_shared = original != index;
        index
    }

    fn frame(&mut self, file: &mut Bytes<'a>, speed: u16) -> Result<()> {
        let mut frame = file.sized_block()?;
        if frame.word()? != FRAME_MAGIC {
            return Err(damaged("its header has the wrong magic number"));
        }
        let (old_count, duration, _, new_count) = (frame.word()?, frame.word()?, frame.word()?, frame.dword()?);
        let first_cel = self.document.cels.len();
        for _ in 0..if new_count == 0 { old_count.into() } else { new_count } {
            if frame.0.is_empty() {
                self.warn("it has fewer chunks than its header says".into());
                break;
            }
            let mut chunk = frame.sized_block()?;
            let kind = chunk.word()?;
            self.chunk(kind, chunk).map_err(|error| error.at(format!("chunk {kind:#06x}")))?;
        }

        let Document { cels, frames, palettes, colour, .. } = &mut self.document;
        if !cels[first_cel..].is_sorted_by(|a, b| a.layer < b.layer) {
            let mut own = cels.split_off(first_cel);
            own.sort_by_key(|cel| cel.layer);
            own.dedup_by_key(|cel| cel.layer);
            cels.append(&mut own);
        }
        if std::mem::take(&mut self.is_palette_changed) && matches!(colour, Colour::Indexed { .. }) {
            let colours = self.palette.by_index();
            palettes.extend((palettes.last() != Some(&colours)).then_some(colours));
        }
        let duration_ms = if duration == 0 { speed.max(1) } else { duration }.into();
        frames.push(Frame { duration_ms, cels: first_cel..cels.len(), palette: palettes.len().saturating_sub(1) });
        Ok(())
    }

    fn chunk(&mut self, kind: u16, mut chunk: Bytes<'a>) -> Result<()> {
        match kind {
            chunk::PALETTE | chunk::OLD_PALETTE | chunk::OLD_PALETTE_6_BITS => self.palette(kind, chunk)?,
            chunk::LAYER => self.owner = self.layer(chunk)?,
            chunk::CEL => self.owner = self.cel(chunk)?,
            chunk::TILESET => self.owner = self.tileset(chunk)?,
            chunk::TAGS => {
                self.owner = Owner::Tag(self.document.tags.len());
                timeline::read_tags(chunk, &mut self.document.tags)?;
            }
            chunk::SLICE => {
                self.owner = Owner::Slice(self.document.slices.len());
                self.document.slices.push(timeline::read_slice(&mut chunk)?);
            }
            chunk::OLD_SLICES => {
                let count = chunk.dword()?;
                chunk.skip(8)?;
                for _ in 0..count {
                    self.document.slices.push(timeline::read_slice(&mut chunk)?);
                }
            }
            chunk::EXTERNAL_FILES => user_data::read_extensions(chunk, &mut self.extensions)?,
            chunk::USER_DATA => self.user_data(chunk)?,
            // Colour profiles, precise cel bounds, masks and whatever is new change no pixel.
            _ => {}
        }
        Ok(())
    }

    fn palette(&mut self, kind: u16, chunk: Bytes<'_>) -> Result<()> {
        if !self.document.frames.is_empty() && self.document.palette.colours.is_empty() {
            self.document.palette = self.palette.clone();
        }
        let read = match kind {
            chunk::PALETTE => self.palette.read(chunk),
            _ if self.has_new_palette => return Ok(()),
            _ => self.palette.read_old(chunk, kind == chunk::OLD_PALETTE_6_BITS),
        };
        self.has_new_palette |= kind == chunk::PALETTE;
        self.is_palette_changed = true;
        // Only an indexed sprite needs its palette to show.
        read.or_else(|error| if let Colour::Indexed { .. } = self.document.colour { Err(error) } else { Ok(()) })
    }

    fn layer(&mut self, mut chunk: Bytes<'_>) -> Result<Owner> {
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, chunk.word()?);
        chunk.skip(4)?;
        let (mode, [opacity, ..], name) = (chunk.word()?, chunk.array::<4>()?, chunk.string()?);
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => self.document.tilesets.get(&chunk.dword()?).copied().map_or(LayerKind::Unreadable, LayerKind::Tilemap),
            _ => LayerKind::Unreadable,
        };
        if kind == LayerKind::Unreadable {
            self.warn(format!(
                "layer {name:?} is left out: it is of an unknown type, or its tileset is not in the file"
            ));
        }

        self.limits.check_depth(self.groups.len().min(level.into()) as u64)?;
        self.groups.truncate(level.into());
        self.group_sizes.truncate(self.groups.len() + 1);
        let (index, parent, place) =
            (self.document.layers.len(), self.groups.last().copied(), self.group_sizes[self.groups.len()]);
        self.group_sizes[self.groups.len()] += 1;
        if kind == LayerKind::Group {
            self.groups.push(index);
            self.group_sizes.push(0);
        }

        let background = flags & layer_flag::BACKGROUND != 0;
        let has_opacity = !background && self.flags & header_flag::LAYER_OPACITY != 0;
        self.document.layers.push(Layer {
            name,
            kind,
            parent,
            place: if self.document.composes_groups { place } else { index as i32 },
            visible: flags & layer_flag::VISIBLE != 0,
            background,
            reference: flags & layer_flag::REFERENCE != 0,
            mode: if background { BlendMode::Normal } else { BlendMode::from_number(mode) },
            opacity: if has_opacity { opacity } else { u8::MAX },
            user_data: Default::default(),
        });
        Ok(Owner::Layer(index))
    }

    fn tileset(&mut self, mut chunk: Bytes<'a>) -> Result<Owner> {
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let tile = Size::new(chunk.word()?.into(), chunk.word()?.into());
        chunk.skip(16)?;
        chunk.string()?;
        if flags & tileset_flag::EXTERNAL != 0 {
            chunk.skip(8)?;
        }
        if flags & tileset_flag::EMBEDDED != 0 && tile.area() > 0 {
            let len = if count > 0 { chunk.dword()? } else { 0 };
            self.limits.check_pixels(tile.area() * u64::from(count))?;
            let size = Size::new(tile.w, tile.h.saturating_mul(count));
            let data = chunk.take(len as usize)?;
            let zero_is_empty = flags & tileset_flag::ZERO_IS_EMPTY != 0;
            let bitmap = self.add_bitmap(size, Encoding::Compressed, data);
            self.document.tilesets.insert(id, Tileset { tile, count, bitmap, zero_is_empty });
        }
        // The user data of the tileset and its tiles may follow, and is not kept.
        Ok(Owner::Nothing)
    }

    fn user_data(&mut self, chunk: Bytes<'_>) -> Result<()> {
        if let Owner::Nothing = self.owner {
            return Ok(());
        }
        self.property_bytes += user_data::property_bytes(chunk);
        self.limits.check_steps(self.property_bytes / 4).map_err(|error| error.at("its properties"))?;
        let (data, fault) = user_data::read(chunk, &self.extensions)?;
        if let Some(fault) = fault {
            self.warn(format!("some properties are left out: {}", fault.problems()[0].message));
        }
        match self.owner {
            Owner::Nothing => {}
            Owner::Layer(index) => self.document.layers[index].user_data = data,
            Owner::Sprite => self.document.user_data = data,
            Owner::Bitmap(index) => self.document.bitmaps[index].user_data = (!data.is_empty()).then(|| data.into()),
            Owner::Slice(index) => self.document.slices[index].user_data = data,
            Owner::Tag(index) => {
                if let Some(tag) = self.document.tags.get_mut(index) {
                    tag.user_data = data;
                }
                self.owner = Owner::Tag(index + 1);
            }
        }
        Ok(())
    }
}
