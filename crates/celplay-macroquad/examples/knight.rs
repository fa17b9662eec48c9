//! A playable knight, with his boxes and events. Arrows run, space attacks and up jumps.
//!
//! `cargo run -p celplay-macroquad --example knight [-- --screenshot FILE]`
//! With `--features watch`, saving `assets/knight.aseprite` reloads him.

use celplay::{Event, Play};
use celplay_macroquad::{Aseprite, DrawParams, OrLog, draw_boxes};
use macroquad::prelude::*;

const KNIGHT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/knight.aseprite");
const RUN_SPEED: f32 = 360.0;

#[macroquad::main("celplay")]
async fn main() -> celplay::Result<()> {
    let screenshot = std::env::args().skip_while(|argument| argument != "--screenshot").nth(1);
    #[cfg_attr(not(feature = "watch"), expect(unused_mut))]
    let mut knight = Aseprite::load(KNIGHT).await?;
    let (mut hero, mut x, mut events) = (knight.animator(), screen_width() / 2.0, Vec::new());
    #[cfg(feature = "watch")]
    let mut watcher = celplay::Watcher::new()?;
    #[cfg(feature = "watch")]
    watcher.load(KNIGHT, &celplay::Options::new())?;

    loop {
        #[cfg(feature = "watch")]
        for reload in watcher.poll() {
            reload.sprite.and_then(|sprite| knight.reload(&sprite, [&mut hero])).or_log();
        }

        let way = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
        let is_busy = hero.is_playing() && !hero.clip().loops();
        let action =
            [(KeyCode::Space, "attack"), (KeyCode::Up, "jump")].into_iter().find(|&(key, _)| is_key_pressed(key));
        if !is_busy {
            let gait = Play::new(if way == 0.0 { "idle" } else { "run" }).fade(0.08);
            hero.play(action.map_or(gait, |(_, clip)| Play::new(clip))).or_log();
        }
        if way != 0.0 && hero.clip().name() != "attack" {
            hero.set_flip_x(way < 0.0);
            x += way * RUN_SPEED * get_frame_time();
        }
        events.extend(hero.advance(get_frame_time()).filter(|event| !matches!(event, Event::Frame(_))));
        events.drain(..events.len().saturating_sub(8));

        clear_background(Color::from_hex(0x2c303a));
        let params = DrawParams { scale: Vec2::splat(6.0), ..DrawParams::at(x, screen_height() * 0.75) };
        knight.draw(&hero, params);
        draw_boxes(hero.pose(), params);
        draw_text("Arrows run, space attacks, up jumps", 12.0, 28.0, 26.0, WHITE);
        for (line, event) in events.iter().rev().enumerate() {
            draw_text(event.to_string(), 12.0, 56.0 + 22.0 * line as f32, 22.0, LIGHTGRAY);
        }
        if let Some(file) = &screenshot {
            get_screen_data().export_png(file);
            return Ok(());
        }
        next_frame().await;
    }
}
