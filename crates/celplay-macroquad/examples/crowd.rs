//! Thousands of knights, each at his own phase, drawn as one mesh.
//!
//! `cargo run --release -p celplay-macroquad --example crowd [-- [COUNT] [--screenshot FILE]]`

use celplay::{Crowd, Play, Playhead};
use celplay_macroquad::{Aseprite, DrawParams};
use macroquad::prelude::*;

const KNIGHT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/knight.aseprite");
const CLIPS: [&str; 4] = ["idle", "run", "attack", "jump"];
/// The room for each knight, in his own pixels.
const SPACING: f32 = 32.0;

#[macroquad::main("celplay")]
async fn main() -> celplay::Result<()> {
    let count: usize = std::env::args().nth(1).and_then(|count| count.parse().ok()).unwrap_or(1_000);
    let screenshot = std::env::args().skip_while(|argument| argument != "--screenshot").nth(1);
    let knight = Aseprite::load(KNIGHT).await?;

    let columns = (count * 4 / 3).isqrt().max(1);
    let scale = Vec2::splat(screen_width() / (SPACING * (columns + 1) as f32));
    let (mut crowd, mut places) = (Crowd::new(knight.sheet()), Vec::new());
    for index in 0..count {
        let play = Play::new(CLIPS[rand::gen_range(0, CLIPS.len())]).repeat(0).start_share(rand::gen_range(0.0, 1.0));
        crowd.push(Playhead::new(knight.sheet(), play)?);
        let position = vec2((index % columns + 1) as f32, (index / columns + 1) as f32) * SPACING * scale;
        places.push(DrawParams { position, scale, flip_x: index % 3 == 0, ..DrawParams::default() });
    }

    loop {
        crowd.advance(get_frame_time());
        clear_background(Color::from_hex(0x2c303a));
        knight.draw_many(places.iter().enumerate().filter_map(|(index, &place)| Some((crowd.pose(index)?, place))));
        if let Some(file) = &screenshot {
            get_screen_data().export_png(file);
            return Ok(());
        }
        draw_text(format!("{count} knights, {} frames a second", get_fps()), 12.0, 28.0, 26.0, WHITE);
        next_frame().await;
    }
}
