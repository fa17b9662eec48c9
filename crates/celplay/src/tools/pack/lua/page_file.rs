//! A page of a Lua pack. LÖVE inflates LZ4 many times quicker than it decodes a PNG, so the PNG holds both.

use crate::{Page, Result};
use sirocco::Format;
use sirocco::deflate::Level;

/// By PNG's rules this name is private and optional, and an editor that changes the pixels must drop the chunk.
const QUICK_PIXELS: [u8; 4] = *b"cpLZ";

pub(super) struct PageFile {
    pub bytes: Vec<u8>,
    pub extension: String,
    /// The Adler-32 that ends the quick pixels, or 0 for an image of another format, which has none.
    pub quick_checksum: u32,
}

impl PageFile {
    pub fn new(page: &Page) -> Result<Self> {
        if let Some((file, bytes)) = page.foreign_file() {
            let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            return Ok(Self { bytes: bytes.to_vec(), extension, quick_checksum: 0 });
        }
        let image = page.image()?;
        let lz4 = lz4_flex::block::compress_prepend_size(image.rgba());
        // LZ4 has no check against damage, and unwrapping zlib is the quickest one that LÖVE can make.
        let quick = sirocco::compress(Format::Zlib, Level::NONE, &lz4);
        let bytes = image.to_png_with(Some((QUICK_PIXELS, &quick)))?;
        Ok(Self { bytes, extension: "png".to_owned(), quick_checksum: adler32furious::adler32(&lz4) })
    }
}
