//! Joins the viewer and the sprites into one page.

use super::contents::Written;

const STYLE: [&str; 3] =
    [include_str!("viewer/page.css"), include_str!("viewer/list.css"), include_str!("viewer/study.css")];

/// Each comes after those that it imports.
const MODULES: [&str; 19] = [
    include_str!("viewer/dom.js"),
    include_str!("viewer/contents.js"),
    include_str!("viewer/colours.js"),
    include_str!("viewer/view.js"),
    include_str!("viewer/tables.js"),
    include_str!("viewer/player.js"),
    include_str!("viewer/pixels.js"),
    include_str!("viewer/stage.js"),
    include_str!("viewer/lanes.js"),
    include_str!("viewer/timeline.js"),
    include_str!("viewer/legend.js"),
    include_str!("viewer/study.js"),
    include_str!("viewer/card.js"),
    include_str!("viewer/address.js"),
    include_str!("viewer/triage.js"),
    include_str!("viewer/list.js"),
    include_str!("viewer/alone.js"),
    include_str!("viewer/controls.js"),
    include_str!("viewer/main.js"),
];

/// The tables come last, so that the top of a long page works while the browser still reads the rest.
pub(super) fn page(is_diff: bool, sprites: &[&Written]) -> String {
    let (command, title) = if is_diff { ("diff", "Art changes") } else { ("gallery", "Sprite gallery") };
    let (frame, style, script) = (include_str!("viewer/page.html"), STYLE.concat(), script());
    let entries = sprites.iter().map(|sprite| &*sprite.entry).collect::<Vec<_>>().join(",\n");
    let mut page = format!(
        "<!doctype html><!-- Written by `celplay {command}`. -->\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n{frame}\
         <script type=\"application/json\" id=\"contents\">{{\"isDiff\":{is_diff},\"entries\":[{entries}]}}</script>\n\
         <script>\n\"use strict\";\n{{\n{script}}}\n</script>\n"
    );
    for (place, sprite) in sprites.iter().enumerate() {
        page.extend([
            &format!("<script type=\"application/json\" id=\"tables-{place}\">"),
            &*sprite.tables,
            "</script>\n",
        ]);
    }
    page
}

/// The modules share one scope here, so each `import` stands on one line, and renames nothing.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}
