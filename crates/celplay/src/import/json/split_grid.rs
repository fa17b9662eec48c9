//! Exports with the Source "Sprite Grid" (`--split-grid`). Each cell of a frame is an entry under that frame's key.

use super::document::{Document, Entry};
use super::fields::{JsonRect, Text};
use crate::{Error, ErrorKind, PixelRect, Result, Size, Warning};

const CURE: &str = "export with the Source set to Sprite and not Sprite Grid, or load the .aseprite file";

/// Makes each cell a frame of its own. What counts the artist's frames or pixels would then be wrong, so is refused.
pub(super) fn take_apart(document: &mut Document<'_>) -> Result<Option<Warning>> {
    // Every frame has the same cells, so the first two entries tell.
    let [first, second, ..] = &document.frames.entries[..] else { return Ok(None) };
    if !are_cells_of_one_frame(first, second) {
        return Ok(None);
    }
    let meta = &document.meta;
    if !meta.tags().is_empty() || !meta.slices().is_empty() || meta.has_cel_texts() {
        let message = "each frame is split into the cells of a grid, which its tags, slices or cel texts do not count";
        return Err(Error::new(ErrorKind::Ambiguous, message).help(CURE));
    }
    for entry in &mut document.frames.entries {
        entry.filename = Text::default();
        entry.sprite_source_size = entry.sprite_source_size.map(JsonRect::at_zero);
    }
    Ok(Some(Warning::new("split-grid", format!("each cell of its grid plays as a frame; for whole frames, {CURE}"))))
}

/// A cell's `sourceSize` is its own size, and its `spriteSourceSize` is its place on the canvas.
fn are_cells_of_one_frame(first: &Entry<'_>, second: &Entry<'_>) -> bool {
    let cell = |entry: &Entry<'_>| {
        let place = PixelRect::from(entry.sprite_source_size?);
        (place.size() == Size::from(entry.source_size?)).then_some(place)
    };
    *first.filename == *second.filename
        && cell(first).zip(cell(second)).is_some_and(|(a, b)| a.size() == b.size() && a.corner() != b.corner())
}
