use super::parameter::{Kind, Parameters};
use std::ops::{Index, IndexMut};

/// Games set every parameter on every update. For so many of them, that follows no pointer.
const NEAR: usize = 6;

/// The present value of each of a machine's parameters. Bools and triggers are 0 or 1.
#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    kinds: [Option<Kind>; NEAR],
    near: [f32; NEAR],
    far: Box<[f32]>,
}

impl Values {
    pub fn new(Parameters(parameters): &Parameters) -> Self {
        let mut values = Self { far: vec![0.0; parameters.len().saturating_sub(NEAR)].into(), ..Self::default() };
        values.kinds = std::array::from_fn(|index| Some(parameters.get(index)?.1.kind()));
        (0..).zip(parameters).for_each(|(index, (_, parameter))| values[index] = parameter.first_value());
        values
    }

    #[inline(always)]
    pub fn surely_has(&self, index: usize, kind: Kind, number: f32) -> bool {
        index < NEAR && self.kinds[index] == Some(kind) && self.near[index].to_bits() == number.to_bits()
    }
}

impl Index<usize> for Values {
    type Output = f32;

    #[inline]
    fn index(&self, index: usize) -> &f32 {
        if index < NEAR { &self.near[index] } else { &self.far[index - NEAR] }
    }
}

impl IndexMut<usize> for Values {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut f32 {
        if index < NEAR { &mut self.near[index] } else { &mut self.far[index - NEAR] }
    }
}
