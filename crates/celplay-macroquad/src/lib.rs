//! Plays Aseprite files and JSON exports in macroquad, exactly as the artist saw them.
//!
//! ```no_run
//! use celplay_macroquad::{Aseprite, DrawParams, OrLog};
//! use macroquad::prelude::*;
//!
//! #[macroquad::main("knight")]
//! async fn main() -> Result<(), celplay::Error> {
//!     let knight = Aseprite::load("assets/knight.aseprite").await?;
//!     let mut hero = knight.animator();
//!     loop {
//!         hero.set(if is_key_down(KeyCode::Right) { "run" } else { "idle" }).or_log();
//!         hero.advance(get_frame_time());
//!         knight.draw(&hero, DrawParams::at(200.0, 200.0));
//!         next_frame().await;
//!     }
//! }
//! ```
//!
//! Every rule of import, playback and geometry is [`celplay`]'s. This crate only connects it to macroquad.

mod asset;
mod draw;
mod mesh;

pub use asset::Aseprite;
pub use celplay;
pub use draw::{DrawParams, Drawable, draw, draw_boxes};
pub use mesh::draw_many;

use std::cell::RefCell;
use std::collections::HashSet;

/// For game loops, which meet the same mistake on every frame and should go on.
pub trait OrLog<T> {
    /// The value. An error is logged instead, the first time that it comes.
    fn or_log(self) -> Option<T>;
}

impl<T> OrLog<T> for celplay::Result<T> {
    fn or_log(self) -> Option<T> {
        self.inspect_err(log_once).ok()
    }
}

#[cold]
fn log_once(error: &celplay::Error) {
    thread_local! {
        /// It lives where macroquad's own state does: on the thread of the game loop.
        static LOGGED: RefCell<HashSet<String>> = RefCell::default();
    }
    if LOGGED.with_borrow_mut(|logged| logged.insert(error.to_string())) {
        macroquad::logging::error!("{}", error);
    }
}

#[cfg(all(doctest, feature = "watch"))]
#[doc = include_str!("../../../docs/macroquad.md")]
mod guide {}
