//! Alpha compositing in Aseprite's own 8-bit arithmetic, so that results match the editor to the bit.

use super::{BlendMode, Pixel};

/// Pixels are sorted into the quick and the slow way in runs of this many.
const RUN: usize = 16;

/// `a * b / 255`, rounded. `a` may be negative.
#[inline]
pub(super) fn scale(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

/// The product of two opacities.
#[inline]
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    scale(a.into(), b.into()) as u8
}

pub(super) fn row(row: &mut [Pixel], over: &[Pixel], opacity: u8, mode: BlendMode) {
    if mode == BlendMode::Normal && opacity == u8::MAX && is_crisp(over) {
        return select(row, over);
    }
    // Pixel art repeats itself, so the last answer is usually the next one too.
    let mut last = ([0; 4], [0; 4], [0; 4]);
    for (row, over) in row.chunks_mut(RUN).zip(over.chunks(RUN)) {
        if mode == BlendMode::Normal && opacity == u8::MAX && is_crisp(over) {
            select(row, over);
            continue;
        }
        for (under, &over) in row.iter_mut().zip(over).filter(|(_, over)| over[3] != 0) {
            if (*under, over) != (last.0, last.1) {
                last = (*under, over, pixel(*under, over, opacity, mode));
            }
            *under = last.2;
        }
    }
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
fn pixel(under: Pixel, [r, g, b, alpha]: Pixel, opacity: u8, mode: BlendMode) -> Pixel {
    let alpha = multiply(alpha, opacity);
    if under[3] == 0 {
        return [r, g, b, alpha];
    }
    let plain = cover(under, [r, g, b], alpha);
    if mode == BlendMode::Normal {
        return plain;
    }
    // The mode shows only as far as there is something to blend with.
    let blended = cover(under, mode.mix([under[0], under[1], under[2]], [r, g, b]), alpha);
    lean(lean(plain, blended, under[3]), blended, multiply(under[3], alpha))
}

/// Puts a colour over a pixel that is not transparent.
#[inline]
fn cover(under: Pixel, colour: [u8; 3], alpha: u8) -> Pixel {
    let (alpha, under_alpha) = (i32::from(alpha), i32::from(under[3]));
    let total = alpha + under_alpha - scale(under_alpha, alpha);
    let channel = |index: usize| {
        let change = (i32::from(colour[index]) - i32::from(under[index])) * alpha;
        // Dividing by a constant is quicker, and the backdrop is usually opaque.
        (i32::from(under[index]) + if total == 255 { change / 255 } else { change / total }) as u8
    };
    [channel(0), channel(1), channel(2), total as u8]
}

/// Moves from one pixel towards another, neither of them transparent.
#[inline]
fn lean(from: Pixel, to: Pixel, amount: u8) -> Pixel {
    std::array::from_fn(|index| {
        let from = i32::from(from[index]);
        (from + scale(i32::from(to[index]) - from, amount.into())) as u8
    })
}
