use crate::pixels::{BlendMode, View};
use crate::{Image, PixelPoint, Size};

/// An image that cels are drawn on: the picture, or a composed group within it.
pub(super) struct Surface {
    pub image: Image,
    pub group: Option<usize>,
    pub is_blank: bool,
}

/// How a cel is put on a surface.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub at: PixelPoint,
    pub opacity: u8,
    pub mode: BlendMode,
}

impl Surface {
    pub fn new(size: Size, group: Option<usize>) -> Self {
        Self { image: Image::new(size), group, is_blank: true }
    }

    pub fn paint(&mut self, view: View<'_>, brush: Brush) {
        if self.is_blank && brush.opacity == u8::MAX {
            self.image.copy(view, brush.at);
        } else {
            self.image.draw(view, brush.at, brush.opacity, brush.mode);
        }
    }
}
