use crate::{Error, Result};
use std::borrow::Cow;

/// The text of a file that a person or an editor saved: UTF-8, or UTF-16 behind its byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().map_or(0, |good| good.matches('\n').count()) + 1;
        return Err(Error::invalid(format!("line {line} is not {} text", encoding.name())).help("save it as UTF-8"));
    }
    Ok(text)
}
