//! Draws the pictures of a plan.

use super::decode::{Colouring, Decoder, SLACK};
use super::document::{Cel, Colour, Document};
use super::plan::{Picture, Plan};
use super::surface::{Brush, Surface};
use super::tiles::draw_tiles;
use crate::import::palette::Swap;
use crate::pixels::{BlendMode, Pixel, View, multiply};
use crate::{Image, PixelPoint, Result, Warning};
use foldhash::HashMap;

pub(super) struct Composer<'a> {
    document: &'a Document<'a>,
    plan: &'a Plan,
    pub decoder: Decoder<'a>,
    /// For each bitmap, how many more times it is drawn.
    uses_left: Vec<u32>,
    /// Bitmaps that will be drawn again, with the colouring that they were decoded in.
    kept: HashMap<usize, (Colouring, Vec<Pixel>)>,
    /// Room for the next bitmap. It only grows, so that it need not be cleared.
    spare: Vec<Pixel>,
}

impl<'a> Composer<'a> {
    pub fn new(document: &'a Document<'a>, plan: &'a Plan, swap: Option<Swap<'a>>) -> Self {
        let (decoder, uses_left) = (Decoder::new(document, swap), plan.uses.clone());
        Self { document, plan, decoder, uses_left, kept: HashMap::default(), spare: Vec::new() }
    }

    pub fn compose(&mut self, picture: &Picture, warnings: &mut Vec<Warning>) -> Result<Image> {
        let (document, size) = (self.document, picture.bounds.size());
        let mut cels = &self.plan.cels[picture.cels.clone()];
        for cel in cels {
            self.decoder.pixel_count(cel.bitmap).map_err(|error| error.at(self.name_of(cel)))?;
        }
        let is_plain = !picture.is_filled && !document.composes_groups;
        let mut surface =
            if let Some(bottom) = cels.first().filter(|cel| is_plain && self.is_whole_picture(cel, picture)) {
                // It needs no blending, so it is inflated straight into the picture.
                let mut pixels = vec![[0; 4]; size.area() as usize + SLACK];
                self.decoder.decode(bottom.bitmap, picture.into(), &mut pixels);
                self.report_damage(bottom, picture, warnings);
                cels = &cels[1..];
                Surface { image: Image::from_pixels(size, pixels), group: None, is_blank: false }
            } else {
                Surface::new(size, None)
            };
        if let (true, Colour::Indexed { transparent }) = (picture.is_filled, document.colour) {
            surface.image.pixels_mut().fill(self.decoder.colour_at(transparent, picture.into()));
            surface.is_blank = false;
        }
        // The sprite's root is a group too, and the background is drawn in a pass of its own. So where groups are
        // composed, no layer blends with the background.
        let backmost = cels.iter().take_while(|cel| document.layers[cel.layer].background).count();
        if document.composes_groups && (picture.is_filled || backmost > 0) && backmost < cels.len() {
            let mut rest = Surface::new(size, None);
            self.draw_cels(&cels[..backmost], picture, &mut surface, warnings)?;
            self.draw_cels(&cels[backmost..], picture, &mut rest, warnings)?;
            surface.image.draw(rest.image.whole(), PixelPoint::default(), u8::MAX, BlendMode::Normal);
        } else {
            self.draw_cels(cels, picture, &mut surface, warnings)?;
        }
        Ok(surface.image)
    }

    fn draw_cels(
        &mut self,
        cels: &[Cel],
        picture: &Picture,
        surface: &mut Surface,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let (document, mut outer) = (self.document, Vec::new());
        for cel in cels {
            if document.composes_groups && !picture.is_shape() {
                self.enter_groups(document.groups_around(cel.layer).collect(), surface, &mut outer);
            }
            self.draw_cel(cel, picture, surface).map_err(|error| error.at(self.name_of(cel)))?;
            surface.is_blank = false;
            self.report_damage(cel, picture, warnings);
        }
        self.enter_groups(Vec::new(), surface, &mut outer);
        Ok(())
    }

    /// Whether a cel is drawn only here, fully opaque, and covers exactly the picture.
    fn is_whole_picture(&self, cel: &Cel, picture: &Picture) -> bool {
        self.opacity_of(cel, picture) == u8::MAX
            && self.plan.uses[cel.bitmap] == 1
            && self.document.tileset_of(cel).is_none()
            && self.document.bounds_of(cel) == picture.bounds
    }

    fn opacity_of(&self, cel: &Cel, picture: &Picture) -> u8 {
        if picture.is_shape() { u8::MAX } else { multiply(cel.opacity, self.document.layers[cel.layer].opacity) }
    }

    fn report_damage(&mut self, cel: &Cel, picture: &Picture, warnings: &mut Vec<Warning>) {
        if std::mem::take(&mut self.decoder.met_damage) {
            let (frame, layer) = (picture.frame, self.name_of(cel));
            let message = format!("frame {frame}: {layer}: the cel is damaged, so only what could be read is drawn");
            warnings.push(Warning::new("damaged-file", message));
        }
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
        let opacity = self.opacity_of(cel, picture);
        let brush = Brush { at: cel.at - picture.bounds.corner(), opacity, mode: layer.mode };
        let tiles = self.document.tileset_of(cel);
        let pixels = self.take(cel.bitmap, picture.into())?;
        match tiles {
            None => surface.paint(View::new(&pixels, size), brush),
            Some((tileset, bits)) => {
                let tile_pixels = self.take(tileset.bitmap, picture.into())?;
                draw_tiles(View::new(&pixels, size), (tileset, &tile_pixels), bits, brush, surface);
                self.give_back(tileset.bitmap, picture.into(), tile_pixels);
            }
        }
        self.give_back(cel.bitmap, picture.into(), pixels);
        Ok(())
    }

    /// A bitmap's pixels, perhaps followed by unused room.
    fn take(&mut self, bitmap: usize, colouring: Colouring) -> Result<Vec<Pixel>> {
        let count = self.decoder.pixel_count(bitmap)?;
        let mut pixels = match self.kept.remove(&bitmap) {
            Some((decoded_by, pixels)) if decoded_by == colouring => return Ok(pixels),
            Some((_, pixels)) => pixels,
            None if self.uses_left[bitmap] == 1 && self.spare.len() >= count + SLACK => std::mem::take(&mut self.spare),
            None => vec![[0; 4]; count + SLACK],
        };
        self.decoder.decode(bitmap, colouring, &mut pixels);
        Ok(pixels)
    }

    fn give_back(&mut self, bitmap: usize, colouring: Colouring, pixels: Vec<Pixel>) {
        self.uses_left[bitmap] -= 1;
        if self.uses_left[bitmap] > 0 {
            self.kept.insert(bitmap, (colouring, pixels));
        } else if pixels.len() > self.spare.len() {
            self.spare = pixels;
        }
    }
}
