//! From a bitmap's stored bytes to RGBA.

use super::bytes::damaged;
use super::document::{Bitmap, Colour, Document, Encoding};
use crate::Result;
use crate::pixels::Pixel;
use sirocco::{Format, inflate};

/// Deflate cannot shrink data by more than this.
const BEST_RATIO: u64 = 1032;
/// A cel of up to this many pixels costs little to try, however short its data is.
const SMALL_CEL: u64 = 256 * 256;

pub(super) struct Decoder<'a> {
    document: &'a Document<'a>,
    /// Setting one up costs as much as inflating a small cel, so there is one for the whole file.
    inflater: Option<Box<inflate::Decoder>>,
    /// Grey or indexed pixels, before they are widened.
    narrow: Vec<u8>,
    /// Set when a bitmap was only partly readable.
    pub met_damage: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        Self { document, inflater: None, narrow: Vec::new(), met_damage: false }
    }

    /// The number of pixels in a bitmap, unless its data is too short to hold them. Ask before allocating for it.
    pub fn pixel_count(&self, bitmap: usize) -> Result<usize> {
        let Bitmap { size, data, .. } = self.document.bitmaps[bitmap];
        if size.area() > SMALL_CEL.max(BEST_RATIO * data.len() as u64) {
            return Err(damaged(format!("{} bytes cannot hold a {size} cel", data.len())));
        }
        Ok(size.area() as usize)
    }

    /// Fills `out` with a bitmap's pixels, or a tilemap's entries. As in Aseprite, what cannot be read stays empty.
    pub fn decode(&mut self, bitmap: usize, palette: usize, out: &mut [Pixel]) {
        let bitmap = &self.document.bitmaps[bitmap];
        let colour = if let Encoding::Tiles(_) = bitmap.encoding { Colour::Rgba } else { self.document.colour };
        let read = match colour {
            Colour::Rgba => self.unpack(bitmap, out.as_flattened_mut()) / 4,
            Colour::Grey => self.widen(bitmap, out, |[grey, alpha]| [grey, grey, grey, alpha]),
            Colour::Indexed { transparent } => {
                let mut colours = self.document.palettes[palette].colours;
                colours[usize::from(transparent)] = [0; 4];
                self.widen(bitmap, out, |[index]| colours[usize::from(index)])
            }
        };
        self.met_damage |= read < out.len();
        out[read..].fill([0; 4]);
    }

    /// Gives the number of pixels that were read.
    fn widen<const N: usize>(
        &mut self,
        bitmap: &Bitmap<'_>,
        out: &mut [Pixel],
        widen: impl Fn([u8; N]) -> Pixel,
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
