//! Times celplay in a real macroquad window, beside macroquad's own `AnimatedSprite`. Given a folder, it loads the
//! largest sprite too.

use celplay::{Animator, Crowd, Play};
use celplay_bench::Outcome;
use celplay_bench::inputs::small_and_large_of_arguments;
use celplay_bench::measure::{Row, median, nanos_since};
use celplay_macroquad::{Aseprite, DrawParams, draw_boxes};
use macroquad::experimental::animation::{AnimatedSprite, Animation};
use macroquad::prelude::*;
use std::hint::black_box;
use std::time::Instant;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");
const CLIPS: [&str; 2] = ["idle", "run"];
const DT: f64 = 1.0 / 60.0;
const ROUNDS: usize = 31;
/// Off the screen, so that a software renderer has no pixels to fill.
const SPOT: Vec2 = vec2(-200.0, 0.0);

#[macroquad::main("celplay-bench")]
async fn main() -> Outcome<()> {
    let print = |rows: Vec<Row>| rows.iter().for_each(|row| println!("{row}"));
    for (note, bytes) in small_and_large_of_arguments()? {
        print(native_file(&note, &bytes).await?);
    }
    print(export().await?);
    let knight = Aseprite::load(&format!("{ASSETS}/knight.aseprite")).await?;
    for count in [1_000, 100_000] {
        print(crowds(&knight, count).await?);
    }
    print(outlines(&knight).await?);
    Ok(())
}

/// The median time of each of `N` contestants. They take turns, with a frame of the window for each.
async fn race<const N: usize>(mut contestant: impl AsyncFnMut(usize) -> Outcome<()>) -> Outcome<[f64; N]> {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for (index, times) in times.iter_mut().enumerate() {
            let start = Instant::now();
            contestant(index).await?;
            times.push(nanos_since(start));
            next_frame().await;
        }
    }
    Ok(times.map(median))
}

async fn native_file(note: &str, bytes: &[u8]) -> Outcome<Vec<Row>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("sprite.aseprite").display().to_string();
    std::fs::write(&path, bytes)?;
    let mut sprite = Aseprite::load(&path).await?;
    let mut animators = vec![sprite.animator(); 1_000];
    animators.iter_mut().try_for_each(|animator| animator.play(Play::default()))?;
    let [load, reload] = race(async |contestant| {
        match contestant {
            0 => _ = Aseprite::load(&path).await?,
            _ => sprite.reload(&celplay::load(&path)?, &mut animators)?,
        }
        Ok(())
    })
    .await?;
    Ok(vec![Row::new("load", load, note), Row::new("reload", reload, format!("{note}, on 1000 animators"))])
}

async fn export() -> Outcome<Vec<Row>> {
    let [whole, image] = race(async |contestant| {
        match contestant {
            0 => _ = Aseprite::load(&format!("{ASSETS}/knight.json")).await?,
            _ => _ = load_texture(&format!("{ASSETS}/knight.png")).await?,
        }
        Ok(())
    })
    .await?;
    Ok(vec![Row::new("load", whole, "the knight's export"), Row::new("load_texture alone", image, "its image")])
}

async fn crowds(knight: &Aseprite, count: u32) -> Outcome<Vec<Row>> {
    let (mut ours, mut theirs) = populate(knight, count)?;
    let quad = |source, spot: &Vec2| {
        let params = DrawTextureParams { source: Some(source), ..Default::default() };
        draw_texture_ex(&knight.pages()[0], spot.x, spot.y, WHITE, params);
    };
    let mut crowd = Crowd::new(knight.sheet());
    ours.iter().for_each(|hero| _ = crowd.push(hero.playhead()));
    // Each sprite has a place of its own in memory, as in a game.
    let spots: Vec<Vec2> = (0..count).map(|index| SPOT + vec2(0.0, (index % 500) as f32)).collect();
    let place = |spot: &Vec2| DrawParams::at(spot.x, spot.y);
    let times = race(async |contestant| {
        match contestant {
            0 => theirs.iter_mut().zip(&spots).for_each(|(sprite, spot)| {
                sprite.update();
                quad(sprite.frame().source_rect, spot);
            }),
            1 => {
                crowd.advance(DT);
                knight.draw_many((0..).zip(&spots).filter_map(|(index, spot)| Some((crowd.pose(index)?, place(spot)))));
            }
            2 => knight.draw_many(ours.iter_mut().zip(&spots).map(|(hero, spot)| {
                hero.tick(DT);
                (&*hero, place(spot))
            })),
            3 => ours.iter_mut().zip(&spots).for_each(|(hero, spot)| {
                hero.advance(DT);
                knight.draw(hero, place(spot));
            }),
            4 => spots.iter().for_each(|spot| quad(Rect::new(0.0, 0.0, 24.0, 32.0), spot)),
            _ => ours.iter().for_each(|hero| _ = black_box(place(&SPOT).place(hero.pose()).hitbox("hitbox"))),
        }
        Ok(())
    });
    let [peer, crowd, animators, singly, floor, hitbox] = times.await?.map(|time| time / f64::from(count));
    let row = |case, time| Row::new(case, time, format!("each of {count}"));
    Ok(vec![
        row("Crowd and draw_many", crowd).against("AnimatedSprite", peer),
        row("Animator and draw_many", animators).against("AnimatedSprite", peer),
        row("Animator and draw", singly).against("AnimatedSprite", peer),
        row("draw_texture_ex alone", floor),
        row("hitbox", hitbox),
    ])
}

/// They are for debugging, so no game draws those of a large crowd.
async fn outlines(knight: &Aseprite) -> Outcome<Vec<Row>> {
    const COUNT: u32 = 1_000;
    let (heroes, _) = populate(knight, COUNT)?;
    let [time] = race(async |_| {
        heroes.iter().for_each(|hero| draw_boxes(hero.pose(), DrawParams::at(SPOT.x, SPOT.y)));
        Ok(())
    })
    .await?;
    Ok(vec![Row::new("draw_boxes", time / f64::from(COUNT), format!("each of {COUNT}"))])
}

fn populate(knight: &Aseprite, count: u32) -> Outcome<(Vec<Animator>, Vec<AnimatedSprite>)> {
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
    Ok((ours, theirs))
}
