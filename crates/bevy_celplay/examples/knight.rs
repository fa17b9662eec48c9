//! A playable knight, with his boxes and events. Arrows run, space attacks and up jumps.
//!
//! `cargo run -p bevy_celplay --example knight [-- --screenshot FILE]`

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use bevy_celplay::{AnimationEvent, CelplayPlugin, ShowBoxes, SpriteAnimation, StateMachine};

const SCALE: f32 = 6.0;
const RUN_SPEED: f32 = 360.0;

#[derive(Component)]
struct Knight;

#[derive(Resource)]
struct ScreenshotFile(String);

fn main() -> AppExit {
    let assets = AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets").into(), ..default() };
    // So that the first frames are not blank while shaders compile.
    let render = bevy::render::RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.set(assets).set(render), CelplayPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, steer);
    if let Some(file) = std::env::args().skip_while(|argument| argument != "--screenshot").nth(1) {
        app.insert_resource(ScreenshotFile(file)).add_systems(Update, take_screenshot);
    }
    app.run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let machine = StateMachine::from_toml(include_str!("../../../assets/knight.machine.toml"))?;
    let knight = SpriteAnimation::new(assets.load("knight.aseprite")).with_machine(&machine);
    let place = Transform::from_xyz(0.0, -120.0, 0.0).with_scale(Vec3::splat(SCALE));
    commands.spawn(Camera2d);
    commands.spawn((Knight, knight, place, ShowBoxes)).observe(list_event);
    commands.spawn((Text::new("Arrows run, space attacks, up jumps"), Node { margin: px(12).all(), ..default() }));
    Ok(())
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    knight: Single<(&mut SpriteAnimation, &mut Transform), With<Knight>>,
) {
    let (mut animation, mut place) = knight.into_inner();
    let way = f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    animation.set_number("speed", way.abs());
    for (key, trigger) in [(KeyCode::Space, "attack"), (KeyCode::ArrowUp, "jump")] {
        if keys.just_pressed(key) {
            animation.trigger(trigger);
        }
    }
    if way != 0.0 && animation.animator().and_then(|animator| animator.state()) != Some("attack") {
        animation.set_flip_x(way < 0.0);
        place.translation.x += way * RUN_SPEED * time.delta_secs();
    }
}

fn list_event(happened: On<AnimationEvent>, mut text: Single<&mut Text>) {
    let mut lines: Vec<String> = text.lines().take(9).map(String::from).collect();
    lines.insert(1, happened.event.to_string());
    text.0 = lines.join("\n");
}

fn take_screenshot(
    file: Res<ScreenshotFile>,
    knight: Single<&SpriteAnimation>,
    mut frames_drawn: Local<u32>,
    mut commands: Commands,
) {
    *frames_drawn += u32::from(knight.animator().is_some());
    if *frames_drawn == 5 {
        let exit = |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success);
        commands.spawn(Screenshot::primary_window()).observe(save_to_disk(file.0.clone())).observe(exit);
    }
}
