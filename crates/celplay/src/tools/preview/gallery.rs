//! One HTML page that plays a project's sprites.

use super::contents::{Entry, Written};
use crate::{Error, Sprite};
use std::path::Path;

/// A self-contained page on which every clip plays and can be studied. Collect galleries to join them.
#[derive(Clone, Debug, Default)]
pub struct Gallery(Vec<Written>);

impl Gallery {
    /// A gallery of one sprite. One whose image is missing is shown with its times and boxes, and one whose image is
    /// damaged with the error.
    pub fn of(sprite: &Sprite) -> Self {
        Self(vec![Entry::new(sprite.path(), &[Some(Ok(sprite))]).write()])
    }

    /// A gallery that says why a sprite did not load.
    pub fn of_error(path: &Path, error: &Error) -> Self {
        Self(vec![Entry::new(path, &[Some(Err(error))]).write()])
    }

    /// The errors that it shows.
    #[doc(hidden)]
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.0.iter().flat_map(|sprite| &sprite.errors)
    }

    /// The page.
    pub fn to_html(&self) -> String {
        super::html::page(false, &Vec::from_iter(&self.0))
    }
}

impl FromIterator<Self> for Gallery {
    fn from_iter<I: IntoIterator<Item = Self>>(galleries: I) -> Self {
        Self(galleries.into_iter().flat_map(|gallery| gallery.0).collect())
    }
}
