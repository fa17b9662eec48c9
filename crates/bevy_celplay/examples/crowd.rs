//! Thousands of knights, each at his own phase.
//!
//! `cargo run --release -p bevy_celplay --example crowd [-- [COUNT] [--screenshot FILE]]`

mod support;

use bevy::diagnostic::{FrameTimeDiagnosticsPlugin, LogDiagnosticsPlugin};
use bevy::prelude::*;
use bevy_celplay::SpriteAnimation;
use bevy_celplay::celplay::Play;

const CLIPS: [&str; 4] = ["idle", "run", "attack", "jump"];
const SPACING: f32 = 40.0;
/// Multiples of this never fall into a pattern.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

fn main() -> AppExit {
    support::app()
        .add_plugins((FrameTimeDiagnosticsPlugin::default(), LogDiagnosticsPlugin::default()))
        .add_systems(Startup, spawn)
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>, window: Single<&Window>) {
    let count: u32 = std::env::args().nth(1).and_then(|count| count.parse().ok()).unwrap_or(10_000);
    let columns = (2 * count).isqrt().max(1);
    let field = Vec2::new(columns as f32, count.div_ceil(columns) as f32) * SPACING;
    let zoom = Projection::Orthographic(OrthographicProjection {
        scale: field.x / window.width(),
        ..OrthographicProjection::default_2d()
    });
    commands.spawn((Camera2d, zoom, Transform::from_translation((field / 2.0).extend(0.0))));

    let knight = assets.load("knight.aseprite");
    commands.spawn_batch((0..count).map(move |index| {
        let play = Play::new(CLIPS[index as usize % CLIPS.len()])
            .repeat(0)
            .start_share((f64::from(index) * GOLDEN_RATIO).fract());
        let place = Vec2::new((index % columns) as f32 + 0.5, (index / columns) as f32) * SPACING;
        (SpriteAnimation::new(knight.clone()).playing(play), Transform::from_translation(place.extend(0.0)))
    }));
}
