use crate::{Error, Result};
use std::borrow::Cow;

/// The text of a file that a person or an editor saved: UTF-8, or UTF-16 behind its byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes, "UTF-16LE").map(Cow::Owned),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes, "UTF-16BE").map(Cow::Owned),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map(Cow::Borrowed).map_err(|error| malformed(&rest[..error.valid_up_to()], "UTF-8"))
        }
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, encoding: &str) -> Result<String> {
    let ((units, odd_byte), mut text) = (bytes.as_chunks(), String::new());
    for character in char::decode_utf16(units.iter().copied().map(unit)) {
        text.push(character.map_err(|_| malformed(text.as_bytes(), encoding))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(malformed(text.as_bytes(), encoding)) }
}

fn malformed(good: &[u8], encoding: &str) -> Error {
    let line = good.iter().filter(|&&byte| byte == b'\n').count() + 1;
    Error::invalid(format!("line {line} is not {encoding} text")).help("save it as UTF-8")
}
