//! A sheet with its pages.

pub(crate) mod atlas;
mod image_name;
pub(crate) mod member;
mod page;
mod paint;

pub use atlas::{Atlas, Packing};
pub(crate) use image_name::ImageName;
pub use page::Page;
pub(crate) use paint::Paint;

use crate::pixels::Pixel;
use crate::{Error, Image, Name, Piece, PixelRect, Pose, Result, Sheet, Source, Warning};
use member::Members;
use std::path::{Path, PathBuf};

/// What an import gives: the [`Sheet`] to play, the [`Page`]s to draw it from, and any warnings.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub(crate) sheet: Sheet,
    pub(crate) pages: Vec<Page>,
    pub(crate) paint: Paint,
    pub(crate) maps: Vec<Map>,
    pub(crate) palette: Vec<Pixel>,
    pub(crate) warnings: Vec<Warning>,
    /// The sprite's own file, then its images and palette. The first is an empty path if it has no name.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) members: Members,
    pub(crate) unlisted: Unlisted,
}

/// A second set of pages, with the layout of the first.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub name: Name,
    pub pages: Vec<Page>,
}

/// What a file does not hold, as opposed to what its sprite does not have.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "export"), expect(dead_code))]
pub(crate) struct Unlisted {
    pub tags: bool,
    pub layers: bool,
    pub slices: bool,
    /// The sprite's user data, pixel ratio and hidden layers, which no export has, and no pack of the first version.
    pub details: bool,
    /// Aseprite exports properties from 1.3.15 on.
    pub properties: bool,
}

impl Sprite {
    /// A sheet that was made in code, with the pages that its frames lie on.
    pub fn new(sheet: Sheet, pages: impl IntoIterator<Item = Image>) -> Result<Self> {
        let pages: Vec<Page> = pages.into_iter().map(Page::from).collect();
        check_pieces(sheet.source(), &pages)?;
        let (warnings, files) = (sheet.warnings().to_vec(), vec![PathBuf::new()]);
        let (paint, maps, palette, members, unlisted) = Default::default();
        Ok(Self { sheet, pages, paint, maps, palette, warnings, files, members, unlisted })
    }

    /// The clips, frames, boxes and pivots.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The textures. [`Quad::page`](crate::Quad::page) is an index into these.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The name and pages of each `map:` layer. They have the layout of [`pages`](Self::pages).
    pub fn maps(&self) -> impl ExactSizeIterator<Item = (&str, &[Page])> {
        self.maps.iter().map(|map| (&*map.name, &map.pages[..]))
    }

    /// The same sheet on the pages of one map, such as `normal`.
    pub fn map(&self, name: &str) -> Result<Self> {
        let unknown = || Error::unknown("map", name, self.maps().map(|(name, _)| name)).in_file(self.path());
        let (_, pages) = self.maps().find(|&(known, _)| known == name).ok_or_else(unknown)?;
        Ok(Self { pages: pages.to_vec(), paint: Paint::Map, maps: Vec::new(), ..self.clone() })
    }

    /// The RGBA colours of a native file's palette on its first frame, after any swap. An export or a pack has none.
    pub fn palette(&self) -> &[[u8; 4]] {
        &self.palette
    }

    /// What loaded, but perhaps not as the artist meant it.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The file that it came from. The path is empty if it came from bytes.
    pub fn path(&self) -> &Path {
        &self.files[0]
    }

    /// Every file that went into it: its own, and then any images and palette.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Checks that every page has pixels to give.
    pub fn check_images(&self) -> Result<()> {
        self.all_pages().try_for_each(|page| page.image().map(drop))
    }

    /// For each page that is [missing](Page::is_missing), the error that says where it was sought. Nothing is decoded.
    pub fn missing_images(&self) -> impl Iterator<Item = Error> {
        self.all_pages().filter(|page| page.is_missing()).filter_map(|page| page.image().err())
    }

    /// Whether every page is there, and of a format that celplay decodes.
    pub fn has_pixels(&self) -> bool {
        self.all_pages().all(|page| !page.is_missing() && page.foreign_file().is_none())
    }

    fn all_pages(&self) -> impl Iterator<Item = &Page> {
        self.pages.iter().chain(self.maps.iter().flat_map(|map| &map.pages))
    }

    /// A frame on its full canvas, as the artist saw it. It is premultiplied if the pages are.
    pub fn frame_image(&self, frame: usize) -> Result<Image> {
        let pose = Pose::new(&self.sheet, frame);
        self.draw(&pose, pose.canvas().into())
    }

    /// What a pose shows within this rectangle of its canvas, unflipped and unscaled.
    pub fn draw(&self, pose: &Pose<'_>, area: PixelRect) -> Result<Image> {
        self.draw_pieces(pose.pieces(), area)
    }

    pub(crate) fn draw_pieces<'a>(&self, pieces: impl Iterator<Item = &'a Piece>, area: PixelRect) -> Result<Image> {
        self.sheet.rules().limits.check_size(area.size()).map_err(|error| error.in_file(self.path()))?;
        let mut image = Image::new(area.size());
        for piece in pieces {
            let page =
                self.pages.get(piece.page as usize).ok_or_else(|| Error::invalid("the pose is of another sprite"))?;
            self.paint.stack(&mut image, page.image()?.view(piece.source), piece.offset - area.corner());
        }
        image.clear_hidden_colours();
        Ok(image)
    }
}

/// Refuses a frame that reaches outside its page.
pub(crate) fn check_pieces(source: &Source, pages: &[Page]) -> Result<()> {
    for (number, piece) in source.frames.iter().flat_map(|frame| frame.pieces.iter().map(|piece| (frame.number, piece)))
    {
        let fault = match pages.get(piece.page as usize).map(Page::size) {
            None => format!("is on page {}, which does not exist", piece.page),
            Some(Some(size)) if !PixelRect::from(size).contains(piece.source) => {
                format!("is {}, outside the {size} image", piece.source)
            }
            Some(_) => continue,
        };
        return Err(
            Error::invalid(format!("frame {number} {fault}")).help("export the JSON and its image again, together")
        );
    }
    Ok(())
}
