use crate::art::*;
use crate::support::*;
use celplay::*;
use serde_json::{Value, json};

fn changes(old: &Sprite, new: &Sprite) -> Vec<String> {
    diff(old, new).unwrap().iter().map(Change::to_string).collect()
}

/// From the native knight to his export with this edit.
fn after(edit: impl FnOnce(&mut Value)) -> Vec<String> {
    changes(&knight(), &load(Folder::with_export().edit("knight.json", edit)).unwrap())
}

#[test]
fn clips_are_added_removed_and_renamed() {
    let listed = after(|json| {
        json["meta"]["frameTags"][0]["name"] = json!("stand");
        json["meta"]["frameTags"][6] = json!({"name": "blink", "from": 22, "to": 23});
    });
    let expected = [
        "clip \"stand\": renamed from \"idle\"",
        "clip \"vanish\": inner tags [] -> [\"blink\"]",
        "clip \"blink\": added, with 2 frames in 500 ms",
        "clip \"appear\": removed",
    ];
    assert_eq!(listed, expected);
}

#[test]
fn a_longer_frame_moves_the_markers_after_it() {
    let expected = [
        "clip \"attack\": duration 600 ms -> 630 ms",
        "clip \"attack\": marker \"hit\": step 2 (320 ms) -> step 2 (350 ms)",
        "clip \"attack\": time of step 0: 120 -> 150 ms",
    ];
    assert_eq!(after(|json| entry(json, 10)["duration"] = json!(150)), expected);
}

#[test]
fn boxes_and_the_pivot_are_compared_step_by_step() {
    assert_eq!(
        after(|json| json["meta"]["slices"][2]["keys"][1]["bounds"]["w"] = json!(30)),
        ["clip \"attack\": \"blade\" moved or changed size on step 3"]
    );
    assert_eq!(
        after(|json| json["meta"]["slices"][0]["keys"][2]["pivot"]["x"] = json!(0)),
        ["clip \"jump\": pivot changed on step 2"]
    );
    assert_eq!(
        after(|json| _ = json["meta"]["slices"].as_array_mut().unwrap().pop()),
        ["clip \"attack\": box \"blade\" removed"]
    );
}

#[test]
fn an_inserted_frame_is_the_only_picture_that_changed() {
    let strip = |reds: &[u8]| {
        let mut art = reds
            .iter()
            .fold(Art::new(1, 1).layer("a"), |art, &red| art.cel(0, [0, 0, 1, 1], [red, 0, 0, 255]).frame(100));
        art.frames.pop();
        art.load()
    };
    let expected = ["frames 3 -> 4", "duration 300 ms -> 400 ms", "picture changed on step 1"]
        .map(|change| format!("clip \"default\": {change}"));
    assert_eq!(changes(&strip(&[1, 2, 3]), &strip(&[1, 9, 2, 3])), expected);
}

#[test]
fn what_is_attached_to_slices_and_layers_is_compared() {
    let listed = after(|json| {
        json["meta"]["slices"][2]["data"] = json!("blunt");
        json["meta"]["layers"][0]["properties"] = json!({"glow": true});
    });
    assert_eq!(listed, ["the user text of slice \"blade\" changed", "the properties of layer \"shadow\" changed"]);
}

#[test]
fn parts_are_compared_even_where_they_do_not_show() {
    let dressed = |name: &str, colour| {
        let art = Art::new(1, 1).layer(name).layer("coat").cel(0, [0, 0, 1, 1], colour).cel(1, [0, 0, 1, 1], RED);
        Options::new().part("coat").part("v*").load_bytes(&art.bytes()).unwrap()
    };
    let old = dressed("vest", RED);
    assert_eq!(
        changes(&old, &dressed("vest", BLUE)),
        ["clip \"default\": a hidden or covered picture changed on step 0"]
    );
    assert_eq!(changes(&old, &dressed("veil", RED)), ["parts [\"vest\", \"coat\"] -> [\"veil\", \"coat\"]"]);
}
