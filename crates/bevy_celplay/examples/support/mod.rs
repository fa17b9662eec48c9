//! What the examples share: the repository's assets, and `--screenshot FILE`.

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use bevy::time::TimeUpdateStrategy;
use bevy_celplay::{CelplayPlugin, SpriteAnimation};
use std::time::Duration;

/// An app with Bevy's default plugins and celplay's.
pub fn app() -> App {
    let assets = AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets").into(), ..default() };
    // So that the first frames are not blank while shaders compile.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.set(assets).set(render), CelplayPlugin));
    if let Some(file) = std::env::args().skip_while(|argument| argument != "--screenshot").nth(1) {
        // The same picture on any machine, however slow.
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .insert_resource(ScreenshotFile(file))
            .add_systems(Update, take_screenshot);
    }
    app
}

#[derive(Resource)]
struct ScreenshotFile(String);

fn take_screenshot(
    file: Res<ScreenshotFile>,
    animations: Query<&SpriteAnimation>,
    mut clock: ResMut<TimeUpdateStrategy>,
    mut frames_drawn: Local<u32>,
    mut commands: Commands,
) {
    if animations.iter().any(|animation| animation.animator().is_none()) {
        return;
    }
    *clock = TimeUpdateStrategy::ManualDuration(Duration::from_millis(40));
    *frames_drawn += 1;
    if *frames_drawn == 6 {
        let exit = |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success);
        commands.spawn(Screenshot::primary_window()).observe(save_to_disk(file.0.clone())).observe(exit);
    }
}
