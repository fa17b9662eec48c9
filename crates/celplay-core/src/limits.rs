use crate::{Error, ErrorKind, Result, Size};

/// The most that one sprite may ask for. Each is checked before the memory is allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Limits {
    /// Bytes in a file. Default 256 MiB.
    pub file_bytes: u64,
    /// Frames on the timeline. Default 65,535, which is also the most that Aseprite can save.
    pub frames: u32,
    /// Pixels along one side of a canvas or image. Default 16,384.
    pub side: u32,
    /// Bytes of decoded pixels, at four to the pixel. Default 1 GiB.
    pub pixel_bytes: u64,
    /// Levels of groups, or of inner tags. Default 256.
    pub depth: u32,
    /// Steps in one cycle of each clip, added up. A clip's own repeat costs none. Default 1,000,000.
    pub steps: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { file_bytes: 256 << 20, frames: 65_535, side: 16_384, pixel_bytes: 1 << 30, depth: 256, steps: 1_000_000 }
    }
}

impl Limits {
    /// Refuses a file of more than [`file_bytes`](Self::file_bytes).
    #[doc(hidden)]
    pub fn check_file_bytes(&self, bytes: u64) -> Result<()> {
        check(bytes, self.file_bytes, "bytes in a file", "file_bytes")
    }

    /// Refuses more than [`frames`](Self::frames).
    #[doc(hidden)]
    pub fn check_frames(&self, frames: u64) -> Result<()> {
        check(frames, self.frames.into(), "frames", "frames")
    }

    /// Refuses a picture that is past [`side`](Self::side) or [`pixel_bytes`](Self::pixel_bytes).
    #[doc(hidden)]
    pub fn check_size(&self, size: Size) -> Result<()> {
        check(size.w.max(size.h).into(), self.side.into(), "pixels a side", "side")?;
        self.check_pixels(size.area())
    }

    /// Refuses a number of pixels that would take more than [`pixel_bytes`](Self::pixel_bytes).
    #[doc(hidden)]
    pub fn check_pixels(&self, pixels: u64) -> Result<()> {
        check(pixels.saturating_mul(4), self.pixel_bytes, "bytes of decoded pixels", "pixel_bytes")
    }

    /// Refuses more than [`depth`](Self::depth).
    #[doc(hidden)]
    pub fn check_depth(&self, levels: u64) -> Result<()> {
        check(levels, self.depth.into(), "levels of groups or inner tags", "depth")
    }

    /// Refuses more than [`steps`](Self::steps).
    #[doc(hidden)]
    pub fn check_steps(&self, steps: u64) -> Result<()> {
        check(steps, self.steps.into(), "steps", "steps")
    }
}

#[inline]
fn check(needed: u64, limit: u64, unit: &str, field: &str) -> Result<()> {
    if needed <= limit { Ok(()) } else { Err(refusal(needed, limit, unit, field)) }
}

#[cold]
fn refusal(needed: u64, limit: u64, unit: &str, field: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("it needs at least {needed} {unit}, and the limit is {limit}"))
        .help(format!("make the sprite smaller, or raise the limit `{field}`"))
}
