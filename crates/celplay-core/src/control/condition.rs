use super::parameter::{Kind, Parameters};
use crate::{Error, Result};

/// Whether a comparison holds for a value that is less, equal and greater.
type Accepted = [bool; 3];

const EQUAL: Accepted = [false, true, false];

/// The longer spellings come first, so that they match first.
const OPERATORS: [(&str, Accepted); 6] = [
    ("<=", [true, true, false]),
    (">=", [false, true, true]),
    ("==", EQUAL),
    ("!=", [true, false, true]),
    ("<", [true, false, false]),
    (">", [false, false, true]),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Condition {
    pub parameter: usize,
    pub is_trigger: bool,
    accepted: Accepted,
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
            let parameter = (parameters.typed_index(name.trim(), Kind::Number))
                .map_err(|error| error.help(format!("write `{0}` or `!{0}`", name.trim())))?;
            let against = number.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
                Error::invalid(format!("{:?} is not a number", number.trim()))
                    .help("write one comparison, such as `speed > 0.1`, in each entry of `when`")
            })?;
            return Ok(Self { parameter, is_trigger: false, accepted, against });
        }
        let (name, against) = text.trim().strip_prefix('!').map_or((text.trim(), 1.0), |name| (name.trim(), 0.0));
        let parameter = parameters.index_of(name)?;
        let is_trigger = against == 1.0 && parameters.0[parameter].1.kind() == Kind::Trigger;
        if !is_trigger {
            parameters.typed_index(name, Kind::Bool)?;
        }
        Ok(Self { parameter, is_trigger, accepted: EQUAL, against })
    }

    #[inline]
    pub fn holds_for(&self, value: f32) -> bool {
        let [less, equal, greater] = self.accepted;
        less & (value < self.against) | equal & (value == self.against) | greater & (value > self.against)
    }
}
