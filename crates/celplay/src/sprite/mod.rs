//! A sheet with its pages.

pub(crate) mod atlas;
pub(crate) mod member;
mod page;

pub use atlas::{Atlas, Packing};
pub use page::Page;

use crate::pixels::BlendMode;
use crate::{Error, Image, Piece, PixelRect, Pose, Result, Sheet, Source, Warning};
use member::Member;
use std::path::{Path, PathBuf};

/// What an import gives: the [`Sheet`] to play, the [`Page`]s to draw it from, and any warnings.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub(crate) sheet: Sheet,
    pub(crate) pages: Vec<Page>,
    pub(crate) warnings: Vec<Warning>,
    /// The sprite's own file, then its images. The first is an empty path if it has no name.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) members: Vec<Member>,
    pub(crate) unlisted: Unlisted,
}

/// The lists that an export was told to leave out of `meta`.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "contract"), expect(dead_code))]
pub(crate) struct Unlisted {
    pub tags: bool,
    pub layers: bool,
    pub slices: bool,
}

impl Sprite {
    /// A sheet that was made in code, with the pages that its frames lie on.
    pub fn new(sheet: Sheet, pages: impl IntoIterator<Item = Image>) -> Result<Self> {
        let pages: Vec<Page> = pages.into_iter().map(Page::from).collect();
        check_pieces(sheet.source(), &pages)?;
        let (warnings, files) = (sheet.warnings().to_vec(), vec![PathBuf::new()]);
        Ok(Self { sheet, pages, warnings, files, members: Vec::new(), unlisted: Unlisted::default() })
    }

    /// The clips, frames, boxes and pivots.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The textures. [`Quad::page`](crate::Quad::page) is an index into these.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// What loaded, but perhaps not as the artist meant it.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The file that it came from. The path is empty if it came from bytes.
    pub fn path(&self) -> &Path {
        &self.files[0]
    }

    /// Every file that went into it: its own, and then an export's images.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Checks that every page has pixels to give.
    pub fn check_images(&self) -> Result<()> {
        self.pages.iter().try_for_each(|page| page.image().map(drop))
    }

    /// For each page that is [missing](Page::is_missing), the error that says where it was sought. Nothing is decoded.
    pub fn missing_images(&self) -> impl Iterator<Item = Error> {
        self.pages.iter().filter(|page| page.is_missing()).filter_map(|page| page.image().err())
    }

    /// Whether every page is there, and of a format that celplay decodes.
    pub fn has_pixels(&self) -> bool {
        self.pages.iter().all(|page| !page.is_missing() && page.foreign_file().is_none())
    }

    /// A frame on its full canvas, as the artist saw it.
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
            image.draw(page.image()?.view(piece.source), piece.offset - area.corner(), u8::MAX, BlendMode::Normal);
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
