//! Layers by name and path, user data, painted boxes, pivots and origins.

use crate::art::*;
use crate::support::*;
use celplay::*;

/// Two groups, each with an `arm`, and a hidden `halo`: one pixel each.
fn arms() -> Art {
    let group = |art: Art, name| {
        art.layer_with(name, [VISIBLE, GROUP, 0], 0, 255).layer_with("arm", [VISIBLE, IMAGE, 1], 0, 255)
    };
    let art = group(group(Art::new(3, 1), "left"), "right").layer_with("halo", [HIDDEN, IMAGE, 0], 0, 255);
    art.cel(1, [0, 0, 1, 1], RED).text("swing").cel(3, [1, 0, 1, 1], BLUE).cel(4, [2, 0, 1, 1], RED).text("shine")
}

fn repacked(sprite: &Sprite, options: &Options) -> Sprite {
    let folder = Folder::new();
    let pack = folder.pack(&[knight(), sprite.clone()], Packing::default(), options);
    pack.unpack(pack.titles().nth(1).unwrap()).unwrap()
}

#[test]
fn options_choose_layers_by_name_path_or_pattern() {
    let shown = |options: Options| {
        let sprite = options.load_bytes(&arms().bytes()).unwrap();
        (pixels(&sprite, 0), sprite.sheet().frame_data(0).join(" "))
    };
    assert_eq!(shown(Options::new().skip_layers("left/arm")), (vec![CLEAR, BLUE, CLEAR], "".into()));
    assert_eq!(shown(Options::new().only_layers("*/arm")), (vec![RED, BLUE, CLEAR], "swing".into()));
    assert_eq!(
        shown(Options::new().only_layers("right").only_layers("halo")),
        (vec![CLEAR, BLUE, RED], "shine".into())
    );
    assert_eq!(
        shown(Options::new().only_layers("arm").skip_layers("right")),
        (vec![RED, CLEAR, CLEAR], "swing".into())
    );
    assert_eq!(codes(&Options::new().only_layers("leg").load_bytes(&arms().bytes()).unwrap()), ["unused-pattern"]);
}

#[test]
fn two_parts_of_one_name_are_told_apart_by_path() {
    let options = Options::new().part("arm");
    let sprite = options.load_bytes(&arms().bytes()).unwrap();
    for sprite in [repacked(&sprite, &options), sprite] {
        let mut hero = Animator::new(sprite.sheet());
        let mut show = |name, visible| {
            hero.show_part(name, visible).unwrap();
            sprite.draw(&hero.pose(), PixelRect::new(0, 0, 2, 1)).unwrap().pixels().to_vec()
        };
        assert_eq!(show("left/arm", false), [CLEAR, BLUE]);
        assert_eq!(show("arm", false), [CLEAR, CLEAR]);
        assert_eq!(show("left/arm", true), [RED, CLEAR]);
    }
    let twins = options.load_bytes(&Art::new(1, 1).layer("arm").layer("arm").bytes()).unwrap();
    assert!(twins.sheet().parts().iter().map(|part| &*part.path).eq(["arm", "arm#2"]));
}

fn damage(art: Art, text: &str, damage: u8) -> Art {
    let properties = [dwords(&[0, 1, 0, 1]), string("damage"), words(&[3]), vec![damage]].concat();
    art.chunk(0x2020, &[dwords(&[5]), string(text), properties])
}

#[test]
fn user_data_of_the_sprite_and_of_every_cel_is_kept() {
    let art = damage(Art::new(1, 1), "boss", 1).layer_with("notes", [HIDDEN, IMAGE, 0], 0, 255);
    let sprite = damage(art.cel(0, [0, 0, 1, 1], RED), "todo", 2).frame(100).link(0, 0).load();
    for sprite in [repacked(&sprite, &Options::new()), sprite] {
        let (sheet, facts) =
            (sprite.sheet(), |data: &UserData| (data.text.clone(), data.properties["damage"].as_f64()));
        assert_eq!(facts(sheet.user_data()), (Some("boss".into()), Some(1.0)));
        let cels: Vec<_> = sheet.layers()[0].cels.iter().map(|cel| (cel.frame, facts(&cel.user_data))).collect();
        assert_eq!(cels, [0, 1].map(|frame| (frame, (Some("todo".into()), Some(2.0)))));
        assert!(sheet.frame_data(0).is_empty(), "a hidden layer has no markers");
    }
}

#[test]
fn each_patch_of_a_boxes_layer_is_a_box_with_its_cels_data_or_else_its_layers() {
    // The two pixels on the left touch at a corner.
    let patches = [[0, 0, 0, 0, 1], [0, 1, 0, 0, 1], [1, 0, 0, 0, 0], [0, 0, 0, 1, 0]];
    let pixels: Vec<u8> = patches.as_flattened().iter().flat_map(|&paint| [CLEAR, RED][paint]).collect();
    let art = damage(Art::new(5, 4).layer_with("boxes:hit", [HIDDEN, IMAGE, 0], 0, 255), "weak", 1);
    let art = art.cel_with(0, [0; 3], 0, &[words(&[5, 4]), pixels]).frame(100).cel(0, [1, 3, 2, 1], RED);
    let sprite = damage(art, "strong", 9).frame(100).load();
    for sprite in [repacked(&sprite, &Options::new()), sprite] {
        let boxes = |frame| -> Vec<String> {
            let describe =
                |found: Hitbox<'_>| format!("{} {:?}", found.key.bounds, found.data.text.as_deref().unwrap());
            Pose::new(sprite.sheet(), frame).boxes().map(describe).collect()
        };
        assert_eq!(boxes(0), [r#"1x2 at 4,0 "weak""#, r#"2x2 at 0,1 "weak""#, r#"1x1 at 3,3 "weak""#]);
        assert_eq!((boxes(1), boxes(2)), (vec![r#"2x1 at 1,3 "strong""#.to_owned()], vec![]));
        assert_eq!(sprite.sheet().frame_data(1), ["strong".into()]);
    }
}

#[test]
fn a_picture_on_a_boxes_layer_is_refused() {
    let dots = (0..128 * 128).flat_map(|index| if index % 2 == 0 && index / 128 % 2 == 0 { RED } else { CLEAR });
    let art = Art::new(128, 128).layer("boxes:hit").cel_with(0, [0; 3], 0, &[words(&[128, 128]), dots.collect()]);
    assert_mentions(from_bytes(&art.bytes()).unwrap_err(), &["\"hit\"", "1024 patches"]);
}

#[test]
fn a_named_slice_without_a_pivot_gives_its_centre() {
    let pivot = |options: Options, art: &[u8]| options.load_bytes(art).unwrap().sheet().pivot(0);
    let knight = std::fs::read("assets/knight.aseprite").unwrap();
    assert_eq!(pivot(Options::new().pivot("head"), &knight), Some(PixelPoint::new(27, 24)));
    let painted = Art::new(9, 9).layer("box:hitbox").cel(0, [2, 2, 4, 6], RED).bytes();
    assert_eq!(pivot(Options::new(), &painted), None);
    assert_eq!(pivot(Options::new().pivot("hitbox"), &painted), Some(PixelPoint::new(4, 5)));
}

#[test]
fn the_origin_is_the_named_point_where_a_frame_has_it() {
    let (art, options) =
        (Art::new(9, 9).layer("point:root").cel(0, [2, 4, 1, 2], RED).frame(100), Options::new().origin("root"));
    let sprite = options.load_bytes(&art.bytes()).unwrap();
    let folder = Folder::new();
    for sprite in [folder.pack(std::slice::from_ref(&sprite), Packing::default(), &options), sprite] {
        assert_eq!(
            [0, 1].map(|frame| Pose::new(sprite.sheet(), frame).origin()),
            [Vec2::new(2.5, 5.0), Vec2::default()]
        );
    }
    assert_eq!(codes(&Options::new().origin("rot").load_bytes(&art.bytes()).unwrap()), ["unknown-slice"]);
}

#[test]
fn an_inner_tag_of_every_attack_keeps_its_name_without_a_warning() {
    let art = |tags: &[_]| (0..5).fold(Art::new(1, 1).tags(tags), |art, _| art.frame(100)).load();
    let sprite = art(&[("jab", 0, 2, 1), ("cancel", 1, 1, 0), ("kick", 3, 5, 1), ("cancel", 4, 4, 0)]);
    assert_eq!((clip_names(&sprite), codes(&sprite)), (vec!["jab", "cancel", "kick", "cancel#2"], vec![]));
    for sprite in [repacked(&sprite, &Options::new()), sprite] {
        let mut hero = Animator::new(sprite.sheet());
        hero.play("kick").unwrap();
        assert!(hero.advance(0.15).any(|event| event == Event::TagEntered("cancel".into())));
    }
    for same_place in [
        [("jab", 0, 5, 1), ("cancel", 1, 1, 0), ("cancel", 4, 4, 0)],
        [("jab", 0, 2, 1), ("cancel", 1, 1, 0), ("cancel", 4, 4, 0)],
    ] {
        assert_eq!(codes(&art(&same_place)), ["duplicate-tag"]);
    }
}

#[test]
fn options_are_read_from_json_and_written_without_their_defaults() {
    let options = Options::from_json(r#"{"origin": "root", "parts": "cape", "rules": {"inner_tags": false}}"#).unwrap();
    assert_eq!(options, Options::new().origin("root").part("cape").inner_tags(false));
    assert_eq!(options.to_json(), r#"{"origin":"root","inner_tags":false,"parts":["cape"]}"#);
    assert_mentions(Options::from_json(r#"{"pallete": "red.gpl"}"#).unwrap_err(), &["pallete", "palette"]);
}
