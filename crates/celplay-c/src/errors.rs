//! Versions and errors

use crate::boundary::c_string;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};

/// Rises whenever a program that was built with an older header would break. Additions leave it as it is.
pub const ABI_VERSION: u32 = 1;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub enum ErrorKind {
    /// Nothing has.
    #[default]
    None,
    /// A file could not be read or written.
    Io,
    /// The input is damaged, or is not what it should be.
    Invalid,
    /// An export does not say enough to know what the artist saw.
    Ambiguous,
    /// The input is past a limit.
    Limit,
    /// No clip, part, state or parameter has that name.
    UnknownName,
    /// A pointer is NULL, an index is out of range, or text is not UTF-8.
    Argument,
    /// An array is too short.
    ShortBuffer,
    /// A fault of celplay's own. Please report it.
    Internal,
}

/// Why a call failed. It is boxed so that the calls that succeed pass only a word around.
pub(crate) struct Failure(Box<(ErrorKind, String)>);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

thread_local! {
    static LAST: RefCell<(ErrorKind, CString)> = RefCell::default();
}

impl Failure {
    #[cold]
    pub fn new(kind: ErrorKind, message: std::fmt::Arguments<'_>) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    /// For an error that can only be about an index or a count.
    #[cold]
    pub fn out_of_range(error: celplay::Error) -> Self {
        Self::new(ErrorKind::Argument, format_args!("{error}"))
    }

    /// Makes it the thread's last error, unless the thread is ending.
    #[cold]
    pub fn record(self) {
        let (kind, message) = *self.0;
        _ = LAST.try_with(|last| last.replace((kind, c_string(&message))));
    }
}

impl From<celplay::Error> for Failure {
    #[cold]
    fn from(error: celplay::Error) -> Self {
        let kind = match error.kind() {
            celplay::ErrorKind::Io => ErrorKind::Io,
            celplay::ErrorKind::Ambiguous => ErrorKind::Ambiguous,
            celplay::ErrorKind::Limit => ErrorKind::Limit,
            celplay::ErrorKind::UnknownName => ErrorKind::UnknownName,
            _ => ErrorKind::Invalid,
        };
        Self::new(kind, format_args!("{error}"))
    }
}

/// The library's CELPLAY_ABI_VERSION. Compare it with the header's when you load the library at run time.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_abi_version() -> u32 {
    ABI_VERSION
}

/// The library's version, such as "1.2.3". It lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The file, cause and cure of this thread's last failure, or "". It lasts until the next failure or clearing.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_error() -> *const c_char {
    LAST.try_with(|last| last.borrow().1.as_ptr()).unwrap_or(<&CStr>::default().as_ptr())
}

/// The sort of that failure.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_error_kind() -> ErrorKind {
    LAST.try_with(|last| last.borrow().0).unwrap_or_default()
}

/// Forgets it. A call that succeeds does not, so clear it first where false or 0 may be either an answer or a failure.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_clear_error() {
    _ = LAST.try_with(RefCell::take);
}
