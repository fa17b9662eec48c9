use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything in celplay that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// How many names an error lists before it only counts the rest.
const LISTED_NAMES: usize = 40;
/// Comparing names costs the product of their lengths, so longer ones get no suggestion.
const LONGEST_SUGGESTION: usize = 100;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// The input is damaged, or is not what it should be.
    Invalid,
    /// The input does not say enough to know what the artist saw.
    Ambiguous,
    /// The input is past one of the [`Limits`](crate::Limits).
    Limit,
    /// No clip, part, state or parameter has that name.
    UnknownName,
}

/// One cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What is wrong, and where.
    pub message: String,
    /// What mends it.
    pub help: Option<String>,
}

/// A refusal: the file, every cause that was found, and the cures.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: Option<PathBuf>,
    /// Never empty.
    problems: Vec<Problem>,
}

impl Error {
    /// An error with one cause.
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, file: None, problems: vec![Problem { message: message.into(), help: None }] }
    }

    /// An error of kind [`ErrorKind::Invalid`].
    #[doc(hidden)]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// An error of kind [`ErrorKind::Io`], such as "cannot read it: permission denied".
    #[doc(hidden)]
    pub fn io(verb: &str, file: &Path, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {verb} it: {cause}")).in_file(file)
    }

    /// Says that no `noun` is called `name`, lists the `known` names and suggests the nearest.
    #[doc(hidden)]
    pub fn unknown<'a>(noun: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let listed: Vec<String> = known.iter().take(LISTED_NAMES).map(|name| format!("{name:?}")).collect();
        let list = match known.len() - listed.len() {
            _ if known.is_empty() => "there are none".to_owned(),
            0 => format!("the choices are {}", listed.join(", ")),
            more => format!("the choices are {} and {more} more", listed.join(", ")),
        };
        let help = match Self::nearest(name, &known) {
            Some(near) => format!("did you mean {near:?}? {list}"),
            None => list,
        };
        Self::new(ErrorKind::UnknownName, format!("no {noun} is named {name:?}")).help(help)
    }

    /// The known name that `name` is most likely a misspelling of, if any is close.
    #[doc(hidden)]
    pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
        let wanted = name.to_lowercase();
        known
            .iter()
            .filter(|known| known.len().max(wanted.len()) <= LONGEST_SUGGESTION)
            .map(|known| (strsim::damerau_levenshtein(&wanted, &known.to_lowercase()), *known))
            .min_by_key(|&(distance, _)| distance)
            .filter(|&(distance, _)| distance <= wanted.chars().count().div_ceil(3))
            .map(|(_, known)| known)
    }

    /// Joins errors into one, which has the first one's kind and file. It is `Ok` when there are none.
    #[doc(hidden)]
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        let joined = errors.into_iter().reduce(|mut first, next| {
            first.problems.extend(next.problems);
            first
        });
        joined.map_or(Ok(()), Err)
    }

    /// Adds the cure to the last cause.
    #[doc(hidden)]
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        if let Some(problem) = self.problems.last_mut() {
            problem.help = Some(help.into());
        }
        self
    }

    /// Puts a place, such as "frame 3", before each cause.
    #[doc(hidden)]
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        for problem in &mut self.problems {
            problem.message = format!("{place}: {}", problem.message);
        }
        self
    }

    /// Names the file, unless one is named already or the path is empty.
    #[doc(hidden)]
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        if self.file.is_none() && !file.as_ref().as_os_str().is_empty() {
            self.file = Some(file.as_ref().to_owned());
        }
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file that it is about.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Every cause. There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 10;
        let shown = &self.problems[..self.problems.len().min(SHOWN)];
        for (index, problem) in shown.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            if let Some(file) = &self.file {
                write!(f, "{}: ", file.to_string_lossy().replace(char::is_control, "?"))?;
            }
            f.write_str(&problem.message)?;
            let next_says_it = shown.get(index + 1).is_some_and(|next| next.help == problem.help);
            if let Some(help) = problem.help.as_ref().filter(|_| !next_says_it) {
                write!(f, "\nhelp: {help}")?;
            }
        }
        match self.problems.len() - shown.len() {
            0 => Ok(()),
            more => write!(f, "\nand {more} more"),
        }
    }
}

// `unwrap` and `fn main() -> Result` print with `Debug`, and should be as readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Something that loaded, but perhaps not as the artist meant it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Warning {
    /// A stable name for this sort of warning, such as `duplicate-tag`.
    pub code: &'static str,
    /// What happened, for a person.
    pub message: String,
}

impl Warning {
    /// A warning with this code and message.
    #[doc(hidden)]
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
