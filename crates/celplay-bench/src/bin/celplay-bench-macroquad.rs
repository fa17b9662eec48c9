//! Times loading, updating and drawing in a real macroquad window, beside macroquad's own `AnimatedSprite`.

use celplay::Play;
use celplay_macroquad::{Aseprite, DrawParams};
use macroquad::experimental::animation::{AnimatedSprite, Animation};
use macroquad::prelude::*;
use std::time::{Duration, Instant};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");
const CLIPS: [&str; 2] = ["idle", "run"];
const ROUNDS: usize = 31;
/// Off the screen, so that a software renderer has no pixels to fill.
const SPOT: Vec2 = vec2(-200.0, 0.0);

#[macroquad::main("celplay-bench")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut loads = [(); 3].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for (kind, times) in ["aseprite", "json", "png"].into_iter().zip(&mut loads) {
            let (path, start) = (format!("{ASSETS}/knight.{kind}"), Instant::now());
            if kind == "png" {
                load_texture(&path).await?;
            } else {
                Aseprite::load(&path).await?;
            }
            times.push(start.elapsed());
            next_frame().await;
        }
    }
    print("load", ["celplay, .aseprite", "celplay, export", "load_texture alone"], loads, 1);

    let knight = Aseprite::load(&format!("{ASSETS}/knight.aseprite")).await?;
    for count in [1_000, 100_000] {
        let title = format!("update and draw, each of {count}");
        print(&title, ["celplay", "AnimatedSprite", "draw_texture_ex alone"], crowds(&knight, count).await?, count);
    }
    Ok(())
}

async fn crowds(knight: &Aseprite, count: u32) -> celplay::Result<[Vec<Duration>; 3]> {
    let (mut random, mut ours, mut theirs) = (fastrand::Rng::with_seed(6), Vec::new(), Vec::new());
    let rows = [(0, 4, 5), (1, 6, 12)].map(|(row, frames, fps)| Animation {
        name: CLIPS[row as usize].into(),
        row,
        frames,
        fps,
    });
    for _ in 0..count {
        let clip = random.usize(..CLIPS.len());
        ours.push_mut(knight.animator()).play(Play::new(CLIPS[clip]).start_share(random.f64()))?;
        let sprite = theirs.push_mut(AnimatedSprite::new(24, 32, &rows, true));
        sprite.set_animation(clip);
        sprite.set_frame(random.u32(..rows[clip].frames));
    }
    let quad = |source| {
        let params = DrawTextureParams { source: Some(source), ..Default::default() };
        draw_texture_ex(&knight.pages()[0], SPOT.x, SPOT.y, WHITE, params);
    };
    let mut times = [(); 3].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for (contestant, times) in times.iter_mut().enumerate() {
            let start = Instant::now();
            match contestant {
                0 => ours.iter_mut().for_each(|hero| {
                    hero.advance(1.0 / 60.0);
                    knight.draw(hero, DrawParams::at(SPOT.x, SPOT.y));
                }),
                1 => theirs.iter_mut().for_each(|sprite| {
                    sprite.update();
                    quad(sprite.frame().source_rect);
                }),
                _ => (0..count).for_each(|_| quad(Rect::new(0.0, 0.0, 24.0, 32.0))),
            }
            times.push(start.elapsed());
            next_frame().await;
        }
    }
    Ok(times)
}

fn print(title: &str, names: [&str; 3], times: [Vec<Duration>; 3], count: u32) {
    println!("{title}");
    for (name, mut times) in names.into_iter().zip(times) {
        println!("  {name:<24} {:>10.1?}", *times.select_nth_unstable(ROUNDS / 2).1 / count);
    }
}
