//! Pictures of a sprite for people to look at.

mod animation;
mod contents;
#[cfg(feature = "export")]
mod diff_page;
mod html;
mod tables;

pub use html::Exhibit;

use crate::pixels::{Pixel, premultiplied};
use crate::sprite::Paint;
use crate::{Clip, Image, PixelPoint, PixelRect, Pose, Rect, Result, Size, Sprite};

const POINT_COLOUR: Pixel = [255; 4];
const PIVOT_COLOUR: Pixel = [255, 60, 200, 255];

/// How to draw previews. By default that is the full canvas at scale 1, on transparency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preview {
    /// Pixels of the preview to one of the sprite.
    pub scale: u16,
    /// Mirrors the canvas left to right.
    pub flip_x: bool,
    /// Mirrors the canvas top to bottom.
    pub flip_y: bool,
    /// The colour behind the sprite, as RGBA.
    pub background: [u8; 4],
    /// Outlines the boxes, and marks the points and the pivot.
    pub boxes: bool,
}

impl Default for Preview {
    fn default() -> Self {
        Self { scale: 1, flip_x: false, flip_y: false, background: [0; 4], boxes: false }
    }
}

impl Preview {
    /// One frame.
    pub fn frame(&self, sprite: &Sprite, frame: usize) -> Result<Image> {
        let pose = Pose::new(sprite.sheet(), frame);
        self.draw(sprite, pose, pose.canvas())
    }

    /// The steps of a clip side by side, in rows that make about a square: one cycle, or a finite clip's whole run.
    pub fn contact_sheet(&self, sprite: &Sprite, clip: Clip<'_>) -> Result<Image> {
        const ONE_ROW: u64 = 8;
        let (canvas, count) = (self.canvas_of(sprite, clip)?, clip.step_count());
        let (cell, columns) = (self.scaled(canvas), count.min(ONE_ROW).max((count - 1).isqrt() + 1));
        let side = |cells: u64, length: u32| u32::try_from(cells * u64::from(length)).unwrap_or(u32::MAX);
        let size = Size::new(side(columns, cell.w), side(count.div_ceil(columns), cell.h));
        check_size(sprite, size)?;
        let mut sheet = self.backdrop(sprite, size);
        for (step, frame) in (0..).zip(clip.frames()) {
            let at = PixelPoint::new(side(step % columns, cell.w) as i32, side(step / columns, cell.h) as i32);
            sheet.copy(self.draw(sprite, Pose::new(sprite.sheet(), frame), canvas)?.whole(), at);
        }
        Ok(sheet)
    }

    /// A canvas that holds every frame of the clip. It is an error if drawing all its steps would pass the limits.
    fn canvas_of(&self, sprite: &Sprite, clip: Clip<'_>) -> Result<Size> {
        let canvases = clip.cycle_frames().map(|frame| sprite.sheet().frames()[frame].canvas);
        let canvas = canvases.fold(Size::new(1, 1), |all, one| Size::new(all.w.max(one.w), all.h.max(one.h)));
        let limits = &sprite.sheet().rules().limits;
        let checked = limits.check_steps(clip.step_count());
        let checked =
            checked.and_then(|()| limits.check_pixels(self.scaled(canvas).area().saturating_mul(clip.step_count())));
        checked.map_err(|error| error.at(format!("a preview of clip {:?}", clip.name())).in_file(sprite.path()))?;
        Ok(canvas)
    }

    fn scaled(&self, size: Size) -> Size {
        let scale = self.scale.max(1).into();
        Size::new(size.w.max(1).saturating_mul(scale), size.h.max(1).saturating_mul(scale))
    }

    fn backdrop(&self, sprite: &Sprite, size: Size) -> Image {
        let mut image = Image::new(size);
        let is_premultiplied = sprite.paint == Paint::Premultiplied;
        image.pixels_mut().fill(if is_premultiplied { premultiplied(self.background) } else { self.background });
        image
    }

    fn draw(&self, sprite: &Sprite, pose: Pose<'_>, canvas: Size) -> Result<Image> {
        let size = self.scaled(canvas);
        check_size(sprite, size)?;
        let mut picture = sprite.draw(&pose, PixelRect::new(0, 0, canvas.w.max(1), canvas.h.max(1)))?;
        if self.background[3] > 0 {
            let mut backdrop = self.backdrop(sprite, picture.size());
            sprite.paint.stack(&mut backdrop, picture.whole(), PixelPoint::default());
            picture = backdrop;
        }
        if size != picture.size() || self.flip_x || self.flip_y {
            picture = self.magnified(&picture, size);
        }
        if self.boxes {
            let (scale, middle) = (f32::from(self.scale.max(1)), (size.w as f32 / 2.0, size.h as f32 / 2.0));
            let pose = pose.with_origin((middle.0 / scale, middle.1 / scale)).scaled((scale, scale)).at(middle);
            mark(&mut picture, pose.flip_x(self.flip_x).flip_y(self.flip_y));
        }
        Ok(picture)
    }

    fn magnified(&self, picture: &Image, size: Size) -> Image {
        let (mut large, scale, width) = (Image::new(size), usize::from(self.scale.max(1)), size.w as usize);
        for (y, band) in (0..).zip(large.pixels_mut().chunks_exact_mut(width * scale)) {
            let source = picture.whole().row(if self.flip_y { picture.size().h - 1 - y } else { y });
            band.chunks_exact_mut(scale).zip(source).for_each(|(block, &pixel)| block.fill(pixel));
            if self.flip_x {
                band[..width].reverse();
            }
            (1..scale).for_each(|row| band.copy_within(..width, row * width));
        }
        large
    }
}

fn check_size(sprite: &Sprite, size: Size) -> Result<()> {
    sprite.sheet().rules().limits.check_size(size).map_err(|error| error.at("the preview").in_file(sprite.path()))
}

fn mark(image: &mut Image, pose: Pose<'_>) {
    for found in pose.boxes() {
        let Rect { x, y, w, h } = found.rect;
        let edges = [(x, y, w, 1.0), (x, y + h - 1.0, w, 1.0), (x, y, 1.0, h), (x + w - 1.0, y, 1.0, h)];
        edges.into_iter().for_each(|edge| fill(image, edge, found.debug_color()));
    }
    let points = pose.points().map(|(_, point)| (point, POINT_COLOUR));
    for (at, colour) in points.chain(pose.pivot().map(|pivot| (pose.place_point(pivot), PIVOT_COLOUR))) {
        fill(image, (at.x - 2.0, at.y, 5.0, 1.0), colour);
        fill(image, (at.x, at.y - 2.0, 1.0, 5.0), colour);
    }
}

fn fill(image: &mut Image, (x, y, w, h): (f32, f32, f32, f32), colour: Pixel) {
    let (wanted, size) = (PixelRect::new(x.floor() as i32, y.floor() as i32, w as u32, h as u32), image.size());
    let Some(area) = wanted.intersection(size.into()) else { return };
    for row in image.pixels_mut().chunks_exact_mut(size.w as usize).skip(area.y as usize).take(area.h as usize) {
        row[area.x as usize..area.right() as usize].fill(colour);
    }
}
