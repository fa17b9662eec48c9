//! The cel chunk. A cel that cannot be used is left out with a warning, as Aseprite leaves it out.

use super::bytes::Bytes;
use super::document::{Bitmap, Cel, Encoding, LayerKind, TileBits};
use super::parse::{Owner, Parser};
use crate::{PixelPoint, Result, Size};

const RAW: u16 = 0;
const LINKED: u16 = 1;
const COMPRESSED: u16 = 2;
const TILEMAP: u16 = 3;

impl<'a> Parser<'a, '_> {
    pub fn cel(&mut self, mut chunk: Bytes<'a>) -> Result<Owner> {
        let layer = usize::from(chunk.word()?);
        let at = PixelPoint::new(chunk.short()?.into(), chunk.short()?.into());
        let (opacity, kind, z_index) = (chunk.byte()?, chunk.word()?, chunk.short()?);
        chunk.skip(5)?;

        let bitmap = match self.document.layers.get(layer).map(|layer| layer.kind) {
            Some(LayerKind::Unreadable) => return Ok(Owner::Nothing),
            None | Some(LayerKind::Group) => Err("there is no such layer to draw on".to_owned()),
            Some(_) if kind == LINKED => self.link(layer, chunk.word()?, (at, opacity)),
            Some(layer_kind) => self.bitmap(kind, layer_kind, chunk)?,
        };
        Ok(match bitmap {
            Ok(bitmap) => {
                self.document.cels.push(Cel { layer, bitmap, at, opacity, z_index });
                Owner::Bitmap(bitmap)
            }
            Err(fault) => {
                self.warn(format!("the cel on layer {layer} is left out: {fault}"));
                Owner::Nothing
            }
        })
    }

    fn link(&mut self, layer: usize, frame: u16, placing: (PixelPoint, u8)) -> Result<usize, String> {
        let document = &mut self.document;
        let cels = document.frames.get(usize::from(frame)).map_or(&[][..], |frame| &document.cels[frame.cels.clone()]);
        let found = cels.binary_search_by_key(&layer, |cel| cel.layer);
        let original = &cels[found.map_err(|_| format!("it links to frame {frame}, which has no cel before it"))?];
        let bitmap = &mut document.bitmaps[original.bitmap];
        bitmap.is_shared = true;
        if (original.at, original.opacity) == placing {
            return Ok(original.bitmap);
        }
        // Aseprite makes such a link a cel of its own, without the original's user data.
        let copy = Bitmap { user_data: None, ..*bitmap };
        document.bitmaps.push(copy);
        Ok(document.bitmaps.len() - 1)
    }

    fn bitmap(&mut self, kind: u16, layer: LayerKind, mut chunk: Bytes<'a>) -> Result<Result<usize, String>> {
        if kind > TILEMAP {
            return Ok(Err(format!("its type {kind} is unknown")));
        }
        let size = Size::new(chunk.word()?.into(), chunk.word()?.into());
        let encoding = match (kind, layer) {
            (RAW, _) => Encoding::Raw,
            (COMPRESSED, _) => Encoding::Compressed,
            (_, LayerKind::Tilemap(_)) => {
                let bits_per_tile = chunk.word()?;
                if bits_per_tile != 32 {
                    return Ok(Err(format!("its tiles have {bits_per_tile} bits, and Aseprite reads only 32")));
                }
                let (index, flip_x, flip_y, flip_diagonal) =
                    (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?);
                chunk.skip(10)?;
                Encoding::Tiles(TileBits { index, flip_x, flip_y, flip_diagonal })
            }
            _ => return Ok(Err("it holds tiles, but its layer is no tilemap".to_owned())),
        };
        Ok(Ok(self.add_bitmap(size, encoding, chunk.0)))
    }
}
