//! Entities that a game puts aside, as a pool does.

use crate::game::{DT, Game};
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_celplay::celplay::Play;
use bevy_celplay::{AnimationClock, SpriteAnimation};

#[test]
fn one_that_was_disabled_through_the_load_starts_when_it_is_enabled() {
    #[derive(Component)]
    struct Pooled;
    fn try_with<Aside: Component>(mut game: Game, aside: Aside) {
        let animation = game.load("knight.aseprite").playing("run");
        let pooled = game.app.world_mut().spawn((animation, aside)).id();
        game.spawn(game.load("knight.aseprite"));
        game.run_ms(100);
        game.entity(pooled).remove::<Aside>();
        game.run_ms(60);
        assert_eq!(game.place(pooled), ("run", 40.0));
    }
    try_with(Game::new(), Disabled);
    let mut game = Game::new();
    game.app.register_disabling_component::<Pooled>();
    try_with(game, Pooled);
}

#[test]
fn what_changed_while_it_was_disabled_shows_when_it_is_enabled() {
    let mut game = Game::new();
    let still = game.load("knight.json").playing(Play::new("run").speed(0.0));
    let [pooled, resized, other] = [(); 3].map(|()| game.spawn(still.clone()));
    [pooled, resized].into_iter().for_each(|entity| _ = game.entity(entity).insert(Disabled));
    game.write("knight.json", game.read("knight.json").replace("\"duration\": 80", "\"duration\": 200"));
    game.until(|game| game.animator(other).clip().duration_ms() == 1200);
    game.entity(resized).get_mut::<Sprite>().unwrap().custom_size = Some(Vec2::new(128.0, 96.0));
    game.run_ms(100);
    [pooled, resized].into_iter().for_each(|entity| _ = game.entity(entity).remove::<Disabled>());
    game.app.update();
    assert_eq!(game.animator(pooled).clip().duration_ms(), 1200);
    let body = |entity| game.get::<SpriteAnimation>(entity).hitbox("hitbox", &default()).unwrap().size();
    assert_eq!(body(resized), 2.0 * body(other));
}

#[test]
fn the_parts_of_a_disabled_entity_are_not_drawn() {
    for is_recursive in [false, true] {
        let mut game = Game::new();
        let hero = game.spawn(game.load_in_parts());
        let drawn = |game: &mut Game| {
            game.run_ms(40);
            game.app.world_mut().query::<&Sprite>().iter(game.app.world()).count()
        };
        match is_recursive {
            true => _ = game.entity(hero).insert_recursive::<Children>(Disabled),
            false => _ = game.entity(hero).insert(Disabled),
        }
        assert_eq!(drawn(&mut game), 0);
        game.entity(hero).remove_recursive::<Children, Disabled>();
        assert_eq!((drawn(&mut game), game.children(hero)), (3, vec![1.0, 1.0]));
    }
}

#[test]
fn a_blow_of_the_fixed_steps_before_it_was_disabled_does_not_linger() {
    let mut game = Game::new();
    game.app.insert_resource(Time::<Fixed>::from_duration(DT));
    let hero = game.spawn(game.load("knight.aseprite").with_clock(AnimationClock::Fixed));
    game.animation(hero).play(Play::new("attack").speed(4.0));
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(12 * DT)).update();
    let strikes = |game: &Game| game.get::<SpriteAnimation>(hero).hit_window("blade", &default()).count() > 0;
    assert!(strikes(&game));
    game.entity(hero).insert(Disabled);
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(DT)).update();
    game.entity(hero).remove::<Disabled>();
    game.app.update();
    assert!(!strikes(&game));
}
