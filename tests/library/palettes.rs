//! Showing a sprite in another palette, to the pixel.

use crate::art::*;
use crate::support::*;
use celplay::*;
use serde_json::{Value, json};

const GREEN: [u8; 4] = [0, 255, 0, 255];
const GOLD: [u8; 4] = [250, 200, 10, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

pub fn with_palette(art: Art, colours: &[[u8; 4]]) -> Art {
    let (count, entries) = (colours.len() as u32, colours.iter().flat_map(|colour| [&[0, 0], &colour[..]].concat()));
    art.chunk(0x2019, &[dwords(&[count, 0, count - 1, 0, 0]), entries.collect()])
}

/// Indexes 0 to 3 in a row. The first is transparent, and two are the same red.
pub fn indexed() -> Art {
    let art = with_palette(Art { depth: 8, ..Art::new(4, 1) }, &[BLACK, RED, RED, BLUE, BLACK]);
    art.layer("body").cel_with(0, [0; 3], 0, &[words(&[4, 1]), vec![0, 1, 2, 3]])
}

pub fn swapped(art: &Art, name: &str, palette: impl AsRef<[u8]>) -> Result<Sprite> {
    let folder = Folder::new();
    Options::new().palette(folder.write(name, palette)).load(folder.write("hero.aseprite", art.bytes()))
}

#[test]
fn an_indexed_sprite_is_swapped_by_index_from_any_kind_of_palette_file() {
    let colours = [BLACK, GREEN, GOLD, RED];
    let strip = |side: u32| {
        let row: Vec<u8> = colours.iter().flat_map(|colour| colour.repeat(side as usize)).collect();
        Image::from_rgba(Size::new(4 * side, side), &row.repeat(side as usize)).unwrap().to_png().unwrap()
    };
    let gimp =
        "GIMP Palette\nName: Team 2\nColumns: 4\n#\n  0   0   0\tUntitled\n0 255 0\t1\n250 200 10\n255 0 0 red\n";
    let files: [(&str, Vec<u8>); 9] = [
        ("a.aseprite", with_palette(Art::new(1, 1), &colours).bytes()),
        ("a.gpl", gimp.into()),
        ("b.gpl", format!("\u{feff}{}", gimp.replace('\n', "\r\n")).into()),
        ("c.gpl", "GIMP Palette\nChannels: RGBA\n0 0 0 0\n0 255 0 255\n250 200 10 255\n255 0 0 255".into()),
        ("a.hex", "000000\r\n00FF00\r\n#fac80a\r\nff0000\r\n\r\n".into()),
        ("a.pal", "JASC-PAL\n0100\n4\n0 0 0\n0 255 0\n250 200 10\n255 0 0\n".into()),
        ("b.pal", [b"RIFF\0\0\0\0PAL data\0\0\0\0\0\x03\x04\0", colours.as_flattened()].concat()),
        ("a.png", strip(1)),
        ("b.png", strip(8)),
    ];
    for (name, bytes) in files {
        let sprite = swapped(&indexed(), name, bytes).unwrap();
        assert_eq!(pixels(&sprite, 0), [CLEAR, GREEN, GOLD, RED], "{name}");
        assert_eq!(sprite.palette()[1..], [GREEN, GOLD, RED, BLACK], "{name}");
    }
    assert_eq!(indexed().load().palette(), [BLACK, RED, RED, BLUE, BLACK]);
}

#[test]
fn an_rgba_sprite_is_swapped_by_its_own_entries_before_its_layers_blend() {
    let art = |[red, blue]: [[u8; 4]; 2]| {
        let row = [red, blue, [1, 2, 3, 255], [red[0], red[1], red[2], 90]];
        let art = with_palette(Art::new(4, 1), &[red, blue]).layer("body").layer_with(
            "shade",
            [VISIBLE, IMAGE, 0],
            MULTIPLY,
            99,
        );
        art.cel_with(0, [0; 3], 0, &[words(&[4, 1]), row.concat()]).cel(1, [0, 0, 1, 1], blue)
    };
    let sprite = swapped(&art([RED, BLUE]), "team.hex", "fac80a\n00ff00").unwrap();
    assert_eq!(pixels(&sprite, 0), pixels(&art([GOLD, GREEN]).load(), 0));
    assert_eq!(pixels(&sprite, 0)[1..], [GREEN, [1, 2, 3, 255], [250, 200, 10, 90]]);
}

/// An export whose image is a row of these indexes, with so many bits each, in the palette of [`indexed`].
fn swapped_export(indexes: &[u8], bits: u8, export: &Value, palette: &str) -> Result<Sprite> {
    let chunk = |kind: &[u8], body: &[u8]| {
        let named = [kind, body].concat();
        [&(body.len() as u32).to_be_bytes()[..], &named, &crc32fast::hash(&named).to_be_bytes()].concat()
    };
    let packed = |indexes: &[u8]| (1..).zip(indexes).map(|(nth, index)| index << (8 - nth * bits)).sum::<u8>();
    let row = Vec::from_iter([0].into_iter().chain(indexes.chunks(usize::from(8 / bits)).map(packed)));
    let png = [
        b"\x89PNG\r\n\x1a\n".to_vec(),
        chunk(b"IHDR", &[0, 0, 0, indexes.len() as u8, 0, 0, 0, 1, bits, 3, 0, 0, 0]),
        chunk(b"PLTE", &[BLACK, RED, RED, BLUE].map(|[r, g, b, _]| [r, g, b]).concat()),
        chunk(b"tRNS", &[0]),
        chunk(b"IDAT", &deflated(&row)),
        chunk(b"IEND", &[]),
    ];
    let folder = Folder::new();
    folder.write("hero.png", png.concat());
    Options::new().palette(folder.write("team.hex", palette)).load(folder.write("hero.json", export.to_string()))
}

#[test]
fn an_indexed_export_is_swapped_by_index_though_two_entries_have_one_colour() {
    let export = json!({"frames": [{"frame": {"x": 0, "y": 0, "w": 5, "h": 1}, "duration": 100}], "meta": {}});
    for bits in [2, 4, 8] {
        let sprite = swapped_export(&[0, 1, 2, 3, 2], bits, &export, "000000\n00ff00\nfac80a\nff0000").unwrap();
        assert_eq!(pixels(&sprite, 0), [CLEAR, GREEN, GOLD, RED, GOLD], "{bits}");
    }
    let too_short = swapped_export(&[0, 1, 2, 1, 1], 8, &export, "000000\n00ff00").unwrap_err();
    assert_mentions(too_short, &["too short", "index 2"]);
}

#[test]
fn a_palette_leaves_the_maps_and_boxes_of_a_split_layer_export_alone_and_need_not_reach_them() {
    let split = |layers: &[&str]| {
        let keys = Vec::from_iter(layers.iter().map(|layer| format!("hero ({layer}).ase")));
        let listed = Vec::from_iter(layers.iter().map(|name| json!({"name": name, "blendMode": "normal"})));
        crate::keys::export(&Vec::from_iter(keys.iter().map(String::as_str)), json!({"layers": listed}))
    };
    let (export, palette) = (split(&["body", "box:blade", "map:glow", "map:normal"]), "000000\n00ff00\n00000000");
    let sprite = swapped_export(&[1, 2, 1, 3], 8, &export, palette).unwrap();
    let maps = ["glow", "normal"].map(|name| pixels(&sprite.map(name).unwrap(), 0));
    assert_eq!((pixels(&sprite, 0), maps), (vec![GREEN], [vec![RED], vec![BLUE]]));
    assert!(Pose::new(sprite.sheet(), 0).hitbox("blade").is_some());

    let without_maps = swapped_export(&[1, 2], 8, &split(&["body", "box:blade"]), palette).unwrap();
    assert_eq!((pixels(&without_maps, 0), without_maps.pages().len()), (vec![GREEN], 1));
}

#[test]
fn a_palette_that_cannot_be_used_is_refused_with_the_cause() {
    assert_mentions(
        swapped(&indexed(), "a.hex", "000000\n00ff00").unwrap_err(),
        &["too short", "2 colours", "index 3"],
    );
    let rgba = with_palette(Art::new(1, 1), &[RED, BLUE]).layer("body").cel(0, [0, 0, 1, 1], BLUE);
    assert_mentions(swapped(&rgba, "a.hex", "00ff00").unwrap_err(), &["too short", "index 1"]);
    assert_mentions(swapped(&rgba, "a.gpl", "GIMP Palette\n0 300 0").unwrap_err(), &["a.gpl", "0 300 0"]);
    assert_mentions(swapped(&rgba, "a.gpl", "GIMP Palette\n").unwrap_err(), &["a.gpl", "no colours"]);
    assert_mentions(
        swapped(&rgba, "a.txt", ";paint.net Palette File\nFF00ff00\nFFfac80a").unwrap_err(),
        &["Paint.NET"],
    );
    let options = Options::new().palette("nowhere.gpl");
    assert_mentions(options.load("assets/knight.aseprite").unwrap_err(), &["nowhere.gpl"]);
    assert_mentions(options.load_bytes(&rgba.bytes()).unwrap_err(), &["nowhere.gpl", "not supplied"]);
    let options = Options::new().palette("assets/knight.aseprite");
    assert_mentions(options.load("assets/knight.json").unwrap_err(), &["knight.json", "no palette"]);
}
