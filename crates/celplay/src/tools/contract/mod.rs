//! Keeping changes to the art from breaking the game silently.

mod clips;
pub(crate) mod file;
pub(crate) mod init;
pub(crate) mod lua;
pub(crate) mod sprite;

use crate::{Change, Error};
use std::path::{Path, PathBuf};

/// One way in which the art is not what the game relies on.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Breach {
    /// The sprite, export or pack.
    #[serde(serialize_with = "lossy_path")]
    pub file: PathBuf,
    /// The clip, if it is about one.
    pub clip: Option<String>,
    /// A stable name for this sort of breach, such as `missing-clip` or `stale`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// What probably happened, or what mends it.
    pub help: Option<String>,
}

fn lossy_path<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl Breach {
    pub(crate) fn new(file: &Path, code: &'static str, message: String, help: Option<String>) -> Self {
        Self { file: file.to_owned(), clip: None, code, message, help }
    }

    pub(crate) fn stale(file: &Path, why: String, help: &str) -> Self {
        Self::new(file, "stale", format!("it is stale: {why}"), Some(help.into()))
    }

    /// That `file` no longer matches `source`, if there are changes.
    pub(crate) fn differing(file: &Path, source: &Path, changes: &[Change], help: &str) -> Option<Self> {
        let more = if changes.len() > 1 { format!(", and {} more", changes.len() - 1) } else { String::new() };
        Some(Self::stale(file, format!("{} differs ({}{more})", source.display(), changes.first()?), help))
    }
}

/// One for each cause of an error, which is about `file` unless it names another.
pub fn breaches_of(error: &Error, file: &Path, code: &'static str) -> Vec<Breach> {
    let file = error.file().unwrap_or(file);
    error.problems().iter().map(|each| Breach::new(file, code, each.message.clone(), each.help.clone())).collect()
}

impl std::fmt::Display for Breach {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.file.to_string_lossy().replace(char::is_control, "?"), self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, "\nhelp: {help}"))
    }
}

/// The outcome of [`check`](crate::check).
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[must_use = "a report may hold breaches: call `assert_ok`, or read them"]
pub struct Report {
    /// How many sprites the contract names.
    pub sprites: usize,
    /// Every breach, in the order of the sprites' names.
    pub breaches: Vec<Breach>,
}

impl Report {
    /// For a test: panics with every breach, if there is one.
    #[track_caller]
    pub fn assert_ok(&self) {
        let breaches: Vec<String> = self.breaches.iter().map(Breach::to_string).collect();
        assert!(breaches.is_empty(), "the art breaks its contract:\n{}", breaches.join("\n"));
    }
}
