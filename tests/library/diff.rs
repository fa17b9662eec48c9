mod any_field;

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
        "clip \"vanish\": inner tag \"blink\" added on steps 2, 3 (200, 300 ms)",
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
    let expected = [
        r#"clip "attack": the data of "blade" changed on steps 2, 3"#,
        r#"the properties of layer "shadow" changed: {} -> {"glow":true}"#,
        r#"the user text of slice "blade" changed: "sharp" -> "blunt""#,
    ];
    assert_eq!(listed, expected);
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
    assert_eq!(changes(&old, &dressed("veil", RED))[0], r#"parts ["vest", "coat"] -> ["veil", "coat"]"#);
}

#[test]
fn a_slices_own_pivot_the_pixel_ratio_and_tags_that_swap_places_are_seen() {
    let pivoted = after(|json| json["meta"]["slices"][2]["keys"][0]["pivot"] = json!({"x": 1, "y": 1}));
    assert_eq!(pivoted, [r#"clip "attack": the pivot of "blade" changed on step 2"#]);
    let swapped = after(|json| json["meta"]["frameTags"].as_array_mut().unwrap().swap(0, 1));
    assert_eq!(swapped, [r#"the clip "run" now comes before "idle""#]);

    let alike = |a, b| Art::new(1, 1).tags(&[("a", a, a, 0), ("b", b, b, 0)]).frame(100);
    let expected = [r#"clip "a": timeline frames 0-0 -> 1-1"#, r#"clip "b": timeline frames 1-1 -> 0-0"#];
    assert_eq!(changes(&alike(0, 1).load(), &alike(1, 0).load()), expected);
    let mut wide = alike(0, 1).bytes();
    wide[34..36].copy_from_slice(&[2, 1]);
    assert_eq!(changes(&alike(0, 1).load(), &from_bytes(&wide).unwrap()), ["the pixel ratio of the sprite 1:1 -> 2:1"]);
}

#[test]
fn a_cancel_window_box_data_and_maps_are_compared_and_what_is_gone_breaks() {
    let old = Fighter::default().art().load();
    let only = |new: Fighter| {
        let changes = diff(&old, &new.art().load()).unwrap().into_iter();
        let of_attack =
            changes.filter(|change| change.clip.as_deref() == Some("attack") && change.kind != ChangeKind::Markers);
        Vec::from_iter(of_attack.map(|change| (change.message, change.steps, change.breaks)))
    };
    let moved = r#"inner tag "cancel": step 1 (100 ms) -> step 2 (200 ms)"#;
    assert_eq!(only(Fighter { cancel: Some(2), ..Fighter::default() }), [(moved.into(), vec![2], false)]);
    let gone = r#"inner tag "cancel" removed"#;
    assert_eq!(only(Fighter { cancel: None, ..Fighter::default() }), [(gone.into(), vec![], true)]);
    let blunt = r#"the data of "blade" changed on step 0"#;
    assert_eq!(only(Fighter { edge: "blunt", ..Fighter::default() }), [(blunt.into(), vec![0], false)]);
    assert_eq!(
        only(Fighter { normal: RED, ..Fighter::default() }),
        [("a map changed on step 0".into(), vec![0], false)]
    );
    let renamed = diff(&old, &Fighter { map: "map:bump", ..Fighter::default() }.art().load()).unwrap();
    assert_eq!((&*renamed[0].message, renamed[0].breaks), (r#"map "normal" removed"#, true));
}

#[test]
fn inner_tags_of_one_name_are_known_by_the_clip_around_them() {
    let all =
        [("a", 0, 1, 1), ("cancel", 1, 1, 0), ("b", 2, 4, 1), ("cancel", 3, 4, 0), ("c", 5, 6, 1), ("cancel", 6, 6, 0)];
    let tagged = |tags: &[_]| (1..7).fold(Art::new(1, 1).tags(tags), |art, ms| art.frame(10 * ms)).load();
    let (old, new) = (tagged(&all), tagged(&[&all[..1], &all[2..]].concat()));
    let expected = [
        r#"clip "a": inner tag "cancel" removed"#,
        r#"clip "cancel": removed"#,
        r#"the clips of tags that share a name have other numbers: "cancel#2" -> "cancel", "cancel#3" -> "cancel#2""#,
    ];
    assert_eq!(changes(&old, &new), expected);
    let expected = [
        r#"clip "a": inner tag "cancel" added on step 1 (100 ms)"#,
        r#"clip "cancel": added, with 1 frames in 10 ms"#,
        r#"the clips of tags that share a name have other numbers: "cancel" -> "cancel#2", "cancel#2" -> "cancel#3""#,
    ];
    assert_eq!(changes(&new, &old), expected);
}

#[test]
fn a_property_that_a_painted_box_loses_breaks_though_the_box_has_moved_too() {
    let art = |x, key: &str| {
        let property = [dwords(&[1, 0, 1]), string(key), words(&[0x06]), dwords(&[12])].concat();
        let data = [dwords(&[4, property.len() as u32 + 4]), property];
        Art::new(2, 1).layer("boxes:blade").cel(0, [x, 0, 1, 1], RED).chunk(0x2020, &data).load()
    };
    let breaking = |new: Sprite| {
        let changes = diff(&art(0, "damage"), &new).unwrap().into_iter();
        Vec::from_iter(changes.filter(|change| change.breaks).map(|change| change.message))
    };
    assert_eq!(breaking(art(1, "harm")), [r#"property "damage" of "blade" removed"#]);
    assert!(breaking(art(1, "damage")).is_empty());
}

#[test]
fn a_pivot_that_is_lost_breaks_though_it_only_moved_on_an_earlier_step() {
    let with_pivots = |pivots: [Value; 2]| {
        let keys = (0..).zip(pivots).map(|(frame, pivot)| json!({"frame": frame, "bounds": square(1), "pivot": pivot}));
        with_slices(2, [json!({"name": "hitbox", "keys": Vec::from_iter(keys)})])
    };
    let at = |x: u32| json!({"x": x, "y": 0});
    let changes = diff(&with_pivots([at(0), at(0)]), &with_pivots([at(1), Value::Null])).unwrap();
    assert_eq!((&*changes[0].message, changes[0].breaks), ("pivot changed on steps 0, 1", true));
}

#[test]
fn a_points_data_is_compared_also_where_a_box_has_moved() {
    let art = |x, text| {
        let art = Art::new(2, 1).layer("box:blade").layer("point:hand");
        art.cel(0, [x, 0, 1, 1], RED).cel(1, [0, 0, 1, 1], RED).text(text).load()
    };
    let listed = changes(&art(0, "left"), &art(1, "right")).join("\n");
    assert_mentions(listed, &["\"blade\" moved", "the size or data of a point changed on step 0"]);
}

/// Their product would be 400 million.
#[test]
fn the_work_grows_with_the_sum_of_frames_and_slices() {
    const COUNT: u32 = 20_000;
    let with_grown = |grown: u32| {
        let keys = |index| json!([{"frame": index, "bounds": square(1 + u32::from(index == grown))}]);
        with_slices(COUNT as usize, (0..COUNT).map(|index| json!({"name": format!("s{index}"), "keys": keys(index)})))
    };
    let (old, new, start) = (with_grown(COUNT), with_grown(COUNT - 2), std::time::Instant::now());
    assert_eq!(changes(&old, &new), [r#"clip "default": "s19998" moved or changed size on steps 19998, 19999"#]);
    assert!(start.elapsed().as_secs() < 30, "{:?}", start.elapsed());
}

/// Their product would be 25 million. Slice `n` begins with clip `n`, and lasts through all the later ones.
#[test]
fn the_work_grows_with_the_sum_of_changed_clips_and_slices() {
    const COUNT: u32 = 5000;
    let with_first = |side: u32, lead_in: u32| {
        let frames = vec![json!({"frame": square(8), "duration": 100}); (lead_in + COUNT) as usize];
        let tag = |index| json!({"name": format!("c{index}"), "from": lead_in + index, "to": lead_in + index});
        let key = |index| json!({"frame": lead_in + index, "bounds": square(if index == 0 { side } else { 1 })});
        let slices = (0..COUNT).map(|index| json!({"name": format!("s{index}"), "keys": [key(index)]}));
        let meta = json!({"frameTags": Vec::from_iter((0..COUNT).map(tag)), "slices": Vec::from_iter(slices)});
        from_str(&json!({"frames": frames, "meta": meta}).to_string()).unwrap()
    };
    let (old, new, start) = (with_first(1, 0), with_first(2, 1), std::time::Instant::now());
    let moved = (0..COUNT).map(|index| format!(r#"clip "c{index}": "s0" moved or changed size on step 0"#));
    assert!(changes(&old, &new).into_iter().eq(moved.chain(["frames that are in no clip changed".to_owned()])));
    assert!(start.elapsed().as_secs() < 30, "{:?}", start.elapsed());
}

fn square(side: u32) -> Value {
    json!({"x": 0, "y": 0, "w": side, "h": side})
}

fn with_slices(frames: usize, slices: impl IntoIterator<Item = Value>) -> Sprite {
    let frames = vec![json!({"frame": square(8), "duration": 100}); frames];
    from_str(&json!({"frames": frames, "meta": {"slices": Vec::from_iter(slices)}}).to_string()).unwrap()
}

/// A sprite with an inner tag, a painted box that has data, and a map.
#[derive(Clone, Copy)]
pub struct Fighter {
    pub cancel: Option<u16>,
    pub edge: &'static str,
    pub map: &'static str,
    pub normal: [u8; 4],
}

impl Default for Fighter {
    fn default() -> Self {
        Self { cancel: Some(1), edge: "sharp", map: "map:normal", normal: BLUE }
    }
}

impl Fighter {
    pub fn art(self) -> Art {
        let tags = Vec::from_iter([("attack", 0, 2, 1)].into_iter().chain(self.cancel.map(|at| ("cancel", at, at, 0))));
        let art = Art::new(2, 2).layer("body").layer(self.map).layer("box:blade").tags(&tags);
        let art =
            art.cel(0, [0, 0, 2, 1], RED).cel(1, [0, 0, 2, 1], self.normal).cel(2, [1, 1, 1, 1], RED).text(self.edge);
        art.frame(100).frame(100)
    }
}
