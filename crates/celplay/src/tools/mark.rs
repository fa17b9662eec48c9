//! How celplay knows its own files: each bears the name of the command that wrote it.
//!
//! A text says "Written by `celplay COMMAND`" in its first line. An image has a comment with the command and a checksum
//! of the rest, because some editors keep a comment when they save.

use sha2::{Digest, Sha256};

pub(crate) const LIBRARY_HEADER: &str =
    "Written by `celplay install-love`, which replaces a file only while it has the checksum that stands here.\n";

const PNG: &[u8] = b"\x89PNG";
/// The signature and the header chunk.
const PNG_HEAD: usize = 33;
/// The type of a PNG's text chunk, and its keyword.
const PNG_TEXT: &[u8] = b"tEXtcelplay\0";
const GIF_COMMENT: &[u8] = b"\x21\xfe";
/// The end of a comment, and of the file.
const GIF_END: &[u8] = b"\0;";

/// Marks a whole PNG or GIF.
pub(crate) fn on_image(command: &str, mut image: Vec<u8>) -> Vec<u8> {
    if image.starts_with(PNG) {
        let chunk = [PNG_TEXT, format!("{command} {}", checksum(&image[PNG_HEAD..])).as_bytes()].concat();
        let (length, crc) = (chunk.len() as u32 - 4, crc32fast::hash(&chunk));
        image.splice(PNG_HEAD..PNG_HEAD, [&length.to_be_bytes()[..], &chunk, &crc.to_be_bytes()].concat());
    } else {
        image.pop();
        let text = format!("celplay {command} {}", checksum(&image));
        image.extend([GIF_COMMENT, &[text.len() as u8], text.as_bytes(), GIF_END].concat());
    }
    image
}

/// The command that wrote a file, if celplay did and the file is still what it was.
pub(crate) fn writer_of(bytes: &[u8]) -> Option<String> {
    if bytes.starts_with(PNG) {
        let (length, chunk) = bytes.get(PNG_HEAD..)?.split_first_chunk()?;
        // The first version of the Lua pack had a chunk of its own.
        if chunk.starts_with(b"cpLZ") {
            return Some("pack".into());
        }
        let (chunk, after) = chunk.split_at_checked((u32::from_be_bytes(*length) as usize).checked_add(4)?)?;
        verified(chunk.strip_prefix(PNG_TEXT)?, after.get(4..)?)
    } else if bytes.starts_with(b"GIF8") {
        let body = bytes.strip_suffix(GIF_END)?;
        let (before, comment) = body.split_at(body.windows(2).rposition(|pair| pair == GIF_COMMENT)?);
        verified(comment.get(3..)?.strip_prefix(b"celplay ")?, before)
    } else {
        let text = crate::import::text::decode(bytes).ok()?;
        let line = text.lines().next()?.split_once("Written by `celplay ");
        let command = line.and_then(|(_, said)| said.split_once('`')).map(|(command, _)| command);
        command.or_else(|| is_json_pack(&text).then_some("pack")).map(str::to_owned)
    }
}

/// By its words and not by parsing it, so that a pack with a merge conflict can be packed again.
pub(crate) fn is_json_pack(text: &str) -> bool {
    let follows = |key: &str, value: &str| {
        let values = text.split(key).skip(1).filter_map(|after| after.trim_start().strip_prefix(':'));
        values.map(str::trim_start).any(|after| after.starts_with(value))
    };
    text.trim_start().starts_with(['{', '<']) && follows("\"app\"", "\"celplay\"") && follows("\"celplay\"", "{")
}

/// Carriage returns do not count, since a checkout may add or remove them.
pub(crate) fn text_checksum(bytes: &[u8]) -> String {
    checksum(&without_returns(bytes))
}

pub(crate) fn without_returns(text: &[u8]) -> Vec<u8> {
    text.split(|&byte| byte == b'\r').collect::<Vec<_>>().concat()
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:.16x}", Sha256::digest(bytes))
}

fn verified(mark: &[u8], content: &[u8]) -> Option<String> {
    let (command, recorded) = str::from_utf8(mark).ok()?.rsplit_once(' ')?;
    (recorded == checksum(content)).then(|| command.to_owned())
}
