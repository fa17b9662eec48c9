//! What a sprite's pixels stand for, which decides how its pieces stack.

use crate::pixels::{BlendMode, View, multiply};
use crate::{Image, PixelPoint, PixelRect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Paint {
    #[default]
    Straight,
    Premultiplied,
    /// Each part has its own copy of a map that they share.
    Map,
}

impl Paint {
    /// Lays a piece over an image, with its corner at `at`.
    pub fn stack(self, image: &mut Image, piece: View<'_>, at: PixelPoint) {
        match self {
            Self::Straight => image.draw(piece, at, u8::MAX, BlendMode::Normal),
            Self::Premultiplied => image.each_row(piece, at, |row, over| {
                for (under, over) in row.iter_mut().zip(over) {
                    *under = std::array::from_fn(|channel| {
                        over[channel].saturating_add(multiply(under[channel], u8::MAX - over[3]))
                    });
                }
            }),
            Self::Map => {
                // A pixel that is there already is the same paint, and must not be laid on twice.
                let (mut fresh, under) = (Image::from(piece), PixelRect::at(at, piece.size()));
                let Some(shared) = under.intersection(image.size().into()) else { return };
                fresh.each_row(image.view(shared), shared.corner() - at, |row, under| {
                    row.iter_mut().zip(under).filter(|(own, under)| *own == *under).for_each(|(own, _)| *own = [0; 4]);
                });
                Self::Straight.stack(image, fresh.whole(), at);
            }
        }
    }
}
