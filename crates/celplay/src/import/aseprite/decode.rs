//! From a bitmap's stored bytes to RGBA.

use super::bytes::damaged;
use super::document::{Bitmap, Colour, Document, Encoding};
use super::plan::{Picture, Purpose};
use crate::Result;
use crate::import::palette::Swap;
use crate::pixels::Pixel;
use sirocco::{Format, inflate};

/// Deflate cannot shrink data by more than this.
const BEST_RATIO: u64 = 1032;
/// A cel of up to this many pixels costs little to try, however short its data is.
const SMALL_CEL: u64 = 256 * 256;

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
    /// Setting one up costs as much as inflating a small cel, so there is one for the whole file.
    inflater: Option<Box<inflate::Decoder>>,
    /// Grey or indexed pixels, before they are widened.
    narrow: Vec<u8>,
    /// Set when a bitmap was only partly readable.
    pub met_damage: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(document: &'a Document<'a>, swap: Option<Swap<'a>>) -> Self {
        Self { document, swap, inflater: None, narrow: Vec::new(), met_damage: false }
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

    /// Fills `out` with a bitmap's pixels, or a tilemap's entries. As in Aseprite, what cannot be read stays empty.
    pub fn decode(&mut self, bitmap: usize, colouring: Colouring, out: &mut [Pixel]) {
        let (document, bitmap) = (self.document, &self.document.bitmaps[bitmap]);
        let is_tiles = matches!(bitmap.encoding, Encoding::Tiles(_));
        let mut swap = self.swap.take_if(|_| colouring.is_swapped && !is_tiles);
        let read = match (if is_tiles { Colour::Rgba } else { document.colour }, &mut swap) {
            (Colour::Rgba, _) => self.unpack(bitmap, out.as_flattened_mut()) / 4,
            (Colour::Grey, _) => self.widen(bitmap, out, |[grey, alpha]| [grey, grey, grey, alpha]),
            (Colour::Indexed { transparent }, Some(swap)) => {
                self.widen(bitmap, out, |[index]| if index == transparent { [0; 4] } else { swap.at(index.into()) })
            }
            (Colour::Indexed { transparent }, None) => {
                let mut colours = document.palettes[colouring.palette];
                colours[usize::from(transparent)] = [0; 4];
                self.widen(bitmap, out, |[index]| colours[usize::from(index)])
            }
        };
        self.met_damage |= read < out.len();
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
        if narrow.len() < out.len() * N {
            narrow = vec![0; out.len() * N];
        }
        let read = self.unpack(bitmap, &mut narrow[..out.len() * N]) / N;
        for (pixel, &stored) in out.iter_mut().zip(narrow.as_chunks().0) {
            *pixel = widen(stored);
        }
        self.narrow = narrow;
        read
    }

    /// Gives the number of bytes that were read.
    fn unpack(&mut self, bitmap: &Bitmap<'_>, out: &mut [u8]) -> usize {
        if bitmap.encoding == Encoding::Raw || out.is_empty() {
            let len = out.len().min(bitmap.data.len());
            out[..len].copy_from_slice(&bitmap.data[..len]);
            return len;
        }
        let inflater = self.inflater.get_or_insert_with(|| Box::new(inflate::Decoder::new(Format::Zlib)));
        let mut inflate = |is_all_input: bool| {
            inflater.reset();
            let outcome = inflater.decompress(bitmap.data, out, is_all_input);
            outcome.map(|progress| (progress.done, progress.output.len())).map_err(|_| inflater.total_out() as usize)
        };
        // Told that it has all the input, the inflater is quickest, but does not say how far it got before a fault.
        let outcome = inflate(true).or_else(|_| inflate(false).map(|(_, read)| (false, read)));
        self.met_damage |= !matches!(outcome, Ok((true, _)));
        outcome.map_or_else(|read| read.min(out.len()), |(_, read)| read)
    }
}
