//! A frame as lines of coloured half blocks, two pixels to a cell.

use celplay::{Image, Preview, Result, Sprite};
use std::fmt::Write;

const BACKDROP: [u8; 4] = [44, 48, 58, 255];

/// All that decides how the picture looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shot {
    pub frame: usize,
    pub flip: bool,
    pub boxes: bool,
    pub columns: u16,
    pub rows: u16,
}

impl Shot {
    /// Exactly `rows` lines, each `columns` wide, with the frame scaled to fit and centred.
    pub fn lines(self, sprite: &Sprite) -> Result<Vec<String>> {
        let (canvas, room) =
            (sprite.sheet().frames()[self.frame].canvas, (f64::from(self.columns), 2.0 * f64::from(self.rows)));
        let fit = (room.0 / f64::from(canvas.w.max(1))).min(room.1 / f64::from(canvas.h.max(1)));
        // Whole multiples keep pixels even. A sprite that is too large is sampled instead.
        let preview =
            Preview { scale: fit as u16, flip_x: self.flip, flip_y: false, background: BACKDROP, boxes: self.boxes };
        let (image, shrink) = (preview.frame(sprite, self.frame)?, fit.min(1.0));
        let margin = |room: f64, length: u32| ((room - f64::from(length) * shrink) / 2.0).floor();
        let corner = (margin(room.0, image.size().w), margin(room.1, image.size().h));
        let sample = |x: u16, y: u32| {
            colour(&image, (f64::from(x) - corner.0 + 0.5) / shrink, (f64::from(y) - corner.1 + 0.5) / shrink)
        };
        let cells = |row: u32| (0..self.columns).map(move |x| (sample(x, 2 * row), sample(x, 2 * row + 1)));
        Ok((0..self.rows.into()).map(|row| line(cells(row))).collect())
    }
}

type Colour = Option<[u8; 3]>;

fn colour(image: &Image, x: f64, y: f64) -> Colour {
    let [r, g, b, alpha] = image.pixel(x.floor() as i32, y.floor() as i32);
    (alpha > 0).then_some([r, g, b])
}

fn line(cells: impl Iterator<Item = (Colour, Colour)>) -> String {
    let (mut text, mut pen) = (String::new(), (None, None));
    for cell in cells {
        let (glyph, ink, paper) = match cell {
            (None, None) => (' ', None, None),
            (None, lower) => ('▄', lower, None),
            (upper, lower) => ('▀', upper, lower),
        };
        if std::mem::replace(&mut pen, (ink, paper)) != (ink, paper) {
            text += "\x1b[0";
            for (layer, [r, g, b]) in
                [(38, ink), (48, paper)].into_iter().filter_map(|(layer, colour)| Some((layer, colour?)))
            {
                _ = write!(text, ";{layer};2;{r};{g};{b}");
            }
            text.push('m');
        }
        text.push(glyph);
    }
    text + "\x1b[0m"
}
