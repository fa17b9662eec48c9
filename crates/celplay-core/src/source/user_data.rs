use super::Name;
use std::collections::BTreeMap;

/// What an artist can attach to a sprite, tag, layer, cel or slice.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct UserData {
    /// The text. Empty text is none.
    pub text: Option<Name>,
    /// The colour in the editor, as RGBA. It is never a tint.
    pub color: Option<[u8; 4]>,
    /// Typed properties. Those of an extension are a map under its name.
    pub properties: BTreeMap<String, Property>,
}

impl UserData {
    /// Whether nothing is attached.
    pub fn is_empty(&self) -> bool {
        self.text.is_none() && self.color.is_none() && self.properties.is_empty()
    }

    /// The RGBA of a colour that is written as `RRGGBB` or `RRGGBBAA`, with or without `#`.
    #[doc(hidden)]
    #[inline]
    pub fn parse_color(text: &str) -> Option<[u8; 4]> {
        let digits = Some(text.strip_prefix('#').unwrap_or(text)).filter(|digits| !digits.starts_with('+'))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some((number << 8 | 0xff).to_be_bytes()),
            8 => Some(number.to_be_bytes()),
            _ => None,
        }
    }
}

/// The value of a typed property. Points, sizes and rectangles are maps of `x`, `y`, `w` and `h`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(untagged))]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A whole number above `i64::MAX`.
    Unsigned(u64),
    /// A number with a fraction.
    Float(f64),
    /// Text, or a UUID in its usual spelling.
    Text(String),
    /// Values in order.
    List(Vec<Property>),
    /// Values by name.
    Map(BTreeMap<String, Property>),
    /// No value.
    Null,
}

impl Property {
    /// Its value, if it is a number of any sort.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Unsigned(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }
}
