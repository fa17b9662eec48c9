//! Game feel, as it reaches the world.

use crate::game::{DT, Game, logged};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_celplay::celplay::{Animator, Options, Play, Pose, Property};
use bevy_celplay::{AnimationClock, Aseprite, Mount, RootMotion, SpriteAnimation};
use std::time::Duration;

#[test]
fn root_motion_carries_the_entity_as_far_as_the_artist_drew_on_every_clock() {
    for clock in [AnimationClock::Virtual, AnimationClock::Fixed, AnimationClock::Manual] {
        let mut game = Game::new();
        let mut animation = game.duelist().playing("lunge").with_clock(clock);
        animation.set_flip_x(true);
        let still = game.spawn(animation.clone());
        let hero = game.spawn((animation, RootMotion, Transform::from_xyz(5.0, 0.0, 1.0).with_scale(Vec3::splat(2.0))));
        if clock == AnimationClock::Manual {
            (0..300).for_each(|_| game.animation(hero).advance(0.01));
        }
        game.run_ms(3000);
        let sheet = game.animator(hero).sheets()[0].clone();
        let roots: Vec<f32> =
            sheet.clip("lunge").unwrap().cycle_frames().map(|frame| Pose::new(&sheet, frame).origin().x).collect();
        let drawn = roots[roots.len() - 1] - roots[0];
        assert!(drawn > 10.0);
        assert_eq!(game.get::<Transform>(hero).translation, Vec3::new(5.0 - 2.0 * drawn, 0.0, 1.0));
        assert_eq!(game.get::<Transform>(still).translation, Vec3::ZERO);
    }
}

#[test]
fn a_rider_lies_on_one_point_and_aims_at_the_other_in_the_same_update() {
    let mut game = Game::new();
    let animation = game.duelist().playing(Play::new("slash").repeat(0));
    let hero = game.spawn((animation, Transform::from_xyz(7.0, 9.0, 0.0).with_scale(Vec3::splat(3.0))));
    let own = Transform::from_xyz(0.0, 0.0, 0.5).with_scale(Vec3::splat(2.0));
    let rider = game.app.world_mut().spawn((Mount::on("hand").aimed_at("aim"), own, ChildOf(hero))).id();
    for update in 0..60 {
        game.entity(hero).get_mut::<Sprite>().unwrap().flip_x = update >= 30;
        game.app.update();
        let [hand, aim] =
            ["hand", "aim"].map(|name| game.get::<SpriteAnimation>(hero).point(name, game.get(hero)).unwrap());
        let place = game.get::<GlobalTransform>(rider).affine();
        assert!(place.translation.abs_diff_eq(hand.extend(1.5).into(), 1e-3));
        assert!(place.x_axis.truncate().abs_diff_eq(6.0 * (aim - hand).normalize(), 1e-3));
        assert_eq!(place.matrix3.determinant() < 0.0, update >= 30);
    }
}

#[test]
fn a_rider_is_hidden_while_its_point_is_absent_and_a_wrong_name_is_logged_once() {
    let mut game = Game::new();
    let animation = game.duelist().with_sheet(game.handle("knight.aseprite")).playing("attack");
    let hero = game.spawn(animation);
    let riders = ["hand", "hnad"].map(|point| game.app.world_mut().spawn((Mount::on(point), ChildOf(hero))).id());
    game.run_ms(100);
    assert_eq!(riders.map(|rider| *game.get::<Visibility>(rider)), [Visibility::Hidden; 2]);
    game.animation(hero).play("slash");
    game.run_ms(100);
    assert_eq!(riders.map(|rider| *game.get::<Visibility>(rider)), [Visibility::Inherited, Visibility::Hidden]);
    assert_eq!(logged(r#"no point is named "hnad""#), 1);
}

#[test]
fn a_hold_lasts_until_its_release_and_a_freeze_stops_time() {
    let mut game = Game::new();
    let animation = game.duelist().playing(Play::new("lunge").hold("charged"));
    let hero = game.spawn(animation);
    game.run_ms(3000);
    assert!(game.animator(hero).in_tag("charged"));
    game.animation(hero).release();
    game.run_ms(3000);
    assert!(game.animator(hero).is_finished());

    game.animation(hero).play("idle");
    game.animation(hero).freeze(0.07);
    game.run_ms(100);
    assert_eq!(game.place(hero), ("idle", 30.0));
}

#[test]
fn a_buffered_strike_chains_a_combo_whose_blades_have_swings_and_data() {
    let mut game = Game::new();
    let animation = game.duelist().with_machine_asset(game.handle("duel/duelist.machine.toml"));
    let hero = game.spawn(animation);
    let mut blows = Vec::new();
    while blows.len() < 3 {
        game.animation(hero).trigger("strike");
        game.app.update();
        for blade in game.get::<SpriteAnimation>(hero).hit_boxes(&default()).filter(|found| found.name == "blade") {
            assert!(matches!(blade.data.properties.get("damage"), Some(Property::Int(1..))));
            blows.push((blade.swing, game.place(hero).0.to_owned(), blade.data.text.as_deref().unwrap().to_owned()));
        }
        blows.dedup_by_key(|blow| blow.0);
    }
    let wanted = [(1, "slash", "light"), (2, "backslash", "light"), (3, "smash", "heavy")];
    assert_eq!(blows, wanted.map(|(swing, clip, text)| (swing, clip.to_owned(), text.to_owned())));
}

#[test]
fn two_palettes_of_one_file_show_at_once_and_each_reloads() {
    let mut game = Game::new();
    let loading = game.app.world().resource::<AssetServer>().load_builder();
    let by_setting = loading.with_settings(|options: &mut Options| options.palette = Some("duel/red.gpl".into()));
    let by_setting: Handle<Aseprite> = by_setting.load("duel/duelist.aseprite");
    let red = Options::new().palette("duel/red.gpl");
    let all = [Options::new(), red.clone(), red].map(|options| game.variant("duel/duelist.aseprite", options));
    assert_eq!(all[1].asset, all[2].asset);
    let [blue, red, _] = all.map(|animation| game.spawn(animation));
    let by_setting = game.spawn(SpriteAnimation::new(by_setting));
    let pixels = |game: &Game, entity| {
        game.app
            .world()
            .resource::<Assets<Image>>()
            .get(&game.get::<Sprite>(entity).image)
            .and_then(|page| page.data.clone())
    };
    let (was_blue, was_red) = (pixels(&game, blue), pixels(&game, red));
    assert!(was_blue != was_red && was_red == pixels(&game, by_setting));

    let grey = "GIMP Palette\n".to_owned() + &"90 90 90\n".repeat(256);
    game.write("duel/red.gpl", grey);
    game.until(|game| pixels(game, red) != was_red);
    assert!(pixels(&game, blue) == was_blue);
}

/// The blade shows for one step. Each update holds many fixed steps, and ends on none that has the blade.
#[test]
fn under_the_fixed_clock_each_schedule_sees_every_step_of_a_hit_window() {
    #[derive(Resource, Default)]
    struct Blades([usize; 2]);
    fn count<const WHERE: usize>(knight: Single<&SpriteAnimation>, mut blades: ResMut<Blades>) {
        blades.0[WHERE] += knight.hit_window("blade", &default()).count();
    }
    let mut game = Game::new();
    game.app.insert_resource(Time::<Fixed>::from_duration(DT)).init_resource::<Blades>();
    game.app.add_systems(FixedUpdate, count::<0>).add_systems(Update, count::<1>);
    let hero = game.spawn(game.load("knight.aseprite").with_clock(AnimationClock::Fixed));
    game.run_ms(100);
    game.animation(hero).play("attack");

    let mut model = Animator::new(&game.animator(hero).sheets()[0]);
    model.play("attack").unwrap();
    let blades_of_step = |_| (model.tick(DT), model.hit_boxes().filter(|found| found.name == "blade").count()).1;
    let wanted: usize = (0..40).map(blades_of_step).sum();

    game.app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::from_secs(1));
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(40 * DT));
    game.run_ms(40);
    assert!(wanted > 0 && game.animator(hero).is_finished());
    assert_eq!(game.app.world().resource::<Blades>().0, [wanted; 2]);
}

#[test]
fn the_first_entity_to_take_the_fixed_clock_loses_no_step() {
    let mut game = Game::new();
    game.app.insert_resource(Time::<Fixed>::from_duration(DT));
    let hero = game.spawn(game.load("knight.aseprite"));
    game.run_ms(100);
    game.animation(hero).clock = AnimationClock::Fixed;
    game.run_ms(100);
    assert_eq!(game.place(hero), ("idle", 200.0));
}

#[test]
fn root_motion_goes_the_way_of_a_flip_that_was_just_set_on_the_sprite() {
    for clock in [AnimationClock::Virtual, AnimationClock::Fixed] {
        let mut game = Game::new();
        let animation = game.duelist().with_clock(clock);
        let [by_call, by_sprite] = [(); 2].map(|()| game.spawn((animation.clone(), RootMotion)));
        game.run_ms(100);
        game.animation(by_call).set_flip_x(true);
        game.entity(by_sprite).get_mut::<Sprite>().unwrap().flip_x = true;
        [by_call, by_sprite].into_iter().for_each(|hero| game.animation(hero).play(Play::new("lunge").speed(200.0)));
        game.run_ms(100);
        let [wanted, got] = [by_call, by_sprite].map(|hero| game.get::<Transform>(hero).translation.x);
        assert!(wanted < -10.0);
        assert_eq!(got, wanted);
    }
}

#[test]
fn what_a_fixed_step_spawns_starts_in_that_step_however_many_the_frame_has() {
    for steps_a_frame in [1, 5, 10] {
        let mut game = Game::new();
        let loaded = game.spawn(game.load("knight.aseprite"));
        let asset = game.animation(loaded).asset.clone();
        let mut shot = Some(SpriteAnimation::new(asset).playing("run").with_clock(AnimationClock::Fixed));
        let entity = game.app.world_mut().spawn_empty().id();
        game.app.insert_resource(Time::<Fixed>::from_duration(DT));
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(steps_a_frame * DT));
        game.app.add_systems(FixedUpdate, move |mut commands: Commands| {
            shot.take().into_iter().for_each(|shot| _ = commands.entity(entity).insert(shot));
        });
        (0..10 / steps_a_frame).for_each(|_| game.app.update());
        assert_eq!(game.place(entity), ("run", 180.0));
    }
}

#[test]
fn a_hidden_rider_shows_again_when_it_gets_another_point_or_dismounts() {
    let mut game = Game::new();
    let animation = game.duelist().playing(Play::new("slash").speed(0.0));
    let hero = game.spawn(animation);
    let riders = [(); 3].map(|()| game.app.world_mut().spawn((Mount::on("stirrup"), ChildOf(hero))).id());
    game.app.update();
    assert_eq!(riders.map(|rider| *game.get::<Visibility>(rider)), [Visibility::Hidden; 3]);
    game.entity(riders[0]).insert(Mount::on("hand"));
    *game.entity(riders[1]).get_mut::<Mount>().unwrap() = Mount::on("hand");
    game.entity(riders[2]).remove::<Mount>();
    game.app.update();
    assert_eq!(riders.map(|rider| *game.get::<Visibility>(rider)), [Visibility::Inherited; 3]);
}
