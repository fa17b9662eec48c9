//! Choosing clips: selectors, and state machines.

mod condition;
mod definition;
mod machine;
mod running;
mod selector;

pub use definition::{Definition, Parameter, State, Transition};
pub use machine::Machine;
pub(crate) use machine::Shows;
pub(crate) use running::{Running, RunningSnapshot};
pub(crate) use selector::Choice;
pub use selector::Selector;
