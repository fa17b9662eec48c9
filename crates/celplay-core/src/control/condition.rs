use super::parameter::{Kind, Parameters};
use crate::{Error, Result};

/// A comparison says whether a value lies in a range that has the number as its lowest value, its highest, or both.
type Comparison = (&'static str, [bool; 2], bool);

/// The longer spellings come first, so that they match first.
const COMPARISONS: [Comparison; 6] = [
    ("<=", [false, true], true),
    (">=", [true, false], true),
    ("==", [true, true], true),
    ("!=", [true, true], false),
    ("<", [true, false], false),
    (">", [false, true], false),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Condition {
    pub parameter: usize,
    pub is_trigger: bool,
    range: [f32; 2],
    /// Whether it holds within the range, and not outside it.
    is_within: bool,
}

impl Condition {
    pub fn parse(text: &str, parameters: &Parameters) -> Result<Self> {
        if text.contains("&&") || text.contains("||") {
            return Err(Error::invalid(format!("{text:?} is more than one condition"))
                .help("give a list for conditions that must all hold, and a transition for each alternative"));
        }
        let comparison = COMPARISONS.iter().find_map(|each| Some((text.split_once(each.0)?, each)));
        if let Some(((name, number), &(_, [is_lowest, is_highest], is_within))) = comparison {
            parameters.index_of(name.trim())?;
            let parameter = (parameters.typed_index(name.trim(), Kind::Number))
                .map_err(|error| error.help(format!("write `{0}` or `!{0}`", name.trim())))?;
            let against = number.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
                Error::invalid(format!("{:?} is not a number", number.trim()))
                    .help("write one comparison, such as `speed > 0.1`, in each entry of `when`")
            })?;
            let range =
                [if is_lowest { against } else { f32::NEG_INFINITY }, if is_highest { against } else { f32::INFINITY }];
            return Ok(Self { parameter, is_trigger: false, range, is_within });
        }
        let (name, against) = text.trim().strip_prefix('!').map_or((text.trim(), 1.0), |name| (name.trim(), 0.0));
        let parameter = parameters.index_of(name)?;
        let is_trigger = against == 1.0 && parameters.0[parameter].1.kind() == Kind::Trigger;
        if !is_trigger {
            parameters.typed_index(name, Kind::Bool)?;
        }
        Ok(Self { parameter, is_trigger, range: [against; 2], is_within: true })
    }

    /// None holds for NaN, which a parameter may have as its first value.
    #[inline]
    pub fn holds_for(&self, value: f32) -> bool {
        let is_within = (self.range[0] <= value) & (value <= self.range[1]);
        (is_within == self.is_within) & !value.is_nan()
    }
}
