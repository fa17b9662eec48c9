//! The clocks, and what their advances do to the world.

mod effects;
mod fixed;

pub(crate) use effects::despawn_manual;
pub use effects::{AnimationEvent, DespawnOnFinish, RootMotion};

use crate::animation::Outbox;
use crate::bind::Library;
use crate::draw::{DrawnFlips, OwnSprite, Surface, draw_own};
use crate::{CelplaySystems, SpriteAnimation};
use bevy::ecs::change_detection::Tick;
use bevy::ecs::query::QueryItem;
use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;
use bevy::utils::Parallel;
use celplay::Ticks;
use effects::{despawn_finished, send};

pub(crate) fn plugin(app: &mut App) {
    let despawn = despawn_finished(AnimationClock::Virtual);
    app.register_type::<RootMotion>()
        .register_type::<DespawnOnFinish>()
        .init_resource::<LastAdvance>()
        .add_message::<AnimationEvent>()
        .add_systems(
            PostUpdate,
            ((despawn, virtual_time).chain_ignore_deferred(), despawn_manual).chain().in_set(CelplaySystems::Advance),
        )
        .add_plugins(fixed::plugin);
}

/// Which time moves a [`SpriteAnimation`].
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnimationClock {
    /// `Time<Virtual>`, so that pausing or slowing the game does the same to it.
    #[default]
    Virtual,
    /// `Time<Fixed>`, in `FixedPostUpdate`, so that boxes and events agree with a fixed-step simulation.
    Fixed,
    /// Only [`SpriteAnimation::advance`].
    Manual,
}

/// What the last pass over every animation found, so that other systems can spare themselves one.
#[derive(Resource, Default)]
pub(crate) struct LastAdvance {
    /// Just before it ran.
    before: Tick,
    has_fixed_clock: bool,
}

impl LastAdvance {
    /// Whether that pass left this animation to be drawn, or something has changed it since.
    pub fn has_left(&self, animation: &impl DetectChanges, now: Tick) -> bool {
        animation.last_changed().is_newer_than(self.before, now)
    }
}

/// One thread's share of a pass.
#[derive(Default)]
struct Findings {
    outbox: Outbox,
    unbound: Vec<Entity>,
    has_fixed_clock: bool,
}

type Animated = (Entity, &'static mut SpriteAnimation, &'static mut DrawnFlips, Option<OwnSprite>, Surface);

/// The one pass over every animation. Each is checked, advanced and drawn while it is in the cache.
fn virtual_time(
    (time, ticks): (Res<Time<Virtual>>, SystemChangeTick),
    mut animations: Query<Animated>,
    mut library: Library,
    mut last: ResMut<LastAdvance>,
    mut threads: Local<Parallel<Findings>>,
    mut commands: Commands,
) {
    let (dt, generation) = (time.delta().into(), library.generation());
    animations.par_iter_mut().for_each_init(
        || threads.borrow_local_mut(),
        |findings, animated| {
            let (entity, animation, _, _, surface) = &animated;
            findings.has_fixed_clock |= animation.clock == AnimationClock::Fixed;
            if animation.is_changed() && !animation.is_bound(generation, surface.fills_canvas()) {
                findings.unbound.push(*entity);
            } else {
                update(animated, dt, &mut findings.outbox);
            }
        },
    );
    *last = LastAdvance { before: Tick::new(ticks.this_run().get().wrapping_sub(1)), has_fixed_clock: false };
    for Findings { outbox, unbound, has_fixed_clock } in threads.iter_mut() {
        last.has_fixed_clock |= std::mem::take(has_fixed_clock);
        for entity in unbound.drain(..) {
            let Ok(mut animated) = animations.get_mut(entity) else { continue };
            let (_, animation, flips, _, surface) = &mut animated;
            library.bind(animation.reborrow(), flips.reborrow(), surface.fills_canvas());
            update(animated, dt, outbox);
        }
    }
    send(threads.iter_mut().map(|findings| &mut findings.outbox), &mut commands);
}

#[inline]
fn update((entity, mut tracked, mut flips, sprite, _): QueryItem<Animated>, dt: Ticks, outbox: &mut Outbox) {
    // Reading every sprite, and not only the stale ones, lets the processor fetch them ahead.
    let is_meddled_with = sprite.as_ref().is_some_and(|(sprite, ..)| flips.differ_from(sprite) | sprite.is_changed());
    let mut is_stale = tracked.is_changed() | is_meddled_with;
    let animation = tracked.bypass_change_detection();
    if animation.has_unsent() {
        animation.send_unsent(entity, outbox);
    }
    if animation.clock == AnimationClock::Virtual {
        is_stale |= animation.follow_clock(dt, entity, outbox);
    }
    if is_stale && !sprite.is_some_and(|sprite| draw_own(animation, &mut flips, sprite)) {
        tracked.set_changed();
    }
}

pub(crate) fn manual_time(
    mut animations: Query<(Entity, &mut SpriteAnimation), Changed<SpriteAnimation>>,
    mut outbox: Local<Outbox>,
    mut commands: Commands,
) {
    for (entity, mut animation) in animations.iter_mut().filter(|(_, animation)| animation.has_unsent()) {
        animation.send_unsent(entity, &mut outbox);
    }
    send([&mut *outbox], &mut commands);
}
