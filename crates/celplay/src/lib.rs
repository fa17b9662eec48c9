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
//! | `preview` | Animated PNGs, GIFs and contact sheets |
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
#[cfg(feature = "contract")]
pub use tools::contract::{Breach, Report};
#[cfg(feature = "preview")]
pub use tools::preview::Preview;
#[cfg(feature = "export")]
pub use tools::{diff::Change, diff::ChangeKind, diff::diff, outputs::Outputs};

/// What only celplay's own crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use celplay_core::internal::*;

    #[cfg(feature = "contract")]
    pub use crate::files::check::{contract_for, path_in_repository};
    #[cfg(feature = "export")]
    pub use crate::files::{find::AtlasSources, find::find_sprites, find::sprites_in, lua_pack::pack_lua};
    #[cfg(feature = "contract")]
    pub use crate::tools::contract::breaches_of;
    #[cfg(feature = "preview")]
    pub use crate::tools::preview::Exhibit;
    #[cfg(any(feature = "export", feature = "preview"))]
    pub use crate::tools::words;
    #[cfg(feature = "export")]
    pub use crate::tools::{names, outputs, pack::lua::LuaPack};
}
