//! The only code that touches the disk.

#[cfg(feature = "contract")]
pub(crate) mod check;
#[cfg(feature = "export")]
mod exported;
#[cfg(feature = "export")]
pub(crate) mod find;
#[cfg(feature = "export")]
mod guard;
mod load;
#[cfg(feature = "export")]
pub(crate) mod lua_pack;
#[cfg(feature = "export")]
mod names;
#[cfg(feature = "watch")]
mod watch;
#[cfg(feature = "export")]
mod write;

#[cfg(feature = "contract")]
pub use check::check;
pub use load::load;
#[cfg(feature = "toml")]
pub use load::load_machine;
#[cfg(feature = "export")]
pub use names::build_names;
#[cfg(feature = "watch")]
pub use watch::{Reload, Watcher};
