//! What celplay's C library and WebAssembly module share. It turns the run time's borrowed values into plain structs,
//! which another language reads in place. It holds no rule of its own, and touches no file.
//!
//! The comments of the `repr(C)` types go into `celplay.h`, and so speak to C programmers.

mod animator;
mod crowd;
mod describe;
mod event;
mod geometry;
mod ids;
mod play;
mod sprite;
mod text;
mod written;

pub use animator::{Animator, Clip, How};
pub use crowd::Crowd;
pub use describe::user_data_json;
pub use event::Event;
pub use geometry::{Hitbox, Origin, Place, Point, Quad, Rect, Vec2};
pub use ids::{ClipId, UserDataId};
pub use play::*;
pub use sprite::Sprite;
pub use text::Text;
pub use written::{machine_from_json, play_from_json};
