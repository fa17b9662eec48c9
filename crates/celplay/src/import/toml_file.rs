//! Files that people type.

use crate::import::text;
use crate::{Definition, Error, Result};
use serde::de::DeserializeOwned;

pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let text = text::decode(bytes)?;
    toml::from_str(&text).map_err(|error| {
        let fault = Error::invalid(error.message().trim_end());
        let before = error.span().and_then(|span| text.get(..span.start));
        match before.map(|before| before.matches('\n').count()) {
            Some(line) => fault.at(format!("line {}", line + 1)),
            None => fault,
        }
    })
}

/// Reads a state machine from TOML. [`Definition::build`] checks it against its sheets.
pub fn machine_from_toml(toml: impl AsRef<[u8]>) -> Result<Definition> {
    // Not generic, so that the reader is compiled once, and with this crate's settings.
    fn read(bytes: &[u8]) -> Result<Definition> {
        parse(bytes)
    }
    read(toml.as_ref())
}
