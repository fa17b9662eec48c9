//! Every case in `tests/conformance` and `tests/field`, against what Aseprite itself drew and played.

use crate::support::*;
use celplay::*;
use serde_json::{Value, json};
use std::path::PathBuf;

/// Each case's file, its own notes, and the values expected of its sprite.
pub fn cases() -> Vec<(PathBuf, Value, Value)> {
    let folders = ["tests/conformance", "tests/field"].into_iter().flat_map(|set| std::fs::read_dir(set).unwrap());
    let folders = folders.map(|folder| folder.unwrap().path()).filter(|folder| folder.is_dir());
    let of_folder = |folder: PathBuf| {
        let expected = json(folder.join("expected.json"));
        let cases = expected["cases"].as_array().unwrap().clone();
        cases.into_iter().map(move |notes| (folder.join(notes["file"].as_str().unwrap()), notes, expected.clone()))
    };
    folders.flat_map(of_folder).collect()
}

pub fn readable_cases() -> impl Iterator<Item = (PathBuf, Value, Value)> {
    cases().into_iter().filter(|(_, notes, _)| notes["ambiguous"].is_null())
}

fn describe(sprite: &Sprite, frame: usize) -> Value {
    let (pose, image) = (Pose::new(sprite.sheet(), frame), sprite.frame_image(frame).unwrap());
    let boxes = pose
        .boxes()
        .map(|found| (found.name.to_owned(), found.key.bounds))
        .map(|(name, at)| (name, json!([at.x, at.y, at.w, at.h])));
    json!({
        "duration_ms": sprite.sheet().frames()[frame].duration_ms,
        "picture": format!("{}:{:08x}", image.size(), crc32fast::hash(image.rgba())),
        "slices": boxes.collect::<serde_json::Map<_, _>>(),
        "pivot": pose.pivot().map(|pivot| [pivot.x, pivot.y]),
        "data": pose.data(),
    })
}

fn assert_conforms(sprite: &Sprite, notes: &Value, expected: &Value) {
    let listed = |key: &str, value: &Value| notes[key].as_array().map(|list| list.contains(value));
    let clips: Vec<&Value> = expected["clips"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|clip| listed("only_clips", &clip["name"]) != Some(false))
        .collect();
    let frames: Vec<Value> = (0..sprite.sheet().frames().len()).map(|frame| describe(sprite, frame)).collect();
    assert_eq!(sprite.sheet().clips().len(), clips.len(), "{notes}");
    let mut taken = vec![""];
    for (clip, wanted) in sprite.sheet().clips().zip(clips) {
        let name = wanted["name"].as_str().unwrap();
        assert_eq!(clip.name() == name, !taken.contains(&name), "{notes}: {wanted}");
        taken.push(name);
        assert_eq!(
            json!([clip.tag().repeat, clip.user_data().text]),
            json!([wanted["repeat"], wanted["data"]]),
            "{notes}"
        );
        let Some(order) = wanted["frames"].as_array() else { continue };
        let order: Vec<&Value> = order.iter().filter(|frame| listed("without_frames", frame) != Some(true)).collect();
        assert_eq!(clip.step_count(), order.len() as u64, "{notes}: {wanted}");
        for (ours, theirs) in clip.frames().zip(order) {
            for (key, value) in expected["frames"][theirs.as_u64().unwrap() as usize].as_object().unwrap() {
                assert_eq!(&frames[ours][key], value, "{notes}: clip {name:?}, frame {theirs}, {key}");
            }
        }
    }
}

#[test]
fn every_case_gives_its_expected_values() {
    assert_eq!(cases().len(), 71 + 26);
    for (path, notes, expected) in cases() {
        if notes["ambiguous"] == true {
            assert_eq!(load(&path).unwrap_err().kind(), ErrorKind::Ambiguous, "{path:?}");
            continue;
        }
        let sprite = load(&path).unwrap();
        assert!(notes["warns"].is_null() || !sprite.warnings().is_empty(), "{path:?} should warn");
        assert_conforms(&sprite, &notes, &expected);
    }
}

#[test]
fn every_case_gives_them_again_when_packed_and_read_back() {
    for (path, notes, expected) in readable_cases() {
        let packed = Folder::new().pack(&[load(path).unwrap()], Packing::default(), &Options::new());
        assert_conforms(&packed, &notes, &expected);
    }
}

#[test]
fn every_case_gives_them_again_from_one_shared_pack_of_many_pages() {
    let cases: Vec<_> = readable_cases().collect();
    let sprites: Vec<Sprite> = cases.iter().map(|(path, ..)| load(path).unwrap()).collect();
    let pack = Folder::new().pack(&sprites, Packing { max_size: 200, ..Packing::default() }, &Options::new());
    assert!(pack.pages().len() > 2);
    assert_eq!(pack.titles().count(), cases.len());
    for (title, (_, notes, expected)) in pack.titles().zip(&cases) {
        assert_conforms(&pack.unpack(title).unwrap(), notes, expected);
    }
}
