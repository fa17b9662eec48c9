//! What celplay writes for other programs: packs and names.

mod find;
mod json_pack;
mod lua_pack;
mod names;
mod outputs;
mod paths;
mod titles;

pub use find::{AtlasSources, find_sprites};
pub use lua_pack::LuaPack;
#[cfg(feature = "contract")]
pub(crate) use lua_pack::Notes;
pub use names::{Language, build_names, names};
pub use outputs::Outputs;
#[cfg(feature = "contract")]
pub(crate) use paths::{native_beside, normalised, relative_path, resolved};
