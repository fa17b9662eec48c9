//! Objects that a caller wrote in its own language, and that crossed as JSON.
//!
//! None of this is generic, so it is compiled here, for size, and not in a binding that is compiled for speed.

use celplay::{Definition, Error, OwnedPlay, Result};

/// The options of a play, with the keys that a state machine's file gives them.
pub fn play_from_json(json: &str) -> Result<OwnedPlay> {
    serde_json::from_str(json).map_err(|cause| explain("the options of the play", &cause))
}

/// A state machine, with the keys of its file.
pub fn machine_from_json(json: &str) -> Result<Definition> {
    serde_json::from_str(json).map_err(|cause| explain("the state machine", &cause))
}

/// The caller never saw the text, so a place in it would mean nothing.
fn explain(what: &str, cause: &serde_json::Error) -> Error {
    let cause = cause.to_string();
    Error::invalid(cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause)).at(what)
}
