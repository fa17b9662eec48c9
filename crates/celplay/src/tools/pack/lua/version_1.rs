//! The notes of a pack of format version 1, which has one sheet and checksums of another kind.

use super::Notes;
use crate::tools::paths::is_json;
use std::path::Path;

pub(super) fn notes(recipe: serde_json::Value) -> Option<Notes> {
    Some(Notes { version: 1, sheets: vec![serde_json::from_value(recipe).ok()?] })
}

pub(super) fn checksum(file: &Path, bytes: &[u8]) -> u32 {
    let bytes = bytes.iter().copied();
    let read: Vec<u8> =
        if is_json(file) { bytes.filter(|&byte| byte != b'\r').collect() } else { bytes.rev().collect() };
    crc32fast::hash(&read)
}
