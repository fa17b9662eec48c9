//! For the LÖVE library
//!
//! What it calls through LuaJIT's FFI. A text that these give lasts until the thread's next such call.

use crate::boundary::{ask, c_string, guard, nth, optional_text, text};
use crate::handles::Sprite;
use celplay::Options;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ptr::null;

thread_local! {
    static LENT: RefCell<CString> = RefCell::default();
}

fn lend(text: &str) -> *const c_char {
    LENT.with_borrow_mut(|lent| {
        *lent = c_string(text);
        lent.as_ptr()
    })
}

/// A chunk of Lua that returns the sprite's sheet, as a Lua pack holds it.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_lua_sheet(sprite: Option<&Sprite>) -> *const c_char {
    ask(sprite, null(), |Sprite(sprite)| Ok(lend(&sprite.inner().to_lua())))
}

/// Writes the Lua packs of a sprite or a folder, as `celplay pack --lua` does, and gives a line for each warning.
/// Each pack keeps its sets of options, and gains `options` unless that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_lua_pack(path: *const c_char, options: *const c_char, force: bool) -> *const c_char {
    guard(null(), || {
        // SAFETY: the caller's strings are valid.
        let (path, options) = unsafe { (text(path, "path")?, optional_text(options, "text of the options")?) };
        let warnings =
            celplay::internal::pack_lua(&[path.into()], options.map(Options::from_json).transpose()?.as_ref(), force)?;
        let lines = warnings.iter().map(|(file, warning)| format!("{}: {}\n", file.display(), warning.message));
        Ok(lend(&lines.collect::<String>()))
    })
}

/// A number that is equal for pages of the same content, so that they can share a texture. It decodes no image, and
/// holds only while the library stays loaded. It is 0 if the call fails.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_page_hash(sprite: Option<&Sprite>, index: u32) -> u64 {
    ask(sprite, 0, |Sprite(sprite)| {
        let (page, mut hasher) = (nth(sprite.inner().pages(), index, "page")?, DefaultHasher::new());
        let content = page.file().map_or_else(|| page.image().map(celplay::Image::rgba), |(_, bytes)| Ok(bytes))?;
        (content, page.size().map(|size| size.w)).hash(&mut hasher);
        Ok(hasher.finish())
    })
}
