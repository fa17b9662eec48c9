//! Setting and reading the parameters of an animator's state machine.

use super::Animator;
use crate::control::Kind;
use crate::{Error, ParameterKey, Result};

impl Animator {
    /// Sets a bool parameter of the machine, by name or id.
    #[inline]
    pub fn set_bool(&mut self, parameter: impl ParameterKey, value: bool) -> Result<()> {
        self.set_parameter(parameter, Kind::Bool, value.into())
    }

    /// Sets a number parameter of the machine, by name or id. NaN and infinity are ignored.
    #[inline]
    pub fn set_number(&mut self, parameter: impl ParameterKey, value: f32) -> Result<()> {
        self.set_parameter(parameter, Kind::Number, value)
    }

    /// Sets a trigger of the machine, by name or id. It stays set until a transition uses it, or its buffer runs out.
    pub fn trigger(&mut self, trigger: impl ParameterKey) -> Result<()> {
        self.set_trigger(trigger, true)
    }

    /// Takes back a trigger that no transition has used.
    pub fn reset_trigger(&mut self, trigger: impl ParameterKey) -> Result<()> {
        self.set_trigger(trigger, false)
    }

    /// A parameter's present value. A bool or trigger is 0 or 1.
    pub fn parameter(&self, parameter: impl ParameterKey) -> Result<f32> {
        let running = self.machine.as_ref().ok_or_else(no_machine)?;
        Ok(running.value(running.parameters().index_of(parameter)?, self.coasted))
    }

    /// Games set every parameter on every update, nearly always to what it is already.
    #[inline(always)]
    fn set_parameter(&mut self, parameter: impl ParameterKey, kind: Kind, number: f32) -> Result<()> {
        let is_so = self.machine.as_ref().is_some_and(|running| running.surely_has(parameter, kind, number));
        if is_so { Ok(()) } else { self.change_parameter(parameter, kind, number) }
    }

    #[inline(never)]
    fn change_parameter(&mut self, parameter: impl ParameterKey, kind: Kind, number: f32) -> Result<()> {
        let running = self.machine.as_mut().ok_or_else(no_machine)?;
        let index = running.parameters().typed_index(parameter, kind)?;
        if number.is_finite() && running.set(index, number) {
            self.details.wake();
        }
        Ok(())
    }

    fn set_trigger(&mut self, trigger: impl ParameterKey, is_set: bool) -> Result<()> {
        self.catch_up_machine();
        let running = self.machine.as_mut().ok_or_else(no_machine)?;
        running.set_trigger(running.parameters().typed_index(trigger, Kind::Trigger)?, is_set);
        Ok(())
    }
}

#[cold]
pub(super) fn no_machine() -> Error {
    Error::invalid("the animator has no state machine").help("give it one with `set_machine`")
}
