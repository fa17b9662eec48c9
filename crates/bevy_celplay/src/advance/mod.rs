//! The clocks, and what their advances do to the world.

mod effects;
mod fixed;
mod pass;

pub(crate) use effects::despawn_manual;
pub use effects::{AnimationEvent, DespawnOnFinish, RootMotion};

use crate::animation::Outbox;
use crate::draw::turn_movers;
use crate::{CelplaySystems, SpriteAnimation, any_animation};
use bevy::ecs::change_detection::Tick;
use bevy::prelude::*;
use effects::{despawn_finished, send};
use pass::virtual_time;

pub(crate) fn plugin(app: &mut App) {
    let has_mortals = any_animation::<With<DespawnOnFinish>>;
    let despawn = despawn_finished(AnimationClock::Virtual).run_if(has_mortals);
    let turn = turn_movers.run_if(any_animation::<With<RootMotion>>);
    app.register_type::<RootMotion>()
        .register_type::<DespawnOnFinish>()
        .init_resource::<LastAdvance>()
        .add_message::<AnimationEvent>()
        .add_systems(
            PostUpdate,
            ((despawn, turn, virtual_time).chain_ignore_deferred(), despawn_manual.run_if(has_mortals))
                .chain()
                .in_set(CelplaySystems::Advance),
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
