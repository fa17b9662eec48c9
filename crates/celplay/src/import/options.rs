use crate::{Limits, Packing, Rules, Warning};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use wildmatch::WildMatch;

/// The choices of an import. Patterns are names in which `*` stands for any text and `?` for one character.
///
/// ```no_run
/// # #[cfg(feature = "fs")] {
/// let hero = celplay::Options::new().pivot("feet").skip_tags("wip *").part("armour").load("hero.aseprite")?;
/// # }
/// # Ok::<(), celplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct Options {
    /// The default clip's name, the hitbox and pivot slices, inner tags and the limits.
    pub rules: Rules,
    /// The image of an export, in place of the one that it names.
    pub image: Option<PathBuf>,
    /// Patterns of the tags to leave out.
    pub skip_tags: Vec<String>,
    /// Patterns of the layers and groups to leave out.
    pub skip_layers: Vec<String>,
    /// Patterns of the layers and groups, hidden ones too, to keep apart as [`Part`](crate::Part)s.
    pub parts: Vec<String>,
    /// Loads only this slice's picture: see [`Sprite::slice`](crate::Sprite::slice).
    pub slice: Option<String>,
    /// Loads only this sprite, under its own clip names, from a pack of several.
    pub sprite: Option<String>,
    /// How pictures that celplay draws itself are put on pages. With `None`, each is a page of its own.
    pub packing: Option<Packing>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            image: None,
            skip_tags: Vec::new(),
            skip_layers: Vec::new(),
            parts: Vec::new(),
            slice: None,
            sprite: None,
            packing: Some(Packing::default()),
        }
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the one clip of a sprite that has no tags.
    pub fn default_clip(mut self, name: &str) -> Self {
        self.rules.default_clip = name.to_owned().into();
        self
    }

    /// Names the slice that is the primary box.
    pub fn hitbox(mut self, slice: &str) -> Self {
        self.rules.hitbox = slice.to_owned().into();
        self
    }

    /// Names the slice whose pivot wins.
    pub fn pivot(mut self, slice: &str) -> Self {
        self.rules.pivot = slice.to_owned().into();
        self
    }

    /// Whether a tag within another plays with its own direction and repeat.
    pub fn inner_tags(mut self, on: bool) -> Self {
        self.rules.inner_tags = on;
        self
    }

    /// Replaces the limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.rules.limits = limits;
        self
    }

    /// Gives an export's image, in place of the one that it names.
    pub fn image(self, path: impl Into<PathBuf>) -> Self {
        Self { image: Some(path.into()), ..self }
    }

    /// Leaves out the tags that match.
    pub fn skip_tags(mut self, pattern: &str) -> Self {
        self.skip_tags.push(pattern.into());
        self
    }

    /// Leaves out the layers and groups that match.
    pub fn skip_layers(mut self, pattern: &str) -> Self {
        self.skip_layers.push(pattern.into());
        self
    }

    /// Keeps the layers and groups that match apart, for each instance to show or hide.
    pub fn part(mut self, pattern: &str) -> Self {
        self.parts.push(pattern.into());
        self
    }

    /// Loads only this slice's picture.
    pub fn slice(self, name: &str) -> Self {
        Self { slice: Some(name.into()), ..self }
    }

    /// Loads only this sprite from a pack of several.
    pub fn sprite(self, title: &str) -> Self {
        Self { sprite: Some(title.into()), ..self }
    }

    /// Makes each picture a page of its own. That is quicker where no texture is wanted.
    pub fn unpacked(self) -> Self {
        Self { packing: None, ..self }
    }
}

/// A list of patterns that remembers which of them were of use.
pub(crate) struct Patterns<'a>(Vec<(&'a str, WildMatch, bool)>);

impl<'a> Patterns<'a> {
    pub fn new(patterns: &'a [String]) -> Self {
        Self(patterns.iter().map(|pattern| (pattern.as_str(), WildMatch::new(pattern), false)).collect())
    }

    pub fn matches(&mut self, name: &str) -> bool {
        let mut found = false;
        for (_, _, used) in self.0.iter_mut().filter(|(_, pattern, _)| pattern.matches(name)) {
            (*used, found) = (true, true);
        }
        found
    }

    /// A misspelt pattern would otherwise do nothing, silently.
    pub fn warn_of_unused(self, noun: &str, warnings: &mut Vec<Warning>) {
        let unused = self.0.into_iter().filter(|(.., used)| !used);
        warnings.extend(unused.map(|(text, ..)| Warning::new("unused-pattern", format!("no {noun} matches {text:?}"))));
    }
}
