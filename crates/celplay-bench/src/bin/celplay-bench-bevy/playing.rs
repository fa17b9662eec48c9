//! Whole updates of animated knights, and then their boxes.

use crate::apps::Stage;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_celplay::{AnimationEvent, SpriteAnimation, StateMachine};
use celplay_bench::Outcome;
use celplay_bench::inputs::{KNIGHT, KNIGHT_MACHINE, steering};
use celplay_bench::measure::{Row, alone, race};
use std::collections::HashSet;
use std::hint::black_box;

const ROUNDS: usize = 101;

/// In a small app, handing systems from thread to thread takes longer than their work. `is_serial` leaves that out.
pub fn run(count: usize, is_serial: bool) -> Outcome<Vec<Row>> {
    let stage = Stage::new(KNIGHT, &["idle", "run", "hurt"])?;
    let steered = |toml: &str| -> Outcome<App> {
        let machine = StateMachine::from_toml(toml)?;
        let mut app = stage.ours(count, |each| each.with_machine(&machine));
        app.add_systems(Update, steer);
        (0..ROUNDS).for_each(|_| app.update());
        Ok(app)
    };
    let without_fades: Vec<&str> = KNIGHT_MACHINE.lines().filter(|line| !line.contains("fade_ms")).collect();
    let mut apps = [
        stage.ours(count, |each| each),
        stage.aseprite_ultra(count),
        stage.spritesheet_animation(count)?,
        steered(&without_fades.join("\n"))?,
        steered(KNIGHT_MACHINE)?,
        stage.bare(count),
    ];
    for app in apps.iter_mut().filter(|_| is_serial) {
        let mut schedules = app.world_mut().resource_mut::<Schedules>();
        schedules.iter_mut().for_each(|(_, schedule)| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
    let mut updates = apps.each_mut().map(|app| move || app.update());
    let [ours, ultra, sheets, steered, fading, bare] =
        race(ROUNDS, updates.each_mut().map(|each| each as &mut dyn FnMut()));
    assert!(apps[..5].iter_mut().all(|app| pictures(app) > 5), "the entities are not spread over their clips");

    let note = format!("{count} entities{}", if is_serial { ", on one thread" } else { "" });
    let mut rows = vec![
        Row::new("update", ours, &note).against("bevy_aseprite_ultra", ultra),
        Row::new("update", ours, &note).against("bevy_spritesheet_animation", sheets),
        Row::new("update, state machine", steered, &note).against("the faster peer, without", ultra.min(sheets)),
        Row::new("the same, with fades", fading, &note),
        Row::new("update, no plugin", bare, &note),
    ];
    if !is_serial {
        rows.extend(boxes(apps[0].world_mut(), count));
    }
    Ok(rows)
}

/// Sets each entity's parameters and reads every event, as a game would.
fn steer(mut heroes: Query<&mut SpriteAnimation>, mut events: MessageReader<AnimationEvent>, mut turn: Local<u64>) {
    *turn += 1;
    let mut random = fastrand::Rng::with_seed(*turn);
    for mut hero in &mut heroes {
        let (speed, attacks) = steering(&mut random);
        hero.set_number("speed", speed);
        if attacks {
            hero.trigger("attack");
        }
    }
    black_box(events.read().filter(|event| event.is_finished("attack")).count());
}

fn boxes(world: &mut World, count: usize) -> [Row; 2] {
    let mut heroes = world.query::<(&SpriteAnimation, &GlobalTransform)>();
    let hitbox = alone(|| heroes.iter(world).filter_map(|(hero, at)| black_box(hero.hitbox("hitbox", at))).count());
    let window =
        alone(|| heroes.iter(world).flat_map(|(hero, at)| hero.hit_window("hitbox", at)).map(black_box).count());
    [("hitbox", hitbox), ("hit window", window)]
        .map(|(case, time)| Row::new(case, time / count as f64, format!("each of {count}, in world space")))
}

fn pictures(app: &mut App) -> usize {
    let look = |sprite: &Sprite| {
        (sprite.rect.map(|rect| rect.min.as_ivec2()), sprite.texture_atlas.as_ref().map(|atlas| atlas.index))
    };
    app.world_mut().query::<&Sprite>().iter(app.world()).map(look).collect::<HashSet<_>>().len()
}
