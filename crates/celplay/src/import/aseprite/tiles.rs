//! Draws a tilemap's cel.

use super::document::{TileBits, Tileset};
use super::surface::{Brush, Surface};
use crate::pixels::{Pixel, View};
use crate::{Image, PixelPoint, Size};

pub(super) fn draw_tiles(
    map: View<'_>,
    (tileset, pixels): (Tileset, &[Pixel]),
    bits: TileBits,
    brush: Brush,
    surface: &mut Surface,
) {
    let (tile, area) = (tileset.tile, tileset.tile.area() as usize);
    let reach = |at: i32, length: u32, unit: u32, count: u32| {
        let end = (i64::from(length) - i64::from(at)).max(0) as u32;
        (-at).max(0) as u32 / unit..end.div_ceil(unit).min(count)
    };
    let columns = reach(brush.at.x, surface.image.size().w, tile.w, map.size().w);
    let mut turned: Vec<Pixel> = Vec::new();
    for row in reach(brush.at.y, surface.image.size().h, tile.h, map.size().h) {
        for column in columns.clone() {
            let entry = u32::from_le_bytes(map.row(row)[column as usize]);
            let index = (entry & bits.index).checked_shr(bits.index.trailing_zeros()).unwrap_or(0);
            // An index past the tileset draws nothing. That also covers the empty tile of early files.
            if index >= tileset.count || (index == 0 && tileset.zero_is_empty) {
                continue;
            }
            let mut view = View::new(&pixels[index as usize * area..], tile);
            let flips = [bits.flip_x, bits.flip_y, bits.flip_diagonal].map(|mask| entry & mask != 0);
            if flips != [false; 3] {
                turn(view, flips, &mut turned);
                view = View::new(&turned, tile);
            }
            let at = brush.at + PixelPoint::new((column * tile.w) as i32, (row * tile.h) as i32);
            surface.paint(view, Brush { at, ..brush });
            if flips[2] && tile.w != tile.h {
                erase_beyond_square(surface, at, tile, flips);
            }
        }
    }
}

/// A diagonal flip keeps only a square of the tile. Aseprite clears the rest, and all that lay under it.
fn erase_beyond_square(surface: &mut Surface, at: PixelPoint, Size { w, h }: Size, [flip_x, flip_y, _]: [bool; 3]) {
    let (size, corner) = if w > h {
        (Size::new(w - h, h), PixelPoint::new(if flip_x { 0 } else { h as i32 }, 0))
    } else {
        (Size::new(w, h - w), PixelPoint::new(0, if flip_y { 0 } else { w as i32 }))
    };
    surface.image.copy(Image::new(size).whole(), at + corner);
}

fn turn(tile: View<'_>, [flip_x, flip_y, diagonal]: [bool; 3], out: &mut Vec<Pixel>) {
    let Size { w, h } = tile.size();
    out.clear();
    for y in (0..h).map(|y| if flip_y { h - 1 - y } else { y }) {
        out.extend((0..w).map(|x| if flip_x { w - 1 - x } else { x }).map(|x| {
            let (x, y) = if diagonal { (y, x) } else { (x, y) };
            if x < w && y < h { tile.row(y)[x as usize] } else { [0; 4] }
        }));
    }
}
