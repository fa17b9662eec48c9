//! Numbers that stand for things of one sprite.

use std::sync::atomic::{AtomicU32, Ordering};

/// A clip, looked up once. It has meaning only with the sprite that gave it, and is never 0.
pub type ClipId = u64;

/// What an artist attached to a sprite, clip, layer, cel or box. It has meaning only with that sprite. 0 is nothing.
pub type UserDataId = u32;

/// A number above 0 that no sprite has given out.
pub(crate) fn fresh_id() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
