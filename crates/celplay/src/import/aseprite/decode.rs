//! From a bitmap's stored bytes to RGBA.

use super::bytes::damaged;
use super::document::{Bitmap, Colour, Document, Encoding};
use super::plan::{Picture, Purpose};
use crate::Result;
use crate::import::palette::Swap;
use crate::pixels::Pixel;
use std::cell::RefCell;
use zlib_rs::{Inflate, InflateFlush, Status};

/// Deflate cannot shrink data by more than this.
const BEST_RATIO: u64 = 1032;
/// The largest window that a zlib stream may have.
const WINDOW_BITS: u8 = 15;
/// A cel of up to this many pixels costs little to try, however short its data is.
const SMALL_CEL: u64 = 256 * 256;

/// Room past a bitmap's end, in pixels. Without it the inflater leaves its quick loop 260 bytes early.
pub(super) const SLACK: usize = 72;

thread_local! {
    /// Setting one up costs as much as loading a small sprite.
    static INFLATER: RefCell<Inflate> = RefCell::new(Inflate::new(true, WINDOW_BITS));
}

/// The colours to decode in: one of an indexed sprite's palettes, and whether the caller's stands in for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Colouring {
    palette: usize,
    is_swapped: bool,
}

impl From<&Picture> for Colouring {
    fn from(picture: &Picture) -> Self {
        Self { palette: picture.palette, is_swapped: matches!(picture.purpose, Purpose::Piece(_)) }
    }
}

pub(super) struct Decoder<'a> {
    document: &'a Document<'a>,
    pub swap: Option<Swap<'a>>,
    /// Grey or indexed pixels, before they are widened.
    narrow: Vec<u8>,
    /// Set when a bitmap was only partly readable.
    pub met_damage: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(document: &'a Document<'a>, swap: Option<Swap<'a>>) -> Self {
        Self { document, swap, narrow: Vec::new(), met_damage: false }
    }

    /// The number of pixels in a bitmap, unless its data is too short to hold them. Ask before allocating for it.
    pub fn pixel_count(&self, bitmap: usize) -> Result<usize> {
        let Bitmap { size, data, .. } = self.document.bitmaps[bitmap];
        if size.area() > SMALL_CEL.max(BEST_RATIO * data.len() as u64) {
            return Err(damaged(format!("{} bytes cannot hold a {size} cel", data.len())));
        }
        Ok(size.area() as usize)
    }

    pub fn colour_at(&mut self, index: u8, colouring: Colouring) -> Pixel {
        let own = self.document.palettes[colouring.palette][usize::from(index)];
        self.swap.as_mut().filter(|_| colouring.is_swapped).map_or(own, |swap| swap.at(index.into()))
    }

    /// Fills the start of `room` with a bitmap's pixels, or a tilemap's entries, and may spoil the rest of it. As in
    /// Aseprite, what cannot be read stays empty.
    pub fn decode(&mut self, bitmap: usize, colouring: Colouring, room: &mut [Pixel]) {
        let (document, bitmap) = (self.document, &self.document.bitmaps[bitmap]);
        let count = bitmap.size.area() as usize;
        let is_tiles = matches!(bitmap.encoding, Encoding::Tiles(_));
        let mut swap = self.swap.take_if(|_| colouring.is_swapped && !is_tiles);
        let read = match (if is_tiles { Colour::Rgba } else { document.colour }, &mut swap) {
            (Colour::Rgba, _) => self.unpack(bitmap, room.as_flattened_mut(), 4 * count) / 4,
            (Colour::Grey, _) => self.widen(bitmap, &mut room[..count], |[grey, alpha]| [grey, grey, grey, alpha]),
            (Colour::Indexed { transparent }, Some(swap)) => self.widen(bitmap, &mut room[..count], |[index]| {
                if index == transparent { [0; 4] } else { swap.at(index.into()) }
            }),
            (Colour::Indexed { transparent }, None) => {
                let mut colours = document.palettes[colouring.palette];
                colours[usize::from(transparent)] = [0; 4];
                self.widen(bitmap, &mut room[..count], |[index]| colours[usize::from(index)])
            }
        };
        let out = &mut room[..count];
        self.met_damage |= read < count;
        out[read..].fill([0; 4]);
        if let Some(mut swap) = swap {
            if document.palettes.is_empty() {
                out.iter_mut().for_each(|pixel| *pixel = swap.matching(*pixel));
            }
            self.swap = Some(swap);
        }
    }

    /// Gives the number of pixels that were read.
    fn widen<const N: usize>(
        &mut self,
        bitmap: &Bitmap<'_>,
        out: &mut [Pixel],
        mut widen: impl FnMut([u8; N]) -> Pixel,
    ) -> usize {
        let mut narrow = std::mem::take(&mut self.narrow);
        if narrow.len() < out.len() * N + 4 * SLACK {
            narrow = vec![0; out.len() * N + 4 * SLACK];
        }
        let read = self.unpack(bitmap, &mut narrow, out.len() * N) / N;
        for (pixel, &stored) in out.iter_mut().zip(narrow.as_chunks().0) {
            *pixel = widen(stored);
        }
        self.narrow = narrow;
        read
    }

    /// Gives how many of the `wanted` bytes were read.
    fn unpack(&mut self, bitmap: &Bitmap<'_>, room: &mut [u8], wanted: usize) -> usize {
        if bitmap.encoding == Encoding::Raw || wanted == 0 {
            let len = wanted.min(bitmap.data.len());
            room[..len].copy_from_slice(&bitmap.data[..len]);
            return len;
        }
        let room_len = room.len().min(wanted + 4 * SLACK);
        let mut inflate = |stream: &[u8]| {
            INFLATER.with_borrow_mut(|inflater| {
                inflater.reset(true);
                let outcome = inflater.decompress(stream, &mut room[..room_len], InflateFlush::Finish);
                let (taken, read) = (inflater.total_in() as usize, inflater.total_out() as usize);
                (outcome == Ok(Status::StreamEnd) && taken <= bitmap.data.len() && read <= wanted, read)
            })
        };
        // The quick loop also wants input to spare. A damaged stream must not run on into that, so it is read again.
        let (is_sound, read) = inflate(bitmap.rest_of_file);
        self.met_damage |= !is_sound;
        if is_sound { read } else { inflate(bitmap.data).1.min(wanted) }
    }
}
