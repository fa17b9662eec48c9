//! The PNG of a page that a game ships, where size is worth some time.

use super::png::{NO_FILTER, encode};
use super::{Image, Pixel};
use crate::{Result, Size};
use png::ColorType;
use std::cmp::min_by_key;

/// Up to this many bytes, the headers of a palette's chunks count.
const TINY_FILE: usize = 256;
/// The filter that stores each byte less the one above it. On pages it does as well as choosing one for each row.
const UP: u8 = 2;

impl Image {
    /// Like [`to_png`](Self::to_png), but with a palette or a filter where that makes it smaller.
    pub(crate) fn to_small_png(&self) -> Result<Vec<u8>> {
        let Some(palette) = palette_of(self) else { return with_best_filter(self) };
        let png = indexed(self, &palette)?;
        // Only where the palette is much of the file may it take more room than it saves.
        if png.len() > TINY_FILE.max(4 * palette.as_flattened().len()) {
            return Ok(png);
        }
        Ok(min_by_key(png, with_best_filter(self)?, Vec::len))
    }
}

/// By rising alpha, so that the opaque ones can be left out of the table of alphas.
fn rank(colour: &Pixel) -> u32 {
    u32::from_le_bytes(*colour)
}

/// `None` if there are too many colours.
fn palette_of(image: &Image) -> Option<Vec<Pixel>> {
    let mut palette = Vec::new();
    for run in image.pixels().chunk_by(Pixel::eq) {
        if let Err(place) = palette.binary_search_by_key(&rank(&run[0]), rank) {
            (palette.len() < 256).then(|| palette.insert(place, run[0]))?;
        }
    }
    Some(palette)
}

fn indexed(image: &Image, palette: &[Pixel]) -> Result<Vec<u8>> {
    let mut indexes = Vec::with_capacity(image.pixels().len());
    for run in image.pixels().chunk_by(Pixel::eq) {
        let index = palette.partition_point(|colour| rank(colour) < rank(&run[0]));
        indexes.resize(indexes.len() + run.len(), index as u8);
    }
    encode(image.size(), &indexes, NO_FILTER, |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|&[r, g, b, _]| [r, g, b])));
        let alphas = Vec::from_iter(palette.iter().map(|colour| colour[3]).take_while(|&alpha| alpha < u8::MAX));
        if !alphas.is_empty() {
            encoder.set_trns(alphas);
        }
    })
}

/// A filter suits gradients and not pixel art, so both ways are tried. A large image is judged by bands of its rows.
fn with_best_filter(image: &Image) -> Result<Vec<u8>> {
    const BAND: u32 = 32;
    const PIXELS_TRIED: u64 = 1 << 19;
    let Size { w, h } = image.size();
    let bands = |apart: u32, filter: u8| {
        let mut samples = Vec::new();
        for y in (0..h).filter(|y| (y / BAND).is_multiple_of(apart)) {
            let row = image.whole().row(y).as_flattened();
            if filter == UP && y > 0 {
                let above = image.whole().row(y - 1).as_flattened();
                samples.extend(row.iter().zip(above).map(|(byte, above)| byte.wrapping_sub(*above)));
            } else {
                samples.extend_from_slice(row);
            }
        }
        encode(Size::new(w, (samples.len() / 4 / w as usize) as u32), &samples, filter, |_| {})
    };
    let apart = image.size().area().div_ceil(PIXELS_TRIED) as u32;
    let (plain, filtered) = (bands(apart, NO_FILTER)?, bands(apart, UP)?);
    match (apart, plain.len() <= filtered.len()) {
        (1, is_plain) => Ok(if is_plain { plain } else { filtered }),
        (_, true) => image.to_png(),
        (_, false) => bands(1, UP),
    }
}
