use super::Parameter;
use crate::{Error, Name, Result};
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Each operator with the orderings that satisfy it. The longer spellings come first, so that they match first.
const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// A machine's parameters, sorted by name. At run time each is a number: bools and triggers are 0 or 1.
#[derive(Debug)]
pub(super) struct Parameters(pub Vec<(Name, Parameter)>);

impl Parameters {
    pub fn index_of(&self, name: &str) -> Result<usize> {
        let found = self.0.binary_search_by(|(known, _)| (**known).cmp(name));
        found.map_err(|_| Error::unknown("parameter", name, self.0.iter().map(|(known, _)| &**known)))
    }

    /// The index of a parameter that must be of the same type as `like`.
    pub fn typed_index(&self, name: &str, like: Parameter) -> Result<usize> {
        let index = self.index_of(name)?;
        match (self.0[index].1.type_name(), like.type_name()) {
            (is, wanted) if is == wanted => Ok(index),
            (is, wanted) => Err(Error::invalid(format!("parameter {name:?} is a {is}, not a {wanted}"))),
        }
    }
}

impl Parameter {
    pub(super) fn first_value(self) -> f32 {
        match self {
            Self::Trigger => 0.0,
            Self::Bool(value) => value.into(),
            Self::Number(value) => value,
        }
    }

    fn type_name(self) -> &'static str {
        match self {
            Self::Trigger => "trigger",
            Self::Bool(_) => "bool",
            Self::Number(_) => "number",
        }
    }
}

#[derive(Debug)]
pub(super) struct Condition {
    pub parameter: usize,
    pub is_trigger: bool,
    accepted: &'static [Ordering],
    against: f32,
}

impl Condition {
    pub fn parse(text: &str, parameters: &Parameters) -> Result<Self> {
        if text.contains("&&") || text.contains("||") {
            return Err(Error::invalid(format!("{text:?} is more than one condition"))
                .help("give a list for conditions that must all hold, and a transition for each alternative"));
        }
        let comparison =
            OPERATORS.iter().find_map(|&(operator, accepted)| Some((text.split_once(operator)?, accepted)));
        if let Some(((name, number), accepted)) = comparison {
            parameters.index_of(name.trim())?;
            let parameter = (parameters.typed_index(name.trim(), Parameter::Number(0.0)))
                .map_err(|error| error.help(format!("write `{0}` or `!{0}`", name.trim())))?;
            let against = number.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
                Error::invalid(format!("{:?} is not a number", number.trim()))
                    .help("write one comparison, such as `speed > 0.1`, in each entry of `when`")
            })?;
            return Ok(Self { parameter, is_trigger: false, accepted, against });
        }
        let (name, against) = text.trim().strip_prefix('!').map_or((text.trim(), 1.0), |name| (name.trim(), 0.0));
        let parameter = parameters.index_of(name)?;
        let is_trigger = against == 1.0 && parameters.0[parameter].1 == Parameter::Trigger;
        if !is_trigger {
            parameters.typed_index(name, Parameter::Bool(false))?;
        }
        Ok(Self { parameter, is_trigger, accepted: &[Equal], against })
    }

    pub fn holds(&self, values: &[f32]) -> bool {
        values[self.parameter].partial_cmp(&self.against).is_some_and(|ordering| self.accepted.contains(&ordering))
    }
}
