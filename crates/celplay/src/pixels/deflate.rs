//! A PNG's compressed rows. The png crate's own deflate is several times slower, and keeps to one core.

use super::Image;
use adler32furious::Adler32;
#[cfg(feature = "export")]
use rayon::prelude::*;
use sirocco::Format;
use sirocco::deflate::{Encoder, Flush, Level, compress_bound};

/// Bands of about this many pixels are compressed apart. That costs under 1% in size.
const BAND: usize = 1 << 19;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
/// Room for the empty block that ends a band on a whole byte.
const FLUSH_BYTES: usize = 16;

/// One zlib stream, which is the same however many cores there are.
pub(super) fn rows(image: &Image) -> Vec<u8> {
    let width = (image.size().w as usize).max(1);
    let bands: Vec<_> = image.pixels().chunks(BAND.next_multiple_of(width)).collect();
    let compress = |(index, band): (usize, &&[super::Pixel])| {
        // Each row begins with its filter, which is none.
        let mut rows = Vec::with_capacity(4 * band.len() + band.len() / width);
        band.chunks(width)
            .for_each(|row| [&[0], row.as_flattened()].iter().for_each(|part| rows.extend_from_slice(part)));
        let mut out = vec![0; compress_bound(Format::Deflate, rows.len()) + FLUSH_BYTES];
        let flush = if index + 1 == bands.len() { Flush::Finish } else { Flush::Sync };
        let compressed = Encoder::new(Format::Deflate, Level::DEFAULT).compress(&rows, &mut out, flush).output.to_vec();
        (compressed, Adler32::from_checksum(adler32furious::adler32(&rows)), rows.len() as u64)
    };
    #[cfg(feature = "export")]
    let each = bands.par_iter();
    #[cfg(not(feature = "export"))]
    let each = bands.iter();

    let (mut stream, mut checksum) = (ZLIB_HEADER.to_vec(), Adler32::new());
    for (compressed, own, len) in each.enumerate().map(compress).collect::<Vec<_>>() {
        stream.extend(compressed);
        checksum.combine(own, len);
    }
    stream.extend(checksum.checksum().to_be_bytes());
    stream
}
