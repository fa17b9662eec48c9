//! Each kind of change to real files, and the verdict of `check`.

use crate::art::*;
use crate::diff::Fighter;
use crate::support::*;
use celplay::internal::{contract_for, pack_lua};
use celplay::*;
use serde_json::{Value, json};

const CONTRACT: &str = r#"
[sprites."knight.json".clips]
idle = { frames = 4, loops = true, pivot = true }
run = { duration_ms = 480 }
attack = { loops = false, markers = [{ name = "hit", step = 2, time_ms = 320 }], boxes = ["blade"] }
"#;

fn breaches(folder: &Folder, contract: impl AsRef<[u8]>) -> Vec<String> {
    let report = check(folder.write("celplay.toml", contract)).unwrap();
    report.breaches.iter().map(|breach| format!("{}: {}", breach.code, breach.message)).collect()
}

fn after(edit: impl FnOnce(&mut Value)) -> Vec<String> {
    let folder = Folder::with_export();
    folder.edit("knight.json", edit);
    breaches(&folder, CONTRACT)
}

#[test]
fn a_changed_picture_and_changes_that_are_not_stated_pass() {
    let folder = Folder::with_export();
    folder.repaint("knight.png");
    folder.edit("knight.json", |json| {
        (json["meta"]["frameTags"][3]["name"], entry(json, 0)["duration"]) = (json!("leap"), json!(999))
    });
    check(folder.write("celplay.toml", CONTRACT)).unwrap().assert_ok();
}

#[test]
fn a_renamed_tag_is_traced_to_its_new_name() {
    let renamed = |name: &str| after(|json| json["meta"]["frameTags"][0]["name"] = json!(name));
    assert_eq!(renamed("Idle"), ["missing-clip: clip \"idle\" is gone; \"Idle\" has its frames"]);
    assert_eq!(renamed("standing"), ["missing-clip: clip \"idle\" is gone; \"standing\" has its frames"]);
    assert_eq!(
        after(|json| _ = json["meta"]["frameTags"].as_array_mut().unwrap().remove(0)),
        ["missing-clip: clip \"idle\" is gone"]
    );
}

#[test]
fn a_frame_that_shifts_the_hit_is_found() {
    let shifted = after(|json| json["meta"]["frameTags"][2]["from"] = json!(9));
    assert_eq!(shifted, ["marker: in clip \"attack\", marker \"hit\" is at step 3 (400 ms), not at step 2, 320 ms"]);
    assert_mentions(&after(|json| entry(json, 10)["duration"] = json!(130))[0], &["step 2 (330 ms)"]);
}

#[test]
fn every_breach_is_reported_at_once() {
    let all = after(|json| {
        json["meta"]["frameTags"][0] = json!({"name": "idle", "from": 0, "to": 2, "repeat": "1"});
        entry(json, 5)["duration"] = json!(90);
        (json["meta"]["slices"], json["meta"]["layers"]) = (json!([]), json!([]));
    });
    let expected = [
        "marker: clip \"attack\" has no marker \"hit\"",
        "box: clip \"attack\" has no box \"blade\"",
        "frames: clip \"idle\" has 3 frames, not 4",
        "loops: clip \"idle\" finishes, but must loop",
        "pivot: clip \"idle\" has no pivot on steps 0, 1, 2",
        "duration: clip \"run\" lasts 490 ms, not 480",
    ];
    assert_eq!(all, expected);
}

#[test]
#[should_panic(expected = "the art breaks its contract")]
fn a_sprite_that_is_gone_fails_the_test_call() {
    check(Folder::new().write("celplay.toml", CONTRACT)).unwrap().assert_ok();
}

#[test]
fn a_misspelt_key_is_an_error_at_any_depth() {
    for (right, wrong) in [("sprites.", "sprite."), (".clips", ".clip"), ("frames", "frame"), ("time_ms", "time")] {
        let error = check(Folder::with_export().write("celplay.toml", CONTRACT.replace(right, wrong))).unwrap_err();
        assert_mentions(error, &["celplay.toml: line ", &format!("unknown field `{}`", wrong.trim_matches('.'))]);
    }
    assert_mentions(check(Folder::new().write("celplay.toml", "")).unwrap_err(), &["names no sprite"]);
}

#[test]
fn a_wrong_option_is_named_with_the_nearest_in_a_contract_and_in_json() {
    let contract = "[sprites.'knight.json'.options]\nhitbox = 'body'\npivto = 'feet'";
    let typed = check(Folder::with_export().write("celplay.toml", contract)).unwrap_err();
    assert_mentions(typed, &["line 3", r#"no option is named "pivto""#, r#"did you mean "pivot"?"#]);
    let given = Options::from_json(r#"{"pivto": "feet"}"#).unwrap_err().to_string();
    assert!(given.contains(r#"did you mean "pivot"?"#) && !given.contains("rules") && !given.contains("column"));
    assert_mentions(Options::from_json(r#"{"origin": 3}"#).unwrap_err(), &["origin: invalid type"]);
}

#[test]
fn a_contract_saved_on_windows_reads_the_same() {
    let folder = Folder::new();
    folder.copy("assets/knight.json", "art é/knight.json");
    folder.copy("assets/knight.png", "art é/knight.png");
    let text = format!(
        "\u{feff}{}",
        CONTRACT.replace("\"knight.json\"", "'art é\\knight.json'").replace('\n', "\r\n").replace("480", "481")
    );
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        assert_eq!(breaches(&folder, bytes), ["duration: clip \"run\" lasts 480 ms, not 481"]);
    }
}

#[test]
fn a_contract_from_todays_art_passes_for_every_kind_of_export_beside_its_source() {
    for (path, ..) in crate::conformance::readable_cases() {
        let folder = Folder::new();
        let source = path.with_file_name(path.parent().unwrap().file_name().unwrap()).with_extension("aseprite");
        let mut contract = contract_for(std::slice::from_ref(&path), &folder.path(""), &Options::new()).unwrap();
        if source.exists() && source != path {
            let table = contract.lines().find(|line| line.starts_with("[sprites.")).unwrap().replace(".clips]", "]");
            let keys = format!("{table}\nsource = {}\n", json!(source.canonicalize().unwrap()));
            contract = if contract.contains(&table) { contract.replace(&table, &keys) } else { contract + &keys };
        }
        assert_eq!(breaches(&folder, &contract), [""; 0], "{path:?}");
    }
}

#[test]
fn an_export_that_no_longer_matches_its_source_is_stale() {
    let folder = Folder::with_export();
    folder.copy("assets/knight.aseprite", "knight.aseprite");
    assert_eq!(breaches(&folder, CONTRACT), [""; 0]);
    folder.repaint("knight.png");
    assert_mentions(&breaches(&folder, CONTRACT)[0], &["stale", "knight.aseprite differs", "picture changed"]);
    assert_eq!(breaches(&folder, format!("{CONTRACT}[sprites.\"knight.json\"]\nsource = false")), [""; 0]);
}

#[test]
fn packs_of_both_kinds_are_stale_by_content_and_not_by_date() {
    let (folder, art) = (Folder::new(), |colour| Art::new(2, 2).layer("a").cel(0, [0, 0, 1, 1], colour).bytes());
    let sprite = load(folder.write("art/dot.aseprite", art(RED))).unwrap();
    folder.pack(&[knight(), sprite.clone()], Packing::default(), &Options::new());
    pack_lua(sprite.files(), None, false).unwrap();
    let contract = "[sprites.\"pack.json\"]\n[sprites.\"art/dot.aseprite\"]";
    folder.write("art/dot.aseprite", art(RED));
    assert_eq!(breaches(&folder, contract), [""; 0]);
    folder.write("art/dot.aseprite", art(BLUE));
    let stale = breaches(&folder, contract);
    assert_mentions(&stale[0], &["stale", "dot.aseprite has changed since it was packed"]);
    assert_mentions(&stale[1], &["stale", "dot.aseprite differs"]);
}

#[test]
fn a_premultiplied_pack_is_fresh_however_the_game_loads_it() {
    let (folder, options) = (Folder::new(), Options::new().premultiply(true));
    let source = folder.write("dot.aseprite", Art::new(1, 1).layer("a").cel(0, [0, 0, 1, 1], [200, 9, 50, 30]).bytes());
    folder.pack(&[options.load(source).unwrap()], Packing::default(), &options);
    for options in ["", "premultiply = true", "sprite = 'dot'"] {
        assert_eq!(breaches(&folder, format!("[sprites.'pack.json']\noptions = {{ {options} }}")), [""; 0]);
    }
}

#[test]
fn a_first_contract_holds_the_image_and_the_steps_of_a_box() {
    let folder = Folder::with_export();
    let contract = contract_for(&[folder.path("knight.json")], &folder.path(""), &Options::new()).unwrap();
    folder.edit("knight.json", |json| json["meta"]["slices"][2]["keys"][2]["frame"] = json!(13));
    std::fs::remove_file(folder.path("knight.png")).unwrap();
    let found = breaches(&folder, contract);
    assert_mentions(&found[0], &["its image is missing"]);
    assert_mentions(&found[1], &["box \"blade\"", "not at step 3"]);
}

#[test]
fn a_moment_may_lie_in_a_later_repeat() {
    let folder = Folder::with_export();
    folder.edit("knight.json", |json| entry(json, 18)["data"] = json!("ow"));
    let holds = |moment: &str| {
        let contract = format!("[sprites.'knight.json'.clips]\nhurt = {{ markers = [{{ name = 'ow', {moment} }}] }}");
        breaches(&folder, contract).is_empty()
    };
    let moments =
        ["step = 4", "time_ms = 150", "step = 2, time_ms = 150", "step = 3", "step = 6", "step = 2, time_ms = 0"];
    assert_eq!(moments.map(holds), [true, true, true, false, false, false]);
}

#[test]
fn a_pack_is_checked_whatever_the_game_chooses_from_it() {
    let (folder, art) = (Folder::new(), |colour| Art::new(2, 2).layer("a").cel(0, [0, 0, 1, 1], colour).bytes());
    let dot = load(folder.write("dot.aseprite", art(RED))).unwrap();
    folder.pack(&[knight(), dot], Packing::default(), &Options::new());
    let with = |options: &str| breaches(&folder, format!("[sprites.'pack.json']\noptions = {{ {options} }}"));
    assert_eq!(with("skip_tags = ['*/hurt']"), [""; 0]);
    folder.write("dot.aseprite", art(BLUE));
    assert_mentions(&with("sprite = 'dot'")[0], &["dot.aseprite differs"]);
    assert_eq!(with("sprite = 'knight'"), [""; 0]);
    std::fs::remove_file(folder.path("pack.png")).unwrap();
    assert_mentions(&with("sprite = 'knight'")[0], &["its image is missing"]);
}

#[test]
fn a_first_contract_fails_when_a_cancel_window_box_data_or_a_map_changes() {
    let (folder, usual) = (Folder::new(), Fighter::default());
    let path = folder.write("a.aseprite", usual.art().bytes());
    let contract = contract_for(&[path], &folder.path(""), &Options::new()).unwrap();
    let with = |fighter: Fighter| {
        folder.write("a.aseprite", fighter.art().bytes());
        breaches(&folder, &contract).join("\n")
    };
    assert_eq!(with(Fighter { normal: RED, ..usual }), "");
    let moved = r#"inner-tag: in clip "attack", inner tag "cancel" is at 200-300 ms, not at 100-200 ms"#;
    assert_eq!(with(Fighter { cancel: Some(2), ..usual }), moved);
    assert_mentions(with(Fighter { cancel: None, ..usual }), &[r#"clip "attack" has no inner tag "cancel""#]);
    assert_mentions(
        with(Fighter { edge: "blunt", ..usual }),
        &[r#"box "blade" does not have the data "sharp" on step 0"#],
    );
    assert_eq!(with(Fighter { map: "map:bump", ..usual }), r#"map: the map "normal" is gone"#);
}

#[test]
fn a_boxs_properties_are_held_by_value() {
    let folder = Folder::with_export();
    folder.edit("knight.json", |json| {
        json["meta"]["slices"][2]["properties"] = json!({"damage": 2, "push": {"x": 0.5}, "no": null})
    });
    let contract = contract_for(&[folder.path("knight.json")], &folder.path(""), &Options::new()).unwrap();
    assert_eq!(breaches(&folder, contract.replace("damage = 2", "damage = 2.0")), [""; 0]);
    folder.edit("knight.json", |json| json["meta"]["slices"][2]["properties"]["push"]["x"] = json!(1));
    assert_mentions(&breaches(&folder, contract)[0], &["box \"blade\" does not have", r#"push = {"x":0.5}"#]);
}

#[test]
fn an_export_is_held_to_the_properties_that_aseprite_can_export() {
    let folder = Folder::new();
    let typed =
        [string("at"), words(&[0x0E]), dwords(&[1, 2]), string("push"), words(&[0x0B]), 0.1_f32.to_le_bytes().into()];
    let data = [dwords(&[4, typed.concat().len() as u32 + 16, 1, 0, 2]), typed.concat()];
    folder.write("a.aseprite", Art::new(1, 1).layer("a").chunk(0x2020, &data).bytes());
    let is_fresh = |version: &str, properties: Value| {
        let frames = json!([{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100}]);
        let meta = json!({"app": "https://www.aseprite.org/", "version": version, "layers": [{"name": "a", "properties": properties}]});
        folder.write("a.json", json!({"frames": frames, "meta": meta}).to_string());
        breaches(&folder, "[sprites.'a.json']\nimage = false").is_empty()
    };
    assert!(is_fresh("1.3.18", json!({"at": "[unsupported type]", "push": 0.1})));
    assert!(!is_fresh("1.3.18", json!({"at": "[unsupported type]", "push": 0.2})));
    assert!(!is_fresh("1.3.18", json!({})));
    assert!(is_fresh("1.3.7-x64", json!({})));
}

#[test]
fn an_export_of_composed_groups_is_fresh_though_the_exporter_does_not_compose_them() {
    let (folder, mut art) = (Folder::new(), Art::new(1, 1).layer_with("group", [VISIBLE, GROUP, 0], 0, 128));
    art = art.layer_with("a", [VISIBLE, IMAGE, 1], 0, 255).cel(1, [0, 0, 1, 1], RED);
    folder.write("a.aseprite", Art { flags: 3, ..art }.bytes());
    folder
        .write("a.json", json!({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100}]}).to_string());
    let exported_as = |colour: [u8; 4]| {
        folder.write("a.png", Image::from_rgba(Size::new(1, 1), &colour).unwrap().to_png().unwrap());
        breaches(&folder, "[sprites.'a.json']").len()
    };
    assert_eq!([RED, BLUE].map(exported_as), [0, 1]);
}

#[test]
fn a_long_marker_in_a_long_repeat_is_written_once() {
    let (folder, marker) = (Folder::new(), "m".repeat(60_000));
    let art = Art::new(1, 1).layer("a").tags(&[("outer", 0, 1, 0), ("inner", 0, 0, 65_535)]);
    let path = folder.write("a.aseprite", art.cel(0, [0, 0, 1, 1], RED).text(&marker).frame(100).bytes());
    let contract = contract_for(&[path], &folder.path(""), &Options::new()).unwrap();
    assert_eq!(contract.matches(&marker).count(), 2);
    assert_eq!(breaches(&folder, contract), [""; 0]);
}
