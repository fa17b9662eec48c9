//! What native files can hold that the conformance sprites do not.

use crate::art::*;
use crate::support::*;
use celplay::*;
use serde_json::json;

#[test]
fn a_groups_opacity_counts_only_with_header_flag_2_and_a_layers_only_with_flag_1() {
    let art =
        Art::new(1, 1).layer_with("group", [VISIBLE, GROUP, 0], 0, 128).layer_with("ink", [VISIBLE, IMAGE, 1], 0, 128);
    let alpha = |flags| pixels(&Art { flags, ..art.clone().cel(1, [0, 0, 1, 1], RED) }.load(), 0)[0][3];
    assert_eq!([0, 1, 3].map(alpha), [255, 128, 64]);
}

#[test]
fn a_composed_group_keeps_its_layers_from_blending_with_what_is_under_it() {
    let art = Art::new(1, 1).layer("paper").layer_with("group", [VISIBLE, GROUP, 0], 0, 255).layer_with(
        "ink",
        [VISIBLE, IMAGE, 1],
        MULTIPLY,
        255,
    );
    let colour =
        |flags| pixels(&Art { flags, ..art.clone().cel(0, [0, 0, 1, 1], RED).cel(2, [0, 0, 1, 1], BLUE) }.load(), 0)[0];
    assert_eq!([1, 3].map(colour), [[0, 0, 0, 255], BLUE]);
}

#[test]
fn a_z_index_does_not_lift_a_cel_out_of_its_composed_group() {
    let art = Art::new(1, 1)
        .layer_with("group", [VISIBLE, GROUP, 0], 0, 255)
        .layer_with("low", [VISIBLE, IMAGE, 1], 0, 255)
        .layer("high");
    let art = art.cel_with(1, [0, 0, 9], 0, &[words(&[1, 1]), RED.into()]).cel(2, [0, 0, 1, 1], BLUE);
    assert_eq!([1, 3].map(|flags| pixels(&Art { flags, ..art.clone() }.load(), 0)[0]), [RED, BLUE]);
}

fn palette(art: Art, colours: &[[u8; 4]]) -> Art {
    let entries = colours.iter().flat_map(|colour| [&[0, 0], &colour[..]].concat()).collect();
    art.chunk(0x2019, &[dwords(&[colours.len() as u32, 0, colours.len() as u32 - 1, 0, 0]), entries])
}

#[test]
fn a_linked_cel_follows_a_changing_palette_and_an_index_past_it_is_transparent() {
    let art = palette(Art { depth: 8, ..Art::new(3, 1) }, &[RED, RED]).layer("a").cel_with(
        0,
        [0; 3],
        2,
        &[words(&[3, 1]), deflated(&[0, 1, 9])],
    );
    let sprite = palette(art.frame(100), &[RED, BLUE]).link(0, 0).load();
    assert_eq!([pixels(&sprite, 0), pixels(&sprite, 1)], [[CLEAR, RED, CLEAR], [CLEAR, BLUE, CLEAR]]);
}

#[test]
fn a_tile_past_the_tileset_draws_nothing() {
    let tiles = deflated(&[CLEAR, RED].concat());
    let art = Art::new(2, 1).chunk(
        0x2023,
        &[dwords(&[0, 6, 2]), words(&[1, 1]), vec![0; 16], string(""), dwords(&[tiles.len() as u32]), tiles],
    );
    let art = art.chunk(0x2004, &[words(&[VISIBLE, 2, 0, 0, 0, 0]), vec![255, 0, 0, 0], string("map"), dwords(&[0])]);
    let masks = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    let art = art.cel_with(0, [0; 3], 3, &[words(&[2, 1, 32]), masks, vec![0; 10], deflated(&dwords(&[1, 77]))]);
    assert_eq!(pixels(&art.load(), 0), [RED, CLEAR]);
}

#[test]
fn a_duration_of_zero_takes_the_headers_speed_and_unknown_chunks_are_skipped() {
    let sprite = Art::new(1, 1).frame(0).chunk(0x7777, &[vec![1, 2, 3]]).load();
    assert_eq!((sprite.sheet().frames()[1].duration_ms, codes(&sprite)), (70, vec![]));
}

#[test]
fn faults_that_aseprite_reads_past_are_warnings() {
    let base = Art::new(1, 1).layer("a");
    let faulty = [
        base.clone().frame(100).link(0, 0),
        base.clone().link(0, 5),
        base.clone().cel(7, [0, 0, 1, 1], RED),
        base.clone().cel_with(0, [0; 3], 2, &[words(&[1, 1]), vec![9; 20]]),
        base.clone().cel_with(0, [0; 3], 9, &[]),
        base.chunk(0x2004, &[words(&[VISIBLE, 2, 0, 0, 0, 0]), vec![255, 0, 0, 0], string("map"), dwords(&[4])]),
    ];
    for sprite in faulty.iter().map(Art::load) {
        assert_eq!((codes(&sprite), pixels(&sprite, 9)), (vec!["damaged-file"], vec![CLEAR]));
    }
    let sprite = Art::new(1, 1).tags(&[("long", 0, 5, 0), ("lost", 3, 4, 0)]).load();
    assert_eq!((clip_names(&sprite), codes(&sprite)), (vec!["long"], vec!["tag-out-of-range"; 2]));
}

#[test]
fn a_cut_off_file_is_refused_with_its_frame() {
    let bytes = std::fs::read("assets/knight.aseprite").unwrap();
    let error = load(Folder::new().write("half.ASEPRITE", &bytes[..bytes.len() / 2])).unwrap_err();
    assert_mentions(error, &["half.ASEPRITE: frame ", " of 24", "cut off", "help:"]);
    assert!((1..bytes.len()).step_by(7).all(|len| from_bytes(&bytes[..len]).is_err()));
}

#[test]
fn a_frame_without_its_magic_number_is_refused_and_not_shown_blank() {
    let mut bytes = Art::new(1, 1).layer("a").cel(0, [0, 0, 1, 1], RED).bytes();
    bytes[128 + 4] = 0;
    assert_mentions(from_bytes(&bytes).unwrap_err(), &["frame 0 of 1", "magic number"]);
}

#[test]
fn every_type_of_property_is_kept() {
    let property = |name: &str, kind: u16, value: Vec<u8>| [string(name), words(&[kind]), value].concat();
    let own = [
        property("i8", 2, vec![0xff]),
        property("u64", 9, vec![0xff; 8]),
        property("fixed", 10, dwords(&[0x1_8000])),
        property("rect", 16, dwords(&[1, 2, 3, 4])),
        property("mixed", 17, [dwords(&[2]), words(&[0, 1]), vec![1], words(&[13]), string("x")].concat()),
        property("uuid", 19, (0..16).collect()),
    ];
    let maps = [dwords(&[4, 0, 2, 0, own.len() as u32]), own.concat(), dwords(&[7, 1]), property("on", 1, vec![1])];
    let art = Art::new(1, 1)
        .chunk(0x2008, &[dwords(&[1, 0, 0, 7, 2, 0]), string("maker/tool")])
        .layer("a")
        .chunk(0x2020, &maps);
    let expected = json!({
        "i8": -1, "u64": u64::MAX, "fixed": 1.5, "rect": {"x": 1, "y": 2, "w": 3, "h": 4}, "mixed": [true, "x"],
        "uuid": "00010203-0405-0607-0809-0a0b0c0d0e0f", "maker/tool": {"on": true},
    });
    assert_eq!(json!(art.load().sheet().layers()[0].user_data.properties), expected);
}

#[test]
fn only_visible_cels_give_frame_data_and_linked_cels_share_it() {
    let art = Art::new(1, 1).layer("shown").layer_with("hidden", [HIDDEN, IMAGE, 0], 0, 255);
    let sprite =
        art.cel(0, [0, 0, 1, 1], RED).text("step").cel(1, [0, 0, 1, 1], RED).text("note").frame(100).link(0, 0).load();
    assert_eq!([0, 1].map(|frame| sprite.sheet().frame_data(frame).join(",")), ["step", "step"]);
}

#[test]
fn a_copied_cel_is_drawn_once_and_keeps_its_own_place_and_text() {
    let first = Art::new(2, 1).layer("a").cel(0, [0, 0, 1, 1], RED).text("hit");
    let art = first.frame(1).cel(0, [0, 0, 1, 1], RED).frame(1).cel(0, [1, 0, 1, 1], RED).text("miss");
    let sprite = Options::new().unpacked().load_bytes(&art.bytes()).unwrap();
    assert_eq!([0, 1, 2].map(|frame| sprite.sheet().frame_data(frame).join(",")), ["hit", "", "miss"]);
    assert_eq!([0, 1, 2].map(|frame| pixels(&sprite, frame)), [[RED, CLEAR], [RED, CLEAR], [CLEAR, RED]]);
    assert_eq!(sprite.pages().len(), 2);
}

#[test]
fn memory_follows_the_trimmed_pictures_and_not_the_canvas() {
    let art = (0..200)
        .fold(Art::new(16_000, 16_000).layer("a"), |art, x| art.cel(0, [x, 0, 4, 4], [x as u8, 0, 0, 255]).frame(100));
    assert!(art.load().pages()[0].size().unwrap().area() < 20_000);
}

#[test]
fn a_cel_that_is_cut_short_draws_what_inflates() {
    let pixels: Vec<u8> = (0..64 * 64_u32).flat_map(|n| [n as u8, (n * n / 7) as u8, (n >> 8) as u8, 255]).collect();
    let stream = deflated(&pixels);
    let opaque_with = |stream: &[u8]| {
        let sprite = Art::new(64, 64).layer("a").cel_with(0, [0; 3], 2, &[words(&[64, 64]), stream.to_vec()]).load();
        assert_eq!(sprite.warnings()[0].code, "damaged-file");
        sprite.frame_image(0).unwrap().pixels().iter().filter(|pixel| pixel[3] == 255).count()
    };
    assert_eq!(opaque_with(&stream[..stream.len() - 4]), 4096);
    assert_eq!(opaque_with(&[&stream[..stream.len() - 4], &[0; 4]].concat()), 4096);
    assert!((1000..3000).contains(&opaque_with(&stream[..stream.len() / 2])));
    assert_eq!(opaque_with(&[]), 0);
}

#[test]
fn a_frame_may_have_fewer_chunks_than_it_claims() {
    let mut bytes = Art::new(1, 1).layer("a").cel(0, [0, 0, 1, 1], [9, 9, 9, 255]).bytes();
    bytes[128 + 12] = 7;
    let sprite = from_bytes(&bytes).unwrap();
    assert_eq!((sprite.frame_image(0).unwrap().pixel(0, 0), sprite.warnings().len()), ([9, 9, 9, 255], 1));
}

#[test]
fn a_link_with_a_place_of_its_own_has_its_own_text() {
    let first = Art::new(2, 1).layer("a").cel(0, [0, 0, 1, 1], [9; 4]).text("hit");
    let sprite = first.frame(1).cel_with(0, [1, 0, 0], 1, &[words(&[0])]).text("other").load();
    assert_eq!([0, 1].map(|frame| sprite.sheet().frame_data(frame).join(" ")), ["hit", "other"]);
}

#[test]
fn where_groups_are_composed_no_layer_blends_with_the_background() {
    const BACKGROUND: u16 = 8;
    let art = Art::new(1, 1).layer_with("back", [VISIBLE | BACKGROUND, IMAGE, 0], 0, 255);
    let art = art.layer_with("shade", [VISIBLE, IMAGE, 0], MULTIPLY, 255).cel(0, [0, 0, 1, 1], RED).cel(
        1,
        [0, 0, 1, 1],
        BLUE,
    );
    assert_eq!(pixels(&art.load(), 0), [[0, 0, 0, 255]]);
    assert_eq!(pixels(&Art { flags: 3, ..art }.load(), 0), [BLUE]);
}

#[test]
fn a_diagonal_flip_of_a_wide_tile_erases_what_it_does_not_cover() {
    const TILEMAP: u16 = 2;
    let [index, flip_x, flip_y, diagonal] = [0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29];
    let tiles = deflated(&[CLEAR, CLEAR, BLUE, BLUE].concat());
    let tileset = [dwords(&[0, 6, 2]), words(&[2, 1]), vec![0; 16], string(""), dwords(&[tiles.len() as u32]), tiles];
    let layer = [words(&[VISIBLE, TILEMAP, 0, 0, 0, 0]), vec![255, 0, 0, 0], string("map"), dwords(&[0])];
    let entries = deflated(&dwords(&[1 | diagonal, 1 | diagonal | flip_x]));
    let map = [words(&[2, 1, 32]), dwords(&[index, flip_x, flip_y, diagonal]), vec![0; 10], entries];
    let art = Art::new(5, 1).chunk(0x2023, &tileset).layer("under").chunk(0x2004, &layer);
    let art = art.cel(0, [0, 0, 5, 1], RED).cel_with(1, [0; 3], 3, &map);
    assert_eq!(pixels(&art.load(), 0), [BLUE, CLEAR, CLEAR, BLUE, RED]);
}

#[test]
fn pixels_that_are_not_square_give_a_warning() {
    let mut bytes = Art::new(1, 1).layer("a").bytes();
    bytes[34..36].copy_from_slice(&[2, 1]);
    assert_mentions(&from_bytes(&bytes).unwrap().warnings()[0], &["pixel ratio is 2:1"]);
}
