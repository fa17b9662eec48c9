//! A real Bevy app on a copy of the sample art.

use bevy::asset::AssetMode;
use bevy::ecs::system::RunSystemOnce;
use bevy::image::{CompressedImageFormats, ImageLoader};
use bevy::log::tracing_subscriber;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_celplay::celplay::{Animator, Options, Play};
use bevy_celplay::{AnimationEvent, AsepriteVariants, CelplayPlugin, SpriteAnimation};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");
pub const DT: Duration = Duration::from_millis(20);

#[derive(Resource, Default)]
pub struct Heard {
    pub messages: Vec<String>,
    pub observed: Vec<String>,
    pub redraws: usize,
}

pub struct Game {
    pub app: App,
    folder: tempfile::TempDir,
}

impl Game {
    pub fn new() -> Self {
        Self::in_mode(AssetMode::Unprocessed)
    }

    pub fn in_mode(mode: AssetMode) -> Self {
        LazyLock::force(&LOGGING);
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        let sources = folder.path().join("assets");
        std::fs::create_dir_all(sources.join("duel")).unwrap();
        let duel = ["duel/duelist.aseprite", "duel/duelist.machine.toml", "duel/effects.aseprite", "duel/red.gpl"];
        for name in duel.iter().chain(&["knight.aseprite", "knight.json", "knight.png", "knight.machine.toml"]) {
            std::fs::copy(format!("{ASSETS}/{name}"), sources.join(name)).unwrap();
        }
        let assets = AssetPlugin {
            file_path: sources.display().to_string(),
            processed_file_path: folder.path().join("processed").display().to_string(),
            watch_for_changes_override: Some(true),
            mode,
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
            // The renderer would do this, and the asset processor waits for it.
            .register_asset_loader(ImageLoader::new(CompressedImageFormats::NONE))
            .init_resource::<Heard>()
            .add_systems(Last, listen)
            .add_observer(|event: On<AnimationEvent>, mut heard: ResMut<Heard>| {
                heard.observed.push(event.event.to_string())
            });
        Self { app, folder }
    }

    pub fn file(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join("assets").join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    /// All at once, so that no reload finds half a file.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let draft = self.folder.path().join("draft");
        std::fs::write(&draft, bytes).unwrap();
        std::fs::rename(draft, self.file(name)).unwrap();
    }

    pub fn handle<A: Asset>(&self, name: &str) -> Handle<A> {
        self.app.world().resource::<AssetServer>().load(name.to_owned())
    }

    pub fn variant(&mut self, name: &'static str, options: Options) -> SpriteAnimation {
        let load = move |sprites: AsepriteVariants| sprites.load(name, options.clone());
        SpriteAnimation::new(self.app.world_mut().run_system_once(load).unwrap())
    }

    pub fn duelist(&mut self) -> SpriteAnimation {
        self.variant("duel/duelist.aseprite", Options::new().origin("root"))
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.app.world().get::<C>(entity).is_some()
    }

    pub fn load(&self, name: &str) -> SpriteAnimation {
        SpriteAnimation::new(self.handle(name))
    }

    /// A knight that is drawn as two rectangles.
    pub fn load_in_parts(&self) -> SpriteAnimation {
        let loading = self.app.world().resource::<AssetServer>().load_builder();
        let loading = loading.with_settings(|options: &mut Options| options.parts.push("weapon".into()));
        SpriteAnimation::new(loading.load("knight.aseprite")).playing(Play::new("idle").speed(0.0))
    }

    /// The knight's export, with this text replaced.
    pub fn load_edited(&self, from: &str, to: &str) -> SpriteAnimation {
        self.write("edited.json", self.read("knight.json").replace(from, to));
        self.load("edited.json")
    }

    pub fn animator(&self, entity: Entity) -> &Animator {
        self.get::<SpriteAnimation>(entity).animator().unwrap()
    }

    /// Spawns it, and updates until its asset has come.
    #[track_caller]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.app.world_mut().spawn(bundle).id();
        self.until(|game| game.get::<SpriteAnimation>(entity).animator().is_some());
        entity
    }

    /// The time only bounds a failure.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened. The log:\n{}", log());
            std::thread::sleep(Duration::from_millis(2));
            self.app.update();
        }
    }

    pub fn run_ms(&mut self, ms: u128) {
        (0..ms / DT.as_millis()).for_each(|_| self.app.update());
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn animation(&mut self, entity: Entity) -> Mut<'_, SpriteAnimation> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub fn place(&self, entity: Entity) -> (&str, f64) {
        let animator = self.get::<SpriteAnimation>(entity).animator().unwrap();
        (animator.clip().name(), animator.time().as_ms())
    }

    pub fn heard(&mut self) -> Heard {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard>())
    }

    pub fn children(&self, entity: Entity) -> Vec<f32> {
        self.get::<Children>(entity).iter().map(|child| self.get::<Sprite>(child).color.alpha()).collect()
    }
}

/// What the tests' apps have all logged. A test looks only for names of its own.
static LOG: Mutex<String> = Mutex::new(String::new());

struct LogWriter;

impl std::io::Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        LOG.lock().unwrap().push_str(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

static LOGGING: LazyLock<()> = LazyLock::new(|| tracing_subscriber::fmt().with_writer(|| LogWriter).init());

fn log() -> String {
    LOG.lock().unwrap().clone()
}

/// How often this text has been logged.
pub fn logged(text: &str) -> usize {
    log().matches(text).count()
}
