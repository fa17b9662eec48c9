//! Painted boxes, layers that are kept apart, and slices as sprites.

use crate::art::*;
use crate::support::*;
use celplay::*;
use serde_json::json;

/// A 2x2 body with a hidden blade on frames 1 and 2, and a visible point on frame 1.
pub fn painted() -> Art {
    let art = Art::new(8, 8).layer("body").layer_with("box:blade", [HIDDEN, IMAGE, 0], 0, 0).layer("point: hand");
    let art = art.cel(0, [0, 0, 2, 2], RED).frame(100).link(0, 0).cel(1, [3, 1, 4, 2], BLUE).cel(2, [5, 5, 1, 1], BLUE);
    art.frame(100).link(0, 0).cel(1, [6, 6, 9, 9], BLUE).frame(100).link(0, 0)
}

fn assert_painted(sprite: &Sprite) {
    let pose = |frame| Pose::new(sprite.sheet(), frame);
    let blades = [None, Some(Rect::new(3.0, 1.0, 4.0, 2.0)), Some(Rect::new(6.0, 6.0, 2.0, 2.0)), None];
    assert_eq!([0, 1, 2, 3].map(|frame| pose(frame).hitbox("blade")), blades);
    assert_eq!([1, 2].map(|frame| pose(frame).point("hand")), [Some(Vec2::new(5.5, 5.5)), None]);
    assert_eq!(pose(1).boxes().count(), 1);
    assert!(!pixels(sprite, 1).contains(&BLUE), "painted layers are never drawn");
}

#[test]
fn painted_layers_are_boxes_and_points_hidden_or_shown() {
    assert_painted(&painted().load());
}

#[test]
fn painted_boxes_and_points_survive_a_pack() {
    let packed = Folder::new().pack(&[painted().load()], Packing::default(), &Options::new());
    assert_painted(&packed);
    assert_eq!(codes(&packed), [""; 0]);
}

#[test]
fn a_split_layer_export_has_the_same_painted_boxes() {
    // The same art with its layers under plain names, each drawn alone as Aseprite would export it.
    let cels = [
        ("body", [Some([0, 0, 2, 2]); 4], RED),
        ("box:blade", [None, Some([3, 1, 4, 2]), Some([6, 6, 2, 2]), None], BLUE),
        ("point: hand", [None, Some([5, 5, 1, 1]), None, None], BLUE),
    ];
    let (mut rgba, mut frames) = (Vec::new(), Vec::new());
    for (name, rects, colour) in cels {
        for (frame, rect) in rects.into_iter().enumerate() {
            let place = json!({"x": 0, "y": 8 * frames.len(), "w": 8, "h": 8});
            frames.push(json!({"filename": format!("a ({name}) {frame}.aseprite"), "frame": place, "duration": 100}));
            let art = Art::new(8, 8).layer("alone");
            rgba.extend(pixels(&rect.map_or(art.clone(), |rect| art.cel(0, rect, colour)).load(), 0).concat());
        }
    }
    let folder = Folder::new();
    let export = folder.write("a.json", json!({"frames": frames}).to_string());
    assert_eq!(codes(&load(&export).unwrap()), ["no-image"]);
    folder.write("a.png", Image::from_rgba(Size::new(8, 96), &rgba).unwrap().to_png().unwrap());
    assert_painted(&load(export).unwrap());
}

#[test]
fn hiding_a_part_looks_the_same_as_leaving_its_layer_out() {
    for file in ["knight/knight.aseprite", "knight/split-layers-packed.json"] {
        let options = Options::new().part("weapon").part("cape");
        let apart = options.load(case(file)).unwrap();
        let packed = Folder::new().pack(std::slice::from_ref(&apart), Packing::default(), &options);
        let unarmed = Options::new().skip_layers("weapon").load(case(file)).unwrap();
        assert_ne!(pixels(&unarmed, 12), pixels(&knight(), 12));
        for sprite in [apart, packed] {
            assert!((0..24).all(|frame| pixels(&sprite, frame) == pixels(&knight(), frame)));
            assert!(diff(&knight(), &sprite).unwrap().iter().map(|change| change.kind).eq([ChangeKind::Parts]));
            let mut hero = Animator::new(sprite.sheet());
            hero.play(Play::new("attack").start_step(2)).unwrap();
            hero.show_part("weapon", false).unwrap();
            assert_eq!(
                sprite.draw(&hero.pose(), hero.pose().canvas().into()).unwrap(),
                unarmed.frame_image(12).unwrap()
            );
        }
    }
}

#[test]
fn a_split_layer_export_is_flattened_by_default() {
    let sprite = load(case("knight/split-layers.json")).unwrap();
    assert!(sprite.sheet().frames().iter().all(|frame| frame.pieces.len() <= 1));
}

#[test]
fn a_hidden_layer_can_be_a_part_that_starts_hidden() {
    let art = Art::new(1, 1)
        .layer("skin")
        .layer_with("other skin", [HIDDEN, IMAGE, 0], 0, 255)
        .cel(0, [0, 0, 1, 1], RED)
        .cel(1, [0, 0, 1, 1], BLUE);
    let sprite = Options::new().part("other*").load_bytes(&art.bytes()).unwrap();
    let mut hero = Animator::new(sprite.sheet());
    let colour = |hero: &Animator| sprite.draw(&hero.pose(), PixelRect::new(0, 0, 1, 1)).unwrap().pixel(0, 0);
    assert_eq!(colour(&hero), RED);
    hero.show_part("other skin", true).unwrap();
    assert_eq!(colour(&hero), BLUE);
}

#[test]
fn a_part_that_blends_or_cannot_be_kept_apart_gives_a_warning() {
    let art = Art::new(1, 1)
        .layer("paper")
        .layer_with("shade", [VISIBLE, IMAGE, 0], MULTIPLY, 255)
        .cel(0, [0, 0, 1, 1], RED)
        .cel(1, [0, 0, 1, 1], BLUE);
    assert_eq!(codes(&art.load()), [""; 0]);
    assert_eq!(codes(&Options::new().part("shade").load_bytes(&art.bytes()).unwrap()), ["inexact-blend"]);
    assert_eq!(codes(&Options::new().part("cape").load("assets/knight.json").unwrap()), ["merged-layers"]);
}

#[test]
fn a_slice_is_a_sprite_with_its_own_picture_pivot_and_nine_patch() {
    let whole = load(case("slices/slices.aseprite")).unwrap();
    let panel = Options::new().slice("panel").load(case("slices/packed.json")).unwrap();
    let pose = Pose::new(panel.sheet(), 3);
    assert_eq!((pose.source().size(), pose.nine_patch()), (Size::new(12, 12), Some(PixelRect::new(3, 3, 6, 6))));
    assert_eq!(
        panel.frame_image(3).unwrap(),
        whole.draw(&Pose::new(whole.sheet(), 3), PixelRect::new(2, 2, 12, 12)).unwrap()
    );
    assert_eq!(whole.slice("hand").unwrap().sheet().pivot(0), Some(PixelPoint::new(1, 1)));
    assert_mentions(whole.slice("pane").unwrap_err(), &["did you mean \"panel\""]);

    let packed = Folder::new().pack(&[panel], Packing::default(), &Options::new());
    assert_eq!(Pose::new(packed.sheet(), 3).source().size(), Size::new(12, 12), "a panel is not trimmed");
}

#[test]
fn an_untrimmed_sprite_looks_the_same_with_whole_canvas_pictures() {
    let untrimmed = knight().untrimmed().unwrap();
    assert_same(&knight(), &untrimmed);
    assert!((0..24).all(|frame| Pose::new(untrimmed.sheet(), frame).source().size() == Size::new(64, 48)));
}

#[test]
fn showing_a_layer_of_a_flattened_sprite_names_the_option() {
    assert_mentions(Animator::new(knight().sheet()).show_part("weapon", false).unwrap_err(), &["option `parts`"]);
}
