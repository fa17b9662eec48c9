//! A clip as an animated PNG or GIF: one cycle that loops, or a finite clip's whole run, played once.

use super::Preview;
use crate::pixels::{encoding_error, png_encoder};
use crate::{Clip, Pose, Result, Sprite};

/// Both formats hold a delay in 16 bits. A longer step is written as several frames.
const LONGEST_DELAY: u64 = u16::MAX as u64;
/// Browsers show a GIF frame of less than 2 hundredths for 10.
const SHORTEST_GIF_DELAY: u64 = 2;

impl Preview {
    /// An animated PNG, with times exact to the millisecond.
    pub fn apng(&self, sprite: &Sprite, clip: Clip<'_>) -> Result<Vec<u8>> {
        let (sheet, canvas) = (sprite.sheet(), self.canvas_of(sprite, clip)?);
        let steps = clip.frames().map(|frame| (frame, sheet.frames()[frame].duration_ms.into()));
        let shots: Vec<(usize, u16)> = steps.flat_map(split_long).collect();

        let mut bytes = Vec::new();
        let mut encoder = png_encoder(&mut bytes, self.scaled(canvas));
        encoder.set_animated(shots.len() as u32, u32::from(!clip.loops())).map_err(encoding_error)?;
        let mut writer = encoder.write_header().map_err(encoding_error)?;
        for (frame, ms) in shots {
            let image = self.draw(sprite, Pose::new(sheet, frame), canvas)?;
            writer
                .set_frame_delay(ms, 1000)
                .and_then(|()| writer.write_image_data(image.rgba()))
                .map_err(encoding_error)?;
        }
        writer.finish().map_err(encoding_error)?;
        Ok(bytes)
    }

    /// A GIF. Its times are hundredths of a second, rounded along the whole clip so that they never drift.
    /// A pixel is either transparent or opaque there, so give a [`background`](Self::background) for soft edges.
    pub fn gif(&self, sprite: &Sprite, clip: Clip<'_>) -> Result<Vec<u8>> {
        let canvas = self.canvas_of(sprite, clip)?;
        let side =
            |length: u32| u16::try_from(length).map_err(|_| encoding_error("a GIF has at most 65535 pixels a side"));
        let (w, h) = (side(self.scaled(canvas).w)?, side(self.scaled(canvas).h)?);
        let mut encoder = gif::Encoder::new(Vec::new(), w, h, &[]).map_err(encoding_error)?;
        if clip.loops() {
            encoder.set_repeat(gif::Repeat::Infinite).map_err(encoding_error)?;
        }
        for (frame, delay) in hundredths(sprite, clip).into_iter().flat_map(split_long) {
            let mut image = self.draw(sprite, Pose::new(sprite.sheet(), frame), canvas)?;
            image.pixels_mut().iter_mut().filter(|pixel| pixel[3] < 128).for_each(|pixel| *pixel = [0; 4]);
            let shot = gif::Frame::from_rgba_speed(w, h, image.pixels_mut().as_flattened_mut(), 10);
            encoder
                .write_frame(&gif::Frame { delay, dispose: gif::DisposalMethod::Background, ..shot })
                .map_err(encoding_error)?;
        }
        encoder.into_inner().map_err(encoding_error)
    }
}

/// Each frame to show, and for how long. A step that is too short gives its time to a neighbour.
fn hundredths(sprite: &Sprite, clip: Clip<'_>) -> Vec<(usize, u64)> {
    let (mut shots, mut elapsed_ms, mut written) = (Vec::new(), 0, 0);
    for frame in clip.frames() {
        elapsed_ms += u64::from(sprite.sheet().frames()[frame].duration_ms);
        let end = (elapsed_ms + 5) / 10;
        if end - written >= SHORTEST_GIF_DELAY {
            shots.push((frame, end - written));
            written = end;
        }
    }
    match shots.last_mut() {
        Some((_, delay)) => *delay += (elapsed_ms + 5) / 10 - written,
        None => shots.extend(clip.frames().next().map(|frame| (frame, SHORTEST_GIF_DELAY))),
    }
    shots
}

fn split_long((frame, delay): (usize, u64)) -> impl Iterator<Item = (usize, u16)> {
    (0..delay).step_by(LONGEST_DELAY as usize).map(move |done| (frame, (delay - done).min(LONGEST_DELAY) as u16))
}
