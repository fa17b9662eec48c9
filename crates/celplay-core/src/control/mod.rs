//! Choosing clips: selectors, and state machines.

mod condition;
mod definition;
mod fit;
mod machine;
mod parameter;
mod running;
mod selector;

pub use definition::{Definition, State, Transition};
pub use machine::Machine;
pub(crate) use machine::StateClips;
pub(crate) use parameter::{Kind, Value};
pub use parameter::{Parameter, ParameterId, ParameterKey};
pub(crate) use running::{MachineAdditions, Moment, Outlook, RunningMachine, SavedMachine};
pub(crate) use selector::Choice;
pub use selector::Selector;
