//! Files that people type.

use crate::{Definition, Error, Machine, Result, Sheet, text};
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

/// Reads a state machine from TOML, and [builds](Definition::build) it against these sheets.
pub fn machine_from_toml<'a>(toml: impl AsRef<[u8]>, sheets: impl IntoIterator<Item = &'a Sheet>) -> Result<Machine> {
    parse::<Definition>(toml.as_ref())?.build(sheets)
}

/// Like [`machine_from_toml`], for a file.
#[cfg(feature = "fs")]
pub fn load_machine<'a>(
    path: impl AsRef<std::path::Path>,
    sheets: impl IntoIterator<Item = &'a Sheet>,
) -> Result<Machine> {
    machine_from_toml(crate::Options::new().read(path.as_ref())?, sheets).map_err(|error| error.in_file(path))
}
