//! A Lua value, and its source text for Lua 5.1.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter, Write};

/// LuaJIT allows a function 65,536 constants. A table with more values than this is built by several functions.
const VALUES_A_FUNCTION: usize = 20_000;
/// A table with more values than this has a line for each table in it.
const VALUES_A_LINE: usize = 17;

const MERGE: &str = "local function merge(shares)
  local whole = {}
  for _, share in ipairs(shares) do
    for key, value in pairs(share()) do whole[key] = value end
  end
  return whole
end
";

/// `Display` writes it as a chunk that returns it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LuaValue<'a> {
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Self>),
    Record(Vec<(Cow<'a, str>, Self)>),
}

pub(crate) fn text<'a>(text: impl Into<Cow<'a, str>>) -> LuaValue<'a> {
    LuaValue::Text(text.into())
}

pub(crate) fn number<'a>(number: impl Into<f64>) -> LuaValue<'a> {
    LuaValue::Number(number.into())
}

/// `false` stands for none, since `nil` would leave a hole in a list.
pub(crate) fn maybe<'a, T>(value: Option<T>, convert: impl FnOnce(T) -> LuaValue<'a>) -> LuaValue<'a> {
    value.map_or(LuaValue::Bool(false), convert)
}

pub(crate) fn list<'a, T>(items: impl IntoIterator<Item = T>, each: impl FnMut(T) -> LuaValue<'a>) -> LuaValue<'a> {
    LuaValue::List(items.into_iter().map(each).collect())
}

/// A record without the fields that are false or an empty list.
pub(crate) fn sparse<'a>(fields: impl IntoIterator<Item = (&'a str, LuaValue<'a>)>) -> LuaValue<'a> {
    let says_nothing = |value: &LuaValue<'_>| [LuaValue::Bool(false), LuaValue::List(Vec::new())].contains(value);
    let kept = fields.into_iter().filter(|(_, value)| !says_nothing(value));
    LuaValue::Record(kept.map(|(key, value)| (key.into(), value)).collect())
}

impl LuaValue<'_> {
    /// Each key, unless it is a list's, and value.
    fn entries(&self) -> impl Iterator<Item = (Option<&str>, &Self)> {
        let (values, fields) = match self {
            Self::List(values) => (&values[..], &[][..]),
            Self::Record(fields) => (&[][..], &fields[..]),
            _ => (&[][..], &[][..]),
        };
        values.iter().map(|value| (None, value)).chain(fields.iter().map(|(key, value)| (Some(&**key), value)))
    }

    /// How many values it is, with all that it holds.
    fn count(&self) -> usize {
        1 + self.entries().map(|(_, value)| value.count()).sum::<usize>()
    }

    fn write(&self, f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(number) if number.is_nan() => f.write_str("0/0"),
            Self::Number(number) if number.is_infinite() => write!(f, "{}/0", number.signum()),
            // The same text, in a fraction of the time.
            Self::Number(number) if f64::from(*number as i32) == *number => write!(f, "{}", *number as i32),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{}", Quoted(text)),
            _ => match self.count() {
                1 => f.write_str("{}"),
                count if count > VALUES_A_FUNCTION => self.write_in_shares(f, depth),
                count => self.write_table(f, depth, count > VALUES_A_LINE && count > 1 + self.entries().count()),
            },
        }
    }

    fn write_table(&self, f: &mut Formatter<'_>, depth: usize, has_lines: bool) -> fmt::Result {
        let mut follows_table = true;
        for (index, (key, value)) in self.entries().enumerate() {
            let is_table = matches!(value, Self::List(_) | Self::Record(_));
            f.write_char(if index == 0 { '{' } else { ',' })?;
            if has_lines && (is_table || follows_table) { new_line(f, depth + 1) } else { f.write_char(' ') }?;
            key.map_or(Ok(()), |key| write_key(key, f))?;
            value.write(f, depth + 1)?;
            follows_table = is_table;
        }
        if has_lines { new_line(f, depth) } else { f.write_char(' ') }?;
        f.write_char('}')
    }

    fn write_in_shares(&self, f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
        f.write_str("merge { function() return {")?;
        let mut used = 0;
        for (index, (key, value)) in (1..).zip(self.entries()) {
            used += value.count();
            if used > VALUES_A_FUNCTION && index > 1 {
                new_line(f, depth)?;
                f.write_str("} end, function() return {")?;
                used = value.count();
            }
            new_line(f, depth + 1)?;
            match key {
                Some(key) => write_key(key, f)?,
                None => write!(f, "[{index}] = ")?,
            }
            value.write(f, depth + 1)?;
            f.write_char(',')?;
        }
        new_line(f, depth)?;
        f.write_str("} end }")
    }
}

impl Display for LuaValue<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.count() > VALUES_A_FUNCTION {
            f.write_str(MERGE)?;
        }
        f.write_str("return ")?;
        self.write(f, 0)?;
        f.write_char('\n')
    }
}

fn new_line(f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
    write!(f, "\n{:1$}", "", 2 * depth)
}

fn write_key(key: &str, f: &mut Formatter<'_>) -> fmt::Result {
    const KEYWORDS: [&str; 22] = [
        "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
        "not", "or", "repeat", "return", "then", "true", "until", "while",
    ];
    let is_word = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    if is_word && !KEYWORDS.contains(&key) { write!(f, "{key} = ") } else { write!(f, "[{}] = ", Quoted(key)) }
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
