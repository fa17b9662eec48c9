//! What celplay writes for other programs: packs and names.

mod find;
mod json_pack;
mod lua_pack;
mod names;
mod outputs;
mod paths;

pub use find::{find_sprites, without_exports_of_natives};
#[cfg(feature = "contract")]
pub(crate) use lua_pack::Notes;
pub use lua_pack::{lua_pack, lua_pack_options, lua_pack_path};
pub use names::{Language, build_names, names};
pub use outputs::Outputs;
#[cfg(feature = "contract")]
pub(crate) use paths::{native_beside, relative_path};
