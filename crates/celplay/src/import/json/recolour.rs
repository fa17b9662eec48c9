//! Showing an indexed export in another palette.

use crate::import::palette::Swap;
use crate::pixels::{OVERDRAW, Pixel};
use crate::{Error, Image, Limits, Page, PixelRect, Result};
use foldhash::HashSet;

/// The page in this palette, which must reach the colours of the `drawn` areas, but not those of maps or boxes.
pub(super) fn by_index(
    page: &Page,
    palette: &[Pixel],
    drawn: impl Iterator<Item = PixelRect>,
    limits: &Limits,
) -> Result<Image> {
    let own = page.image()?;
    let indexes = page.file().and_then(|(_, bytes)| Image::png_indexes(bytes));
    let indexes = indexes.filter(|indexes| indexes.len() == own.pixels().len()).ok_or_else(|| {
        Error::invalid("its image has no palette, so there is none for the option `palette` to replace")
            .help("load the .aseprite file, or export an indexed sprite as a PNG")
    })?;
    let drawn = HashSet::from_iter(drawn.filter_map(|area| area.intersection(own.size().into())));
    limits.check_pixels(drawn.iter().map(|area| area.size().area()).sum::<u64>() / OVERDRAW)?;

    let mut image = own.clone();
    for (pixel, &index) in image.pixels_mut().iter_mut().zip(&indexes).filter(|(pixel, _)| pixel[3] > 0) {
        *pixel = palette.get(usize::from(index)).copied().unwrap_or(*pixel);
    }
    let (mut swap, width) = (Swap::new(&[], palette), own.size().w as usize);
    for PixelRect { x, y, w, h } in drawn {
        let places = (y as usize..).take(h as usize).flat_map(|y| (y * width + x as usize..).take(w as usize));
        places.filter(|&place| own.pixels()[place][3] > 0).for_each(|place| _ = swap.at(indexes[place].into()));
    }
    swap.check().map(|()| image)
}
