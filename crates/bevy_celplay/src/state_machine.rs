use celplay::{Animator, Definition, Machine, Result};
use std::sync::{Arc, OnceLock};

/// A state machine that can be made before its sprite has loaded. Clones share it, and it is built once.
#[derive(Clone, Debug)]
pub struct StateMachine(Arc<(Definition, OnceLock<Machine>)>);

impl StateMachine {
    /// A machine that was written in code.
    pub fn new(definition: Definition) -> Self {
        Self(Arc::new((definition, OnceLock::new())))
    }

    /// A machine that was written as TOML.
    pub fn from_toml(toml: &str) -> Result<Self> {
        celplay::machine_from_toml(toml).map(Self::new)
    }

    pub(crate) fn control(&self, animator: &mut Animator) -> Result<()> {
        let (definition, built) = &*self.0;
        match built.get() {
            Some(machine) => animator.set_machine(machine),
            None => {
                let machine = definition.build(animator.sheets())?;
                animator.set_machine(built.get_or_init(|| machine))
            }
        }
    }
}
