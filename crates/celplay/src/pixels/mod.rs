//! RGBA images, and drawing one on another as Aseprite does.

mod blend;
mod image;
mod modes;
mod png;
mod view;

pub(crate) use blend::multiply;
pub use image::Image;
pub(crate) use modes::BlendMode;
#[cfg(feature = "preview")]
pub(crate) use png::{encoder as png_encoder, encoding_error};
pub(crate) use view::View;

/// Red, green, blue and straight alpha.
pub(crate) type Pixel = [u8; 4];
