//! Alpha compositing in Aseprite's own 8-bit arithmetic, so that results match the editor to the bit.
//!
//! It works on runs of pixels, one channel at a time and without branches, so that it compiles to vector code.

use super::{BlendMode, Pixel};
use std::array::from_fn;

pub(super) const RUN: usize = 16;

/// One channel of a run. Values are 0 to 255, with room for their products.
pub(super) type Lanes = [u16; RUN];

/// `a * b / 255`, rounded.
#[inline]
pub(super) fn scale(a: u16, b: u16) -> u16 {
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

/// The product of two opacities.
#[inline]
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    scale(a.into(), b.into()) as u8
}

pub(crate) fn premultiplied([r, g, b, a]: Pixel) -> Pixel {
    [multiply(r, a), multiply(g, a), multiply(b, a), a]
}

/// Undoes [`premultiplied`], as far as its rounding allows.
pub(crate) fn straight([r, g, b, a]: Pixel) -> Pixel {
    let undo = |colour: u8| ((u16::from(colour.min(a)) * 255 + u16::from(a) / 2) / u16::from(a.max(1))) as u8;
    [undo(r), undo(g), undo(b), a]
}

/// `top / bottom`, rounded down, for a quotient below 2^15. Vector units divide only floats.
#[inline]
pub(super) fn quotient(top: u16, bottom: u16) -> u16 {
    /// Adding this rounds to a whole number, and leaves that in the low bits.
    const ROUND: f32 = (3 << 22) as f32;
    ((f32::from(top) + 0.5) * (1.0 / f32::from(bottom.max(1))) - 0.5 + ROUND).to_bits() as u16
}

pub(super) fn row(row: &mut [Pixel], over: &[Pixel], opacity: u8, mode: BlendMode) {
    let is_plain = mode == BlendMode::Normal && opacity == u8::MAX;
    if is_plain && is_crisp(over) {
        return select(row, over);
    }
    for (row, over) in row.chunks_mut(RUN).zip(over.chunks(RUN)) {
        if is_plain && is_crisp(over) {
            select(row, over);
        } else if !has_paint(row) {
            // With nothing to blend with, every mode gives the colour as it is.
            row.iter_mut().zip(over).for_each(|(under, &[r, g, b, a])| *under = [r, g, b, multiply(a, opacity)]);
        } else if has_paint(over) {
            let blended = run(&padded(row), &padded(over), opacity, mode);
            match row.as_mut_array() {
                Some(whole) => *whole = blended,
                None => row.copy_from_slice(&blended[..over.len()]),
            }
        }
    }
}

/// Whether any pixel is not fully transparent.
#[inline]
pub(super) fn has_paint(pixels: &[Pixel]) -> bool {
    pixels.iter().fold(0, |bits, &pixel| bits | u32::from_le_bytes(pixel)) >> 24 != 0
}

/// Whether every alpha is 0 or 255.
#[inline]
fn is_crisp(pixels: &[Pixel]) -> bool {
    // Adding 1 to the alpha leaves its upper seven bits clear for just those two values.
    pixels.iter().fold(0, |bits, &pixel| bits | u32::from_le_bytes(pixel).wrapping_add(1 << 24)) >> 25 == 0
}

#[inline]
fn select(row: &mut [Pixel], over: &[Pixel]) {
    for (under, &over) in row.iter_mut().zip(over) {
        let over = u32::from_le_bytes(over);
        let opaque = (over as i32 >> 31) as u32;
        *under = (over & opaque | u32::from_le_bytes(*under) & !opaque).to_le_bytes();
    }
}

#[inline]
fn padded(pixels: &[Pixel]) -> [Pixel; RUN] {
    pixels.as_array().copied().unwrap_or_else(|| {
        let mut run = [[0; 4]; RUN];
        run[..pixels.len()].copy_from_slice(pixels);
        run
    })
}

#[inline]
fn channels(pixels: &[Pixel; RUN]) -> [Lanes; 4] {
    let mut channels = [[0; RUN]; 4];
    for (lane, &pixel) in pixels.iter().enumerate() {
        for (channel, lanes) in channels.iter_mut().enumerate() {
            lanes[lane] = (u32::from_le_bytes(pixel) >> (8 * channel)) as u16 & 0xff;
        }
    }
    channels
}

fn run(under: &[Pixel; RUN], over: &[Pixel; RUN], opacity: u8, mode: BlendMode) -> [Pixel; RUN] {
    let ([under @ .., under_alpha], [over @ .., over_alpha]) = (channels(under), channels(over));
    let alpha: Lanes = from_fn(|lane| scale(over_alpha[lane], opacity.into()));
    let shared: Lanes = from_fn(|lane| scale(under_alpha[lane], alpha[lane]));
    let total: Lanes = from_fn(|lane| under_alpha[lane] + alpha[lane] - shared[lane]);
    let cover =
        |under: u16, over: u16, lane: usize| towards(under, over, |gap| quotient(gap * alpha[lane], total[lane]));

    let mut colour = [[0; RUN]; 3];
    for channel in 0..3 {
        for lane in 0..RUN {
            colour[channel][lane] = cover(under[channel][lane], over[channel][lane], lane);
        }
    }
    if mode != BlendMode::Normal {
        let mixed = mode.mix(&under, &over);
        for channel in 0..3 {
            for lane in 0..RUN {
                // The mode shows only as far as there is something to blend with.
                let blended = cover(under[channel][lane], mixed[channel][lane], lane);
                let leaning = lean(colour[channel][lane], blended, under_alpha[lane]);
                colour[channel][lane] = lean(leaning, blended, shared[lane]);
            }
        }
    }
    from_fn(|lane| {
        let [low, high] = [colour[0][lane] | colour[1][lane] << 8, colour[2][lane] | total[lane] << 8];
        (u32::from(low) | u32::from(high) << 16).to_le_bytes()
    })
}

/// Moves `from` towards `to`, by what `share` makes of the gap between them.
#[inline]
fn towards(from: u16, to: u16, share: impl Fn(u16) -> u16) -> u16 {
    let moved = share(from.abs_diff(to));
    from.wrapping_add(if to < from { moved.wrapping_neg() } else { moved })
}

/// Moves by `amount` 255ths of the way. Aseprite rounds a signed product, which tips one case towards `from` going down.
#[inline]
fn lean(from: u16, to: u16, amount: u16) -> u16 {
    towards(from, to, |gap| (gap * amount + 127 - u16::from(to < from)) / 255)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_pairs() -> impl Iterator<Item = (u16, u16)> {
        (0..256).flat_map(|a| (0..256).map(move |b| (a, b)))
    }

    #[test]
    fn the_float_quotient_is_exact() {
        for (top, bottom) in all_pairs().filter(|&(_, bottom)| bottom > 0) {
            for near_a_multiple in [top * bottom, (top * bottom).saturating_sub(1), top * bottom + bottom / 2] {
                assert_eq!(quotient(near_a_multiple, bottom), near_a_multiple / bottom);
            }
        }
    }

    #[test]
    fn leaning_equals_the_signed_product() {
        for (gap, amount) in all_pairs() {
            for (from, to) in [(0, gap), (255, 255 - gap)] {
                let product = (i32::from(to) - i32::from(from)) * i32::from(amount) + 128;
                assert_eq!(i32::from(lean(from, to, amount)), i32::from(from) + (((product >> 8) + product) >> 8));
            }
        }
    }
}
