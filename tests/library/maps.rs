//! `map:` layers, to the pixel.

use crate::art::*;
use crate::palettes::{indexed, swapped};
use crate::support::*;
use celplay::*;
use serde_json::json;

const FLAT: [u8; 4] = [128, 128, 255, 255];

/// Both frames have one picture and differ in their normals. The glow reaches past the picture.
fn lit() -> Art {
    let art = Art::new(3, 1).layer("body").layer_with("map:normal", [HIDDEN, IMAGE, 0], 0, 255);
    let art = art.layer_with("map:glow", [VISIBLE, GROUP, 0], 0, 255).layer_with("eyes", [VISIBLE, IMAGE, 1], 0, 255);
    let art = art.layer_with("draft", [HIDDEN, IMAGE, 1], 0, 255);
    let art =
        art.cel(0, [0, 0, 2, 1], RED).cel(1, [0, 0, 2, 1], FLAT).cel(3, [2, 0, 1, 1], BLUE).cel(4, [0, 0, 3, 1], RED);
    art.frame(100).link(0, 0).cel(1, [1, 0, 1, 1], BLUE)
}

#[track_caller]
fn assert_lit(sprite: &Sprite) {
    let frames = |sprite: &Sprite| [pixels(sprite, 0), pixels(sprite, 1)];
    assert_eq!(frames(sprite), [[RED, RED, CLEAR]; 2]);
    assert_eq!(frames(&sprite.map("normal").unwrap()), [[FLAT, FLAT, CLEAR], [CLEAR, BLUE, CLEAR]]);
    assert_eq!(frames(&sprite.map("glow").unwrap()), [[CLEAR, CLEAR, BLUE], [CLEAR; 3]]);
    for (_, pages) in sprite.maps() {
        assert!(pages.iter().map(Page::size).eq(sprite.pages().iter().map(Page::size)));
    }
}

#[test]
fn a_map_has_the_layout_of_the_picture_and_is_never_drawn_in_it() {
    let sprite = lit().load();
    assert_lit(&sprite);
    assert_lit(&sprite.untrimmed().unwrap());
    assert_lit(&Options::new().unpacked().part("body").load_bytes(&lit().bytes()).unwrap());
    assert_mentions(sprite.map("normals").unwrap_err(), &["did you mean \"normal\""]);
    assert_eq!(Options::new().skip_layers("map:*").load_bytes(&lit().bytes()).unwrap().maps().len(), 0);
}

#[test]
fn maps_go_through_a_pack_of_several_sprites_and_pages() {
    let folder = Folder::new();
    let pack = folder.pack(&[knight(), lit().load()], Packing { max_size: 64, ..Packing::default() }, &Options::new());
    assert!(pack.pages().len() > 1);
    assert_lit(&pack.unpack("sprite").unwrap());
    assert_lit(&Options::new().sprite("sprite").load(folder.path("pack.json")).unwrap());
    assert_eq!(pack.unpack("knight").unwrap().maps().len(), 0);

    folder.write("pack.map1.png", Image::new(Size::new(2, 2)).to_png().unwrap());
    assert_mentions(load(folder.path("pack.json")).unwrap_err(), &["pack.map1.png", "2x2"]);
}

#[test]
fn a_palette_leaves_the_maps_of_an_indexed_sprite_alone() {
    let art = indexed().layer("map:normal").cel_with(1, [1, 0, 0], 0, &[words(&[2, 1]), vec![3, 1]]);
    let sprite = swapped(&art, "white.hex", "ffffff\n".repeat(4)).unwrap();
    assert_eq!(pixels(&sprite, 0), [CLEAR, [255; 4], [255; 4], [255; 4]]);
    assert_eq!(pixels(&sprite.map("normal").unwrap(), 0), [CLEAR, BLUE, RED, CLEAR]);
}

#[test]
fn a_split_layer_export_has_its_maps() {
    let folder = Folder::new();
    folder.write("lit.png", Image::from_rgba(Size::new(3, 1), &[RED, BLUE, FLAT].concat()).unwrap().to_png().unwrap());
    let layers = ["body", "cape", "map:normal"];
    let keys = layers.map(|layer| format!("lit ({layer}).ase"));
    let meta = json!({"layers": layers.map(|name| json!({"name": name, "blendMode": "normal"}))});
    let sprite =
        load(folder.write("lit.json", crate::keys::export(&keys.each_ref().map(String::as_str), meta).to_string()));
    let sprite = sprite.unwrap();
    assert_eq!((pixels(&sprite, 0), pixels(&sprite.map("normal").unwrap(), 0)), (vec![BLUE], vec![FLAT]));
}

#[test]
fn the_layers_of_a_map_blend_and_stack_in_a_split_layer_export_as_in_the_editor() {
    const GREY: [u8; 4] = [128, 128, 128, 255];
    let folder = Folder::new();
    folder.write("lit.png", Image::from_rgba(Size::new(3, 1), &[RED, FLAT, GREY].concat()).unwrap().to_png().unwrap());
    let normals = |detail: serde_json::Value| {
        let base = json!({"name": "base", "group": "map:normal", "blendMode": "normal"});
        let meta = json!({"layers": [{"name": "body", "blendMode": "normal"}, {"name": "map:normal"}, base, detail]});
        let export = crate::keys::export(&["lit (body).ase", "lit (base).ase", "lit (detail).ase"], meta);
        pixels(&load(folder.write("lit.json", export.to_string())).unwrap().map("normal").unwrap(), 0)
    };
    assert_eq!(
        normals(json!({"name": "detail", "group": "map:normal", "blendMode": "multiply"})),
        [[64, 64, 128, 255]]
    );
    let lowered = json!([{"frame": 0, "zIndex": -1}]);
    assert_eq!(
        normals(json!({"name": "detail", "group": "map:normal", "blendMode": "normal", "cels": lowered})),
        [FLAT]
    );
}

const HAZE: [u8; 4] = [200, 100, 0, 128];

#[test]
fn a_soft_map_is_drawn_once_where_parts_overlap() {
    let art = Art::new(3, 1).layer("body").layer("cape").layer("map:glow");
    let art = art.cel(0, [0, 0, 2, 1], RED).cel(1, [1, 0, 2, 1], BLUE).cel(2, [0, 0, 3, 1], HAZE);
    let sprite = Options::new().part("cape").load_bytes(&art.bytes()).unwrap();
    assert_eq!(pixels(&sprite.map("glow").unwrap(), 0), [HAZE; 3]);
}

#[test]
fn a_part_takes_the_map_of_the_part_around_it() {
    let art = Art::new(2, 1).layer("body").layer_with("arm", [VISIBLE, GROUP, 0], 0, 255);
    let art = art.layer_with("hand", [VISIBLE, IMAGE, 1], 0, 255).layer_with("map:normal", [HIDDEN, IMAGE, 1], 0, 255);
    let art = art.cel(0, [0, 0, 1, 1], RED).cel(2, [1, 0, 1, 1], RED).cel(3, [1, 0, 1, 1], FLAT);
    let normals = Options::new().part("*").load_bytes(&art.bytes()).unwrap().map("normal").unwrap();
    let hand = normals.sheet().frames()[0].pieces.last().unwrap();
    assert_eq!(normals.pages()[0].image().unwrap().pixel(hand.source.x, hand.source.y), FLAT);
    assert_eq!(pixels(&normals, 0), [CLEAR, FLAT]);
}

#[test]
fn a_map_shows_with_its_own_part_and_with_no_other() {
    let art = Art::new(3, 1).layer_with("cape", [HIDDEN, IMAGE, 0], 0, 255).layer("body").layer("map:glow");
    let art = art.layer_with("spell", [VISIBLE, GROUP, 0], 0, 255).layer_with("map:glow", [VISIBLE, IMAGE, 1], 0, 255);
    let art =
        art.cel(0, [0, 0, 1, 1], RED).cel(1, [0, 0, 1, 1], RED).cel(2, [1, 0, 1, 1], HAZE).cel(4, [2, 0, 1, 1], BLUE);
    let glow = Options::new().part("*").load_bytes(&art.bytes()).unwrap().map("glow").unwrap();
    assert_eq!(pixels(&glow, 0), [CLEAR, HAZE, BLUE]);
    let mut animator = Animator::new(glow.sheet());
    animator.show_part("spell", false).unwrap();
    assert_eq!(glow.draw(&animator.pose(), PixelRect::new(0, 0, 3, 1)).unwrap().pixels(), [CLEAR, HAZE, CLEAR]);
}
