//! Assets that come late, change, break and are mended.

use crate::game::{Game, logged};
use bevy::asset::AssetMode;
use bevy::prelude::*;
use bevy_celplay::celplay::{self, Options};
use bevy_celplay::{AnimationClock, Aseprite, SpriteAnimation, StateMachine};

fn page_of(game: &Game, asset: &Handle<Aseprite>) -> Handle<Image> {
    game.app.world().resource::<Assets<Aseprite>>().get(asset).unwrap().pages()[0].clone()
}

#[test]
fn every_with_from_one_place_in_the_code_is_kept_until_the_load() {
    let mut game = Game::new();
    let mut animation = game.load("knight.aseprite");
    for clip in ["run", "attack", "run"] {
        animation.with(move |animator| animator.queue(clip));
    }
    let hero = game.spawn(animation);
    assert_eq!(game.animator(hero).queued().map(|clip| clip.name()).collect::<Vec<_>>(), ["run", "attack", "run"]);
}

#[test]
fn endless_calls_of_with_on_a_missing_asset_are_bounded_and_keep_the_last() {
    let mut game = Game::new();
    let mut animation = game.load("knight.aseprite");
    for index in 0..5000 {
        animation.with(move |animator| animator.queue(if index == 4999 { "jump" } else { "run" }));
    }
    let hero = game.spawn(animation);
    assert_eq!(
        (game.animator(hero).queued().len(), game.animator(hero).queued().last().unwrap().name()),
        (1024, "jump")
    );
    assert_eq!(logged("further calls of `with`"), 1);
}

#[test]
fn time_that_is_given_before_the_load_is_spent_after_it() {
    let mut game = Game::new();
    let mut animation = game.load("knight.aseprite").playing("run").with_clock(AnimationClock::Manual);
    [0.1, 0.02].into_iter().for_each(|dt| animation.advance(dt));
    let hero = game.spawn(animation);
    assert_eq!(game.place(hero), ("run", 120.0));
}

#[test]
fn the_longest_of_the_freezes_before_the_load_holds() {
    let mut game = Game::new();
    let mut animation = game.load("knight.aseprite").with_clock(AnimationClock::Manual);
    [0.2, 0.5, 0.1].into_iter().for_each(|seconds| animation.freeze(seconds));
    let hero = game.spawn(animation);
    assert_eq!(game.animator(hero).freeze_left().as_ms(), 500.0);
}

#[test]
fn an_entity_that_has_lost_its_animation_and_sprite_keeps_no_page_loaded() {
    let mut game = Game::new();
    let hero = game.spawn(game.load("knight.aseprite"));
    let page = game.get::<Sprite>(hero).image.id();
    assert!(game.app.world().resource::<Assets<Image>>().contains(page));
    game.entity(hero).remove::<(SpriteAnimation, Sprite)>();
    game.until(|game| !game.app.world().resource::<Assets<Image>>().contains(page));
}

#[test]
fn the_sprites_of_an_atlas_share_their_textures() {
    let (game, mut images) = (Game::new(), Assets::<Image>::default());
    let sprites = ["knight.aseprite", "duel/duelist.aseprite"].map(|name| celplay::load(game.file(name)).unwrap());
    let atlas = celplay::Atlas::pack(&sprites, default()).unwrap();
    let assets = Aseprite::new_all(atlas.sprites(), &mut images).unwrap();
    assert_eq!(assets[0].pages(), assets[1].pages());
    assert_ne!(assets[1].map("normal").unwrap(), assets[1].pages());
    assert_eq!(images.len(), 1 + sprites[1].maps().len());
}

#[test]
fn a_sheet_that_is_added_by_hand_is_drawn_kept_and_reloaded() {
    let mut game = Game::new();
    let other = game.spawn(game.load_edited("\"run\"", "\"dash\""));
    let (sheet, asset) = (game.animator(other).sheets()[0].clone(), game.animation(other).asset.clone());
    let hero = game.spawn(game.load("knight.aseprite"));
    game.animation(hero).with(move |animator| {
        animator.add_sheet(&sheet);
        animator.play("dash")
    });
    game.app.update();
    assert_eq!(game.get::<Sprite>(hero).image, page_of(&game, &asset));
    assert!(!game.get::<Sprite>(hero).rect.unwrap().is_empty());

    drop(asset);
    game.entity(other).despawn();
    game.run_ms(100);
    game.write("edited.json", game.read("edited.json").replace("\"duration\": 80", "\"duration\": 200"));
    game.until(|game| game.animator(hero).clip().duration_ms() == 1200);
    assert_eq!(game.place(hero).0, "dash");
}

#[test]
fn a_sheet_without_textures_is_logged_once() {
    let mut game = Game::new();
    let (hero, sheet) =
        (game.spawn(game.load("knight.aseprite")), celplay::load(game.file("knight.json")).unwrap().sheet().clone());
    game.animation(hero).with(move |animator| {
        animator.add_sheet(&sheet);
        Ok(())
    });
    let effects = game.handle("duel/effects.aseprite");
    game.run_ms(100);
    let both = game.animation(hero).clone().with_sheet(effects.clone()).playing("flame");
    *game.animation(hero) = both;
    game.until(|game| game.place(hero).0 == "flame");
    assert_eq!((game.get::<Sprite>(hero).image.clone(), logged("has no textures")), (page_of(&game, &effects), 1));
}

#[test]
fn a_machine_that_does_not_fit_starts_when_the_art_is_mended_with_the_parameters_set_meanwhile() {
    let mut game = Game::new();
    let machine = StateMachine::from_toml(
        &game.read("knight.machine.toml").replace("\"jump\"", "\"vault\"").replace("jump =", "vault ="),
    )
    .unwrap();
    let heroes = [(); 2].map(|()| game.spawn(game.load("knight.json").with_machine(&machine)));
    for _ in 0..5 {
        game.animation(heroes[0]).set_number("speed", 1.0);
        game.app.update();
    }
    assert_eq!((game.place(heroes[0]).0, logged(r#"no clip is named "vault""#)), ("idle", 1));
    game.write("knight.json", game.read("knight.json").replace("\"jump\"", "\"vault\""));
    game.until(|game| game.animator(heroes[0]).state().is_some());
    assert_eq!(heroes.map(|hero| game.place(hero).0), ["run", "idle"]);
    assert_eq!(logged("has no state machine"), 0);
}

#[test]
fn a_machine_asset_reloads_in_its_state_and_outlives_a_broken_save() {
    let mut game = Game::new();
    let text = game.read("knight.machine.toml");
    game.write("typo.machine.toml", "default = ");
    let mut animation = game.load("knight.aseprite").with_machine_asset(game.handle("typo.machine.toml"));
    animation.set_number("speed", 1.0);
    let hero = game.spawn(animation.with_clock(AnimationClock::Manual));
    assert_eq!(game.place(hero).0, "idle");
    assert!(logged("typo.machine.toml: line 1") > 0);

    game.write("typo.machine.toml", &text);
    game.until(|game| game.animator(hero).state().is_some());
    game.animation(hero).trigger("attack");
    game.animation(hero).advance(0.1);
    game.write("typo.machine.toml", text.replace("to = \"hurt\"", "to = \"shrug\"").replace("\"hurt\"]", "\"shrug\"]"));
    game.until(|_| logged(r#"typo.machine.toml: state "shrug""#) == 1);
    game.write("typo.machine.toml", text.replace("speed = 0.0", "speed = 0.0\nnew = true"));
    game.until(|game| game.animator(hero).parameter("new").is_ok());
    assert_eq!((game.place(hero), game.animator(hero).parameter("speed")), (("attack", 100.0), Ok(1.0)));
}

#[test]
fn a_first_load_that_fails_is_logged_once_and_recovers_when_any_of_its_files_is_mended() {
    let mut game = Game::new();
    let (png, native) =
        (std::fs::read(game.file("knight.png")).unwrap(), std::fs::read(game.file("knight.aseprite")).unwrap());
    let animations = [game.load_edited("knight.png", "late.png"), game.variant("late.aseprite", Options::new())];
    let heroes = animations.map(|animation| game.app.world_mut().spawn(animation.playing("run")).id());
    let causes = ["there is no late.png", "late.aseprite: cannot read it"];
    game.until(|_| causes.map(logged).iter().all(|&times| times > 0));
    game.run_ms(3000);
    assert_eq!(logged(causes[1]), 1);

    game.write("late.png", png);
    game.write("late.aseprite", native);
    game.until(|game| heroes.iter().all(|&hero| game.get::<SpriteAnimation>(hero).animator().is_some()));
    assert_eq!(heroes.map(|hero| game.place(hero).0), ["run"; 2]);
}

#[test]
fn exports_palettes_and_machines_load_in_processed_mode() {
    let mut game = Game::in_mode(AssetMode::Processed);
    let export = game.spawn(game.load("knight.json").with_machine_asset(game.handle("knight.machine.toml")));
    assert_eq!(game.animator(export).state(), Some("move"));
    let red = game.variant("duel/duelist.aseprite", Options::new().palette("duel/red.gpl"));
    game.spawn(red);

    // Bevy reloads what it has just processed, 300 ms later. If it processes the file again meanwhile, the two deadlock.
    let start = std::time::Instant::now();
    game.until(|_| start.elapsed().as_millis() > 1500);
    game.write("knight.json", game.read("knight.json").replace("\"duration\": 80", "\"duration\": 200"));
    game.until(|game| game.animator(export).sheets()[0].clip("run").unwrap().duration_ms() == 1200);
}

#[test]
fn a_meta_file_of_the_first_release_still_gives_the_options() {
    let mut game = Game::new();
    game.write("knight.aseprite.meta", include_str!("released.aseprite.meta"));
    let hero = game.spawn(game.load("knight.aseprite"));
    let sheet = &game.animator(hero).sheets()[0];
    assert_eq!((&*sheet.rules().hitbox, sheet.parts().len()), ("blade", 1));
}

#[test]
fn time_that_is_given_before_the_load_keeps_its_place_among_the_calls() {
    let mut game = Game::new();
    let knight = game.load("knight.aseprite").with_clock(AnimationClock::Manual);
    // The longer wait is past the most calls that are kept one by one.
    for frames in [10, 3000] {
        let mut animation = knight.clone().with_layer("top", 1, knight.clone());
        for _ in 0..frames {
            animation.set("run");
            animation.freeze(0.01);
            animation.advance(0.02);
        }
        animation.play("attack");
        animation.layer_mut("top").unwrap().play("jump");
        animation.freeze(0.005);
        animation.advance(0.1);
        let hero = game.spawn(animation);
        assert_eq!(game.place(hero), ("attack", 95.0));
        let top = game.get::<SpriteAnimation>(hero).layer("top").unwrap().animator().unwrap();
        assert_eq!((top.clip().name(), top.time().as_ms()), ("jump", 95.0));
        assert_eq!(game.heard().messages.iter().filter(|event| *event == "started jump").count(), 1);
    }
}

#[test]
fn a_machine_that_replaces_another_before_the_load_gets_none_of_its_parameters() {
    let mut game = Game::new();
    let machine = StateMachine::from_toml(&game.read("knight.machine.toml")).unwrap();
    let mut animation = game.load("knight.aseprite").with_machine(&machine);
    animation.trigger("attack");
    let hero = game.spawn(animation.with_machine(&machine));
    game.run_ms(40);
    assert_eq!(game.place(hero), ("idle", 40.0));
}

#[test]
fn an_export_that_names_no_file_as_its_image_gets_the_one_of_its_own_name() {
    let mut game = Game::new();
    let names = [".", "duel", "knight.png/hero.png", r"a\u0000.png", r"C:\\art\\hero.png", &"long".repeat(100)];
    for (index, name) in names.iter().enumerate() {
        let export = format!("odd{index}.json");
        std::fs::copy(game.file("knight.png"), game.file(&export).with_extension("png")).unwrap();
        game.write(&export, game.read("knight.json").replace("knight.png", name));
        game.spawn(game.load(&export));
    }
}

#[test]
fn a_machine_file_may_have_a_byte_order_mark_and_windows_line_ends() {
    let mut game = Game::new();
    game.write("notepad.machine.toml", format!("\u{feff}{}", game.read("knight.machine.toml").replace('\n', "\r\n")));
    let hero = game.spawn(game.load("knight.aseprite").with_machine_asset(game.handle("notepad.machine.toml")));
    assert_eq!(game.animator(hero).state(), Some("move"));
}
