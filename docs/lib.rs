//! Runs the Rust examples in the README and the manual as doc tests. The engines' pages run in their own crates.

#![cfg(doctest)]

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("importing.md")]
mod importing {}

#[doc = include_str!("playback.md")]
mod playback {}

#[doc = include_str!("state-machines.md")]
mod state_machines {}

#[doc = include_str!("other-engines.md")]
mod other_engines {}

#[doc = include_str!("packing.md")]
mod packing {}

#[doc = include_str!("changing-art.md")]
mod changing_art {}

#[doc = include_str!("game-feel.md")]
mod game_feel {}
