//! JSON exports as they are really saved, and as they go wrong.

use crate::support::*;
use celplay::*;
use serde_json::{Value, json};

/// An Array export whose entries have these keys. Entry `n` lies at x = `n`, so a clip's x values tell its entries.
fn export(keys: &[&str], meta: Value) -> Value {
    let entry = |(index, key)| json!({"filename": key, "frame": {"x": index, "y": 0, "w": 1, "h": 1}, "duration": 100});
    json!({"frames": keys.iter().enumerate().map(entry).collect::<Value>(), "meta": meta})
}

fn tags(tags: &[(&str, u32, u32)]) -> Value {
    json!({"frameTags": tags.iter().map(|(name, from, to)| json!({"name": name, "from": from, "to": to})).collect::<Value>()})
}

/// Each clip as its name and its steps, with the entries of a step joined by `+`.
fn placed(keys: &[&str], meta: Value) -> Vec<String> {
    let sprite = from_str(&export(keys, meta).to_string()).unwrap();
    let step = |frame: usize| {
        sprite.sheet().frames()[frame]
            .pieces
            .iter()
            .map(|piece| piece.source.x.to_string())
            .collect::<Vec<_>>()
            .join("+")
    };
    sprite
        .sheet()
        .clips()
        .map(|clip| format!("{}: {}", clip.name(), clip.frames().map(step).collect::<Vec<_>>().join(" ")))
        .collect()
}

#[test]
fn a_path_a_reader_bytes_and_a_string_give_the_same_sheet() {
    let (text, loaded) = (std::fs::read_to_string("assets/knight.json").unwrap(), load("assets/knight.json").unwrap());
    for sprite in [from_str(&text), from_bytes(text.as_bytes()), from_reader(text.as_bytes())] {
        assert_eq!(sprite.unwrap().sheet().source(), loaded.sheet().source());
    }
}

#[test]
fn keys_that_only_look_like_several_sprites_are_a_custom_pattern() {
    let walk_and_run = tags(&[("walk", 0, 1), ("run", 2, 3)]);
    let expected = ["walk: 0 1", "run: 2 3"];
    assert_eq!(placed(&["p0.ase", "p1.ase", "p2.ase", "p3.ase"], walk_and_run.clone()), expected);
    assert_eq!(placed(&["walk_0.ase", "walk_1.ase", "run_0.ase", "run_1.ase"], walk_and_run.clone()), expected);
    assert_eq!(placed(&["walk 0.ase", "walk 1.ase", "run 0.ase", "run 1.ase"], walk_and_run), expected);
}

#[test]
fn a_number_in_the_title_of_a_one_frame_sprite_is_no_frame_number() {
    assert_eq!(placed(&["tile 7.aseprite"], tags(&[("still", 0, 0)])), ["still: 0"]);
}

#[test]
fn split_tags_are_told_apart_though_their_names_repeat_or_end_in_numbers() {
    let keys = ["a #run 0.ase", "a #run 1.ase", "a #run 1.ase", "a #run 0.ase", "a #run 1.ase", "a #run 2.ase"];
    assert_eq!(
        placed(&keys, tags(&[("run", 0, 1), ("run 1", 2, 2), ("run", 3, 5)])),
        ["run: 0 1", "run 1: 2", "run#2: 3 4 5"]
    );
}

#[test]
fn one_tags_export_is_still_shaped_by_its_inner_tags() {
    let mut meta = tags(&[("outer", 2, 5), ("inner", 3, 4)]);
    meta["frameTags"][1]["repeat"] = json!("2");
    assert_eq!(
        placed(&["a #outer 0.ase", "a #outer 1.ase", "a #outer 2.ase", "a #outer 3.ase"], meta),
        ["outer: 0 1 2 1 2 3"]
    );
}

#[test]
fn split_layers_stack_by_the_layer_list_and_z_index_though_names_repeat() {
    let meta =
        json!({"layers": [{"name": "z (old)", "cels": [{"frame": 1, "zIndex": 5}]}, {"name": "a"}, {"name": "a"}]});
    let keys = ["s (a) 0.ase", "s (a) 1.ase", "s (a) 0.ase", "s (a) 1.ase", "s (z (old)) 0.ase", "s (z (old)) 1.ase"];
    assert_eq!(placed(&keys, meta), ["default: 4+0+2 1+3+5"]);
}

#[test]
fn each_tag_counts_within_the_sprite_with_the_longest_title_that_fits() {
    let meta = tags(&[("bat_fly", 0, 1), ("bat_king_fly", 1, 1)]);
    assert_eq!(
        placed(&["bat 0.ase", "bat 1.ase", "bat_king 0.ase", "bat_king 1.ase"], meta.clone()),
        ["bat_fly: 0 1", "bat_king_fly: 3"]
    );
    assert_eq!(
        placed(&["bat #fly 0.ase", "bat #fly 1.ase", "bat_king #fly.ase"], meta),
        ["bat_fly: 0 1", "bat_king_fly: 2"]
    );
}

#[test]
fn tags_of_two_sprites_on_the_same_range_keep_their_own_frames() {
    let keys = ["cat_go:0", "cat_go:1", "dog_go:0", "dog_go:1"];
    assert_eq!(placed(&keys, tags(&[("cat_go", 0, 1), ("dog_go", 0, 1)])), ["cat_go: 0 1", "dog_go: 2 3"]);
}

#[test]
fn sorting_the_keys_changes_nothing_even_under_a_custom_pattern() {
    for name in [
        "keys-number",
        "keys-duration",
        "keys-tagframe",
        "keys-one-based",
        "split-tags-own-keys",
        "split-both",
        "split-layers-sparse",
    ] {
        let folder = Folder::new();
        folder.copy(case(&format!("knight/{name}.png")), &format!("{name}.png"));
        let original = case(&format!("knight/{name}.json"));
        // serde_json sorts the keys as it reads them.
        let sorted = load(folder.write("sorted.json", json(&original).to_string())).unwrap();
        assert_same(&load(original).unwrap(), &sorted);
    }
}

#[test]
fn utf16_crlf_and_odd_paths_give_the_same_result() {
    let (folder, clean) = (Folder::new(), load(case("texts/hash.json")).unwrap());
    let text = std::fs::read_to_string(case("texts/hash.json")).unwrap().replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.copy(case("texts/hash.png"), "my art é/hash.png");
    assert_same(&clean, &load(folder.write("my art é/crlf.JSON", text)).unwrap());
    assert_same(&clean, &load(folder.write("my art é/utf16.json", utf16)).unwrap());
}

#[test]
fn typed_properties_and_user_data_are_the_same_from_both_kinds_of_file() {
    for file in ["texts/hash.json", "texts/texts.aseprite"] {
        let sprite = load(case(file)).unwrap();
        let properties = &sprite.sheet().clip("走る é").unwrap().user_data().properties;
        assert_eq!(json!(properties), json!({"f": 0.5, "n": 3, "on": true, "sub": {"s": "x"}}));
        assert_eq!(sprite.sheet().layers()[1].user_data.text.as_deref(), Some("sounds"));
    }
}

#[test]
fn absent_zero_and_fractional_durations_are_made_up_with_a_warning() {
    let mut document = export(&["a", "b", "c"], json!({}));
    document["frames"][0].as_object_mut().unwrap().remove("duration");
    (document["frames"][1]["duration"], document["frames"][2]["duration"]) = (json!(0), json!(83.3));
    let sprite = from_str(&document.to_string()).unwrap();
    assert_eq!(sprite.sheet().frames().iter().map(|frame| frame.duration_ms).collect::<Vec<_>>(), [100, 1, 83]);
    assert_eq!(codes(&sprite), ["no-duration", "zero-duration", "fractional-duration"]);
}

#[test]
fn the_image_is_sought_by_its_path_then_its_base_name_then_the_exports_name() {
    let sought = |image: &str| {
        let import = Import::new(
            "art/hero.json",
            export(&["a"], json!({"image": image})).to_string().as_bytes(),
            &Options::new(),
        );
        import.unwrap().finish().unwrap().pages()[0]
            .candidates()
            .iter()
            .map(|path| path.to_string_lossy().replace('\\', "/"))
            .collect::<Vec<_>>()
    };
    assert_eq!(sought("..\\sheets\\a.png"), ["sheets/a.png", "art/a.png", "art/hero.png"]);
    for absolute in ["/home/artist/a.png", "C:\\art\\a.png", "\\\\server\\art\\a.png"] {
        assert_eq!(sought(absolute), ["art/a.png", "art/hero.png"]);
    }
}

#[test]
fn clips_load_without_an_image_and_drawing_says_where_it_was_sought() {
    let sprite = load(Folder::new().copy("assets/knight.json", "hero.json")).unwrap();
    assert_eq!(sprite.sheet().clips().len(), 7);
    assert_mentions(sprite.frame_image(0).unwrap_err(), &["hero.json", "knight.png", "hero.png", "help:"]);
}

#[test]
fn options_choose_names_slices_tags_and_the_image() {
    let options = Options::new()
        .hitbox("head")
        .pivot("hand")
        .default_clip("all")
        .skip_tags("ea*")
        .skip_tags("l?te")
        .skip_tags("typo");
    let sprite = options.load(case("slices/hash.json")).unwrap();
    assert_eq!((clip_names(&sprite), sprite.sheet().pivot(0)), (vec!["all"], Some(PixelPoint::new(1, 6))));
    assert!(codes(&sprite).contains(&"unused-pattern"));

    let folder = Folder::with_export();
    folder.copy("assets/knight.png", "skin.png");
    folder.repaint("skin.png");
    let skinned =
        Options::new().hitbox("head").image(folder.path("skin.png")).load(folder.path("knight.json")).unwrap();
    assert_ne!(pixels(&skinned, 0), pixels(&knight(), 0));
    assert_eq!(Pose::new(skinned.sheet(), 0).primary_box(), Some(Rect::new(-4.0, -24.0, 10.0, 9.0)));
    assert_mentions(Options::new().image("nowhere.png").load("assets/knight.json").unwrap_err(), &["nowhere.png"]);
}

#[test]
fn each_bad_export_is_refused_with_the_file_the_place_and_the_cure() {
    let refused = |edit: fn(&mut Value), parts: &[&str]| {
        let error = load(Folder::with_export().edit("knight.json", edit)).unwrap_err();
        assert_mentions(&error, &["knight.json", "help:"]);
        assert_mentions(&error, parts);
    };
    refused(|json| entry(json, 3)["rotated"] = json!(true), &["knight 3.aseprite", "rotated"]);
    refused(|json| entry(json, 3)["frame"]["x"] = json!(9000), &["frame 3", "outside"]);
    refused(|json| entry(json, 3)["frame"]["w"] = json!(-1), &["frame.w", "-1 is not a whole number"]);
    refused(|json| entry(json, 3)["duration"] = json!(-5), &["knight 3.aseprite", "duration"]);
    refused(|json| json["meta"]["size"] = json!({"w": 999, "h": 999}), &["knight.png", "999x999"]);
    refused(|json| json["meta"]["frameTags"][2]["to"] = json!(99), &["\"attack\" needs frames 10-99"]);
    refused(|json| json["meta"]["frameTags"][2]["to"] = json!(2), &["\"attack\""]);
    refused(|json| json["meta"]["frameTags"][2]["repeat"] = json!("twice"), &["frameTags[2].repeat"]);
    refused(
        |json| json["meta"]["frameTags"][2]["direction"] = json!("sideways"),
        &["frameTags[2].direction", "pingpong"],
    );
    refused(|json| json["frames"] = json!([]), &["no frames"]);
    refused(|json| *json = json!({"name": "a package"}), &["no sprite sheet"]);
    refused(|json| *json = json!([1, 2]), &["frames"]);
}

#[test]
fn files_that_are_no_sprite_say_what_they_are() {
    let text = std::fs::read("assets/knight.json").unwrap();
    let cases: [(&[u8], &str); 6] = [
        (&text[..500], "cut off at line"),
        (b"", "empty"),
        (b"{ \"frames\": [,] }", "not valid JSON"),
        (b"{\n\"frames\": \"caf\xe9\" }", "line 2 is not UTF-8"),
        (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        (b"\x89PNG\r\n", "it is an image"),
    ];
    cases.into_iter().for_each(|(bytes, cause)| assert_mentions(from_bytes(bytes).unwrap_err(), &[cause]));
}

#[test]
fn a_keyed_tag_that_meta_lacks_is_named() {
    let keys = ["hero #idle 0.aseprite", "hero #run 0.aseprite"];
    let error = from_str(&export(&keys, tags(&[("idle", 0, 0)])).to_string()).unwrap_err();
    assert_mentions(error, &["\"run\"", "meta.frameTags"]);
}
