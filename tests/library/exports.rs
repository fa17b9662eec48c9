//! JSON exports as they are really saved, and as they go wrong.

use crate::keys::export;
use crate::support::*;
use celplay::*;
use serde_json::{Value, json};

#[test]
fn a_path_a_reader_bytes_and_a_string_give_the_same_sheet() {
    let (text, loaded) = (std::fs::read_to_string("assets/knight.json").unwrap(), load("assets/knight.json").unwrap());
    for sprite in [from_str(&text), from_bytes(text.as_bytes()), from_reader(text.as_bytes())] {
        assert_eq!(sprite.unwrap().sheet().source(), loaded.sheet().source());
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
    assert_mentions(
        from_bytes(&std::fs::read("assets/knight.json").unwrap()).unwrap().check_images().unwrap_err(),
        &["loaded from memory", "supply its image"],
    );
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
    assert_eq!(
        codes(&Options::new().hitbox("body").pivot("head").load("assets/knight.json").unwrap()),
        ["unknown-slice", "several-pivots"]
    );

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
fn an_infinite_property_does_not_spoil_the_export() {
    let meta = json!({"frameTags": [{"name": "inf", "from": 0, "to": 0, "properties": {"a": 71, "b": 72}}]});
    let sprite = from_str(&export(&["a"], meta).to_string().replace("71", "inf").replace("72", "-nan")).unwrap();
    assert_eq!(json!(sprite.sheet().clip("inf").unwrap().user_data().properties), json!({"a": null, "b": null}));
}

/// Two frames of a 16 x 8 sprite, as `--split-grid` writes them for a grid of 8 x 8 with an inner padding of 1.
fn split_grid(key: &str, meta: Value) -> Result<Sprite> {
    let entry = |cell: u32| {
        json!({
            "filename": format!("{key} {}.aseprite", cell / 2),
            "frame": {"x": 10 * cell, "y": 0, "w": 10, "h": 10},
            "spriteSourceSize": {"x": 8 * (cell % 2), "y": 0, "w": 8, "h": 8},
            "sourceSize": {"w": 8, "h": 8},
            "duration": 100,
        })
    };
    from_str(&json!({"frames": (0..4).map(entry).collect::<Value>(), "meta": meta}).to_string())
}

#[test]
fn the_cells_of_a_split_grid_are_frames_unless_something_counts_the_artists_frames() {
    let cells = split_grid("tiles", json!({"frameTags": []})).unwrap();
    let pieces: Vec<_> = cells.sheet().frames().iter().map(|frame| frame.pieces[0]).collect();
    assert_eq!(codes(&cells), ["split-grid"]);
    assert_eq!(Vec::from_iter(pieces.iter().map(|piece| piece.source.x)), [1, 11, 21, 31]);
    assert!(pieces.iter().all(|piece| piece.offset == PixelPoint::new(0, 0)));

    let tags = json!({"frameTags": [{"name": "run", "from": 0, "to": 1}]});
    let slices = json!({"slices": [{"name": "hitbox", "keys": []}]});
    let texts = json!({"layers": [{"name": "body", "cels": [{"frame": 1, "data": "step"}]}]});
    for (key, meta) in [("tiles", &tags), ("tiles #run", &tags), ("tiles", &slices), ("tiles", &texts)] {
        assert_mentions(split_grid(key, meta.clone()).unwrap_err(), &["cells of a grid", "Sprite Grid"]);
    }
}

#[test]
fn the_same_slice_answers_to_a_shared_name_whichever_way_aseprite_ordered_them() {
    let slice = |name: &str, x: i32, y: i32| {
        let key = json!({"frame": 0, "bounds": {"x": x, "y": y, "w": 1, "h": 1}, "pivot": {"x": 0, "y": 0}});
        json!({"name": name, "keys": [key]})
    };
    let mut slices = [slice("hitbox", 0, 5), slice("hand", 0, 0), slice("hitbox", 7, 2), slice("hitbox", 3, 2)];
    for _ in 0..2 {
        slices.reverse();
        let sprite = from_str(&export(&["a.ase"], json!({"slices": slices})).to_string()).unwrap();
        let hero = Animator::new(sprite.sheet());
        let hitbox = hero.pose().with_origin((0.0, 0.0)).hitbox("hitbox").unwrap();
        assert_eq!((hitbox.x, hitbox.y, sprite.sheet().pivot(0)), (3.0, 2.0, Some(PixelPoint::new(3, 2))));
        assert_eq!(sprite.sheet().slices().len(), 4);
    }
}
