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

mod atlas;
#[cfg(feature = "contract")]
mod contract;
mod cutout;
#[cfg(feature = "export")]
mod diff;
#[cfg(feature = "export")]
mod export;
mod import;
mod json;
mod layer_roles;
#[cfg(feature = "fs")]
mod load;
#[cfg(feature = "lua")]
mod lua;
mod namesakes;
mod native;
mod options;
mod origin;
mod page;
mod painted;
mod pixels;
#[cfg(feature = "preview")]
mod preview;
mod sprite;
mod text;
#[cfg(feature = "toml")]
mod toml_file;
#[cfg(feature = "watch")]
mod watch;

pub use atlas::{Atlas, Packing};
pub use celplay_core::*;
pub use import::{Import, from_bytes, from_reader, from_str};
#[cfg(feature = "fs")]
pub use load::load;
pub use options::Options;
pub use page::Page;
pub use pixels::Image;
pub use sprite::Sprite;

#[cfg(feature = "contract")]
pub use contract::{Breach, Report, check, contract_for};
#[cfg(feature = "export")]
pub use diff::{Change, ChangeKind, diff};
#[cfg(feature = "export")]
pub use export::{AtlasSources, Language, LuaPack, Outputs, build_names, find_sprites, names};
#[cfg(feature = "lua")]
pub use lua::LuaValue;
#[cfg(feature = "preview")]
pub use preview::{Gallery, Preview};
#[cfg(all(feature = "toml", feature = "fs"))]
pub use toml_file::load_machine;
#[cfg(feature = "toml")]
pub use toml_file::machine_from_toml;
#[cfg(feature = "watch")]
pub use watch::{Reload, Watcher};
