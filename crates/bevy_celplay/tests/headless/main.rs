//! The plugin in a real Bevy app, without a window.

mod component;
mod disabled;
mod feel;
mod game;
mod loading;
mod materials;
mod playing;
mod rollback;
