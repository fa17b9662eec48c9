//! What macroquad really draws in a window, against celplay's own pictures. A window needs the main thread, so this has no harness.

use celplay::{Animator, Layers, Options, Play, Pose};
use celplay_macroquad::{Aseprite, DrawParams, Drawable, OrLog, draw, draw_many};
use macroquad::prelude::*;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance");
const SPOT: IVec2 = IVec2::new(200, 200);
const PIVOT: IVec2 = IVec2::new(26, 44);
const BACKDROP: [u8; 4] = [0, 255, 0, 255];

type Screen = Box<dyn Fn(IVec2) -> [u8; 4]>;

async fn capture(draw: impl FnOnce()) -> Image {
    clear_background(BACKDROP.into());
    draw();
    let screen = get_screen_data();
    // Reading the screen binds a texture behind macroquad's back, which only a new frame puts right.
    next_frame().await;
    screen
}

/// Draws at twice the size with the origin on `SPOT`, alone and as a mesh, and gives the colour at a point from there.
async fn shoot(sprites: &[&Aseprite], what: &impl Drawable, params: DrawParams) -> Screen {
    let params = DrawParams { position: SPOT.as_vec2(), scale: Vec2::splat(2.0), ..params };
    let screen = capture(|| draw(sprites, what, params)).await;
    assert!(capture(|| draw_many(sprites, [(what, params)])).await.bytes == screen.bytes, "the mesh differs");
    Box::new(move |at| {
        screen.get_image_data()
            [(screen.height() - 1 - (SPOT.y + at.y) as usize) * screen.width() + (SPOT.x + at.x) as usize]
    })
}

/// Holds the screen against a picture. `place` says where a pixel goes, from the pivot.
#[track_caller]
fn assert_shows(screen: Screen, picture: &celplay::Image, place: impl Fn(IVec2) -> IVec2) {
    for at in (0..128 * 96).map(|index| ivec2(index % 128, index / 128)) {
        let (got, [colour @ .., alpha]) = (screen(place(at - 2 * PIVOT)), picture.pixel(at.x / 2, at.y / 2));
        for channel in 0..3 {
            let wanted = (i32::from(colour[channel]) * i32::from(alpha)
                + i32::from(BACKDROP[channel]) * i32::from(!alpha))
                / 255;
            assert!(
                (i32::from(got[channel]) - wanted).abs() <= i32::from(alpha % 255 > 0),
                "at {at}, {got:?} should be {colour:?} at {alpha}"
            );
        }
    }
}

fn striking(sprite: &Aseprite) -> Animator {
    let mut hero = sprite.animator();
    hero.play(Play::new("attack").start_step(2)).unwrap();
    hero
}

async fn load(file: &str, options: Options) -> Aseprite {
    Aseprite::load_with(&format!("{CASES}/knight/{file}"), &options).await.unwrap()
}

fn picture(options: Options, frame: usize) -> celplay::Image {
    options.load(format!("{CASES}/knight/split-layers.json")).unwrap().frame_image(frame).unwrap()
}

async fn pictures_are_exact_flipped_and_turned_about_the_pivot() {
    let (blow, plain) = (picture(Options::new(), 12), DrawParams::default());
    for file in ["trim.json", "padded.json", "knight.aseprite"] {
        let knight = load(file, Options::new()).await;
        let hero = striking(&knight);
        assert_shows(shoot(&[&knight], &hero, plain).await, &blow, |at| at);
        assert_shows(shoot(&[&knight], &hero, DrawParams { flip_x: true, ..plain }).await, &blow, |at| {
            ivec2(-1 - at.x, at.y)
        });
        assert_shows(shoot(&[&knight], &hero.pose().flip_y(true), plain).await, &blow, |at| ivec2(at.x, -1 - at.y));
        let turned = DrawParams { rotation: std::f32::consts::FRAC_PI_2, flip_x: true, ..plain };
        assert_shows(shoot(&[&knight], &hero, turned).await, &blow, |at| ivec2(-1 - at.y, -1 - at.x));
    }
}

async fn parts_and_layers_of_several_sprites_stack() {
    let knight = load("knight.aseprite", Options::new().part("weapon")).await;
    let mut unarmed = striking(&knight);
    unarmed.show_part("weapon", false).unwrap();
    assert_shows(
        shoot(&[&knight], &unarmed, DrawParams::default()).await,
        &picture(Options::new().skip_layers("weapon"), 12),
        |at| at,
    );

    let weapon =
        load("knight.aseprite", Options::new().skip_layers("shadow").skip_layers("cape").skip_layers("body")).await;
    let mut layers = Layers::default();
    layers.insert("weapon", 1, striking(&weapon));
    layers.insert("body", 0, unarmed);
    assert_shows(
        shoot(&[&knight, &weapon], &layers, DrawParams::default()).await,
        &picture(Options::new(), 12),
        |at| at,
    );
}

async fn a_tint_multiplies_and_a_fade_has_no_dip() {
    let knight = load("knight.aseprite", Options::new()).await;
    let (mut hero, chest, trail) = (striking(&knight), ivec2(0, -24), 2 * (ivec2(45, 20) - PIVOT));
    let black = DrawParams { tint: BLACK, ..DrawParams::default() };
    hero.restart(Play::new("attack").start_step(2).speed(0.0)).unwrap();
    hero.play(Play::new("idle").fade(0.1)).unwrap();
    hero.advance(0.075);
    let screen = shoot(&[&knight], &hero, black).await;
    assert_eq!(screen(chest)[..3], [0; 3]);
    assert!(screen(trail)[1].abs_diff(128) <= 1, "the outgoing trail is half gone");
}

async fn a_reload_keeps_the_clip_and_time_and_bad_input_is_an_error() {
    let mut knight = load("trim.json", Options::new()).await;
    let mut hero = striking(&knight);
    let unarmed = Options::new().skip_layers("weapon");
    knight.reload(&unarmed.load(format!("{CASES}/knight/knight.aseprite")).unwrap(), [&mut hero]).unwrap();
    assert_shows(shoot(&[&knight], &hero, DrawParams::default()).await, &picture(unarmed, 12), |at| at);

    assert!(hero.play("sprint").or_log().is_none());
    assert!(
        Aseprite::load(&format!("{CASES}/knight/frame-range.json"))
            .await
            .unwrap_err()
            .to_string()
            .contains("needs frames")
    );
    assert!(Aseprite::load("nowhere.json").await.unwrap_err().to_string().starts_with("nowhere.json: cannot read it"));
}

async fn a_map_is_drawn_where_the_picture_is() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/duel/duelist.aseprite");
    let duelist = Aseprite::load(path).await.unwrap();
    let params = DrawParams { origin: Some(PIVOT.as_vec2()), ..DrawParams::default() };
    let screen = shoot(&[duelist.map("normal").unwrap()], &Pose::new(duelist.sheet(), 3), params).await;
    assert_shows(screen, &celplay::load(path).unwrap().map("normal").unwrap().frame_image(3).unwrap(), |at| at);
    assert!(duelist.map("normals").unwrap_err().to_string().contains(r#""normal""#));
}

async fn the_sprites_of_an_atlas_share_their_textures() {
    let unarmed = Options::new().skip_layers("weapon");
    let sprites =
        [&Options::new(), &unarmed].map(|options| options.load(format!("{CASES}/knight/knight.aseprite")).unwrap());
    let atlas = celplay::Atlas::pack(&sprites, Default::default()).unwrap();
    let both = Aseprite::new_all(atlas.sprites()).unwrap();
    assert_eq!(both[0].pages(), both[1].pages());
    let screen = shoot(&[&both[0], &both[1]], &striking(&both[1]), DrawParams::default()).await;
    assert_shows(screen, &picture(unarmed, 12), |at| at);
}

/// More than one draw call holds, overlapping, with runs of one page and changes of page.
async fn a_mesh_of_thousands_shows_what_single_draws_do() {
    let (packed, unpacked) =
        (load("trim.json", Options::new()).await, load("knight.aseprite", Options::new().unpacked()).await);
    let all = (0..3000).map(|index| {
        let pose = Pose::new(if index < 2700 { &packed } else { &unpacked }.sheet(), index % 17);
        let (x, y) = ((index * 37 % 780) as f32, (index * 101 % 590) as f32);
        (pose, DrawParams { flip_x: index % 3 == 0, tint: [WHITE, PINK][index % 2], ..DrawParams::at(x, y) })
    });
    let singly = capture(|| all.clone().for_each(|(pose, params)| draw(&[&packed, &unpacked], &pose, params))).await;
    assert!(singly.get_image_data().iter().filter(|&&pixel| pixel != BACKDROP).count() > 100_000);
    assert!(capture(|| draw_many(&[&packed, &unpacked], all)).await.bytes == singly.bytes);
}

#[macroquad::main("pixels")]
async fn main() {
    pictures_are_exact_flipped_and_turned_about_the_pivot().await;
    parts_and_layers_of_several_sprites_stack().await;
    a_tint_multiplies_and_a_fade_has_no_dip().await;
    a_reload_keeps_the_clip_and_time_and_bad_input_is_an_error().await;
    a_map_is_drawn_where_the_picture_is().await;
    the_sprites_of_an_atlas_share_their_textures().await;
    a_mesh_of_thousands_shows_what_single_draws_do().await;
    println!("7 passed, 0 failed");
}
