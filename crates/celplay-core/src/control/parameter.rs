//! The values that a game gives a state machine.

use crate::{Error, Name, Result, Ticks};

/// A parameter's type and first value. In a file it is `true`, `false`, a number, `"trigger"` or `{ buffer_ms = 150 }`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter {
    /// Set by the game, and cleared by the transition that uses it.
    Trigger,
    /// A trigger that is forgotten when no transition has used it for this much of the animator's time.
    BufferedTrigger(Ticks),
    /// True or false.
    Bool(bool),
    /// Any number.
    Number(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Trigger,
    Bool,
    Number,
}

impl Parameter {
    pub(super) fn first_value(self) -> f32 {
        match self {
            Self::Trigger | Self::BufferedTrigger(_) => 0.0,
            Self::Bool(value) => value.into(),
            Self::Number(value) => value,
        }
    }

    #[inline]
    pub(super) fn kind(self) -> Kind {
        match self {
            Self::Trigger | Self::BufferedTrigger(_) => Kind::Trigger,
            Self::Bool(_) => Kind::Bool,
            Self::Number(_) => Kind::Number,
        }
    }
}

/// A parameter's name, resolved once by [`Machine::parameter`](crate::Machine::parameter). It is only meaningful with
/// the machine that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParameterId(usize);

impl ParameterId {
    /// The id of the parameter at this place in [`Machine::parameters`](crate::Machine::parameters).
    pub fn from_index(index: usize) -> Self {
        Self(index)
    }

    /// Its place in [`Machine::parameters`](crate::Machine::parameters).
    pub fn index(self) -> usize {
        self.0
    }
}

/// What says which parameter: its name, or its [`ParameterId`].
pub trait ParameterKey: Copy {
    /// Its place among a machine's parameters, which may be past their end.
    #[doc(hidden)]
    fn find(self, parameters: &[(Name, Parameter)]) -> Option<usize>;

    /// Why it was not found.
    #[doc(hidden)]
    fn unknown(self, parameters: &[(Name, Parameter)]) -> Error;
}

impl<Text: AsRef<str> + ?Sized> ParameterKey for &Text {
    #[inline]
    fn find(self, parameters: &[(Name, Parameter)]) -> Option<usize> {
        // There are few, and most differ in length, so this beats a binary search.
        parameters.iter().position(|(name, _)| &**name == self.as_ref())
    }

    fn unknown(self, parameters: &[(Name, Parameter)]) -> Error {
        Error::unknown("parameter", self.as_ref(), parameters.iter().map(|(name, _)| &**name))
    }
}

impl ParameterKey for ParameterId {
    #[inline]
    fn find(self, _: &[(Name, Parameter)]) -> Option<usize> {
        Some(self.0)
    }

    fn unknown(self, parameters: &[(Name, Parameter)]) -> Error {
        Error::invalid(format!("the state machine has no parameter {}: it has {}", self.0, parameters.len()))
            .help("take the id from the machine that the animator runs")
    }
}

/// A machine's parameters, sorted by name.
#[derive(Debug)]
pub(crate) struct Parameters(pub Vec<(Name, Parameter)>);

impl Parameters {
    #[inline]
    pub fn index_of(&self, key: impl ParameterKey) -> Result<usize> {
        key.find(&self.0).filter(|&index| index < self.0.len()).ok_or_else(|| key.unknown(&self.0))
    }

    /// The index of a parameter that must be of this kind.
    #[inline]
    pub fn typed_index(&self, key: impl ParameterKey, wanted: Kind) -> Result<usize> {
        let index = self.index_of(key)?;
        if self.0[index].1.kind() == wanted { Ok(index) } else { Err(self.wrong_kind(index, wanted)) }
    }

    #[cold]
    fn wrong_kind(&self, index: usize, wanted: Kind) -> Error {
        let (name, parameter) = &self.0[index];
        let [is, wanted] = [parameter.kind(), wanted].map(|kind| ["trigger", "bool", "number"][kind as usize]);
        Error::invalid(format!("parameter {name:?} is a {is}, not a {wanted}"))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Parameter {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename_all = "snake_case", deny_unknown_fields)]
        #[serde(expecting = "a parameter is true, false, a number, \"trigger\" or { buffer_ms = 150 }")]
        enum Written {
            Trigger,
            BufferMs(f64),
            #[serde(untagged)]
            Bool(bool),
            #[serde(untagged)]
            Number(f32),
        }
        Ok(match Written::deserialize(deserializer)? {
            Written::Trigger => Self::Trigger,
            Written::BufferMs(ms) if ms.is_finite() && ms >= 0.0 => Self::BufferedTrigger(Ticks::from_ms_f64(ms)),
            Written::BufferMs(ms) => {
                return Err(serde::de::Error::custom(format!("`buffer_ms` is {ms}: give 0 or more")));
            }
            Written::Bool(value) => Self::Bool(value),
            Written::Number(value) => Self::Number(value),
        })
    }
}
