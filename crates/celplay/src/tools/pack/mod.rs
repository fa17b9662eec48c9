//! What celplay writes for a game to load.

mod json;
pub(crate) mod lua;
mod titles;
