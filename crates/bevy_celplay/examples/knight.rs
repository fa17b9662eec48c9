//! A playable knight, with his boxes and events. Arrows run, space attacks and up jumps.
//!
//! `cargo run -p bevy_celplay --example knight [-- --screenshot FILE]`

mod support;

use bevy::prelude::*;
use bevy_celplay::{AnimationEvent, ShowBoxes, SpriteAnimation};

const SCALE: f32 = 6.0;
const RUN_SPEED: f32 = 360.0;

#[derive(Component)]
struct Knight;

fn main() -> AppExit {
    support::app().add_systems(Startup, spawn).add_systems(Update, steer).run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let knight =
        SpriteAnimation::new(assets.load("knight.aseprite")).with_machine_asset(assets.load("knight.machine.toml"));
    let place = Transform::from_xyz(0.0, -120.0, 0.0).with_scale(Vec3::splat(SCALE));
    commands.spawn(Camera2d);
    commands.spawn((Knight, knight, place, ShowBoxes)).observe(list_event);
    commands.spawn((Text::new("Arrows run, space attacks, up jumps"), Node { margin: px(12).all(), ..default() }));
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
