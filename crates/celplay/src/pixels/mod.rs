//! RGBA images, and drawing one on another as Aseprite does.

mod blend;
mod formats;
mod image;
mod modes;
mod png;
#[cfg(feature = "export")]
mod small_png;
mod view;

pub(crate) use blend::{multiply, premultiplied, straight};
#[cfg(feature = "export")]
pub(crate) use formats::LFS_POINTER;
pub(crate) use formats::{decode, is_foreign, size_of, substitute};
pub use image::Image;
pub(crate) use modes::BlendMode;
pub(crate) use png::SIGNATURE as PNG_SIGNATURE;
#[cfg(feature = "preview")]
pub(crate) use png::{encoder as png_encoder, encoding_error};
pub(crate) use view::View;

/// A small file can show one large picture on thousands of layers. This many passes over the pixel limit are allowed.
pub(crate) const OVERDRAW: u64 = 16;

/// Red, green, blue and straight alpha.
pub(crate) type Pixel = [u8; 4];
