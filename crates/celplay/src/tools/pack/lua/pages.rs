//! The PNG files of a Lua pack.

use super::{Loaded, checksum, name_in};
use crate::tools::mark;
use crate::{Atlas, Image, Outputs, Packing, Page, Result, Size, Sprite};
use std::path::Path;

/// Where a PNG says how many bits a sample has.
const BIT_DEPTH_AT: usize = 24;

pub(super) struct PageFile {
    pub name: String,
    /// The comment in the file, by which the LÖVE library knows a page of another run.
    pub mark: String,
    pub checksum: u32,
}

/// Adds a sprite's pages, and then those of each of its maps, to the pack's files. Sheets share pages that are equal.
pub(super) fn add(pack: &Path, sprite: &Sprite, outputs: &mut Outputs) -> Result<Vec<PageFile>> {
    let keep = |page| {
        let (png, files) = (mark::on_image("pack", png(page)?), &mut outputs.files);
        let index = files.iter().position(|(_, known)| *known == png).unwrap_or(files.len());
        let path = pack.with_extension(if index == 0 { "png".into() } else { format!("{index}.png") });
        let mark = Image::png_mark(&png).unwrap_or_default().to_owned();
        let file = PageFile { name: name_in(pack, &path), mark, checksum: checksum(&png) };
        files.extend((index == files.len()).then_some((path, png)));
        Ok(file)
    };
    sprite.pages().iter().chain(sprite.maps().flat_map(|(_, pages)| pages)).map(keep).collect()
}

/// The artist's own file where that is the smaller.
fn png(page: &Page) -> Result<Vec<u8>> {
    let image = page.image()?;
    let encoded = image.to_small_png()?;
    let own = page.file().map(|(_, bytes)| bytes).filter(|bytes| {
        bytes.len() < encoded.len() && Image::png_size(bytes) == Some(image.size()) && bytes[BIT_DEPTH_AT] <= 8
    });
    Ok(own.map_or(encoded, <[u8]>::to_vec))
}

/// The sprite on pages of the size that was asked for. An export whose image is larger is laid out anew.
pub(super) fn fitted(Loaded { sprite, options, .. }: &Loaded) -> Result<Sprite> {
    let mut packing = options.packing.unwrap_or_default();
    let side = |size: Size| size.w.max(size.h);
    let fits = |sprite: &Sprite, packing: Packing| {
        sprite.pages().iter().filter_map(Page::size).all(|size| side(size) <= packing.max_size.into())
    };
    if packing.max_size == Packing::default().max_size {
        // Nobody asked for that size, so one large picture is no reason to refuse.
        let pieces = sprite.sheet().frames().iter().flat_map(|frame| &frame.pieces);
        let largest = pieces.map(|piece| side(piece.source.size())).max().unwrap_or(0) + 2 * u32::from(packing.extrude);
        packing.max_size = packing.max_size.max(largest.try_into().unwrap_or(u16::MAX));
    }
    if fits(sprite, packing) {
        return Ok(sprite.clone());
    }
    Ok(Atlas::pack(std::slice::from_ref(sprite), packing)?.sprites()[0].clone())
}
