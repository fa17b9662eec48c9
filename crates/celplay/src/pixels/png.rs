use super::Image;
use crate::{Error, Limits, Result, Size};
use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Filter, Transformations};
use std::io::Cursor;

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG";

/// Of deflate. Higher ones take many times as long to save a few hundredths.
const LEVEL: i32 = 7;
pub(super) const NO_FILTER: u8 = 0;

impl Image {
    /// Decodes a PNG of any colour type. Its size is checked against the limits first.
    pub fn from_png(bytes: &[u8], limits: &Limits) -> Result<Self> {
        let damaged = |cause| Error::invalid(format!("it is not a whole PNG: {cause}")).help("export it again as .png");
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let (w, h) = decoder.read_header_info().map_err(damaged)?.size();
        limits.check_size(Size::new(w, h))?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut image = Self::new(Size::new(w, h));
        let pixels = image.pixels_mut();
        if reader.next_frame(pixels.as_flattened_mut()).map_err(damaged)?.color_type == ColorType::GrayscaleAlpha {
            // From the back, so that no pair is overwritten before it is read.
            for index in (0..pixels.len()).rev() {
                let [grey, alpha] = pixels.as_flattened().as_chunks().0[index];
                pixels[index] = [grey, grey, grey, alpha];
            }
        }
        Ok(image)
    }

    /// The size in a PNG's header, or `None` if the bytes begin no PNG.
    pub(crate) fn png_size(bytes: &[u8]) -> Option<Size> {
        let (w, h) = Decoder::new(Cursor::new(bytes)).read_header_info().ok()?.size();
        Some(Size::new(w, h))
    }

    /// The comment with which celplay begins a PNG that it writes.
    pub(crate) fn png_mark(bytes: &[u8]) -> Option<&str> {
        const AFTER_HEADER: usize = 33;
        let (length, chunk) = bytes.get(AFTER_HEADER..)?.split_first_chunk()?;
        let content = chunk.strip_prefix(b"tEXt")?.get(..u32::from_be_bytes(*length) as usize)?;
        str::from_utf8(content.strip_prefix(b"celplay\0")?).ok()
    }

    /// The index of each pixel of an indexed PNG, whose size must have been checked. A page that celplay wrote has none,
    /// because its colours are in no order of the artist's.
    pub(crate) fn png_indexes(bytes: &[u8]) -> Option<Vec<u8>> {
        let reader = Decoder::new(Cursor::new(bytes)).read_info().ok();
        let mut reader = reader
            .filter(|reader| reader.info().color_type == ColorType::Indexed && Self::png_mark(bytes).is_none())?;
        let mut packed = vec![0; reader.output_buffer_size()?];
        let frame = reader.next_frame(&mut packed).ok()?;
        let bits = frame.bit_depth as usize;
        let index = |row: &[u8], x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
        let rows = packed.chunks(frame.line_size);
        Some(rows.flat_map(|row| (0..frame.width as usize).map(move |x| index(row, x))).collect())
    }

    /// Encodes it as a PNG. The same pixels always give the same bytes.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        encode(self.size(), self.rgba(), NO_FILTER, |_| {})
    }
}

/// `filter` has been applied to the samples. `describe` says what they are, unless they are RGBA.
pub(super) fn encode(
    size: Size,
    samples: &[u8],
    filter: u8,
    describe: impl FnOnce(&mut Encoder<'static, &mut Vec<u8>>),
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = encoder(&mut bytes, size);
    describe(&mut encoder);
    let mut writer = encoder.write_header().map_err(encoding_error)?;
    // The png crate's own deflate is several times slower. Each row begins with its filter.
    let filter = [filter];
    let rows =
        samples.chunks(samples.len() / size.h as usize).flat_map(|row| [&filter, row]).collect::<Vec<_>>().concat();
    let mut room = vec![0; zlib_rs::compress_bound(rows.len())];
    let (data, _) = zlib_rs::compress_slice(&mut room, &rows, zlib_rs::DeflateConfig::new(LEVEL));
    writer.write_chunk(png::chunk::IDAT, data).and_then(|()| writer.finish()).map_err(encoding_error)?;
    Ok(bytes)
}

pub(crate) fn encoder(out: &mut Vec<u8>, size: Size) -> Encoder<'static, &mut Vec<u8>> {
    let mut encoder = Encoder::new(out, size.w, size.h);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(Compression::Balanced);
    // Pixel art repeats exact colours, which filters would only scramble.
    encoder.set_filter(Filter::NoFilter);
    encoder
}

pub(crate) fn encoding_error(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("cannot encode the image: {cause}"))
}
