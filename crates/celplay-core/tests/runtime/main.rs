//! The run time, through its public interface.

mod allocation;
mod animator;
mod bake;
mod feel;
mod machine;
mod model;
mod playback;
mod pose;
mod properties;
mod selector;
mod stored;
mod support;
