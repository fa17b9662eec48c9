//! What Bevy really draws in a window, against celplay's own pictures. A window needs the main thread, so this has no harness.

mod surfaces;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::WindowResolution;
use bevy_celplay::celplay::{self, Options, Play};
use bevy_celplay::{CelplayPlugin, ShowBoxes, SpriteAnimation};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance");
const WINDOW: UVec2 = UVec2::new(1240, 600);
const SCALE: i32 = 2;
const BACKDROP: [u8; 4] = [0, 255, 0, 255];
/// Trimmed, native, and in parts.
const KNIGHTS: [&str; 3] = ["knight/trim.json", "knight/knight.aseprite", "knight/split-layers-packed.json"];
const PIVOT: IVec2 = IVec2::new(26, 44);
/// The pivot of a knight whose boxes are drawn.
const BOXED: IVec2 = IVec2::new(430, 100);
const PANEL: IVec2 = IVec2::new(500, 20);

/// A node in parts that leaves its size to the picture, with the size that the picture should get.
#[derive(Component)]
struct Measured(Vec2);

fn main() -> AppExit {
    let window =
        Window { resolution: WindowResolution::new(WINDOW.x, WINDOW.y).with_scale_factor_override(1.0), ..default() };
    let plugins = DefaultPlugins
        .set(AssetPlugin { file_path: CASES.into(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(WindowPlugin { primary_window: Some(window), ..default() });
    App::new()
        .add_plugins((plugins, CelplayPlugin, surfaces::plugin))
        .insert_resource(ClearColor(Color::srgb_u8(BACKDROP[0], BACKDROP[1], BACKDROP[2])))
        .add_systems(Startup, spawn)
        .add_systems(Update, take_screenshot)
        .run()
}

/// Where the pivot of each knight goes on the screen. The last row is of UI nodes.
fn spot(row: usize, flip: bool) -> IVec2 {
    IVec2::new(if flip { 300 } else { 100 }, 100 + 110 * row as i32)
}

/// The place in the world of a point on the screen.
fn place(spot: IVec2) -> Transform {
    Transform::from_translation(((spot - WINDOW.as_ivec2() / 2).as_vec2() * Vec2::new(1.0, -1.0)).extend(0.0))
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Msaa::Off, IsDefaultUiCamera));
    let node = |corner: IVec2, size: IVec2| Node {
        position_type: PositionType::Absolute,
        left: px(corner.x),
        top: px(corner.y),
        width: px(size.x),
        height: px(size.y),
        ..default()
    };
    for (row, flip) in (0..=KNIGHTS.len()).flat_map(|row| [(row, false), (row, true)]) {
        let loading = assets
            .load_builder()
            .with_settings(move |options: &mut Options| options.parts.extend((row == 2).then(|| "weapon".into())));
        let mut knight = SpriteAnimation::new(loading.load(KNIGHTS[row % KNIGHTS.len()]))
            .playing(Play::new("attack").start_step(2).speed(0.0));
        knight.set_flip_x(flip);
        if row < KNIGHTS.len() {
            commands.spawn((knight, place(spot(row, flip)).with_scale(Vec3::splat(SCALE as f32))));
        } else {
            let to_corner = IVec2::new(if flip { 64 - PIVOT.x } else { PIVOT.x }, PIVOT.y);
            commands.spawn((knight, node(spot(row, flip) - SCALE * to_corner, SCALE * IVec2::new(64, 48))));
        }
    }
    commands.spawn((
        SpriteAnimation::new(assets.load(KNIGHTS[1])).playing(Play::new("attack").start_step(2).speed(0.0)),
        place(BOXED),
        ShowBoxes,
    ));
    let parts: Handle<_> = assets
        .load_builder()
        .with_settings(|options: &mut Options| options.parts.push("weapon".into()))
        .load(KNIGHTS[2]);
    for (top, width, height, scale) in [
        (120, auto(), auto(), 1.0),
        (200, px(136), auto(), 2.0),
        (320, auto(), px(104), 2.0),
        (440, px(40), auto(), 0.5),
    ] {
        commands.spawn((
            SpriteAnimation::new(parts.clone()).playing(Play::new("attack").start_step(2).speed(0.0)),
            Node { width, height, padding: UiRect::all(px(4)), ..node(IVec2::new(PANEL.x, top), IVec2::ZERO) },
            Measured(scale * Vec2::new(64.0, 48.0)),
        ));
    }
    let panel = SpriteAnimation::new(assets.load("slices/slices.aseprite"))
        .with_slice("panel")
        .playing(Play::new("early").speed(0.0));
    commands.spawn((panel, node(PANEL, IVec2::splat(6 + 6 * 10))));
}

fn take_screenshot(
    animations: Query<&SpriteAnimation>,
    mut frames: Local<u32>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    assert!(time.elapsed_secs() < 600.0, "the sprites never loaded");
    *frames += u32::from(animations.iter().all(|animation| animation.animator().is_some()));
    if *frames == 5 {
        commands.spawn(Screenshot::primary_window()).observe(check);
    }
}

fn check(
    screenshot: On<ScreenshotCaptured>,
    measured: Query<(Entity, &Measured, &Children)>,
    layout: Query<(&ComputedNode, &UiGlobalTransform)>,
    hover: Res<bevy::picking::hover::HoverMap>,
    pickable: Query<Entity, (With<Pickable>, With<SpriteAnimation>)>,
    mut exit: MessageWriter<AppExit>,
) {
    let hovered: Vec<Entity> = hover[&surfaces::POINTER].keys().copied().collect();
    assert_eq!(hovered, [pickable.single().unwrap()], "the pointer is on a knight in parts");
    assert_eq!(measured.iter().count(), 4);
    for (parent, &Measured(size), children) in &measured {
        let [own, cover] = [parent, *children.last().unwrap()].map(|entity| {
            let (node, place) = layout.get(entity).unwrap();
            (node.content_box().size(), place.translation)
        });
        assert_eq!((own.0, cover), (size, own));
    }
    let screen = screenshot.image.clone().try_into_dynamic().unwrap().to_rgba8();
    if let Some(file) = std::env::var_os("CELPLAY_SCREENSHOT") {
        screen.save(file).unwrap();
    }
    let assert_shows = |at: IVec2, wanted: [u8; 4]| {
        let got = screen.get_pixel(at.x as u32, at.y as u32).0;
        // Bevy blends in linear light, so a soft pixel is only known to show.
        let is_right = match wanted[3] {
            0 => got == BACKDROP,
            255 => got == wanted,
            _ => got != BACKDROP,
        };
        assert!(is_right, "at {at}, {got:?} should be {wanted:?}");
    };
    let square = |side: i32| (0..side * side).map(move |index| IVec2::new(index % side, index / side));

    let knight = celplay::load(format!("{CASES}/knight/hash.json")).unwrap().frame_image(12).unwrap();
    let rows = (0..=KNIGHTS.len()).flat_map(|row| [false, true].map(|flip| (spot(row, flip), flip)));
    for (spot, flip) in rows.chain(surfaces::knights().map(|knight| (knight.spot, knight.flip))) {
        for at in square(64 * SCALE).filter(|at| at.y < 48 * SCALE) {
            let from_pivot = at - SCALE * PIVOT;
            let mirrored = IVec2::new(if flip { -1 - from_pivot.x } else { from_pivot.x }, from_pivot.y);
            assert_shows(spot + mirrored, knight.pixel(at.x / SCALE, at.y / SCALE));
        }
    }
    let sheet = celplay::load(format!("{CASES}/{}", KNIGHTS[1])).unwrap().sheet().clone();
    let blade = celplay::Pose::new(&sheet, 12).boxes().find(|found| found.name == "blade").unwrap();
    let middle_of_top = BOXED + IVec2::new(blade.rect.center().x as i32, blade.rect.y as i32);
    assert_shows(middle_of_top, blade.debug_color());

    // The panel's 3-pixel border keeps its size, and its middle is stretched ten times.
    let panel =
        celplay::load(format!("{CASES}/slices/hash.json")).unwrap().slice("panel").unwrap().frame_image(0).unwrap();
    let source = |at: i32| at.min(3) + (at - 3).clamp(0, 60) / 10 + (at - 63).max(0);
    square(66).for_each(|at| assert_shows(PANEL + at, panel.pixel(source(at.x), source(at.y))));
    println!("1 passed, 0 failed");
    exit.write(AppExit::Success);
}
