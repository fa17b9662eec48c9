//! Change any one field of a sprite. If a game could tell, then `diff`, `check` and `pack --lua` all do.

use crate::art::*;
use crate::diff::Fighter;
use crate::support::*;
use celplay::internal::LuaPack;
use celplay::*;
use serde_json::{Value, json};

/// All that a game can ask of a sprite, worked out without `diff`. A field that is added to the model is in it too.
fn seen(sprite: &Sprite) -> String {
    let mut source = sprite.sheet().source().clone();
    let slices = std::mem::take(&mut source.slices);
    let maps = Vec::from_iter(sprite.maps().map(|(name, _)| (name, sprite.map(name).unwrap())));
    let frames = Vec::from_iter(source.frames.iter_mut().enumerate().map(|(index, frame)| {
        frame.pieces.clear();
        let present = |slice: &Slice| {
            let key = SliceKey { frame: 0, ..*slice.key_at(frame.number)? };
            Some(format!("{} {} {key:?} {:?}", slice.name, slice.is_point, slice.data_at(frame.number)))
        };
        let mut keys = Vec::from_iter(slices.iter().filter_map(present));
        keys.sort();
        let layers = [sprite].into_iter().chain(maps.iter().map(|(_, map)| map));
        (keys, Vec::from_iter(layers.map(|each| crc32fast::hash(each.frame_image(index).unwrap().rgba()))))
    }));
    let slices = Vec::from_iter(slices.iter().map(|slice| (&slice.name, &slice.user_data)));
    format!("{source:?} {frames:?} {slices:?} {:?}", Vec::from_iter(maps.iter().map(|(name, _)| name)))
}

fn is_stale(folder: &Folder, file: &str) -> bool {
    let report = check(folder.write("celplay.toml", format!("[sprites.'{file}']"))).unwrap();
    report.breaches.iter().any(|breach| breach.code == "stale")
}

fn pack_lua(folder: &Folder, files: &[&str]) -> LuaPack {
    let sources = Vec::from_iter(files.iter().map(|file| folder.path(file)));
    LuaPack::renew(&sources, Some(&Options::new()), |packing| packing).unwrap()
}

/// With every sort of chunk whose fields reach a game, and a frame that is in no clip.
fn rich_art() -> Art {
    let property = [dwords(&[1, 0, 1]), string("damage"), words(&[0x06]), dwords(&[12])].concat();
    let data = [dwords(&[7]), string("text"), RED.into(), dwords(&[property.len() as u32 + 4]), property];
    let key = |frame| dwords(&[frame, 0, 0, 2, 2, 0, 0, 1, 1, 1, frame]);
    let mut art = Fighter::default().art().cel(0, [1, 0, 1, 1], BLUE).chunk(0x2020, &data).frame(50).link(0, 0);
    let first = Art::new(2, 2).chunk(0x2019, &[dwords(&[1, 0, 0, 0, 0]), words(&[0]), RED.into()]).chunk(0x2020, &data);
    let last = Art::new(2, 2).layer_with("notes", [HIDDEN, IMAGE, 0], 0, 255).chunk(0x2020, &data);
    let last = ["hitbox", "hand"].iter().fold(last, |art, name| {
        art.chunk(0x2022, &[dwords(&[2, 3, 0]), string(name), key(0), key(3)]).chunk(0x2020, &data)
    });
    art.frames[0].1 = [&first.frames[0].1[..], &art.frames[0].1, &last.frames[0].1].concat();
    art
}

#[test]
fn any_byte_of_a_native_file() {
    let (folder, mut bytes) = (Folder::new(), rich_art().bytes());
    bytes[34..36].copy_from_slice(&[1, 1]);
    let old = load(folder.write("a.aseprite", &bytes)).unwrap();
    folder.pack(std::slice::from_ref(&old), Packing::default(), &Options::new());
    pack_lua(&folder, &["a.aseprite"]).outputs.write([]).unwrap();
    assert!(!is_stale(&folder, "pack.json") && !is_stale(&folder, "a.aseprite"));
    let (before, mut noticed) = (seen(&old), 0);
    for (at, step) in (0..bytes.len()).flat_map(|at| [(at, 1), (at, u8::MAX)]) {
        let mut changed = bytes.clone();
        changed[at] = changed[at].wrapping_add(step);
        let Ok(new) = Options::new().limits(Limits { side: 300, ..Limits::default() }).load_bytes(&changed) else {
            continue;
        };
        let (differs, changes) = (seen(&new) != before, diff(&old, &new).unwrap());
        assert_eq!(
            !changes.is_empty(),
            differs || new.palette() != old.palette(),
            "byte {at}: {changes:?}\n{before}\n{}",
            seen(&new)
        );
        if differs {
            folder.write("a.aseprite", changed);
            assert!(is_stale(&folder, "pack.json") && is_stale(&folder, "a.aseprite"), "byte {at}: {changes:?}");
            noticed += 1;
        }
    }
    assert!(noticed > 500, "{noticed}");
}

fn leaves(value: &Value, pointer: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|index| format!("{index}")).zip(items).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => return vec![pointer],
    };
    children.into_iter().flat_map(|(key, child)| leaves(child, format!("{pointer}/{key}"))).collect()
}

#[test]
fn any_value_of_an_export() {
    let (folder, document) = (Folder::with_export(), json("assets/knight.json"));
    folder.copy("assets/knight.aseprite", "knight.aseprite");
    let old = load(folder.path("knight.json")).unwrap();
    let is_warned = || {
        pack_lua(&folder, &["knight.aseprite", "knight.json"])
            .warnings
            .iter()
            .any(|(_, each)| each.code == "stale-export")
    };
    assert!(!is_stale(&folder, "knight.json") && !is_warned());
    let (before, mut noticed, mut random) = (seen(&old), 0, fastrand::Rng::with_seed(7));
    // The frames and the slices' keys are all alike, so some of their values will do.
    for pointer in leaves(&document, String::new()).iter().filter(|pointer| {
        random.u8(..if pointer.contains("/frames/") {
            30
        } else if pointer.contains("/keys/") {
            3
        } else {
            1
        }) == 0
    }) {
        let mut changed = document.clone();
        let leaf = changed.pointer_mut(pointer).unwrap();
        *leaf = match &*leaf {
            Value::Number(number) => json!(number.as_i64().unwrap() + 1),
            Value::String(text) if text == "forward" => json!("reverse"),
            Value::String(text) if text.starts_with('#') => json!("#123456ff"),
            Value::String(text) if !pointer.ends_with("image") => json!(format!("{text}1")),
            _ => continue,
        };
        let Some(new) = load(folder.write("knight.json", changed.to_string())).ok().filter(|new| seen(new) != before)
        else {
            continue;
        };
        // A Lua pack takes the native file's properties for both.
        let is_told = pointer.contains("/properties/") || is_warned();
        assert!(!diff(&old, &new).unwrap().is_empty() && is_stale(&folder, "knight.json") && is_told, "{pointer}");
        noticed += 1;
    }
    assert!(noticed > 50, "{noticed}");
}
