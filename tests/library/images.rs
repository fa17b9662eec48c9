//! An export's image in other formats, padded, rotated, or left behind by a copy.

use crate::support::*;
use celplay::*;
use image::{ImageFormat, RgbaImage};
use serde_json::json;

fn sheet() -> RgbaImage {
    image::load_from_memory(&std::fs::read("assets/knight.png").unwrap()).unwrap().into_rgba8()
}

#[test]
fn an_image_of_any_format_gives_its_pixels_and_a_cut_one_an_error() {
    let mut crisp = sheet();
    // A GIF has no soft edges.
    crisp.pixels_mut().for_each(|pixel| pixel.0 = if pixel[3] == 255 { pixel.0 } else { [0; 4] });
    let folder = Folder::with_export();
    crisp.save(folder.path("knight.png")).unwrap();
    let expected = load(folder.path("knight.json")).unwrap();
    for name in ["a.bmp", "a.gif", "a.qoi", "a.TGA", "a.webp"] {
        crisp.save(folder.path(name)).unwrap();
        let export = folder.edit("knight.json", |json| json["meta"]["image"] = json!(name));
        assert_same(&expected, &load(&export).unwrap());

        folder.write(name, &std::fs::read(folder.path(name)).unwrap()[..300]);
        assert_mentions(load(&export).and_then(|sprite| sprite.check_images()).unwrap_err(), &[name, "help:"]);
    }
    let grey = image::RgbImage::from_pixel(crisp.width(), crisp.height(), [128; 3].into());
    grey.save_with_format(folder.path("knight.png"), ImageFormat::Jpeg).unwrap();
    let sprite = load(folder.edit("knight.json", |json| json["meta"]["image"] = json!("knight.png"))).unwrap();
    assert_eq!(sprite.pages()[0].image().unwrap().pixel(5, 5), [128, 128, 128, 255]);
}

#[test]
fn a_padded_image_is_taken_only_if_nothing_is_painted_on_the_padding() {
    let (folder, mut padded) = (Folder::with_export(), RgbaImage::new(256, 256));
    image::imageops::replace(&mut padded, &sheet(), 0, 0);
    padded.save(folder.path("knight.png")).unwrap();
    assert_same(&load("assets/knight.json").unwrap(), &load(folder.path("knight.json")).unwrap());

    padded.put_pixel(255, 3, [9, 9, 9, 1].into());
    padded.save(folder.path("knight.png")).unwrap();
    assert_mentions(load(folder.path("knight.json")).unwrap_err(), &["256x256", "meta.size"]);
}

#[test]
fn a_copied_export_takes_its_own_image_only_where_the_one_that_it_names_has_an_export() {
    let folder = Folder::with_export();
    let copy = folder.copy("assets/knight.json", "rogue.json");
    let image = || load(&copy).unwrap().files()[1].clone();
    assert_eq!(image(), folder.path("knight.png"));
    RgbaImage::new(3, 3).save(folder.path("rogue.png")).unwrap();
    assert_eq!(image(), folder.path("knight.png"), "its own does not fit");

    folder.copy("assets/knight.png", "rogue.png");
    // The original may have been exported again since, at another size.
    RgbaImage::new(3, 3).save(folder.path("knight.png")).unwrap();
    assert_eq!((image(), codes(&load(&copy).unwrap())), (folder.path("rogue.png"), vec!["copied-export"]));

    folder.copy("assets/knight.png", "knight.png");
    std::fs::remove_file(folder.path("knight.json")).unwrap();
    assert_eq!(image(), folder.path("knight.png"));
}

#[test]
fn a_rotated_frame_is_turned_back_whichever_size_its_packer_gives() {
    let folder = Folder::new();
    // A row of three, turned a quarter clockwise, is a column that starts with the row's left end.
    RgbaImage::from_fn(1, 3, |_, y| [y as u8, 0, 0, 255].into()).save(folder.path("row.png")).unwrap();
    for (w, h) in [(3, 1), (1, 3)] {
        let (upright, frame) = (json!({"x": 0, "y": 0, "w": 3, "h": 1}), json!({"x": 0, "y": 0, "w": w, "h": h}));
        let entry =
            json!({"frame": frame, "rotated": true, "spriteSourceSize": upright, "sourceSize": upright, "duration": 9});
        let text = json!({"frames": [entry]}).to_string();
        assert_eq!(pixels(&load(folder.write("row.json", &text)).unwrap(), 0), [0, 1, 2].map(|red| [red, 0, 0, 255]));
        assert_eq!(codes(&from_str(&text).unwrap()), ["no-image"]);
    }
}

#[test]
fn numbers_for_names_are_text_and_junk_slice_keys_are_left_out() {
    let export = Folder::with_export();
    let sprite = load(export.edit("knight.json", |json| {
        json["meta"]["frameTags"][0]["name"] = json!(7);
        json["meta"]["slices"][1]["name"] = json!(8);
        entry(json, 0)["data"] = json!(9);
        for (frame, w, x) in [(-1, 4, 0), (2_000_000_000, 4, 0), (1, -4, 0), (1, 4, -858_993_460)] {
            let key = json!({"frame": frame, "bounds": {"x": x, "y": 0, "w": w, "h": 4}});
            json["meta"]["slices"][0]["keys"].as_array_mut().unwrap().push(key);
        }
    }));
    let (sprite, clean) = (sprite.unwrap(), load("assets/knight.json").unwrap());
    let sheet = sprite.sheet();
    assert_eq!((clip_names(&sprite)[0], &*sheet.slices()[1].name, &*sheet.frame_data(0)[0]), ("7", "8", "9"));
    assert_eq!((&sheet.slices()[0], codes(&sprite)), (&clean.sheet().slices()[0], vec!["junk-slice-key"]));
}

#[test]
fn premultiplied_pages_have_their_colours_scaled_once() {
    let art = crate::art::Art::new(1, 1).layer("a").cel(0, [0, 0, 1, 1], [200, 100, 50, 128]);
    let options = Options::new().premultiply(true);
    let (folder, sprite) = (Folder::new(), options.load_bytes(&art.bytes()).unwrap());
    assert_eq!(pixels(&sprite, 0), [[100, 50, 25, 128]]);
    folder.pack(&[sprite], Packing::default(), &options);
    assert_eq!(pixels(&options.load(folder.path("pack.json")).unwrap(), 0), [[100, 50, 25, 128]]);
    assert_eq!(pixels(&Options::new().load(folder.path("pack.json")).unwrap(), 0), [[199, 100, 50, 128]]);
}

/// A veil over half of an opaque body.
fn veiled() -> Vec<u8> {
    let art = crate::art::Art::new(2, 1).layer("body").layer("veil");
    art.cel(0, [0, 0, 1, 1], [0, 0, 200, 255]).cel(1, [0, 0, 2, 1], [200, 100, 0, 128]).bytes()
}

#[test]
fn premultiplied_parts_stack_as_the_flattened_sprite_does() {
    let sprite = Options::new().premultiply(true).part("veil").load_bytes(&veiled()).unwrap();
    let expected = [[100, 50, 100, 255], [100, 50, 0, 128]];
    assert_eq!(pixels(&sprite, 0), expected);
    assert_eq!(pixels(&sprite.untrimmed().unwrap(), 0), expected);
    let on_black = Preview { background: [0, 0, 0, 255], ..Preview::default() };
    assert_eq!(on_black.frame(&sprite, 0).unwrap().pixel(1, 0), [100, 50, 0, 255]);
}

#[test]
fn a_pack_records_whether_its_sprites_are_premultiplied_whatever_its_options_say() {
    let (folder, options) = (Folder::new(), |premultiply| Options::new().premultiply(premultiply));
    let sprites = [false, true].map(|premultiply| options(premultiply).load_bytes(&veiled()).unwrap());
    let soft_pixel = |premultiply| pixels(&options(premultiply).load(folder.path("pack.json")).unwrap(), 0)[1];
    folder.pack(&sprites[..1], Packing::default(), &options(true));
    assert_eq!([false, true].map(soft_pixel), [[200, 100, 0, 128], [100, 50, 0, 128]]);
    folder.pack(&sprites[1..], Packing::default(), &options(false));
    assert_eq!([false, true].map(soft_pixel), [[199, 100, 0, 128], [100, 50, 0, 128]]);
    folder.pack(&[options(true).load(folder.path("pack.json")).unwrap()], Packing::default(), &options(false));
    assert_eq!(soft_pixel(true), [100, 50, 0, 128]);

    let mixed = Atlas::pack(&sprites, Packing::default()).unwrap().to_pack(&folder.path("pack.json"), &options(true));
    assert_mentions(mixed.unwrap_err(), &["only some of its sprites are premultiplied"]);
}
