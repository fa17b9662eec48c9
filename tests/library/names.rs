//! Generated names, held against the real compiler.

use crate::art::Art;
use crate::support::*;
use celplay::internal::names;
use celplay::*;
use std::process::Command;

/// Compiles and runs a program with the names of a sprite that has these tags. It gives the output, or the errors.
fn compile(tags: &[&str], main: &str) -> Result<String, String> {
    let sprite = Art::new(1, 1).tags(&tags.iter().map(|&name| (name, 0, 0, 0)).collect::<Vec<_>>()).load();
    let folder = Folder::new();
    let source = folder.write("game.rs", format!("{}\nfn main() {{ {main} }}", names::rust(&sprite)));
    let built = Command::new("rustc")
        .args(["--edition=2024", "-Dwarnings", "-o"])
        .arg(folder.path("game"))
        .arg(source)
        .output()
        .unwrap();
    if !built.status.success() {
        return Err(String::from_utf8_lossy(&built.stderr).into());
    }
    Ok(String::from_utf8(Command::new(folder.path("game")).output().unwrap().stdout).unwrap())
}

#[test]
fn a_renamed_tag_stops_the_build() {
    let game = r#"print!("{}", clips::WALK_LEFT);"#;
    assert_eq!(compile(&["walkLeft"], game).unwrap(), "walkLeft");
    assert_mentions(compile(&["stroll_left"], game).unwrap_err(), &["cannot find value `WALK_LEFT`"]);
}

#[test]
fn any_names_give_valid_and_distinct_identifiers() {
    let tags = [
        "Walk",
        "walk",
        "WALK",
        "walk!",
        "type",
        "Self",
        "_",
        "?",
        "1 up",
        "走る é",
        "a\"; b\n\u{202e}*/",
        "",
        "unnamed ",
    ];
    let game = r#"print!("{} {} {} {}", clips::WALK, clips::TYPE, clips::_1_UP, clips::U8D70_U308B_U00E9);"#;
    assert_eq!(compile(&tags, game).unwrap(), "walk type 1 up 走る é");
    let sprite = Art::new(1, 1).tags(&tags.map(|name| (name, 0, 0, 0))).load();
    assert_eq!(names::rust(&sprite).matches("pub const").count(), tags.len());
}

#[test]
fn inner_tags_box_data_and_maps_have_names_in_each_language() {
    let sprite = crate::diff::Fighter::default().art().load();
    let of_rust =
        ["mod tags {\n    pub const CANCEL", "mod box_data {\n    pub const SHARP", "mod maps {\n    pub const NORMAL"];
    assert_mentions(names::rust(&sprite), &of_rust);
    assert_mentions(names::lua(&sprite), &["names.tags = {\n  CANCEL = \"cancel\","]);
    assert_mentions(names::csharp(&sprite), &["class BoxData\n    {\n        public const string Sharp = \"sharp\";"]);
    assert_mentions(names::typescript(&sprite), &["const maps = {\n  NORMAL: \"normal\",", "  tag: Tag;"]);
}

#[test]
fn csharp_names_stay_distinct_and_text_stays_text() {
    let tags = ["walk_1", "walk1", "clips", "equals", "a\"\\\n\u{2028}\u{1f600}é"];
    let code = names::csharp(&Art::new(1, 1).tags(&tags.map(|name| (name, 0, 0, 0))).load());
    let expected = [
        r#" Walk1 = "walk1";"#,
        " Walk1__",
        " Clips_ = ",
        "new const string Equals = ",
        r#""a\"\\\u000a\u2028\ud83d\ude00é";"#,
    ];
    assert_mentions(code, &expected);
}
