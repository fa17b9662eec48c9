use crate::art::*;
use crate::support::*;
use celplay::internal::outputs;
use celplay::*;

fn sources(sprite: &Sprite) -> Vec<PixelRect> {
    sprite.sheet().frames().iter().flat_map(|frame| &frame.pieces).map(|piece| piece.source).collect()
}

#[test]
fn the_knight_packs_no_larger_than_aseprite_packs_him() {
    let atlas = Atlas::pack(&[knight()], Packing { padding: 0, extrude: 0, ..Packing::default() }).unwrap();
    assert_eq!(atlas.pages().len(), 1);
    assert!(atlas.pages()[0].size().unwrap().area() <= 158 * 138);
}

#[test]
fn each_picture_is_ringed_by_its_own_edge_and_then_by_padding() {
    let atlas = Atlas::pack(&[knight()], Packing { padding: 2, extrude: 3, ..Packing::default() }).unwrap();
    let page = atlas.pages()[0].image().unwrap();
    for rect in sources(&atlas.sprites()[0]) {
        let (right, bottom) = (rect.right() as i32 - 1, rect.bottom() as i32 - 1);
        for (x, y) in (rect.x - 5..=right + 5).flat_map(|x| (rect.y - 5..=bottom + 5).map(move |y| (x, y))) {
            let nearest = (x.clamp(rect.x, right), y.clamp(rect.y, bottom));
            let expected = if (x - nearest.0).abs().max((y - nearest.1).abs()) <= 3 {
                page.pixel(nearest.0, nearest.1)
            } else {
                CLEAR
            };
            assert_eq!(page.pixel(x, y), expected, "{x},{y} around {rect}");
        }
    }
}

#[test]
fn equal_pictures_are_stored_once_across_sprites_and_kinds_of_file() {
    let atlas = Atlas::pack(&[knight(), load(case("knight/padded.json")).unwrap()], Packing::default()).unwrap();
    assert_eq!(sources(&atlas.sprites()[0]), sources(&atlas.sprites()[1]));
    assert_eq!(clip_names(&atlas.sprites()[1])[0], "idle");
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let folder = Folder::new();
    let bytes = || {
        folder.pack(&[knight(), load(case("blends/blends.aseprite")).unwrap()], Packing::default(), &Options::new());
        ["pack.json", "pack.png"].map(|name| std::fs::read(folder.path(name)).unwrap())
    };
    assert!(bytes() == bytes());
}

#[test]
fn a_picture_larger_than_a_page_is_refused_by_pack_and_gets_its_own_page_on_load() {
    let art = Art::new(5000, 2).layer("a").cel(0, [0, 0, 5000, 2], RED).frame(100).cel(0, [0, 0, 1, 1], BLUE);
    let sprite = art.load();
    assert_eq!((sprite.pages().len(), pixels(&sprite, 0)), (2, vec![RED; 10_000]));
    assert_mentions(Atlas::pack(&[sprite], Packing::default()).unwrap_err(), &["5000x2", "4096", "--max-size"]);
}

#[test]
fn a_pack_of_several_titles_its_clips_and_gives_each_sprite_back_by_option() {
    let folder = Folder::new();
    let sprites = [knight(), load(case("untagged/untagged.aseprite")).unwrap()];
    let pack = folder.pack(&sprites, Packing::default(), &Options::new());
    assert_eq!(clip_names(&pack)[6..], ["knight/appear", "untagged/default"]);
    assert_eq!(Pose::new(pack.sheet(), 24).boxes().count(), 0, "the knight's boxes end with his frames");
    assert_same(&sprites[1], &Options::new().sprite("untagged").load(folder.path("pack.json")).unwrap());
    assert_mentions(pack.unpack("night").unwrap_err(), &["did you mean \"knight\""]);
}

#[test]
fn a_pack_keeps_the_rules_that_it_was_made_with() {
    let options = Options::new().pivot("hand").inner_tags(false);
    for file in ["slices/slices.aseprite", "subtags/subtags.aseprite"] {
        let sprite = options.load(case(file)).unwrap();
        assert_same(&sprite, &Folder::new().pack(std::slice::from_ref(&sprite), Packing::default(), &options));
    }
}

#[test]
fn a_pack_is_a_plain_export_to_a_loader_that_knows_nothing_of_celplay() {
    let folder = Folder::new();
    folder.pack(&[knight()], Packing::default(), &Options::new());
    let stripped = folder.edit("pack.json", |pack| {
        pack["meta"].as_object_mut().unwrap().remove("celplay");
        pack["frames"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|entry| _ = entry.as_object_mut().unwrap().remove("celplay"));
    });
    assert_same(&knight(), &load(stripped).unwrap());
}

#[test]
fn outputs_never_replace_an_input_and_a_failure_leaves_the_old_ones_whole() {
    let folder = Folder::with_export();
    let (inputs, image) = ([folder.path("knight.png")], std::fs::read(folder.path("knight.png")).unwrap());
    std::fs::hard_link(&inputs[0], folder.path("alias.png")).unwrap();
    std::fs::create_dir(folder.path("taken")).unwrap();
    let old = folder.write("old.json", "old");
    for bad in ["taken/../knight.png", "alias.png", "taken", "art.aseprite", "knight.json/inside"] {
        let outputs = Outputs::from_iter([outputs::file(&old, "new"), outputs::file(folder.path(bad), "new")]);
        assert_mentions(outputs.write(&inputs).unwrap_err(), &["cannot write"]);
        assert_eq!(
            (std::fs::read(&old).unwrap(), std::fs::read(&inputs[0]).unwrap()),
            (b"old".to_vec(), image.clone())
        );
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 5, "no temporary file is left");
}

#[test]
fn a_page_of_several_bands_is_one_whole_png() {
    let (size, mut random) = (Size::new(1001, 1100), fastrand::Rng::with_seed(1));
    let mut rgba = vec![7; 4 * size.area() as usize];
    random.fill(&mut rgba[..3_000_000]);
    let png = Image::from_rgba(size, &rgba).unwrap().to_png().unwrap();
    assert!(Image::from_png(&png, &Limits::default()).unwrap().rgba() == rgba);
    // The PNG decoder passes over the stream's own checksum, which others do not.
    let stream = &png[41..png.len() - 16];
    assert_eq!(miniz_oxide::inflate::decompress_to_vec_zlib(stream).unwrap().len(), rgba.len() + 1100);
}

#[test]
fn a_packs_page_is_smaller_for_a_palette_or_a_filter_and_keeps_every_pixel() {
    let few_colours = |x: u8, y: u8| [x / 7 * 9, y % 5, 0, if x ^ y < 9 { 128 } else { 255 }];
    let gradient = |x: u8, y: u8| [x, y, x / 2 + y / 2, 255];
    for colour in [few_colours as fn(u8, u8) -> [u8; 4], gradient] {
        let rgba: Vec<u8> = (0..128).flat_map(|y| (0..128).flat_map(move |x| colour(x, y))).collect();
        let art = Art::new(128, 128).layer("a").cel_with(0, [0; 3], 2, &[words(&[128, 128]), deflated(&rgba)]);
        let pack = Folder::new().pack(&[art.load()], Packing::default(), &Options::new());
        assert_eq!(pack.frame_image(0).unwrap().rgba(), rgba);
        let page = &pack.pages()[0];
        assert!(page.file().unwrap().1.len() < page.image().unwrap().to_png().unwrap().len());
    }
}

#[test]
fn the_palette_of_a_packs_page_is_not_the_artists_to_swap() {
    let folder = Folder::new();
    folder.pack(&[knight()], Packing::default(), &Options::new());
    let swapped = Options::new().palette(folder.write("red.hex", "ff0000\n")).load(folder.path("pack.json"));
    assert_mentions(swapped.unwrap_err(), &["has no palette"]);
}

#[test]
fn each_sprite_of_a_pack_keeps_the_rules_that_it_was_loaded_with() {
    let folder = Folder::new();
    let options = [("armed", Options::new().hitbox("blade").pivot("blade")), ("plain", Options::new())];
    let sprites = options.map(|(title, options)| {
        options.load(folder.copy("assets/knight.aseprite", &format!("{title}.aseprite"))).unwrap()
    });
    let pack = folder.pack(&sprites, Packing::default(), &Options::new());
    assert_same(&pack.unpack("armed").unwrap(), &sprites[0]);
    assert_same(&pack.unpack("plain").unwrap(), &sprites[1]);
    check(folder.write("celplay.toml", "[sprites.'pack.json']")).unwrap().assert_ok();

    let asked = Options::new().hitbox("hand").load(folder.path("pack.json")).unwrap();
    assert_eq!(asked.unpack("plain").unwrap().sheet().rules().hitbox, "hand");
}
