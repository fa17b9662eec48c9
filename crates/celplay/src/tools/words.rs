//! How messages and pages spell lists, long texts and colours.

use std::borrow::Cow;
use std::fmt::Display;

/// The first few items, between commas.
pub fn list(items: impl Iterator<Item: Display>) -> String {
    list_with(", ", items)
}

/// The first few items, between separators.
pub fn list_with(separator: &str, mut items: impl Iterator<Item: Display>) -> String {
    const SHOWN: usize = 12;
    let mut shown = Vec::from_iter(items.by_ref().take(SHOWN).map(|item| item.to_string()));
    shown.extend(items.next().map(|_| "…".to_owned()));
    shown.join(separator)
}

/// A text, or only so many of its characters.
pub fn cut(text: &str, longest: usize) -> Cow<'_, str> {
    text.char_indices().nth(longest).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

/// As Aseprite exports it: `#rrggbbaa`.
pub fn hex_colour(rgba: [u8; 4]) -> String {
    format!("#{:08x}", u32::from_be_bytes(rgba))
}
