//! Numbers that stand for things of one sprite.

/// A clip, looked up once. It has meaning only with the sprite that gave it, and is never 0.
pub type ClipId = u64;

/// What an artist attached to a sprite, clip, layer, cel or box. It has meaning only with that sprite. 0 is nothing.
pub type UserDataId = u32;
