//! The present values of a machine's parameters. Bools and triggers are 0 or 1.

use super::parameter::{Kind, Parameters};
use super::{ParameterKey, RunningMachine};

/// Games set every parameter on every update. For so many of them, that follows no pointer.
const NEAR: usize = 5;

/// The first parameters.
#[derive(Clone, Debug)]
pub(super) struct NearValues {
    kinds: [Option<Kind>; NEAR],
    numbers: [f32; NEAR],
}

/// The first values of the near parameters, and of the others.
pub(super) fn first_values(Parameters(parameters): &Parameters) -> (NearValues, Box<[f32]>) {
    let kinds = std::array::from_fn(|index| Some(parameters.get(index)?.1.kind()));
    let mut numbers = parameters.iter().map(|(_, parameter)| parameter.first_value());
    (NearValues { kinds, numbers: std::array::from_fn(|_| numbers.next().unwrap_or_default()) }, numbers.collect())
}

impl RunningMachine {
    /// If true, the parameter is of this kind and has this value. If false, it still may.
    #[inline(always)]
    pub fn surely_has(&self, parameter: impl ParameterKey, kind: Kind, number: f32) -> bool {
        let NearValues { kinds, numbers } = &self.near_values;
        let index = parameter.find(&self.parameters().0).filter(|&index| index < NEAR);
        index.is_some_and(|index| kinds[index] == Some(kind) && numbers[index].to_bits() == number.to_bits())
    }

    #[inline]
    pub(super) fn number(&self, index: usize) -> f32 {
        if index < NEAR { self.near_values.numbers[index] } else { self.progress.far_values[index - NEAR] }
    }

    #[inline]
    pub(super) fn put_number(&mut self, index: usize, number: f32) {
        *if index < NEAR {
            &mut self.near_values.numbers[index]
        } else {
            &mut self.progress.far_values[index - NEAR]
        } = number;
    }
}
