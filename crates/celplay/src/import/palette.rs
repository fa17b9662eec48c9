//! Palette files, and showing a sprite in one of them.

use super::{aseprite, text};
use crate::pixels::{self, Pixel};
use crate::{Error, Image, Limits, Result, UserData};
use foldhash::HashMap;
use std::path::Path;

/// The colours of an Aseprite file, a GIMP, JASC or RIFF palette, a list in hexadecimal, or an image.
pub(super) fn read(file: &Path, bytes: &[u8], limits: &Limits) -> Result<Vec<Pixel>> {
    limits.check_file_bytes(bytes.len() as u64)?;
    pixels::substitute(bytes).map_or(Ok(()), Err)?;
    let colours = if aseprite::has_magic(bytes) {
        aseprite::read_palette(bytes, limits)?
    } else if let Some(entries) = bytes.get(8..).and_then(|riff| riff.strip_prefix(b"PAL data")) {
        // After the chunk's length come a version and the number of colours.
        let (header, entries) = entries.split_first_chunk::<8>().unwrap_or((&[0; 8], &[]));
        let count = u16::from_le_bytes([header[6], header[7]]);
        entries.as_chunks().0.iter().take(count.into()).map(|&[r, g, b, _]| [r, g, b, u8::MAX]).collect()
    } else if !pixels::is_foreign(file, bytes) {
        swatches(&pixels::decode(file, bytes, limits)?)
    } else {
        listed(&text::decode(bytes)?)?
    };
    if colours.is_empty() {
        return Err(Error::invalid("the palette has no colours").help(FORMATS));
    }
    Ok(colours)
}

const FORMATS: &str = "a palette is an Aseprite file, a .gpl, .hex or .pal file, or a PNG strip";

/// An image's colours row by row. Palette sites draw each as a square, as high as the strip.
fn swatches(strip: &Image) -> Vec<Pixel> {
    let (w, h) = (strip.size().w as i32, strip.size().h as i32);
    let side = w.min(h).max(1);
    let square_at = |x: i32, y: i32| strip.pixel(x - x % side, y - y % side);
    let has_squares = w != h && w.max(h) % side == 0;
    let has_squares = has_squares && (0..h).all(|y| (0..w).all(|x| strip.pixel(x, y) == square_at(x, y)));
    let stride = if has_squares { side as usize } else { 1 };
    (0..h).step_by(stride).flat_map(|y| (0..w).step_by(stride).map(move |x| strip.pixel(x, y))).collect()
}

fn listed(text: &str) -> Result<Vec<Pixel>> {
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let (header_lines, has_alpha) = match lines.clone().next() {
        Some("GIMP Palette") => (1, text.contains("Channels: RGBA")),
        Some("JASC-PAL") => (3, true),
        // It looks like a .hex file, but has each colour's alpha first.
        Some(first) if first.starts_with(';') && first.to_lowercase().contains("paint.net") => {
            return Err(Error::invalid("it is a Paint.NET palette, which celplay does not read").help(FORMATS));
        }
        _ => (0, false),
    };
    lines.by_ref().take(header_lines).for_each(drop);
    let is_remark = |line: &str| match header_lines {
        0 => line.starts_with(';') || line.starts_with("//") || line.starts_with("# "),
        _ => line.starts_with('#') || line.starts_with(char::is_alphabetic) && line.contains(':'),
    };
    let decimal = |line: &str| {
        let mut numbers = line.split_whitespace().map(|number| number.parse::<u8>().ok());
        let mut next = || numbers.next().flatten();
        Some([next()?, next()?, next()?, next().filter(|_| has_alpha).unwrap_or(u8::MAX)])
    };
    let colour = |line: &str| {
        let colour = if header_lines == 0 { UserData::parse_color(line) } else { decimal(line) };
        let shown: String = line.chars().take(40).collect();
        colour.ok_or_else(|| Error::invalid(format!("{shown:?} is not a colour")).help(FORMATS))
    };
    lines.filter(|line| !is_remark(line)).map(colour).collect()
}

/// Changes the colours of a sprite's own palette into those at the same index of another.
pub(super) struct Swap<'a> {
    colours: &'a [Pixel],
    /// The first index that has each colour.
    indexes: HashMap<Pixel, usize>,
    /// One more than the highest index that has been asked for.
    needed: usize,
}

impl<'a> Swap<'a> {
    pub fn new(own: &[Pixel], colours: &'a [Pixel]) -> Self {
        Self { colours, indexes: own.iter().copied().zip(0..own.len()).rev().collect(), needed: 0 }
    }

    pub fn at(&mut self, index: usize) -> Pixel {
        self.needed = self.needed.max(index + 1);
        self.colours.get(index).copied().unwrap_or_default()
    }

    /// A colour that is not in the sprite's palette stays. One that is painted thinly keeps its opacity.
    pub fn matching(&mut self, pixel @ [r, g, b, alpha]: Pixel) -> Pixel {
        if alpha == 0 {
            pixel
        } else if let Some(&index) = self.indexes.get(&pixel) {
            self.at(index)
        } else if let Some(&index) = self.indexes.get(&[r, g, b, u8::MAX]) {
            let [r, g, b, own_alpha] = self.at(index);
            [r, g, b, pixels::multiply(alpha, own_alpha)]
        } else {
            pixel
        }
    }

    /// A palette may be shorter than the sprite's, but must reach every colour that shows.
    pub fn check(&self) -> Result<()> {
        if self.needed <= self.colours.len() {
            return Ok(());
        }
        let (count, index) = (self.colours.len(), self.needed - 1);
        Err(Error::invalid(format!(
            "the palette is too short: it has {count} colours, and the sprite uses index {index}"
        ))
        .help("give the palette a colour for each one of the sprite's own, in the same order"))
    }
}
