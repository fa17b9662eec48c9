//! Joins the viewer and the sprites into one page.

use super::contents::{Entry, Level};
use crate::{Error, Sprite};
use std::path::Path;

/// These files of the viewer, one after another.
macro_rules! viewer {
    ($extension:literal: $($name:ident)*) => {
        concat!($(include_str!(concat!("viewer/", stringify!($name), $extension))),*)
    };
}

const STYLE: &str = viewer!(".css": page list study);
/// Each comes after those that it imports.
const MODULES: &str = viewer!(".js":
    dom contents colours view tables player pixels stage lanes timeline legend
    study card address triage list alone controls main
);

/// One sprite's share of a gallery or a diff page. It is text, so that the sprite's pixels can be let go.
#[derive(Debug)]
pub struct Exhibit {
    entry: String,
    tables: String,
    #[cfg_attr(not(feature = "export"), expect(dead_code))]
    pub(super) gravest: Option<Level>,
    /// The errors that it shows.
    pub errors: Vec<Error>,
}

impl Exhibit {
    /// For a gallery: a sprite, or why it did not load. One whose image is missing is shown with its times and boxes.
    pub fn of(name: &Path, sprite: Result<&Sprite, &Error>) -> Self {
        Self::new(Entry::new(name, &[Some(sprite)]))
    }

    /// The whole gallery: a self-contained page on which every clip plays and can be studied.
    pub fn gallery(exhibits: &[Self]) -> String {
        page(false, &Vec::from_iter(exhibits))
    }

    pub(super) fn new(entry: Entry<'_>) -> Self {
        let notices = entry.clips.iter().flat_map(|clip| &clip.notices).chain(&entry.notices);
        let gravest = notices.map(|notice| notice.level).min();
        Self { entry: json(&entry), tables: json(&entry.tables), gravest, errors: entry.errors }
    }
}

/// With no `<` left in it, nothing in a name can end the script element.
fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the tables have only text for keys").replace('<', "\\u003c")
}

/// The tables come last, so that the top of a long page works while the browser still reads the rest.
pub(super) fn page(is_diff: bool, sprites: &[&Exhibit]) -> String {
    let (command, title) = if is_diff { ("diff", "Art changes") } else { ("gallery", "Sprite gallery") };
    let (frame, script) = (include_str!("viewer/page.html"), script());
    let entries = sprites.iter().map(|sprite| &*sprite.entry).collect::<Vec<_>>().join(",\n");
    let mut page = format!(
        "<!doctype html><!-- Written by `celplay {command}`. -->\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n{frame}\
         <script type=\"application/json\" id=\"contents\">{{\"isDiff\":{is_diff},\"entries\":[{entries}]}}</script>\n\
         <script>\n\"use strict\";\n{{\n{script}}}\n</script>\n"
    );
    for (place, sprite) in sprites.iter().enumerate() {
        page += &format!("<script type=\"application/json\" id=\"tables-{place}\">{}</script>\n", sprite.tables);
    }
    page
}

/// The modules share one scope here, so each `import` stands on one line, and renames nothing.
fn script() -> String {
    let lines = MODULES.lines().filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}
