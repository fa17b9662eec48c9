//! Restoring and advancing several times within one update.

use crate::game::Game;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_celplay::celplay::Ticks;
use bevy_celplay::{AnimationClock, AnimationEvent, DespawnOnFinish, Mount, RootMotion, SpriteAnimation};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, RollbackFrameCount};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

#[test]
fn each_advance_after_a_restore_has_its_own_events_and_hit_window() {
    let mut game = Game::new();
    let hero = game.spawn(game.load("knight.aseprite").playing("attack").with_clock(AnimationClock::Manual));
    let mut animation = game.animation(hero);
    let saved = animation.clone();
    for _ in 0..3 {
        animation.clone_from(&saved);
        let seen = [0.01, 0.5, 0.2].map(|dt| {
            animation.advance(dt);
            let events: Vec<String> = animation.events().map(|event| event.to_string()).collect();
            (events.join(", "), animation.hit_window("blade", &default()).count() > 0)
        });
        let wanted = [("started attack", false), ("marker hit", true), ("finished attack", false)];
        assert_eq!(seen, wanted.map(|(events, hits)| (events.to_owned(), hits)));
    }
    game.run_ms(100);
    assert_eq!(game.heard().observed, ["started attack", "marker hit", "finished attack"], "those that stand");
}

#[test]
fn a_restore_takes_back_a_flip_that_has_been_drawn() {
    let mut game = Game::new();
    let hero = game.spawn(game.load("knight.aseprite").with_clock(AnimationClock::Manual));
    let saved = game.animation(hero).clone();
    game.animation(hero).set_flip_x(true);
    game.app.update();
    assert!(game.get::<Sprite>(hero).flip_x);
    *game.animation(hero) = saved;
    game.app.update();
    assert!(!game.get::<Sprite>(hero).flip_x && !game.animator(hero).flip_x());
}

type Config = GgrsConfig<u8, usize>;

const FRAMES: i32 = 300;
const CHECK_DISTANCE: usize = 7;

#[derive(Component)]
struct Fighter;

#[derive(Resource)]
struct Spark(SpriteAnimation);

/// All that each run of each frame has seen.
#[derive(Resource, Default)]
struct Runs {
    by_frame: HashMap<i32, Vec<String>>,
    observed: Vec<String>,
    mismatches: usize,
}

fn press(frame: Res<RollbackFrameCount>, mut commands: Commands) {
    let buttons = u8::from(frame.0 % 11 == 0) | u8::from(frame.0 % 170 > 100) << 1;
    commands.insert_resource(LocalInputs::<Config>([(0, buttons)].into()));
}

fn fight(
    mut fighter: Single<&mut SpriteAnimation, With<Fighter>>,
    mut sparks: Query<&mut SpriteAnimation, (With<DespawnOnFinish>, Without<Fighter>)>,
    (inputs, spark): (Res<PlayerInputs<Config>>, Res<Spark>),
    mut commands: Commands,
) {
    let (buttons, dt) = (inputs[0].0, Ticks::from(1.0 / 60.0));
    if buttons & 1 != 0 {
        fighter.trigger("strike");
    }
    fighter.set_flip_x(buttons & 2 != 0);
    fighter.advance(dt);
    sparks.iter_mut().for_each(|mut spark| spark.advance(dt));
    if fighter.events().any(|event| event.is_marker("swing")) {
        fighter.freeze(0.05);
        commands.spawn((spark.0.clone(), DespawnOnFinish, Rollback));
    }
}

fn describe(animation: &SpriteAnimation) -> String {
    let boxes: Vec<_> =
        animation.hit_boxes(&default()).map(|found| (found.name.to_owned(), found.rect, found.swing)).collect();
    format!(
        "{:?} {:?} {boxes:?}",
        animation.animator().map(|animator| animator.snapshot()),
        animation.events().collect::<Vec<_>>()
    )
}

fn record(
    all: Query<(Option<&SpriteAnimation>, &Transform), With<Rollback>>,
    frame: Res<RollbackFrameCount>,
    mut runs: ResMut<Runs>,
) {
    let mut seen = std::mem::take(&mut runs.observed);
    seen.extend(all.iter().map(|(animation, place)| format!("{:?} {place:?}", animation.map(describe))));
    seen.sort();
    runs.by_frame.entry(frame.0).or_default().push(seen.join("\n"));
}

fn hash(text: String) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

fn sync_test(check_distance: usize, rolls_animations_back: bool) -> Runs {
    let mut game = Game::new();
    let spark = game.load("duel/effects.aseprite").playing("spark").with_clock(AnimationClock::Manual);
    game.spawn(spark.clone());
    let fighter = game.duelist().with_machine_asset(game.handle("duel/duelist.machine.toml"));
    game.app
        .add_plugins(GgrsPlugin::<Config>::default())
        .insert_resource(Spark(spark))
        .init_resource::<Runs>()
        .rollback_component_with_clone::<Transform>()
        .rollback_component_with_copy::<DespawnOnFinish>()
        .checksum_component::<SpriteAnimation>(|animation| hash(describe(animation)))
        .add_systems(ReadInputs, press)
        .add_systems(GgrsSchedule, (fight, bevy_celplay::catch_up(), record).chain())
        .add_observer(|event: On<AnimationEvent>, mut runs: ResMut<Runs>| runs.observed.push(event.event.to_string()))
        .add_observer(|_: On<SyncTestMismatch>, mut runs: ResMut<Runs>| runs.mismatches += 1);
    if rolls_animations_back {
        game.app.rollback_component_with_clone::<SpriteAnimation>();
    }
    let fighter = game.spawn((Fighter, fighter.with_clock(AnimationClock::Manual), RootMotion, Rollback));
    game.app.world_mut().spawn((Mount::on("hand").aimed_at("aim"), ChildOf(fighter), Rollback));

    let session = SessionBuilder::<Config>::new().with_num_players(1).unwrap().with_check_distance(check_distance);
    let session = session.add_player(PlayerType::Local, 0).unwrap().start_synctest_session().unwrap();
    game.app.insert_resource(Session::SyncTest(session));
    game.until(|game| {
        let runs = game.app.world().resource::<Runs>();
        runs.mismatches > 0 || runs.by_frame.contains_key(&(FRAMES + CHECK_DISTANCE as i32))
    });
    game.app.world_mut().remove_resource().unwrap()
}

#[test]
fn ggrss_sync_test_replays_every_frame_as_a_game_without_rollback_plays_it() {
    let (straight, rolled) = (sync_test(0, true), sync_test(CHECK_DISTANCE, true));
    for frame in 1..=FRAMES {
        let runs = &rolled.by_frame[&frame];
        assert!(runs.len() >= CHECK_DISTANCE.min(frame as usize));
        runs.iter().for_each(|run| assert_eq!(run, &straight.by_frame[&frame][0], "frame {frame}"));
    }
    assert_eq!(rolled.mismatches, 0);
    for text in ["started smash", "finished spark", "\\\"blade\\\""] {
        assert!(straight.by_frame.values().any(|runs| runs[0].contains(text)), "the fight has no {text}");
    }
}

#[test]
fn the_sync_test_notices_an_animation_that_is_not_rolled_back() {
    assert!(sync_test(CHECK_DISTANCE, false).mismatches > 0);
}

/// A frame that is replayed has no `PostUpdate` after it.
#[test]
fn what_an_observer_spawns_has_started_by_the_end_of_the_same_frame() {
    let mut game = Game::new();
    let knight = game.load("knight.aseprite").with_clock(AnimationClock::Manual);
    let (hero, spark) = (game.spawn(knight.clone().playing("attack")), game.app.world_mut().spawn_empty().id());
    game.entity(hero).observe(move |_: On<AnimationEvent>, mut commands: Commands| {
        commands.entity(spark).insert(knight.clone().playing("vanish"));
    });
    game.animation(hero).advance(0.1);
    Schedule::default().add_systems(bevy_celplay::catch_up()).run(game.app.world_mut());
    assert_eq!(game.place(spark), ("vanish", 0.0));
}
