//! The `celplay` program, as users run it. Tests that need more than Rust are ignored by default, and `.ci/run` runs them.

mod checking;
mod commands;
mod love;
mod packing;
mod previews;
mod scenarios;
mod support;
#[cfg(unix)]
mod terminal;
mod trace;
mod writing;
