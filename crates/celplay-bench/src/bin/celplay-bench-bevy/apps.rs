//! An app for each plugin, with entities that play at random phases.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_aseprite_ultra::prelude as ultra;
use bevy_celplay::{CelplayPlugin, SpriteAnimation};
use bevy_spritesheet_animation::prelude as sheets;
use celplay::{Play, Sheet};
use celplay_bench::Outcome;
use std::time::Duration;
use tempfile::TempDir;

pub const FILE: &str = "sprite.aseprite";

/// A folder of assets that holds one sprite, and the clips of it that the entities play, if they choose any.
pub struct Stage {
    folder: TempDir,
    sheet: Sheet,
    clips: &'static [&'static str],
}

impl Stage {
    pub fn new(native: &[u8], clips: &'static [&'static str]) -> Outcome<Self> {
        let (folder, sheet) = (tempfile::tempdir()?, celplay::from_bytes(native)?.sheet().clone());
        std::fs::write(folder.path().join(FILE), native)?;
        Ok(Self { folder, sheet, clips })
    }

    pub fn app<M>(&self, plugins: impl bevy::app::Plugins<M>) -> App {
        let assets = AssetPlugin { file_path: self.folder.path().display().to_string(), ..default() };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, assets, ImagePlugin::default()))
            .init_asset::<TextureAtlasLayout>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(16_666_667)))
            .add_plugins(plugins);
        app
    }

    pub fn bare(&self, count: usize) -> App {
        self.populate(self.app(()), count, |_| (Transform::default(), Sprite::default()), |_, _| {})
    }

    pub fn ours(&self, count: usize, dress: impl Fn(SpriteAnimation) -> SpriteAnimation) -> App {
        let mut app = self.app(CelplayPlugin);
        let asset = load(&mut app);
        let animation = |clip: usize| {
            let play = self.clips.get(clip).map_or_else(default, |name| Play::new(*name)).repeat(0);
            (dress(SpriteAnimation::new(asset.clone()).playing(play)), Sprite::default())
        };
        self.populate(app, count, animation, |animation, speed| {
            animation.with(move |animator| {
                animator.set_speed(speed);
                Ok(())
            });
        })
    }

    pub fn aseprite_ultra(&self, count: usize) -> App {
        let mut app = self.app(bevy_aseprite_ultra::AsepriteUltraPlugin);
        let asset = load(&mut app);
        let animation = |clip: usize| {
            let animation = self.clips.get(clip).map_or_else(default, |name| ultra::Animation::tag(name));
            (ultra::AseAnimation { aseprite: asset.clone(), animation }, Sprite::default())
        };
        self.populate(app, count, animation, |each, speed| each.animation.speed = speed)
    }

    pub fn spritesheet_animation(&self, count: usize) -> Outcome<App> {
        let mut app = self.app(sheets::SpritesheetAnimationPlugin);
        let (frames, mut clips) = (self.sheet.frames(), Vec::new());
        let grid = sheets::Spritesheet::new(&Handle::default(), frames.len(), 1);
        for name in self.clips {
            let steps = self.sheet.clip(name)?.cycle_frames().enumerate();
            let clip = steps.fold(grid.create_animation(), |builder, (step, frame)| {
                let builder = if step == 0 { builder } else { builder.start_clip() };
                builder
                    .add_indices([frame])
                    .set_clip_duration(sheets::AnimationDuration::PerFrame(frames[frame].duration_ms))
            });
            clips.push(app.world_mut().resource_mut::<Assets<sheets::Animation>>().add(clip.build()));
        }
        let sprite = grid
            .with_size_hint(frames[0].canvas.w * frames.len() as u32, frames[0].canvas.h)
            .sprite(&mut app.world_mut().resource_mut::<Assets<TextureAtlasLayout>>());
        let animation = |clip: usize| (sheets::SpritesheetAnimation::new(clips[clip].clone()), sprite.clone());
        Ok(self.populate(app, count, animation, |each, speed| each.speed_factor = speed))
    }

    /// Spawns the entities, and lets each run at a speed of its own for a while, so that their phases are random.
    fn populate<C: Component<Mutability = Mutable>>(
        &self,
        mut app: App,
        count: usize,
        animation: impl Fn(usize) -> (C, Sprite),
        set_speed: fn(&mut C, f32),
    ) -> App {
        let mut random = fastrand::Rng::with_seed(5);
        app.world_mut().spawn_batch((0..count).map(|_| animation(random.usize(..self.clips.len().max(1)))));
        for is_scattering in [true, false] {
            let mut speed = || if is_scattering { 3.0 * random.f32() } else { 1.0 };
            let world = app.world_mut();
            world.query::<&mut C>().iter_mut(world).for_each(|mut each| set_speed(&mut each, speed()));
            (0..100).for_each(|_| app.update());
        }
        app
    }
}

pub fn load<A: Asset>(app: &mut App) -> Handle<A> {
    let server = app.world().resource::<AssetServer>().clone();
    let handle = server.load(FILE);
    while !server.is_loaded_with_dependencies(&handle) {
        assert!(!server.load_state(&handle).is_failed(), "{} cannot load the sprite", A::type_path());
        app.update();
    }
    handle
}
