use super::{BlendMode, Pixel, View, blend};
use crate::{Error, PixelPoint, PixelRect, Result, Size};

/// Pixels in rows from the top, as 8-bit red, green, blue and straight alpha.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Image {
    size: Size,
    pixels: Vec<Pixel>,
}

impl Image {
    /// A transparent image.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![[0; 4]; size.area() as usize] }
    }

    /// An image of these bytes, four to the pixel.
    pub fn from_rgba(size: Size, rgba: &[u8]) -> Result<Self> {
        if Some(rgba.len() as u64) != size.area().checked_mul(4) {
            return Err(Error::invalid(format!("{} bytes are not a {size} RGBA image", rgba.len())));
        }
        Ok(Self { size, pixels: rgba.as_chunks().0.to_vec() })
    }

    /// `pixels` may have more than the image needs.
    pub(crate) fn from_pixels(size: Size, mut pixels: Vec<Pixel>) -> Self {
        pixels.truncate(size.area() as usize);
        Self { size, pixels }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its bytes, four to the pixel.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Its pixels, row after row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// One pixel. Outside the image, it is transparent.
    pub fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        let inside = PixelRect::from(self.size).contains(PixelRect::new(x, y, 1, 1));
        if inside { self.pixels[y as usize * self.size.w as usize + x as usize] } else { [0; 4] }
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut self.pixels
    }

    pub(crate) fn whole(&self) -> View<'_> {
        View::new(&self.pixels, self.size)
    }

    /// As much of `area` as lies in the image.
    pub(crate) fn view(&self, area: PixelRect) -> View<'_> {
        self.whole().part(area)
    }

    /// Blends `source` over it with its corner at `at`. What falls outside is cut off.
    pub(crate) fn draw(&mut self, source: View<'_>, at: PixelPoint, opacity: u8, mode: BlendMode) {
        self.each_row(source, at, |row, over| blend::row(row, over, opacity, mode));
    }

    /// Like [`draw`](Self::draw), but it replaces what is there.
    pub(crate) fn copy(&mut self, source: View<'_>, at: PixelPoint) {
        self.each_row(source, at, |row, over| row.copy_from_slice(over));
    }

    /// Calls `apply` with each row that `source` covers from `at`, and with the row of `source` that covers it.
    pub(crate) fn each_row(&mut self, source: View<'_>, at: PixelPoint, mut apply: impl FnMut(&mut [Pixel], &[Pixel])) {
        let Some(target) = PixelRect::at(at, source.size()).intersection(self.size.into()) else { return };
        let source = source.part(PixelRect::at(target.corner() - at, target.size()));
        let rows = self.pixels.chunks_exact_mut(self.size.w as usize).skip(target.y as usize);
        for (row, over) in rows.zip(source.rows()) {
            apply(&mut row[target.x as usize..][..over.len()], over);
        }
    }

    /// Without its transparent margins, and where what is left began. `None` if nothing is painted.
    pub(crate) fn trimmed(self) -> Option<(Self, PixelPoint)> {
        let bounds = self.whole().painted_bounds()?;
        let picture = if bounds.size() == self.size { self } else { self.view(bounds).into() };
        Some((picture, bounds.corner()))
    }

    /// Zeroes the colour of transparent pixels, so that images which look the same are the same.
    pub(crate) fn clear_hidden_colours(&mut self) {
        for pixel in &mut self.pixels {
            let bits = u32::from_le_bytes(*pixel);
            *pixel = if bits >> 24 == 0 { 0 } else { bits }.to_le_bytes();
        }
    }

    /// A copy with each pixel changed.
    pub(crate) fn map(&self, change: impl FnMut(Pixel) -> Pixel) -> Self {
        Self { size: self.size, pixels: self.pixels.iter().copied().map(change).collect() }
    }

    /// What was turned a quarter clockwise to give `turned`.
    pub(crate) fn upright(turned: View<'_>) -> Self {
        let Size { w, h } = turned.size();
        let pixels = (0..w as usize).rev().flat_map(|column| turned.rows().map(move |row| row[column]));
        Self { size: Size::new(h, w), pixels: pixels.collect() }
    }
}

impl From<View<'_>> for Image {
    fn from(view: View<'_>) -> Self {
        let mut pixels = Vec::with_capacity(view.size().area() as usize);
        view.rows().for_each(|row| pixels.extend_from_slice(row));
        Self { size: view.size(), pixels }
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({})", self.size)
    }
}
