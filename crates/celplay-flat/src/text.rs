//! Names that another language can point at.

use crate::ids::fresh_id;
use celplay::Sheet;
use foldhash::HashMap;
use std::ffi::c_char;
use std::sync::Arc;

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

/// What a [`Text`] points at. Moving it does not move its bytes.
#[derive(Debug)]
struct Stored {
    ended: String,
    id: u32,
}

impl Stored {
    fn new(text: &str) -> Self {
        Self { ended: [text, "\0"].concat(), id: fresh_id() }
    }

    #[inline]
    fn view(&self) -> Text {
        Text { chars: self.ended.as_ptr().cast(), len: self.ended.len() as u32 - 1, id: self.id }
    }
}

/// Each text that has been handed out, once. Nothing is ever removed.
#[derive(Debug, Default)]
pub(crate) struct Texts(HashMap<Box<str>, Stored>);

impl Texts {
    pub fn get(&mut self, text: &str) -> Text {
        if let Some(known) = self.0.get(text) {
            return known.view();
        }
        self.0.entry(text.into()).or_insert(Stored::new(text)).view()
    }
}

/// The names that a sheet's events and boxes carry. They are found by address, with no lock and no comparing.
#[derive(Debug)]
pub(crate) struct SheetNames(HashMap<usize, Arc<Stored>>);

impl SheetNames {
    /// It must not outlive the sheet, whose addresses could then be used again.
    pub fn new(sheet: &Sheet) -> Self {
        let markers = (0..sheet.frames().len()).flat_map(|frame| sheet.frame_data(frame));
        let tags = sheet.source().tags.iter().map(|tag| &tag.name);
        let names = markers.chain(tags).chain(sheet.slices().iter().map(|slice| &slice.name)).map(|name| &**name);
        let (mut by_text, mut by_address) = (HashMap::default(), HashMap::default());
        for name in names.chain(sheet.clips().map(|clip| clip.name())) {
            let stored = || Arc::clone(by_text.entry(name).or_insert_with(|| Arc::new(Stored::new(name))));
            by_address.entry(name.as_ptr().addr()).or_insert_with(stored);
        }
        Self(by_address)
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<Text> {
        self.0.get(&name.as_ptr().addr()).map(|stored| stored.view())
    }
}
