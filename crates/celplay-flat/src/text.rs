//! Names that another language can point at.

use crate::ids::fresh_id;
use foldhash::HashMap;
use std::ffi::c_char;

/// UTF-8 text with a zero byte after it. It lives as long as the [`Sprite`](crate::Sprite) that gave it.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    /// The first byte.
    pub chars: *const c_char,
    /// The number of bytes, without the zero.
    pub len: u32,
    /// No other text of the process has this number, so a binding can cache its own string under it.
    pub id: u32,
}

impl Text {
    pub(crate) const EMPTY: Self = Self { chars: c"".as_ptr(), len: 0, id: 0 };
}

/// Each text that has been handed out, once. Nothing is ever removed, so the bytes stay where they are.
#[derive(Debug, Default)]
pub(crate) struct Texts(HashMap<Box<str>, (String, u32)>);

impl Texts {
    pub fn get(&mut self, text: &str) -> Text {
        let view = |(ended, id): &(String, u32)| Text { chars: ended.as_ptr().cast(), len: text.len() as u32, id: *id };
        if let Some(known) = self.0.get(text) {
            return view(known);
        }
        view(self.0.entry(text.into()).or_insert(([text, "\0"].concat(), fresh_id())))
    }
}
