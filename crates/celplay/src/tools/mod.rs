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
pub mod names;
#[cfg(feature = "export")]
pub(crate) mod outline;
#[cfg(feature = "export")]
pub mod outputs;
#[cfg(feature = "export")]
pub(crate) mod pack;
#[cfg(feature = "export")]
pub(crate) mod paths;
#[cfg(feature = "preview")]
pub(crate) mod preview;
#[cfg(any(feature = "export", feature = "preview"))]
mod runs;
#[cfg(any(feature = "export", feature = "preview"))]
pub mod words;
