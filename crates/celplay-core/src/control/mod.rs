//! Choosing clips: selectors, and state machines.

mod condition;
mod definition;
mod fit;
mod machine;
mod parameter;
mod running;
mod saved;
mod selector;
mod values;

pub use definition::{Definition, State, Transition};
pub use machine::Machine;
pub(crate) use machine::StateClips;
pub(crate) use parameter::Kind;
pub use parameter::{Parameter, ParameterId, ParameterKey};
pub(crate) use running::{Moment, Outlook, RunningMachine};
pub(crate) use saved::{MachineAdditions, SavedMachine};
pub(crate) use selector::Choice;
pub use selector::Selector;
