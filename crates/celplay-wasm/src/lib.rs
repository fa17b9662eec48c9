//! The WebAssembly module of the npm package. The TypeScript in `web/src` is its only caller, and documents each call.
//!
//! Results go out as JavaScript's own objects, or as copies. So no caller holds a view that a growing memory would kill.

mod animator;
mod control;
mod crowd;
mod import;
mod js;
mod look;
mod names;
mod pose;
mod sprite;
mod stage;
