//! Draws the pictures of a plan.

use super::decode::Decoder;
use super::document::{Cel, Colour, Document, TileBits, Tileset};
use super::plan::{Picture, Plan};
use crate::pixels::{BlendMode, Pixel, View, multiply};
use crate::{Image, PixelPoint, PixelRect, Result, Size, Warning};
use foldhash::HashMap;

pub(super) struct Composer<'a> {
    document: &'a Document<'a>,
    plan: &'a Plan,
    decoder: Decoder<'a>,
    /// For each bitmap, how many more times it is drawn.
    uses_left: Vec<u32>,
    /// Bitmaps that will be drawn again, with the palette that they were decoded by.
    kept: HashMap<usize, (usize, Vec<Pixel>)>,
    /// Room for the next bitmap. It only grows, so that it need not be cleared.
    spare: Vec<Pixel>,
}

/// An image that cels are drawn on: the picture, or a composed group within it.
struct Surface {
    image: Image,
    group: Option<usize>,
    is_blank: bool,
}

/// How a cel is put on a surface.
#[derive(Clone, Copy)]
struct Brush {
    at: PixelPoint,
    opacity: u8,
    mode: BlendMode,
}

impl Surface {
    fn new(size: Size, group: Option<usize>) -> Self {
        Self { image: Image::new(size), group, is_blank: true }
    }

    fn paint(&mut self, view: View<'_>, brush: Brush) {
        if self.is_blank && brush.opacity == u8::MAX {
            self.image.copy(view, brush.at);
        } else {
            self.image.draw(view, brush.at, brush.opacity, brush.mode);
        }
    }
}

impl<'a> Composer<'a> {
    pub fn new(document: &'a Document<'a>, plan: &'a Plan) -> Self {
        let (decoder, uses_left) = (Decoder::new(document), plan.uses.clone());
        Self { document, plan, decoder, uses_left, kept: HashMap::default(), spare: Vec::new() }
    }

    pub fn compose(&mut self, picture: &Picture, warnings: &mut Vec<Warning>) -> Result<Image> {
        let (document, size) = (self.document, picture.bounds.size());
        let cels = &self.plan.cels[picture.cels.clone()];
        for cel in cels {
            self.decoder.pixel_count(cel.bitmap).map_err(|error| error.at(self.name_of(cel)))?;
        }
        let mut surface = Surface::new(size, None);
        if let (true, Colour::Indexed { transparent }) = (picture.is_filled, document.colour) {
            surface.image.pixels_mut().fill(document.palettes[picture.palette].colours[usize::from(transparent)]);
            surface.is_blank = false;
        }
        let mut outer: Vec<Surface> = Vec::new();
        for cel in cels {
            if document.composes_groups && !picture.is_shape {
                self.enter_groups(document.groups_around(cel.layer).collect(), &mut surface, &mut outer);
            }
            self.draw_cel(cel, picture, &mut surface).map_err(|error| error.at(self.name_of(cel)))?;
            surface.is_blank = false;
            if std::mem::take(&mut self.decoder.met_damage) {
                let (frame, layer) = (picture.frame, self.name_of(cel));
                let message =
                    format!("frame {frame}: {layer}: the cel is damaged, so only what could be read is drawn");
                warnings.push(Warning::new("damaged-file", message));
            }
        }
        self.enter_groups(Vec::new(), &mut surface, &mut outer);
        Ok(surface.image)
    }

    fn name_of(&self, cel: &Cel) -> String {
        format!("layer {:?}", self.document.layers[cel.layer].name)
    }

    /// Blends down the groups that have ended, and opens the rest of `groups`, which come innermost first.
    fn enter_groups(&self, mut groups: Vec<usize>, surface: &mut Surface, outer: &mut Vec<Surface>) {
        while let Some(group) = surface.group.filter(|group| !groups.contains(group))
            && let Some(under) = outer.pop()
        {
            let (ended, layer) = (std::mem::replace(surface, under), &self.document.layers[group]);
            surface.paint(
                ended.image.whole(),
                Brush { at: PixelPoint::default(), opacity: layer.opacity, mode: layer.mode },
            );
            surface.is_blank = false;
        }
        groups.truncate(groups.len() - outer.len());
        for group in groups.into_iter().rev() {
            outer.push(std::mem::replace(surface, Surface::new(surface.image.size(), Some(group))));
        }
    }

    fn draw_cel(&mut self, cel: &Cel, picture: &Picture, surface: &mut Surface) -> Result<()> {
        let (layer, size) = (&self.document.layers[cel.layer], self.document.bitmaps[cel.bitmap].size);
        let opacity = if picture.is_shape { u8::MAX } else { multiply(cel.opacity, layer.opacity) };
        let brush = Brush { at: cel.at - picture.bounds.corner(), opacity, mode: layer.mode };
        let tiles = self.document.tileset_of(cel);

        let is_whole_surface = surface.is_blank && opacity == u8::MAX && PixelRect::at(cel.at, size) == picture.bounds;
        if is_whole_surface && tiles.is_none() && self.plan.uses[cel.bitmap] == 1 {
            self.decoder.decode(cel.bitmap, picture.palette, surface.image.pixels_mut());
            return Ok(());
        }
        let pixels = self.take(cel.bitmap, picture.palette)?;
        match tiles {
            None => surface.paint(View::new(&pixels, size), brush),
            Some((tileset, bits)) => {
                let tile_pixels = self.take(tileset.bitmap, picture.palette)?;
                draw_tiles(View::new(&pixels, size), (tileset, &tile_pixels), bits, brush, surface);
                self.give_back(tileset.bitmap, picture.palette, tile_pixels);
            }
        }
        self.give_back(cel.bitmap, picture.palette, pixels);
        Ok(())
    }

    /// A bitmap's pixels, perhaps followed by unused room.
    fn take(&mut self, bitmap: usize, palette: usize) -> Result<Vec<Pixel>> {
        let count = self.decoder.pixel_count(bitmap)?;
        let mut pixels = match self.kept.remove(&bitmap) {
            Some((decoded_by, pixels)) if decoded_by == palette => return Ok(pixels),
            Some((_, pixels)) => pixels,
            None if self.uses_left[bitmap] == 1 && self.spare.len() >= count => std::mem::take(&mut self.spare),
            None => vec![[0; 4]; count],
        };
        self.decoder.decode(bitmap, palette, &mut pixels[..count]);
        Ok(pixels)
    }

    fn give_back(&mut self, bitmap: usize, palette: usize, pixels: Vec<Pixel>) {
        self.uses_left[bitmap] -= 1;
        if self.uses_left[bitmap] > 0 {
            self.kept.insert(bitmap, (palette, pixels));
        } else if pixels.len() > self.spare.len() {
            self.spare = pixels;
        }
    }
}

fn draw_tiles(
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
        }
    }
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
