//! What Bevy lets a game do with any component: clones, scenes, inspectors, sizes and picking. And layers.

use crate::game::{Game, logged};
use bevy::picking::backend::{HitData, PointerHits};
use bevy::picking::pointer::PointerId;
use bevy::prelude::*;
use bevy::reflect::GetPath;
use bevy::sprite::Anchor;
use bevy::world_serialization::serde::WorldDeserializer;
use bevy_celplay::celplay::{self, Options, Play};
use bevy_celplay::{AnimationClock, AnimationEvent, DespawnOnFinish, SpriteAnimation, StateMachine};
use serde::de::DeserializeSeed;

fn sprites(game: &mut Game) -> usize {
    game.app.world_mut().query::<&Sprite>().iter(game.app.world()).count()
}

#[test]
fn a_clone_plays_on_from_where_the_original_is_and_has_its_own_overlays() {
    let mut game = Game::new();
    let hero = game.spawn(game.load_in_parts());
    game.animation(hero).play("run");
    game.run_ms(140);
    let twin = game.entity(hero).clone_and_spawn_with_opt_out(|cloner| _ = cloner.linked_cloning(true));
    game.run_ms(40);
    assert_eq!([game.place(hero), game.place(twin)], [("run", 180.0); 2]);
    assert_eq!((game.children(twin).len(), sprites(&mut game)), (2, 6));
}

#[test]
fn a_clone_from_before_the_load_makes_the_waiting_calls_too() {
    let mut game = Game::new();
    let mut animation = game.load("knight.aseprite").playing("run").with_clock(AnimationClock::Manual);
    animation.with(|animator| animator.queue("jump"));
    for hero in [animation.clone(), animation].map(|animation| game.spawn(animation)) {
        assert_eq!((game.place(hero).0, game.animator(hero).queued().len()), ("run", 1));
    }
}

/// Writes the entity and its children as text, and reads that into another game.
fn write_scene(from: &mut Game, hero: Entity, to: &mut Game) -> Entity {
    let world = from.app.world();
    let children = world.get::<Children>(hero).into_iter().flatten().copied();
    let types = world.resource::<AppTypeRegistry>().read();
    let scene = DynamicWorldBuilder::from_world(world, &types).extract_entities(children.chain([hero])).build();
    let text = scene.serialize(&types).unwrap();

    let (types, mut server) =
        (to.app.world().resource::<AppTypeRegistry>().clone(), to.app.world().resource::<AssetServer>().clone());
    let reader = WorldDeserializer { type_registry: &types.read(), load_from_path: &mut server };
    let scene = reader.deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap();
    let mut entities = default();
    scene.write_to_world(to.app.world_mut(), &mut entities).unwrap();
    entities[&hero]
}

fn through_a_scene(from: &mut Game, hero: Entity, to: &mut Game) -> Entity {
    let loaded = write_scene(from, hero, to);
    to.until(|game| game.get::<SpriteAnimation>(loaded).animator().is_some());
    loaded
}

#[test]
fn a_machine_that_was_built_in_code_and_is_given_again_goes_on_in_its_saved_state() {
    let (mut game, mut later) = (Game::new(), Game::new());
    let machine = StateMachine::new(celplay::machine_from_toml(game.read("knight.machine.toml")).unwrap());
    let hero = game.spawn(game.load("knight.aseprite").with_machine(&machine));
    game.animation(hero).trigger("jump");
    game.run_ms(100);
    let loaded = write_scene(&mut game, hero, &mut later);
    later.animation(loaded).set_machine(&machine);
    later.until(|game| game.get::<SpriteAnimation>(loaded).animator().is_some());
    assert_eq!((later.place(loaded), later.animator(loaded).state()), (("jump", 100.0), Some("jump")));
}

#[test]
fn a_saved_scene_keeps_the_clip_the_time_and_the_machine() {
    for is_asset in [false, true] {
        let (mut game, mut later) = (Game::new(), Game::new());
        let knight = game.load("knight.aseprite").with_sheet(game.handle("duel/effects.aseprite"));
        let hero = game.spawn(match is_asset {
            true => knight.with_machine_asset(game.handle("knight.machine.toml")),
            false => knight.with_machine(&StateMachine::from_toml(&game.read("knight.machine.toml")).unwrap()),
        });
        game.animation(hero).set_number("speed", 1.0);
        game.animation(hero).set_flip_x(true);
        game.animation(hero).trigger("attack");
        game.run_ms(200);
        let loaded = through_a_scene(&mut game, hero, &mut later);
        assert_eq!((later.place(loaded), later.animator(loaded).state()), (("attack", 200.0), Some("attack")));
        assert_eq!(later.heard().messages, [""; 0], "it does not start again");
        later.run_ms(500);
        let animator = later.animator(loaded);
        assert_eq!((later.place(loaded), animator.flip_x(), animator.sheets().len()), (("run", 100.0), true, 2));
    }
}

#[test]
fn a_saved_scene_keeps_layers_and_leaves_no_overlays_behind() {
    let (mut game, mut later) = (Game::new(), Game::new());
    for game in [&mut game, &mut later] {
        game.app.register_type::<Sprite>().register_type::<ChildOf>().register_type::<Children>();
    }
    let hero =
        game.spawn(game.load("knight.aseprite").with_layer("top", 1, game.load("knight.aseprite").playing("run")));
    game.run_ms(100);
    let loaded = through_a_scene(&mut game, hero, &mut later);
    let top = later.get::<SpriteAnimation>(loaded).layer("top").unwrap().animator().unwrap();
    assert_eq!((top.clip().name(), top.time().as_ms()), ("run", 100.0));
    assert_eq!(sprites(&mut later), 3);
}

#[test]
fn an_inspector_sees_and_sets_the_clip_and_the_time() {
    let mut game = Game::new();
    let hero = game.spawn(game.load("knight.aseprite").playing("run"));
    let seen = |game: &Game| {
        let animation = game.get::<SpriteAnimation>(hero);
        (animation.path::<String>("playback.clip").unwrap().clone(), *animation.path::<f64>("playback.time").unwrap())
    };
    game.run_ms(100);
    assert_eq!(seen(&game), ("run".into(), 0.1));

    // It asks for the fields on every frame, and that must not undo what the game does.
    game.animation(hero).path_mut::<String>("playback.clip").unwrap();
    game.animation(hero).play("jump");
    game.run_ms(20);
    assert_eq!(seen(&game), ("jump".into(), 0.02));

    *game.animation(hero).path_mut::<String>("playback.clip").unwrap() = "atta".into();
    game.run_ms(20);
    assert_eq!((game.place(hero).0, &*seen(&game).0), ("jump", "atta"), "half a name stays to be finished");
    game.animation(hero).path_mut::<String>("playback.clip").unwrap().push_str("ck");
    game.run_ms(20);
    assert_eq!(seen(&game), ("attack".into(), 0.02));

    *game.animation(hero).path_mut::<f64>("playback.time").unwrap() = 0.25;
    *game.animation(hero).path_mut::<bool>("playback.paused").unwrap() = true;
    game.run_ms(100);
    assert_eq!(game.place(hero), ("attack", 250.0));
}

#[test]
fn it_despawns_only_after_the_game_has_seen_the_last_clip_finish() {
    #[derive(Resource, Default)]
    struct Seen(usize);
    let look =
        |mut events: MessageReader<AnimationEvent>, alive: Query<(), With<DespawnOnFinish>>, mut seen: ResMut<Seen>| {
            seen.0 += events.read().filter(|event| event.is_finished("vanish") && alive.contains(event.entity)).count();
        };
    for clock in [AnimationClock::Virtual, AnimationClock::Fixed] {
        let mut game = Game::new();
        game.app.init_resource::<Seen>().add_systems(Update, look);
        let mut animation = game.load("knight.aseprite").playing("attack").with_clock(clock);
        animation.queue("vanish");
        let ghost = game.spawn((animation, DespawnOnFinish));
        game.run_ms(640);
        assert_eq!(game.place(ghost).0, "vanish");
        game.run_ms(2000);
        assert_eq!((game.has::<Sprite>(ghost), game.app.world().resource::<Seen>().0), (false, 1));
    }
}

#[test]
fn a_custom_size_is_the_canvass_on_every_trimmed_frame_and_scales_the_boxes() {
    let mut game = Game::new();
    let size = Vec2::new(128.0, 144.0);
    let hero = game.spawn((game.load("knight.json").playing("attack"), Sprite::sized(size)));
    let plain = game.spawn(game.load("knight.json").playing("attack"));
    [hero, plain].into_iter().for_each(|entity| game.animation(entity).restart("attack"));
    let drawn = |game: &Game, entity| {
        let sprite = game.get::<Sprite>(entity);
        let size = sprite.custom_size.unwrap_or(sprite.rect.unwrap().size());
        [size, (-game.get::<Anchor>(entity).0 * size * 2.0).round()]
    };
    for _ in 0..25 {
        game.app.update();
        let scale = Vec2::new(2.0, 3.0);
        assert_eq!(drawn(&game, game.get::<Children>(hero)[0]), drawn(&game, plain).map(|part| part * scale));
        let body = |entity| game.get::<SpriteAnimation>(entity).hitbox("hitbox", &default()).unwrap();
        assert_eq!(body(hero).max, body(plain).max * scale);
    }
    assert_eq!(game.get::<Sprite>(hero).custom_size, Some(size));
}

#[test]
fn a_hit_on_a_part_or_a_fade_is_one_hit_on_its_entity() {
    let mut game = Game::new();
    game.app.add_message::<PointerHits>();
    let hero = game.spawn((game.load_in_parts(), Pickable::default()));
    game.animation(hero).play(Play::new("run").fade(1.0));
    game.app.update();
    let children = game.get::<Children>(hero).to_vec();
    assert!(children.len() == 4 && children.iter().all(|&child| game.has::<Pickable>(child)));

    let picks = children.iter().map(|&child| (child, HitData::new(hero, 0.0, None, None))).collect();
    game.app.world_mut().write_message(PointerHits::new(PointerId::Mouse, picks, 0.0));
    game.app.world_mut().run_schedule(PreUpdate);
    let hits = game.app.world_mut().resource_mut::<Messages<PointerHits>>().drain().next().unwrap();
    assert_eq!(hits.picks.iter().map(|pick| pick.0).collect::<Vec<_>>(), [hero]);

    game.entity(hero).remove::<Pickable>();
    game.app.update();
    assert!(!game.has::<Pickable>(children[0]));
}

#[test]
fn layers_start_together_play_apart_and_turn_with_their_entity() {
    let mut game = Game::new();
    let body = game.variant("knight.aseprite", Options::new().skip_layers("weapon")).playing("run");
    let body_alone = game.spawn(SpriteAnimation::new(body.asset.clone()));
    let arms = game.variant("knight.aseprite", Options::new().only_layers("weapon")).playing("attack");
    let hero = game.spawn(body.with_layer("arms", -1, arms));
    let mut events = game.app.world().resource::<Messages<AnimationEvent>>().get_cursor();
    let mut ends = Vec::new();
    game.entity(hero).get_mut::<Sprite>().unwrap().flip_x = true;
    game.animation(hero).layer_mut("arms").unwrap().weight = 0.25;
    for _ in 0..30 {
        game.app.update();
        let read = events.read(game.app.world().resource()).filter(|event| event.is_finished("attack"));
        ends.extend(read.map(|event| (event.entity, event.layer.clone())));
    }
    assert_eq!(ends, [(hero, Some("arms".into()))]);
    let arms = game.get::<SpriteAnimation>(hero).layer("arms").unwrap().animator().unwrap();
    assert_eq!((game.place(hero), arms.time().as_ms(), arms.flip_x()), (("run", 120.0), 600.0, true));
    assert_eq!(game.children(hero), [0.25, 1.0]);
    assert_eq!(game.get::<Sprite>(game.get::<Children>(hero)[1]).image, game.get::<Sprite>(body_alone).image);

    assert!((0..2).all(|_| game.animation(hero).layer_mut("amrs").is_none()));
    assert_eq!(logged(r#"no layer is named "amrs""#), 1);
}

#[test]
fn a_still_sprite_follows_each_change_that_comes_without_an_event() {
    let mut game = Game::new();
    let still = |game: &Game, clip| game.load("knight.aseprite").playing(Play::new(clip).speed(0.0));
    let [hero, other] = ["idle", "attack"].map(|clip| game.spawn(still(&game, clip)));
    let picture = |game: &Game, entity| {
        let sprite = game.get::<Sprite>(entity);
        (sprite.rect, sprite.flip_x, *game.get::<Anchor>(entity))
    };
    game.run_ms(40);
    let (idle, attack) = (picture(&game, hero), game.get::<SpriteAnimation>(other).clone());
    let changes: [&dyn Fn(&mut SpriteAnimation); 5] = [
        &|animation| animation.set_flip_x(true),
        &|animation| animation.origin = Some(Vec2::ZERO),
        &|animation| animation.origin = None,
        &|animation| {
            animation.with(|animator| {
                animator.step_by(2);
                Ok(())
            })
        },
        &|animation| *animation = attack.clone(),
    ];
    let mut before = idle;
    for change in changes {
        change(&mut game.animation(hero));
        game.run_ms(20);
        assert_ne!(std::mem::replace(&mut before, picture(&game, hero)), before);
    }
    assert_eq!(before, picture(&game, other));
}

#[test]
fn a_crowd_under_a_machine_is_advanced_whole_and_heard_in_order() {
    let mut game = Game::new();
    let hero = game.load("knight.aseprite").with_machine_asset(game.handle("knight.machine.toml"));
    let heroes: Vec<Entity> = (0..50).map(|_| game.spawn(hero.clone())).collect();
    game.run_ms(40);
    game.heard();
    for (index, &hero) in heroes.iter().enumerate().filter(|(index, _)| index % 5 > 0) {
        game.animation(hero).trigger(["attack", "jump"][index % 2]);
    }
    game.run_ms(20);
    let started = game.heard().messages.into_iter().filter(|event| event.starts_with("started"));
    let expected = (0..50).filter(|index| index % 5 > 0).map(|index| ["started attack", "started jump"][index % 2]);
    assert_eq!(started.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    let rects = [0, 2, 48].map(|index| game.get::<Sprite>(heroes[index]).rect);
    assert!(rects[0] != rects[1] && rects[1] == rects[2]);
}

#[test]
fn an_animation_that_is_taken_off_with_its_sprite_and_put_back_keeps_its_flip() {
    let mut game = Game::new();
    let hero = game.spawn(game.load("knight.aseprite"));
    game.animation(hero).set_flip_x(true);
    game.app.update();
    let (animation, _) = game.entity(hero).take::<(SpriteAnimation, Sprite)>().unwrap();
    game.entity(hero).insert(animation);
    game.app.update();
    assert!(game.animator(hero).flip_x() && game.get::<Sprite>(hero).flip_x);
}

#[test]
fn a_new_animation_faces_as_the_one_that_it_replaces_unless_it_says_otherwise() {
    let mut game = Game::new();
    let knight = game.load("knight.aseprite");
    let mut unflipped = knight.clone();
    unflipped.set_flip_x(false);
    for (new, wanted) in [(knight.clone(), true), (unflipped, false)] {
        let hero = game.spawn(knight.clone());
        let layered = game.spawn(knight.clone().with_layer("arms", 1, knight.clone()));
        [hero, layered].into_iter().for_each(|entity| game.animation(entity).set_flip_x(true));
        game.app.update();
        game.entity(hero).insert(new.clone());
        game.animation(layered).layer_mut("arms").unwrap().animation = new;
        game.run_ms(40);
        let arms = game.get::<SpriteAnimation>(layered).layer("arms").unwrap().animator().unwrap();
        assert_eq!([game.get::<Sprite>(hero).flip_x, game.animator(hero).flip_x(), arms.flip_x()], [wanted; 3]);
    }
}

#[test]
fn it_does_not_despawn_while_its_next_clip_waits_for_another_asset() {
    let mut game = Game::new();
    game.spawn(game.load("duel/effects.aseprite").with_clock(AnimationClock::Manual));
    let ghost = game.spawn((game.load("knight.aseprite").playing("attack"), DespawnOnFinish));
    game.until(|game| game.animator(ghost).is_finished());
    game.animation(ghost).asset = game.handle("duel/effects.aseprite");
    game.animation(ghost).play("spark");
    game.until(|game| !game.has::<Sprite>(ghost));
    assert_eq!(game.heard().messages.last().unwrap(), "finished spark");
}
