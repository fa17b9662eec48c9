//! The run time, through its public interface.

mod allocation;
mod animator;
mod bake;
mod machine;
mod playback;
mod pose;
mod properties;
mod selector;
mod support;
