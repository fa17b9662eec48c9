//! For the LÖVE library
//!
//! What it calls through LuaJIT's FFI. A text that these give lasts until the thread's next such call.

use crate::boundary::{ask, c_string, guard, optional_text, text};
use crate::handles::Sprite;
use celplay::Options;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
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
