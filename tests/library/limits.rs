//! Input past a limit is refused, with the file and the limit named, before its memory is taken.

use crate::art::*;
use crate::support::*;
use celplay::*;
use serde_json::json;

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, limit: &str) {
    let error = load(Folder::new().write(name, bytes)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    assert_mentions(error, &[name, limit]);
}

#[test]
fn a_file_of_too_many_bytes() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.json")).unwrap().set_len(257 << 20).unwrap();
    assert_mentions(load(folder.path("huge.json")).unwrap_err(), &["huge.json", "268435456", "`file_bytes`"]);
    let small = Options::new().limits(Limits { file_bytes: 100, ..Limits::default() });
    assert_eq!(small.load_reader(std::io::repeat(b' ')).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn too_many_frames() {
    let entry = |key: &str| json!({"filename": key, "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 1});
    assert_refused("many.json", json!({"frames": vec![entry("a"); 65_536]}).to_string(), "`frames`");
    assert_refused(
        "far.json",
        json!({"frames": [entry("a 0.ase"), entry("a 4000000000.ase")]}).to_string(),
        "`frames`",
    );
}

#[test]
fn a_side_that_is_too_long() {
    assert_refused("wide.aseprite", Art::new(16_385, 1).bytes(), "`side`");
    let entry = json!({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 99_999}});
    assert_refused("tall.json", json!({"frames": [entry]}).to_string(), "`side`");
    let roomy = Options::new().limits(Limits { side: 20_000, ..Limits::default() });
    assert!(roomy.load_bytes(&Art::new(16_385, 1).bytes()).is_ok());
}

#[test]
fn too_many_decoded_pixels() {
    let claim = |art: Art| art.cel_with(0, [0; 3], 2, &[words(&[12_000, 12_000]), deflated(&[])]);
    let large = Art::new(12_000, 12_000).layer("a");
    let second = claim(large.clone()).frame(1).cel_with(0, [1, 0, 0], 2, &[words(&[12_000, 12_000]), deflated(&[1])]);
    assert_refused("cels.aseprite", second.bytes(), "`pixel_bytes`");
    let moved = |art: Art, x| art.frame(1).cel_with(0, [x, 0, 0], 1, &[words(&[0])]);
    assert_refused("links.aseprite", (1..9).fold(claim(large.clone()), moved).bytes(), "`pixel_bytes`");
    let tileset = [dwords(&[0, 2, u32::MAX]), words(&[999, 999]), vec![0; 16], string(""), dwords(&[0])];
    assert_refused("tiles.aseprite", Art::new(1, 1).chunk(0x2023, &tileset).bytes(), "`pixel_bytes`");
    assert_mentions(from_bytes(&claim(large).bytes()).unwrap_err(), &["frame 0", "cannot hold a 12000x12000 cel"]);
}

#[test]
fn groups_that_nest_too_deep() {
    let nested = |levels: u16| {
        (0..=levels).fold(Art::new(1, 1), |art, level| art.layer_with("g", [VISIBLE, GROUP, level], 0, 255)).bytes()
    };
    assert!(from_bytes(&nested(256)).is_ok());
    assert_refused("deep.aseprite", nested(257), "`depth`");
    let layers: Vec<_> =
        (0..300).map(|level| json!({"name": format!("g{level}"), "group": format!("g{}", level - 1)})).collect();
    assert_refused(
        "deep.json",
        json!({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"layers": layers}}).to_string(),
        "`depth`",
    );
}

#[test]
fn too_many_steps() {
    let art = (0..9)
        .fold(Art::new(1, 1).tags(&[("a", 0, 9, 0), ("b", 1, 8, 9999), ("c", 2, 7, 9999)]), |art, _| art.frame(1));
    assert_refused("steps.aseprite", art.bytes(), "`steps`");
}

#[test]
fn lists_too_long_to_parse() {
    let layers = format!(r#"{{"frames": [], "meta": {{"layers": [{}{{}}]}}}}"#, "{},".repeat(4_100_000));
    assert_refused("layers.json", layers, "`steps`");
}

#[test]
fn properties_count_towards_the_limit_on_steps() {
    const POINTS: u32 = 600_000;
    let list = [dwords(&[4, 0, 1, 0, 1]), string("p"), words(&[0x11]), dwords(&[POINTS]), words(&[0x0E])].concat();
    let art = Art::new(1, 1).layer("a").chunk(0x2020, &[list, vec![0; 8 * POINTS as usize]]);
    assert_mentions(from_bytes(&art.bytes()).unwrap_err(), &["its properties", "`steps`"]);
}

#[test]
fn too_many_keys_to_try_on_tags_of_one_name() {
    let tags: Vec<_> = (0..5_000).map(|frame| json!({"name": "t", "from": frame, "to": frame})).collect();
    let export = |count| crate::keys::export(&vec!["a #t.ase"; count], json!({"frameTags": tags[..count]})).to_string();
    assert_eq!(from_str(&export(1_000)).unwrap().sheet().clips().len(), 1_000);
    assert_refused("namesakes.json", export(5_000), "`steps`");
}
