//! Writing a value as Lua 5.1 source.

use super::LuaValue;
use std::fmt::{self, Display, Formatter, Write};

/// LuaJIT allows a function 65,536 constants. A table with more values than this is built by several functions.
const VALUES_A_FUNCTION: usize = 20_000;

const MERGE: &str = "local function merge(shares)
  local whole = {}
  for _, share in ipairs(shares) do
    for key, value in pairs(share()) do whole[key] = value end
  end
  return whole
end
";

impl Display for LuaValue<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.weight() > VALUES_A_FUNCTION {
            f.write_str(MERGE)?;
        }
        f.write_str("return ")?;
        self.write(f, "\n")?;
        f.write_char('\n')
    }
}

impl LuaValue<'_> {
    /// Each key, unless it is a list's, and value.
    fn entries(&self) -> Vec<(Option<&str>, &Self)> {
        match self {
            Self::List(values) => values.iter().map(|value| (None, value)).collect(),
            Self::Record(fields) => fields.iter().map(|(key, value)| (Some(*key), value)).collect(),
            _ => Vec::new(),
        }
    }

    /// The most constants that it can need.
    fn weight(&self) -> usize {
        2 + self.entries().iter().map(|(_, value)| value.weight()).sum::<usize>()
    }

    fn write(&self, f: &mut Formatter<'_>, gap: &str) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(number) if number.is_nan() => f.write_str("0/0"),
            Self::Number(number) if number.is_infinite() => write!(f, "{}/0", number.signum()),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{}", Quoted(text)),
            _ if self.weight() > VALUES_A_FUNCTION => self.write_in_shares(f),
            _ => {
                write!(f, "{{{gap}")?;
                for (key, value) in self.entries() {
                    key.map_or(Ok(()), |key| write_key(key, f))?;
                    value.write(f, "")?;
                    write!(f, ",{gap}")?;
                }
                f.write_char('}')
            }
        }
    }

    fn write_in_shares(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("merge{function() return {")?;
        let mut used = 0;
        for (index, (key, value)) in (1..).zip(self.entries()) {
            used += value.weight();
            if used > VALUES_A_FUNCTION && index > 1 {
                f.write_str("} end,\nfunction() return {")?;
                used = value.weight();
            }
            match key {
                Some(key) => write_key(key, f)?,
                None => write!(f, "[{index}]=")?,
            }
            value.write(f, "")?;
            f.write_char(',')?;
        }
        f.write_str("} end}")
    }
}

/// Bare where Lua allows it, which loads quicker.
fn write_key(key: &str, f: &mut Formatter<'_>) -> fmt::Result {
    const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";
    let is_word = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    if is_word && KEYWORDS.split(' ').all(|keyword| keyword != key) {
        write!(f, "{key}=")
    } else {
        write!(f, "[{}]=", Quoted(key))
    }
}

/// Any text as a Lua string, on one line.
pub(crate) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(f, "\\{character}")?,
                _ if character.is_control() => {
                    character.encode_utf8(&mut [0; 4]).bytes().try_for_each(|byte| write!(f, "\\{byte:03}"))?;
                }
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}
