use super::blend::has_paint;
use super::{Image, Pixel};
use crate::{PixelRect, Size};
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

/// A borrowed rectangle of pixels. Views are equal when their pixels are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View<'a> {
    /// From the top left pixel on.
    pixels: &'a [Pixel],
    stride: usize,
    size: Size,
}

impl<'a> View<'a> {
    pub fn new(pixels: &'a [Pixel], size: Size) -> Self {
        Self { pixels, stride: size.w as usize, size }
    }

    pub fn size(self) -> Size {
        self.size
    }

    /// As much of `area` as lies in this view.
    pub fn part(self, area: PixelRect) -> Self {
        area.intersection(self.size.into()).map_or_else(Self::default, |area| Self {
            pixels: &self.pixels[area.y as usize * self.stride + area.x as usize..],
            stride: self.stride,
            size: area.size(),
        })
    }

    pub fn row(self, y: u32) -> &'a [Pixel] {
        &self.pixels[y as usize * self.stride..][..self.size.w as usize]
    }

    pub fn rows(self) -> impl Iterator<Item = &'a [Pixel]> {
        (0..self.size.h).map(move |y| self.row(y))
    }

    /// The least rectangle that holds every pixel that is not fully transparent.
    pub fn painted_bounds(self) -> Option<PixelRect> {
        let top = (0..self.size.h).find(|&y| has_paint(self.row(y)))?;
        let bottom = (top..self.size.h).rfind(|&y| has_paint(self.row(y)))?;
        let is_painted = |pixel: &Pixel| pixel[3] != 0;
        let width = self.size.w as usize;
        let rows = (top..bottom + 1).map(|y| self.row(y));
        // Cels usually have no margins, which their outermost columns show.
        let is_reached = |x: usize| rows.clone().any(|row| is_painted(&row[x]));
        let mut left = if is_reached(0) { 0 } else { width };
        let mut right = if is_reached(width - 1) { width } else { 0 };
        // Each row is searched only in the margins that are left.
        for row in rows {
            if (left, right) == (0, width) {
                break;
            }
            if has_paint(&row[..left]) {
                left = row.iter().position(is_painted)?;
            }
            if has_paint(&row[right..]) {
                right = row.iter().rposition(is_painted)? + 1;
            }
        }
        Some(PixelRect::new(left as i32, top as i32, (right - left) as u32, bottom - top + 1))
    }

    /// The bounds of each set of painted pixels that touch, corners included.
    pub fn patches(self) -> impl Iterator<Item = PixelRect> + 'a {
        let Size { w, h } = self.size;
        let mut unvisited: Vec<bool> = self.rows().flatten().map(|pixel| pixel[3] != 0).collect();
        let mut visit = move |x: u32, y: u32| std::mem::take(&mut unvisited[y as usize * w as usize + x as usize]);
        let pixel = |x: u32, y: u32| PixelRect::new(x as i32, y as i32, 1, 1);
        (0..h).flat_map(move |y| (0..w).map(move |x| (x, y))).filter_map(move |(x, y)| {
            let (mut bounds, mut frontier) = visit(x, y).then(|| (pixel(x, y), VecDeque::from([(x, y)])))?;
            while let Some((x, y)) = frontier.pop_front() {
                bounds = bounds.union(pixel(x, y));
                for y in y.saturating_sub(1)..h.min(y + 2) {
                    frontier.extend((x.saturating_sub(1)..w.min(x + 2)).filter(|&x| visit(x, y)).map(|x| (x, y)));
                }
            }
            Some(bounds)
        })
    }
}

impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.rows().eq(other.rows())
    }
}

impl Eq for View<'_> {}

impl Hash for View<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
        // Where a row ends must not count, so that a whole image can be hashed in one go.
        let count = self.size.area() as usize;
        if self.stride == self.size.w as usize {
            state.write(self.pixels[..count].as_flattened());
        } else {
            state.write(Image::from(*self).rgba());
        }
    }
}
