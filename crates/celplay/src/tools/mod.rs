//! What is made from sprites: packs, names, diffs, contracts and previews. Values go in, and bytes come out.

#[cfg(feature = "contract")]
pub(crate) mod contract;
#[cfg(feature = "export")]
pub(crate) mod diff;
#[cfg(feature = "lua")]
pub(crate) mod lua_table;
#[cfg(feature = "export")]
pub(crate) mod mark;
#[cfg(feature = "export")]
pub(crate) mod names;
#[cfg(feature = "export")]
pub(crate) mod outline;
#[cfg(feature = "export")]
mod outputs;
#[cfg(feature = "export")]
pub(crate) mod pack;
#[cfg(feature = "export")]
pub(crate) mod paths;
#[cfg(feature = "preview")]
pub(crate) mod preview;

#[cfg(feature = "contract")]
pub use contract::{Breach, Report};
#[cfg(feature = "export")]
pub use diff::{Change, ChangeKind, diff};
#[cfg(feature = "export")]
pub use names::{Language, names};
#[cfg(feature = "export")]
pub use outputs::Outputs;
#[cfg(feature = "export")]
pub use pack::lua::LuaPack;
#[cfg(feature = "preview")]
pub use preview::*;
