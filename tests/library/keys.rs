//! Finding the place of each entry of an export by its key.

use crate::support::*;
use celplay::*;
use serde_json::{Value, json};

/// An Array export whose entries have these keys. Entry `n` lies at x = `n`, so a clip's x values tell its entries.
pub fn export(keys: &[&str], meta: Value) -> Value {
    let entry = |(index, key)| json!({"filename": key, "frame": {"x": index, "y": 0, "w": 1, "h": 1}, "duration": 100});
    json!({"frames": keys.iter().enumerate().map(entry).collect::<Value>(), "meta": meta})
}

pub fn tags(tags: &[(&str, u32, u32)]) -> Value {
    json!({"frameTags": tags.iter().map(|(name, from, to)| json!({"name": name, "from": from, "to": to})).collect::<Value>()})
}

fn loaded(keys: &[&str], meta: Value) -> Sprite {
    from_str(&export(keys, meta).to_string()).unwrap()
}

/// Each clip as its name and its steps, with the entries of a step joined by `+`.
pub fn placed(keys: &[&str], meta: Value) -> Vec<String> {
    let sprite = loaded(keys, meta);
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
fn a_keyed_tag_that_meta_lacks_is_named() {
    let keys = ["hero #idle 0.aseprite", "hero #run 0.aseprite"];
    let error = from_str(&export(&keys, tags(&[("idle", 0, 0)])).to_string()).unwrap_err();
    assert_mentions(error, &["\"run\"", "meta.frameTags"]);
}

/// A Hash export whose keys have been sorted, as serde_json does.
fn sorted(keys: &[&str], meta: Value) -> Sprite {
    let mut document = export(keys, meta);
    let entries = keys.iter().zip(document["frames"].as_array().unwrap());
    document["frames"] = entries.map(|(key, entry)| (key.to_string(), entry.clone())).collect();
    from_str(&document.to_string()).unwrap()
}

fn layers(names: &[&str]) -> Value {
    let layer = |name: &&str| match name.strip_suffix('/') {
        Some(group) => json!({"name": group}),
        None => json!({"name": name, "blendMode": "normal"}),
    };
    json!({"layers": names.iter().map(layer).collect::<Value>()})
}

#[test]
fn files_that_are_named_for_their_tags_are_several_sprites() {
    let keys = ["idle 0.ase", "idle 1.ase", "run 0.ase", "run 1.ase", "run 2.ase"];
    assert_eq!(placed(&keys, tags(&[("idle", 0, 1), ("run", 0, 1)])), ["idle: 0 1", "run: 2 3"]);
    let with_blink = tags(&[("idle", 0, 1), ("idle_blink", 1, 1), ("run", 0, 2)]);
    assert_eq!(placed(&keys, with_blink), ["idle: 0 1", "idle_blink: 1", "run: 2 3 4"]);

    let mut meta = tags(&[("run", 0, 2), ("idle", 0, 1)]);
    meta["frameTags"][1]["repeat"] = json!(2);
    assert_eq!(placed(&keys, meta), ["run: 2 3 4", "idle: 0 1 0 1"]);
}

#[test]
fn numbered_sprites_of_one_frame_keep_their_own_tags() {
    let meta = tags(&[("tile1/idle", 0, 0), ("tile2/idle", 0, 0)]);
    assert_eq!(placed(&["tile1.ase", "tile2.ase"], meta), ["tile1/idle: 0", "tile2/idle: 1"]);
}

#[test]
fn a_tag_with_the_timelines_numbers_is_a_custom_pattern() {
    let keys = ["a #idle 0.ase", "a #idle 1.ase", "a #run 2.ase", "a #run 3.ase"];
    assert_eq!(placed(&keys, tags(&[("idle", 0, 1), ("run", 2, 3)])), ["idle: 0 1", "run: 2 3"]);
}

#[test]
fn layers_of_one_name_are_told_from_groups_gaps_and_other_sprites() {
    let keys = ["h (arm) 0.ase", "h (body) 0.ase", "h (body) 1.ase", "h (arm) 0.ase", "h (arm) 1.ase"];
    assert_eq!(placed(&keys, layers(&["back/", "arm", "body", "front/", "arm"])), ["default: 0+1+3 2+4"]);
    let keys = ["a (body).ase", "a (cape).ase", "b (cape).ase", "b (body).ase"];
    assert_eq!(placed(&keys, layers(&["body", "cape", "cape", "body"])), ["default: 0+1 2+3"]);
    assert_eq!(placed(&["h (a).ase", "h (b).ase"], layers(&["b/", "a", "b"])), ["default: 0+1"]);
}

#[test]
fn sorted_keys_with_a_title_and_a_tag_get_their_order_back() {
    for keys in [["k_run_0", "k_run_1", "k_idle_2", "k_idle_3"], ["k_run_0", "k_run_1", "k_idle_0", "k_idle_1"]] {
        let sprite = sorted(&keys, tags(&[("run", 0, 1), ("idle", 2, 3)]));
        let entries =
            sprite.sheet().clips().flat_map(Clip::frames).map(|frame| Pose::new(sprite.sheet(), frame).source().x);
        assert_eq!(entries.collect::<Vec<_>>(), [0, 1, 2, 3]);
    }
}

#[test]
fn what_the_keys_leave_in_doubt_gives_a_warning() {
    assert_eq!(codes(&loaded(&["0_body", "0_cape"], layers(&["body", "cape"]))), ["unstacked-layers"]);
    assert_eq!(codes(&sorted(&["h (cape).ase", "h (body).ase"], json!({}))), ["layer-order"]);

    let one_tag = loaded(&["h #run 0.ase"], json!({"layers": [{"name": "a", "cels": [{"frame": 0, "data": "hit"}]}]}));
    assert_eq!((codes(&one_tag), one_tag.sheet().frame_data(0)), (vec!["ownerless-data"], &[][..]));

    let gaps = loaded(&["h 0.ase", "h 2.ase", "h 4.ase"], tags(&[("a", 0, 2), ("b", 4, 4)]));
    assert_mentions(&gaps.warnings()[0], &["frame 3, which is in no tag"]);
}

#[test]
fn a_tag_that_is_left_out_is_never_the_cause_of_a_refusal() {
    for keys in [["h 0.ase", "h 1.ase"], ["0", "1"], ["h_1.png", "h_2.png"], ["h", "h"], ["idle 0.ase", "b 0.ase"]] {
        let text = export(&keys, tags(&[("idle", 0, 0), ("run", 2, 3)])).to_string();
        assert_mentions(from_str(&text).unwrap_err(), &["\"run\""]);
        let sprite = Options::new().skip_tags("run").load_bytes(text.as_bytes()).unwrap();
        assert_eq!((clip_names(&sprite), codes(&sprite)), (vec!["idle"], vec![]), "{keys:?}");
    }
}

#[test]
fn split_layers_are_stacked_under_custom_keys_that_end_in_their_names() {
    let keys = ["h_body_0", "h_body_1", "h_cape_0", "h_cape_1"];
    assert_eq!(placed(&keys, layers(&["body", "cape"])), ["default: 0+2 1+3"]);
}

#[test]
fn names_of_image_files_are_not_taken_for_default_keys() {
    assert_eq!(placed(&["walk (1).png", "walk (2).png"], json!({})), ["default: 0 1"]);
    assert_eq!(placed(&["rock (big).png", "rock (small).png"], json!({"app": "TexturePacker"})), ["default: 0 1"]);
    for keys in [["h 1.png", "h 2.png", "h 3.png"], ["h 01.ase", "h 02.ase", "h 03.ase"]] {
        assert_eq!(placed(&keys, tags(&[("a", 0, 0), ("b", 1, 2)])), ["a: 0", "b: 1 2"]);
    }
}

#[test]
fn a_number_that_is_part_of_a_tags_name_counts_no_frames() {
    let meta = tags(&[("tile1", 0, 0), ("tile5", 1, 1), ("tile7", 2, 2)]);
    assert_eq!(placed(&["tile1", "tile5", "tile7"], meta), ["tile1: 0", "tile5: 1", "tile7: 2"]);
}

#[test]
fn keys_name_clips_where_there_are_no_tags() {
    let expected = ["default: 0 1 2 3", "walk: 0 2", "idle: 1 3"];
    assert_eq!(placed(&["walk_0.png", "idle_0.png", "walk_1.png", "idle_1.png"], json!({})), expected);
    let expected = ["default: 0 1 2", "walk: 0 1", "idle: 2"];
    for keys in [["walk 1.png", "walk 2.png", "idle 1.png"], ["h #walk 0.ase", "h #walk 1.ase", "h #idle.ase"]] {
        assert_eq!(placed(&keys, json!({})), expected);
    }
    assert_eq!(placed(&["k-0-240", "k-1-160", "k-2-240"], json!({})), ["default: 0 1 2"]);
}

#[test]
fn a_title_owns_a_tag_only_as_a_whole_word_and_at_the_end_that_all_tags_use() {
    let keys = ["bat 0.ase", "bat 1.ase", "fly 0.ase", "fly 1.ase"];
    assert_eq!(placed(&keys, tags(&[("bat/fly", 0, 1), ("fly/idle", 0, 1)])), ["bat/fly: 0 1", "fly/idle: 2 3"]);
    assert_eq!(placed(&keys, tags(&[("fly_bat", 0, 1), ("idle_fly", 0, 1)])), ["fly_bat: 0 1", "idle_fly: 2 3"]);
    for name in ["combat", "battle", "bat_fly"] {
        assert_mentions(from_str(&export(&keys, tags(&[(name, 0, 1)])).to_string()).unwrap_err(), &[name, "whose"]);
    }
}

#[test]
fn a_tag_of_empty_frames_is_one_blank_step_and_adds_none_to_the_tag_around_it() {
    let meta = tags(&[("all", 0, 3), ("gone", 1, 2)]);
    for keys in [["h 0.ase", "h 3.ase"], ["h_0", "h_3"]] {
        assert_eq!(placed(&keys, meta.clone()), ["all: 0 1", "gone: "]);
        assert_eq!(loaded(&keys, meta.clone()).sheet().clip("gone").unwrap().duration_ms(), 100);
    }
    let at_the_start = export(&["h 2.ase", "h 3.ase"], tags(&[("gone", 0, 1), ("run", 2, 3)]));
    assert_mentions(from_str(&at_the_start.to_string()).unwrap_err(), &["\"gone\"", "Ignore Empty"]);
}

#[test]
fn several_sprites_with_the_same_layers_stack_alike_in_any_order_of_keys() {
    let keys = ["a (body) 0.ase", "a (arm) 0.ase", "b (body) 0.ase", "b (arm) 0.ase"];
    let sprite = sorted(&keys, layers(&["body", "arm", "body", "arm"]));
    let entries = sprite.sheet().frames().iter().flat_map(|frame| &frame.pieces).map(|piece| piece.source.x);
    assert_eq!(entries.collect::<Vec<_>>(), [0, 1, 2, 3]);
}

#[test]
fn one_tag_without_the_list_of_tags_keeps_the_slices_that_never_change() {
    let slice =
        |name, frame| json!({"name": name, "keys": [{"frame": frame, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]});
    let sprite = loaded(&["h #run 0.ase", "h #run 1.ase"], json!({"slices": [slice("body", 0), slice("blade", 1)]}));
    assert!(sprite.sheet().slices().iter().map(|slice| &*slice.name).eq(["body"]));
}
