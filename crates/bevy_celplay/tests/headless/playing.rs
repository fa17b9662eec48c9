//! Clips, events, boxes, waiting calls, and what a `Sprite` or a node shows.

use crate::game::{DT, Game, logged};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_celplay::celplay::{Options, Play, Selector};
use bevy_celplay::{AnimationClock, Aseprite, SpriteAnimation, StateMachine};

#[test]
fn calls_before_the_asset_has_loaded_take_effect_from_the_first_frame() {
    let mut game = Game::new();
    let mut animation = game.load("knight.json");
    ["run", "idle", "attack"].into_iter().for_each(|clip| animation.set(clip));
    animation.queue("idle");
    let hero = game.spawn(animation);
    assert_eq!(game.place(hero), ("attack", 0.0));
    let source = game.get::<SpriteAnimation>(hero).pose().unwrap().source();
    assert_eq!(game.get::<Sprite>(hero).rect.unwrap().min, Vec2::new(source.x as f32, source.y as f32));
    game.run_ms(700);
    assert_eq!(game.place(hero), ("idle", 100.0));
}

#[test]
fn events_reach_readers_and_observers_and_the_sprite_changes_only_with_its_picture() {
    let mut game = Game::new();
    game.spawn(game.load("knight.aseprite").playing("attack"));
    assert_eq!(game.heard().messages, ["started attack"]);
    game.run_ms(2000);
    let heard = game.heard();
    assert_eq!((&heard.messages, heard.redraws), (&heard.observed, 4));
    assert_eq!(heard.messages, ["marker hit", "finished attack"]);
}

#[test]
fn boxes_are_in_world_space_and_follow_a_flip_that_is_set_on_the_sprite() {
    let mut game = Game::new();
    let place = Transform::from_xyz(100.0, 50.0, 0.0).with_scale(Vec3::splat(2.0));
    let hero = game.spawn((game.load("knight.aseprite").playing(Play::new("attack").start_step(2).speed(0.0)), place));
    let blade = |game: &Game| game.get::<SpriteAnimation>(hero).hitbox("blade", game.get(hero)).unwrap();
    assert_eq!(blade(&game), Rect::new(118.0, 58.0, 160.0, 106.0));
    let anchor = game.get::<Anchor>(hero).0;
    game.app.world_mut().get_mut::<Sprite>(hero).unwrap().flip_x = true;
    game.app.update();
    assert_eq!(
        (blade(&game), game.get::<Anchor>(hero).0),
        (Rect::new(40.0, 58.0, 82.0, 106.0), anchor * Vec2::new(-1.0, 1.0))
    );
    assert_eq!(game.get::<SpriteAnimation>(hero).point("hitbox", game.get(hero)), Some(Vec2::new(100.0, 50.0)));
}

#[test]
fn each_clock_moves_only_its_own_animations() {
    let mut game = Game::new();
    game.app.insert_resource(Time::<Fixed>::from_duration(5 * DT));
    let entities = [AnimationClock::Virtual, AnimationClock::Fixed, AnimationClock::Manual]
        .map(|clock| game.spawn(game.load("knight.aseprite").with_clock(clock)));
    game.run_ms(100);
    let times = |game: &Game| entities.map(|entity| game.place(entity).1);
    let before = times(&game);
    game.animation(entities[2]).advance(0.007);
    game.run_ms(200);
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.run_ms(200);
    assert_eq!([0, 1, 2].map(|index| (times(&game)[index] - before[index]).rem_euclid(800.0)), [200.0, 200.0, 7.0]);
}

#[test]
fn a_state_machine_runs_and_its_fade_is_drawn_on_children() {
    let mut game = Game::new();
    let machine = StateMachine::from_toml(include_str!("../../../../assets/knight.machine.toml")).unwrap();
    let mut animation = game.load("knight.aseprite").with_machine(&machine);
    animation.set_number("speed", 1.0);
    animation.trigger("attack");
    let hero = game.spawn(animation);
    game.run_ms(620);
    assert_eq!((game.place(hero), game.children(hero)), (("run", 20.0), vec![1.0, 0.5]));
    game.run_ms(60);
    assert!(game.app.world().get::<Children>(hero).is_none());
    assert!(!game.get::<Sprite>(hero).rect.unwrap().is_empty(), "its own sprite shows it again");
    game.animation(hero).trigger("attack");
    game.run_ms(620);
    assert_eq!(game.children(hero).len(), 2);
    game.app.world_mut().entity_mut(hero).remove::<SpriteAnimation>();
    game.app.update();
    assert!(game.app.world().get::<Children>(hero).is_none());
}

#[test]
fn the_loaders_settings_keep_parts_apart_for_each_entity() {
    let mut game = Game::new();
    let loading = game.app.world().resource::<AssetServer>().load_builder();
    let knight: Handle<Aseprite> =
        loading.with_settings(|options: &mut Options| options.parts.push("weapon".into())).load("knight.aseprite");
    let [armed, unarmed] = [true, false].map(|visible| {
        let mut animation = SpriteAnimation::new(knight.clone());
        animation.show_part("weapon", visible);
        game.spawn(animation)
    });
    assert_eq!(
        [armed, unarmed].map(|entity| game.app.world().get::<Children>(entity).map(|children| children.len())),
        [Some(2), None]
    );
}

#[test]
fn hot_reload_keeps_the_clip_and_time_and_outlives_a_broken_save() {
    let mut game = Game::new();
    let hero = game.spawn(game.load("knight.json").playing("run").with_clock(AnimationClock::Manual));
    game.animation(hero).advance(0.25);
    let (path, image) = (game.file("knight.json"), game.file("knight.png"));
    let (text, asset) = (std::fs::read_to_string(&path).unwrap(), game.get::<SpriteAnimation>(hero).asset.id());
    std::fs::write(&path, &text[..500]).unwrap();
    game.until(|game| game.app.world().resource::<AssetServer>().load_state(asset).is_failed());
    std::fs::write(&path, text.replace("\"duration\": 80", "\"duration\": 200")).unwrap();
    let sheet = |game: &Game| game.get::<SpriteAnimation>(hero).animator().unwrap().sheets()[0].clone();
    game.until(|game| sheet(game).clip("run").unwrap().duration_ms() == 1200);
    assert_eq!(game.place(hero), ("run", 250.0));

    let before = sheet(&game);
    std::fs::write(&image, [std::fs::read(&image).unwrap(), vec![0]].concat()).unwrap();
    game.until(|game| !sheet(game).is(&before));
}

#[test]
fn a_misspelt_clip_is_logged_once_and_the_game_goes_on() {
    let mut game = Game::new();
    let heroes = [(); 2].map(|()| game.spawn(game.load("knight.aseprite").playing("sprint")));
    game.animation(heroes[0]).set("sprint");
    assert_eq!((game.place(heroes[1]).0, logged(r#"knight.aseprite: no clip is named "sprint""#)), ("idle", 1));
}

#[test]
fn it_does_not_claim_every_json_and_its_component_is_reflected() {
    let game = Game::new();
    let server = game.app.world().resource::<AssetServer>();
    assert!(bevy::tasks::block_on(server.get_asset_loader_with_extension("json")).is_err());
    let registry = game.app.world().resource::<AppTypeRegistry>().read();
    assert!(registry.get_type_data::<ReflectComponent>(std::any::TypeId::of::<SpriteAnimation>()).is_some());
}

#[test]
fn waiting_calls_do_what_they_would_after_loading() {
    let scripts: [fn(&mut SpriteAnimation); 5] = [
        |hero| {
            hero.play(Play::new("run").start_share(0.5).speed(2.0));
            (0..3).for_each(|_| hero.set("run"));
        },
        |hero| {
            hero.play("run");
            ["attack", "run"].into_iter().for_each(|clip| hero.queue(clip));
        },
        |hero| {
            hero.play("attack");
            hero.queue("attack");
        },
        |hero| {
            ["run", "jump"].into_iter().for_each(|clip| hero.set(clip));
            hero.set(Play::new("run").speed(2.0));
            hero.set("run");
        },
        |hero| {
            hero.play("run");
            hero.restart(Play::new("run").start_step(2));
            hero.play("run");
        },
    ];
    let mut game = Game::new();
    for script in scripts {
        let load = |game: &Game| game.load("knight.aseprite").with_clock(AnimationClock::Manual);
        let (late, mut animation) = (game.spawn(load(&game)), load(&game));
        script(&mut game.animation(late));
        script(&mut animation);
        let early = game.spawn(animation);
        for _ in 0..20 {
            [early, late].into_iter().for_each(|hero| game.animation(hero).advance(0.07));
            game.app.update();
            assert_eq!(game.place(early), game.place(late));
        }
    }
}

#[test]
fn calls_on_every_frame_do_not_pile_up_while_they_wait() {
    let mut game = Game::new();
    let mut animation = game.load("knight.aseprite");
    ["run", "run", "attack"].repeat(100).into_iter().for_each(|clip| animation.set(clip));
    game.spawn(animation);
    assert_eq!(game.heard().messages, ["started run", "interrupted run", "started attack"]);
}

#[test]
fn a_waiting_call_may_give_its_clip_by_id() {
    let mut game = Game::new();
    let first = game.spawn(game.load("knight.aseprite"));
    let jump = game.animator(first).sheets()[0].clip("jump").unwrap().id();
    let second = game.spawn(game.load("knight.aseprite").playing(jump));
    assert_eq!(game.place(second).0, "jump");
}

#[test]
fn the_first_clip_does_not_undo_a_waiting_seek_or_stop() {
    let mut game = Game::new();
    for mut animation in [game.load("knight.aseprite"), game.load("knight.aseprite").playing("run")] {
        animation.with(|animator| {
            animator.seek_step(2);
            animator.stop();
            Ok(())
        });
        let hero = game.spawn(animation);
        assert_eq!((game.animator(hero).step(), game.animator(hero).is_playing()), (2, false));
    }
}

#[test]
fn calls_after_a_change_of_asset_wait_for_the_new_one() {
    let mut game = Game::new();
    let other = game.load_edited("\"idle\"", "\"explode\"").asset;
    let hero = game.spawn(game.load("knight.aseprite").with_clock(AnimationClock::Manual));
    let first = std::mem::replace(&mut game.animation(hero).asset, other.clone());
    game.animation(hero).play(Play::new("explode").start_step(2));
    game.until(|game| game.place(hero).0 != "idle");
    assert_eq!((game.place(hero).0, game.animator(hero).step()), ("explode", 2));

    // A change that is taken back leaves no call behind.
    game.animation(hero).asset = first;
    game.animation(hero).play("run");
    game.animation(hero).asset = other;
    game.app.update();
    assert_eq!(game.place(hero).0, "run");
}

#[test]
fn only_a_facing_selector_has_its_y_turned_over() {
    let mut game = Game::new();
    let hero = game.spawn(game.load_edited("\"hurt\"", "\"go_up\""));
    let sheet = game.animator(hero).sheets()[0].clone();
    let by_vector = Selector::by_vector(&sheet, [("jump", [0.0, 1.0]), ("run", [0.0, -1.0])]).unwrap();
    game.animation(hero).select(&by_vector, Vec2::Y);
    assert_eq!(game.place(hero).0, "jump");

    let mut game = Game::new();
    let ways = "\"go_up\", \"from\": 0, \"to\": 0 }, { \"name\": \"go_down\"";
    let hero = game.spawn(game.load_edited("\"hurt\"", ways));
    let facing = Selector::facing(&game.animator(hero).sheets()[0], "go").unwrap();
    game.animation(hero).select(&facing, Vec2::Y);
    assert_eq!(game.place(hero).0, "go_up");
}

#[test]
fn children_that_the_game_despawns_are_made_again() {
    let mut game = Game::new();
    let hero = game.spawn(game.load_in_parts());
    game.run_ms(100);
    game.app.world_mut().entity_mut(hero).despawn_children();
    game.app.update();
    assert_eq!(game.children(hero), [1.0, 1.0]);
    game.app.world_mut().despawn(hero);
    game.app.update();
    assert_eq!(game.app.world_mut().query::<&Sprite>().iter(game.app.world()).count(), 0);
}

#[cfg(feature = "ui")]
#[test]
fn a_node_that_comes_late_gets_an_image_node() {
    let mut game = Game::new();
    let animation = game.load_in_parts();
    let (loaded, fresh) = (game.spawn(game.load_in_parts()), game.app.world_mut().spawn(animation).id());
    for hero in [fresh, loaded] {
        game.app.world_mut().entity_mut(hero).insert(Node::default());
        game.app.update();
        assert_eq!(game.get::<ImageNode>(hero).rect.unwrap().size(), Vec2::new(64.0, 48.0));
    }
    assert_eq!(game.app.world_mut().query::<&Sprite>().iter(game.app.world()).count(), 0);
}

#[cfg(feature = "ui")]
#[test]
fn a_nodes_overlays_lie_under_the_games_children_and_go_when_not_needed() {
    let mut game = Game::new();
    let label = game.app.world_mut().spawn(Node::default()).id();
    let hero = game.spawn((game.load("knight.aseprite"), Node::default()));
    game.app.world_mut().entity_mut(hero).add_child(label);
    game.animation(hero).play(Play::new("run").fade(0.1));
    game.app.update();
    let [strut, _, last] = game.get::<Children>(hero)[..] else { panic!("it should have two overlays") };
    assert_eq!((game.get::<Node>(strut).display, last), (Display::None, label));
    game.run_ms(200);
    assert_eq!(game.get::<Children>(hero)[..], [label]);
}

#[cfg(feature = "ui")]
#[test]
fn a_nine_patch_keeps_the_games_slicer_and_its_border_follows_a_flip() {
    let mut game = Game::new();
    let panel = r#""slices": [{ "name": "panel", "keys": [{ "frame": 0,
        "bounds": {"x": 20, "y": 20, "w": 12, "h": 12 }, "center": {"x": 1, "y": 2, "w": 6, "h": 6 } }] },"#;
    let slicer = TextureSlicer { max_corner_scale: 4.0, ..default() };
    let picture = ImageNode { flip_x: true, ..default() }.with_mode(NodeImageMode::Sliced(slicer.clone()));
    let panel = game.spawn((game.load_edited("\"slices\": [", panel).with_slice("panel"), picture));
    let border = BorderRect { min_inset: Vec2::new(5.0, 2.0), max_inset: Vec2::new(1.0, 4.0) };
    assert_eq!(game.get::<ImageNode>(panel).image_mode, NodeImageMode::Sliced(TextureSlicer { border, ..slicer }));
}

#[cfg(feature = "ui")]
#[test]
fn an_entity_that_loses_its_node_is_a_sprite() {
    let mut game = Game::new();
    let hero = game.spawn((game.load_in_parts(), Node::default()));
    game.entity(hero).remove::<(Node, ImageNode)>();
    game.app.update();
    assert_eq!(game.children(hero), [1.0, 1.0]);
}
