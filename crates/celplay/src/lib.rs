//! Makes Aseprite the one source of truth for a game's sprite animation.
//!
//! [`load`] reads an `.aseprite` file or a JSON export into a [`Sprite`]: a [`Sheet`] of clips, boxes and pivots, and
//! the [`Page`]s that hold its pixels. An [`Animator`] or a bare [`Playhead`] plays the sheet, and gives [`Event`]s and
//! a [`Pose`] to draw.
//!
//! ```no_run
//! # #[cfg(feature = "fs")] {
//! let knight = celplay::load("assets/knight.aseprite")?;
//! let mut hero = celplay::Animator::new(knight.sheet());
//! hero.play("attack")?;
//! for event in hero.advance(1.0 / 60.0) {
//!     println!("{event}");
//! }
//! # }
//! # Ok::<(), celplay::Error>(())
//! ```
//!
//! [`Options`] holds the choices of an import. [`Import`] does one without any I/O, for asynchronous engines.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `fs` (default) | Loading by path |
//! | `watch` | Hot reload |
//! | `toml` | State machines from files |
//! | `export` | Packs, `diff`, and generated names for `build.rs` |
//! | `lua` | The table that the LÖVE library plays |
//! | `contract` | `check` |
//! | `preview` | Animated PNGs, GIFs, contact sheets and the gallery |
//! | `mint` | Conversions for [`Vec2`] |

#[cfg(feature = "fs")]
mod files;
mod import;
mod pixels;
mod sprite;
#[cfg(any(feature = "lua", feature = "preview"))]
mod tools;

pub use celplay_core::*;
#[cfg(feature = "fs")]
pub use files::*;
pub use import::*;
pub use pixels::Image;
pub use sprite::{Atlas, Packing, Page, Sprite};
#[cfg(any(feature = "export", feature = "preview"))]
pub use tools::*;
