//! Names that another language can point at.

use crate::ids::fresh_id;
use celplay::Sheet;
use foldhash::{HashMap, HashMapExt};
use std::ffi::c_char;
use std::ops::Range;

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

    #[inline]
    fn new(ended: &[u8], id: u32) -> Self {
        Self { chars: ended.as_ptr().cast(), len: ended.len() as u32 - 1, id }
    }
}

/// Each text that has been handed out, once, with its zero and its id. Nothing is ever removed, and moving an entry
/// does not move its bytes.
#[derive(Debug, Default)]
pub(crate) struct Texts(HashMap<Box<str>, (Vec<u8>, u32)>);

impl Texts {
    pub fn get(&mut self, text: &str) -> Text {
        let (ended, id) = match self.0.get(text) {
            Some(known) => known,
            None => self.0.entry(text.into()).or_insert(([text.as_bytes(), b"\0"].concat(), fresh_id())),
        };
        Text::new(ended, *id)
    }
}

/// The names that a sheet's clips, events and boxes carry. They are found by address, with no lock and no comparing.
#[derive(Debug)]
pub(crate) struct SheetNames {
    /// Each name once, with its zero.
    bytes: Vec<u8>,
    /// A stretch of those, and its id.
    by_address: HashMap<usize, (Range<usize>, u32)>,
}

impl SheetNames {
    /// It must not outlive the sheet, whose addresses could then be used again.
    pub fn new(sheet: &Sheet) -> Self {
        let markers = (0..sheet.frames().len()).flat_map(|frame| sheet.frame_data(frame));
        let tags = sheet.source().tags.iter().map(|tag| &tag.name);
        let names = markers.chain(tags).chain(sheet.slices().iter().map(|slice| &slice.name)).map(|name| &**name);
        let expected = sheet.source().tags.len() + sheet.slices().len();
        let mut bytes = Vec::with_capacity(16 * expected);
        let (mut by_text, mut by_address) = (HashMap::with_capacity(expected), HashMap::with_capacity(expected));
        names.chain(sheet.clips().map(|clip| clip.name())).for_each(|name| {
            let store = || {
                bytes.extend_from_slice(name.as_bytes());
                bytes.push(0);
                (bytes.len() - name.len() - 1..bytes.len(), fresh_id())
            };
            by_address.entry(name.as_ptr().addr()).or_insert_with(|| by_text.entry(name).or_insert_with(store).clone());
        });
        Self { bytes, by_address }
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<Text> {
        self.by_address.get(&name.as_ptr().addr()).map(|(stretch, id)| Text::new(&self.bytes[stretch.clone()], *id))
    }
}
