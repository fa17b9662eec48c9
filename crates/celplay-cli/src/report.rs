//! What the program says, with users' text made safe for a terminal, and how it ends.

use celplay::{Sprite, Warning};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

pub type Outcome = Result<(), Failure>;

pub enum Failure {
    Input(celplay::Error),
    Usage(celplay::Error),
    Output(io::Error),
    /// A check failed, and has said why.
    Reported,
}

impl From<celplay::Error> for Failure {
    fn from(error: celplay::Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has seen enough, as `head` does.
        Err(Failure::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(cause)) => say("error", format_args!("cannot write the output: {cause}")),
        Err(Failure::Input(error)) => say("error", error),
        Err(Failure::Usage(error)) => {
            say("error", error);
            return ExitCode::from(2);
        }
        Err(Failure::Reported) => {}
    }
    ExitCode::FAILURE
}

/// Nothing more can be done if standard error is closed too.
pub fn say(label: &str, message: impl Display) {
    _ = writeln!(io::stderr(), "{label}: {}", plain_lines(message));
}

pub fn warn(file: &Path, warning: &Warning) {
    say("warning", format_args!("{}: {warning}", plain(file.display())));
}

pub fn warn_of(sprite: &Sprite) {
    sprite.warnings().iter().for_each(|warning| warn(sprite.path(), warning));
}

/// Whether a terminal might obey it, or reorder the text around it.
fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A writer of JSON that also escapes what JSON allows raw, but a terminal would obey.
pub struct JsonOut<'a>(pub &'a mut dyn Write);

impl Write for JsonOut<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.is_ascii() {
            return self.0.write(bytes);
        }
        for character in String::from_utf8_lossy(bytes).chars() {
            if is_unsafe(character) && !character.is_ascii() {
                write!(self.0, "\\u{:04x}", u32::from(character))?;
            } else {
                write!(self.0, "{character}")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Text from a file, on one line, with nothing left in it that a terminal would obey.
pub fn plain(text: impl Display) -> String {
    let mut safe = String::new();
    for character in text.to_string().chars() {
        if is_unsafe(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

pub fn plain_lines(text: impl Display) -> String {
    text.to_string().lines().map(plain).collect::<Vec<_>>().join("\n")
}

/// Such as "1 clip" or "7 clips".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
