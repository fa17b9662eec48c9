use crate::sprite::{Unlisted, atlas, member::Member};
use crate::{Image, Options, Page, PixelPoint, PixelRect, Result, Source, Sprite, Warning};
use std::path::PathBuf;

/// A sprite before baking.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub source: Source,
    pub pages: Vec<Page>,
    pub warnings: Vec<Warning>,
    /// Whether its pages are single pictures that celplay drew, which may be packed.
    pub is_loose: bool,
    pub members: Vec<Member>,
    pub unlisted: Unlisted,
}

impl Draft {
    /// Adds a picture as a page of its own, and gives that page's index and rectangle.
    pub fn add_picture(&mut self, picture: Image) -> (u32, PixelRect) {
        let whole = PixelRect::at(PixelPoint::default(), picture.size());
        self.pages.push(picture.into());
        self.is_loose = true;
        (self.pages.len() as u32 - 1, whole)
    }

    pub fn bake(mut self, options: &Options, files: Vec<PathBuf>) -> Result<Sprite> {
        if let Some(packing) = options.packing.filter(|_| self.is_loose) {
            self.pages = atlas::pack_loose(&mut self.source, &self.pages, packing, &options.rules.limits)?;
        }
        let sheet = self.source.bake_with(&options.rules)?;
        self.warnings.extend_from_slice(sheet.warnings());
        Ok(Sprite {
            sheet,
            pages: self.pages,
            warnings: self.warnings,
            files,
            members: self.members,
            unlisted: self.unlisted,
        })
    }
}
