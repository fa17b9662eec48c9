//! From bytes to a [`Document`], with errors that say where.

use super::document::Document;
use crate::import::text;
use crate::{Error, Limits, Result};
use serde_json::error::Category;

pub(super) fn with_document<T>(
    bytes: &[u8],
    limits: &Limits,
    then: impl FnOnce(&mut Document<'_>) -> Result<T>,
) -> Result<T> {
    check_entries(bytes, limits).map_err(|error| error.at("its frames and other entries"))?;
    let text = text::decode(bytes)?;
    let error = match serde_json::from_str::<Document<'_>>(&text) {
        Ok(ref mut document) => {
            document.text = &text;
            return then(document);
        }
        Err(error) => error,
    };
    // Only now is it worth a slower look.
    let text = if error.is_syntax() { mend_aseprites_json(&text).into() } else { text };
    let document = serde_json::from_str(&text).map_err(|error| explain(&error, &text))?;
    then(&mut Document { text: &text, ..document })
}

/// Such as `frames[3].duration`. It takes a second copy of the whole reader, which a web page should not download, so
/// there an error has only its line and column.
fn path_to_fault(text: &str) -> String {
    if cfg!(target_family = "wasm") {
        return String::new();
    }
    let read = serde_path_to_error::deserialize::<_, Document<'_>>(&mut serde_json::Deserializer::from_str(text));
    read.err().map(|error| error.path().to_string()).unwrap_or_default()
}

/// Frames can be counted only after parsing, which takes memory for every entry of every list. So a file with more
/// objects or values than the largest allowed table of frames would have is refused first.
fn check_entries(bytes: &[u8], limits: &Limits) -> Result<()> {
    const PER_FRAME: [(u8, usize); 2] = [(b'{', 4), (b',', 16)];
    if bytes.len() <= limits.steps as usize {
        return Ok(());
    }
    let mut counts = [0; 2];
    for block in bytes.chunks(1 << 16) {
        for (count, (mark, per_frame)) in counts.iter_mut().zip(PER_FRAME) {
            *count += block.iter().filter(|&&byte| byte == mark).count();
            limits.check_steps((*count / per_frame) as u64)?;
        }
    }
    Ok(())
}

fn explain(error: &serde_json::Error, text: &str) -> Error {
    let cure = if text.contains("\"celplay\"") {
        "run `celplay pack` again"
    } else {
        "export it again from Aseprite: File > Export > Export Sprite Sheet, with JSON Data on"
    };
    let path = path_to_fault(text);
    let message = match (error.classify(), &*path) {
        (Category::Eof, _) => format!("the JSON is cut off at line {}, column {}", error.line(), error.column()),
        (Category::Data, "" | ".") => format!("this JSON is no sprite sheet: {error}"),
        (Category::Data, _) => format!("{path}: {error}"),
        _ => format!("it is not valid JSON: {error}"),
    };
    Error::invalid(message).help(cure)
}

/// Aseprite writes two things that JSON forbids: a newline or tab within user text as it is, and `inf` or `nan` for such
/// a property. Line numbers are kept.
fn mend_aseprites_json(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    let (mut in_string, mut escaped, mut owed_lines) = (false, false, 0);
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            // A checkout with CRLF line ends has put this there.
            '\r' if in_string && characters.as_str().starts_with('\n') => {}
            '\0'..='\x1f' if in_string => {
                owed_lines += usize::from(character == '\n');
                mended.push_str(&format!("\\u{:04x}", u32::from(character)));
            }
            _ => mended.push(character),
        }
        if !in_string
            && let Some(before) = ["-inf", "inf", "-nan", "nan"].iter().find_map(|word| mended.strip_suffix(word))
        {
            mended.replace_range(before.len().., "null");
        }
        in_string ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        if !in_string {
            mended.extend(std::iter::repeat_n('\n', std::mem::take(&mut owed_lines)));
        }
    }
    mended
}
