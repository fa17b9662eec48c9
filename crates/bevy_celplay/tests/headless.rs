//! The plugin in a real Bevy app, without a window.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::time::TimeUpdateStrategy;
use bevy_celplay::celplay::{Options, Play};
use bevy_celplay::{AnimationClock, AnimationEvent, Aseprite, CelplayPlugin, SpriteAnimation, StateMachine};
use std::time::{Duration, Instant};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");
const DT: Duration = Duration::from_millis(20);

#[derive(Resource, Default)]
struct Heard {
    messages: Vec<String>,
    observed: Vec<String>,
    redraws: usize,
}

struct Game {
    app: App,
    folder: tempfile::TempDir,
}

impl Game {
    fn new() -> Self {
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        for name in ["knight.aseprite", "knight.json", "knight.png"] {
            std::fs::copy(format!("{ASSETS}/{name}"), folder.path().join(name)).unwrap();
        }
        let assets = AssetPlugin {
            file_path: folder.path().display().to_string(),
            watch_for_changes_override: Some(true),
            ..default()
        };
        let listen = |mut events: MessageReader<AnimationEvent>,
                      changed: Query<(), Changed<Sprite>>,
                      mut heard: ResMut<Heard>| {
            heard.messages.extend(events.read().map(|event| event.to_string()));
            heard.redraws += changed.iter().count();
        };
        app.add_plugins((MinimalPlugins, assets, ImagePlugin::default(), TransformPlugin, CelplayPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(DT))
            .init_resource::<Heard>()
            .add_systems(Last, listen)
            .add_observer(|event: On<AnimationEvent>, mut heard: ResMut<Heard>| {
                heard.observed.push(event.event.to_string())
            });
        Self { app, folder }
    }

    fn load(&self, name: &str) -> SpriteAnimation {
        SpriteAnimation::new(self.app.world().resource::<AssetServer>().load(name.to_owned()))
    }

    /// Spawns it, and updates until its asset has come.
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.app.world_mut().spawn(bundle).id();
        self.until(|game| game.get::<SpriteAnimation>(entity).animator().is_some());
        entity
    }

    /// The time only bounds a failure.
    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(30));
            std::thread::sleep(Duration::from_millis(2));
            self.app.update();
        }
    }

    fn run_ms(&mut self, ms: u128) {
        (0..ms / DT.as_millis()).for_each(|_| self.app.update());
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    fn animation(&mut self, entity: Entity) -> Mut<'_, SpriteAnimation> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    fn place(&self, entity: Entity) -> (&str, f64) {
        let animator = self.get::<SpriteAnimation>(entity).animator().unwrap();
        (animator.clip().name(), animator.time().as_ms())
    }

    fn heard(&mut self) -> Heard {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard>())
    }

    fn children(&self, entity: Entity) -> Vec<f32> {
        let shown =
            self.get::<Children>(entity).iter().filter(|&child| self.get::<Visibility>(child) != Visibility::Hidden);
        shown.map(|child| self.get::<Sprite>(child).color.alpha()).collect()
    }
}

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
    let machine = StateMachine::from_toml(include_str!("../../../assets/knight.machine.toml")).unwrap();
    let mut animation = game.load("knight.aseprite").with_machine(&machine);
    animation.set_number("speed", 1.0);
    animation.trigger("attack");
    let hero = game.spawn(animation);
    game.run_ms(620);
    assert_eq!((game.place(hero), game.children(hero)), (("run", 20.0), vec![1.0, 0.5]));
    game.run_ms(60);
    assert_eq!(game.children(hero), [1.0]);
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
    let (path, image) = (game.folder.path().join("knight.json"), game.folder.path().join("knight.png"));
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
    let hero = game.spawn(game.load("knight.aseprite").playing("sprint"));
    assert_eq!(game.place(hero).0, "idle");
    let sheet = game.get::<SpriteAnimation>(hero).animator().unwrap().sheets()[0].clone();
    assert!(!sheet.clip("sprint").unwrap_err().in_file("knight.aseprite").is_news(), "it has been logged already");
}

#[test]
fn it_does_not_claim_every_json_and_its_component_is_reflected() {
    let game = Game::new();
    let server = game.app.world().resource::<AssetServer>();
    assert!(bevy::tasks::block_on(server.get_asset_loader_with_extension("json")).is_err());
    let registry = game.app.world().resource::<AppTypeRegistry>().read();
    assert!(registry.get_type_data::<ReflectComponent>(std::any::TypeId::of::<SpriteAnimation>()).is_some());
}
