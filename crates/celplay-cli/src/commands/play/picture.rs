//! A frame as lines of coloured half blocks, two pixels to a cell.

use celplay::{Pose, Preview, Quad, Rect, Result, Sheet, Sprite};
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
        let (view, room) = (self.view(sprite.sheet()), (f64::from(self.columns), 2.0 * f64::from(self.rows)));
        let fit = (room.0 / f64::from(view.w.max(1.0))).min(room.1 / f64::from(view.h.max(1.0)));
        // Whole multiples keep pixels even. A sprite that is too large is sampled instead.
        let preview =
            Preview { scale: fit as u16, flip_x: self.flip, flip_y: false, background: BACKDROP, boxes: self.boxes };
        let (image, shrink) = (preview.frame(sprite, self.frame)?, fit.min(1.0));
        let zoom = fit.floor().max(shrink);
        // Where a cell's middle lies on the image along one axis, unless it is outside the view.
        let locate = |at: f64, room: f64, start: f32, length: f32| {
            let (start, length) = (f64::from(start) * zoom, f64::from(length) * zoom);
            let within = at + 0.5 - ((room - length) / 2.0).floor();
            (0.0..length).contains(&within).then(|| ((start + within) / shrink).floor() as i32)
        };
        let sample = |x: u16, y: u32| {
            let (x, y) = (locate(x.into(), room.0, view.x, view.w)?, locate(y.into(), room.1, view.y, view.h)?);
            let [r, g, b, _] = Some(image.pixel(x, y)).filter(|pixel| pixel[3] > 0).unwrap_or(BACKDROP);
            Some([r, g, b])
        };
        let cells = |row: u32| (0..self.columns).map(move |x| (sample(x, 2 * row), sample(x, 2 * row + 1)));
        Ok((0..self.rows.into()).map(|row| line(cells(row))).collect())
    }

    /// What to show of the canvas, once it is flipped: all of it, unless a painted origin travels across it.
    /// The view then follows that origin, as a game does, and is just large enough for every frame.
    fn view(self, sheet: &Sheet) -> Rect {
        let pose = Pose::new(sheet, self.frame);
        let (canvas, origin) = (pose.canvas(), pose.origin());
        let travelling = (0..sheet.frames().len()).filter(|&frame| sheet.origin(frame).is_some());
        let targets = travelling.flat_map(|frame| Pose::new(sheet, frame).flip_x(self.flip).quads());
        let edges = targets.map(|Quad { target, .. }| [-target.x, -target.y, target.x + target.w, target.y + target.h]);
        match edges.reduce(|a, b| std::array::from_fn(|side| a[side].max(b[side]))) {
            Some([left, top, right, bottom]) if sheet.origin(self.frame).is_some() => {
                let x = if self.flip { canvas.w as f32 - origin.x } else { origin.x };
                Rect::new(x - left, origin.y - top, left + right, top + bottom)
            }
            _ => Rect::new(0.0, 0.0, canvas.w as f32, canvas.h as f32),
        }
    }
}

type Colour = Option<[u8; 3]>;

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
