//! Files that people type.

use crate::{Definition, Error, Result, text};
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
    parse(toml.as_ref())
}

/// Reads a state machine from a TOML file, and builds it against these sheets.
#[cfg(feature = "fs")]
pub fn load_machine<'a>(
    path: impl AsRef<std::path::Path>,
    sheets: impl IntoIterator<Item = &'a crate::Sheet>,
) -> Result<crate::Machine> {
    let definition = machine_from_toml(crate::Options::new().read(path.as_ref())?);
    definition.and_then(|definition| definition.build(sheets)).map_err(|error| error.in_file(path))
}
