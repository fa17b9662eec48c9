use crate::Warning;
use wildmatch::WildMatch;

/// A list of patterns that remembers which of them were of use.
pub(crate) struct Patterns<'a>(Vec<(&'a str, WildMatch, bool)>);

impl<'a> Patterns<'a> {
    #[inline]
    pub fn new(patterns: &'a [String]) -> Self {
        Self(patterns.iter().map(|pattern| (pattern.as_str(), WildMatch::new(pattern), false)).collect())
    }

    /// Only a pattern with a slash is tried on the path, so that `w*` does not reach all that is in `weapon`.
    pub fn matches(&mut self, name: &str, path: &str) -> bool {
        let mut found = false;
        for (text, pattern, used) in &mut self.0 {
            if pattern.matches(name) || text.contains('/') && pattern.matches(path) {
                (*used, found) = (true, true);
            }
        }
        found
    }

    /// A misspelt pattern would otherwise do nothing, silently.
    pub fn warn_of_unused(&self, noun: &str, warnings: &mut Vec<Warning>) {
        for (text, ..) in self.0.iter().filter(|(.., used)| !used) {
            warnings.push(Warning::new("unused-pattern", format!("no {noun} matches {text:?}")));
        }
    }
}
