//! What celplay writes for a game to load.

mod json;
pub(crate) mod lua;
mod titles;

use crate::{Limits, Options};
use std::path::{Path, PathBuf};

impl Options {
    /// Those that a game can see the effect of: without any that only set bounds, or lay out the pages.
    pub(crate) fn visible(&self) -> Self {
        Self { limits: Limits::default(), packing: Self::new().packing, ..self.clone() }
    }

    /// With each file that they name spelt another way.
    pub(crate) fn with_paths(self, spell: impl Fn(&Path) -> PathBuf) -> Self {
        Self { image: self.image.as_deref().map(&spell), palette: self.palette.as_deref().map(&spell), ..self }
    }
}
