//! Times a headless Bevy update of animated entities at random phases, in celplay and in its two peers, and a load.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_aseprite_ultra::prelude as ultra;
use bevy_celplay::{CelplayPlugin, SpriteAnimation};
use bevy_spritesheet_animation::prelude as sheets;
use std::time::{Duration, Instant};

const CLIPS: [&str; 3] = ["idle", "run", "hurt"];
const KNIGHT: &str = "knight.aseprite";
const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");
const ROUNDS: usize = 300;

fn main() -> Result {
    loads();
    [1_000, 100_000].into_iter().try_for_each(updates)
}

/// From asking the asset server to having the knight and his texture.
fn loads() {
    let (mut ours, mut peer) = (headless(), headless());
    ours.add_plugins(CelplayPlugin);
    peer.add_plugins(bevy_aseprite_ultra::AsepriteUltraPlugin);
    let times: [Vec<Duration>; 2] = (0..ROUNDS)
        .map(|_| (time_load::<bevy_celplay::Aseprite>(&mut ours), time_load::<ultra::Aseprite>(&mut peer)))
        .unzip::<_, _, Vec<_>, Vec<_>>()
        .into();
    let [ours, peer] = times.map(median);
    println!("a load: celplay {ours:.2?}, bevy_aseprite_ultra {peer:.2?}, {:.2}x", peer.div_duration_f64(ours));
}

fn time_load<A: Asset>(app: &mut App) -> Duration {
    let start = Instant::now();
    let id = load::<A>(app).id();
    let time = start.elapsed();
    // Its handle is gone, and the next load must not find it still there.
    while app.world().resource::<Assets<A>>().contains(id) {
        app.update();
    }
    time
}

fn median(mut times: Vec<Duration>) -> Duration {
    *times.select_nth_unstable(ROUNDS / 2).1
}

fn updates(count: usize) -> Result {
    println!("{count} entities");
    let mut apps = [
        ("no animation", bare(count)),
        ("celplay", ours(count)),
        ("bevy_aseprite_ultra", aseprite_ultra(count)),
        ("bevy_spritesheet_animation", spritesheet_animation(count)?),
    ];
    let mut times = [(); 4].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for ((_, app), times) in apps.iter_mut().zip(&mut times) {
            let start = Instant::now();
            app.update();
            times.push(start.elapsed());
        }
    }
    let medians = times.map(median);
    for ((name, app), median) in apps.iter_mut().zip(medians) {
        let ratio = median.as_secs_f64() / medians[1].as_secs_f64();
        println!("{name:<28} {median:>10.2?} an update  {ratio:>6.2}x  ({} pictures on show)", pictures(app));
    }
    Ok(())
}

/// Shows that the entities really play, and are spread over their clips.
fn pictures(app: &mut App) -> usize {
    let look = |sprite: &Sprite| {
        (sprite.rect.map(|rect| rect.min.as_ivec2()), sprite.texture_atlas.as_ref().map(|atlas| atlas.index))
    };
    app.world_mut().query::<&Sprite>().iter(app.world()).map(look).collect::<std::collections::HashSet<_>>().len()
}

fn headless() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin { file_path: ASSETS.into(), ..default() }, ImagePlugin::default()))
        .init_asset::<TextureAtlasLayout>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(16_666_667)));
    app
}

fn load<A: Asset>(app: &mut App) -> Handle<A> {
    let handle = app.world().resource::<AssetServer>().load(KNIGHT);
    while !app.world().resource::<AssetServer>().is_loaded_with_dependencies(&handle) {
        app.update();
    }
    handle
}

/// Spawns the entities, and lets each run at a speed of its own for a while, so that their phases are random.
fn populate<C: Component<Mutability = bevy::ecs::component::Mutable>>(
    mut app: App,
    count: usize,
    animation: impl Fn(usize) -> (C, Sprite),
    set_speed: fn(&mut C, f32),
) -> App {
    let mut random = fastrand::Rng::with_seed(5);
    app.world_mut().spawn_batch((0..count).map(|_| animation(random.usize(..CLIPS.len()))));
    for is_scattering in [true, false] {
        let mut speed = || if is_scattering { 3.0 * random.f32() } else { 1.0 };
        app.world_mut().query::<&mut C>().iter_mut(app.world_mut()).for_each(|mut each| set_speed(&mut each, speed()));
        (0..100).for_each(|_| app.update());
    }
    app
}

fn bare(count: usize) -> App {
    populate(headless(), count, |_| (Transform::default(), Sprite::default()), |_, _| {})
}

fn ours(count: usize) -> App {
    let mut app = headless();
    app.add_plugins(CelplayPlugin);
    let knight = load(&mut app);
    let animation = |clip: usize| {
        (SpriteAnimation::new(knight.clone()).playing(celplay::Play::new(CLIPS[clip]).repeat(0)), Sprite::default())
    };
    populate(app, count, animation, |animation, speed| {
        animation.with(move |animator| {
            animator.set_speed(speed);
            Ok(())
        });
    })
}

fn aseprite_ultra(count: usize) -> App {
    let mut app = headless();
    app.add_plugins(bevy_aseprite_ultra::AsepriteUltraPlugin);
    let knight = load(&mut app);
    let animation = |clip: usize| {
        (
            ultra::AseAnimation { aseprite: knight.clone(), animation: ultra::Animation::tag(CLIPS[clip]) },
            Sprite::default(),
        )
    };
    populate(app, count, animation, |each, speed| each.animation.speed = speed)
}

fn spritesheet_animation(count: usize) -> Result<App> {
    let mut app = headless();
    app.add_plugins(sheets::SpritesheetAnimationPlugin);
    let knight = celplay::load(format!("{ASSETS}/{KNIGHT}"))?;
    let (frames, mut clips) = (knight.sheet().frames(), Vec::new());
    let grid = sheets::Spritesheet::new(&Handle::default(), frames.len(), 1);
    for name in CLIPS {
        let steps = knight.sheet().clip(name)?.cycle_frames().enumerate();
        let clip = steps.fold(grid.create_animation(), |builder, (step, frame)| {
            let builder = if step == 0 { builder } else { builder.start_clip() };
            builder
                .add_indices([frame])
                .set_clip_duration(sheets::AnimationDuration::PerFrame(frames[frame].duration_ms))
        });
        clips.push(app.world_mut().resource_mut::<Assets<sheets::Animation>>().add(clip.build()));
    }
    let sprite = grid
        .with_size_hint(64 * frames.len() as u32, 48)
        .sprite(&mut app.world_mut().resource_mut::<Assets<TextureAtlasLayout>>());
    Ok(populate(
        app,
        count,
        |clip| (sheets::SpritesheetAnimation::new(clips[clip].clone()), sprite.clone()),
        |each, speed| each.speed_factor = speed,
    ))
}
