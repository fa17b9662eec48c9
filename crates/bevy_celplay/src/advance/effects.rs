use crate::animation::Outbox;
use crate::{AnimationClock, SpriteAnimation};
use bevy::prelude::*;

/// Something that happened to an animation. It reaches both message readers and observers, and derefs to the event.
#[derive(Message, EntityEvent, Deref, Clone, Debug, PartialEq, Eq)]
pub struct AnimationEvent {
    /// The entity with the [`SpriteAnimation`].
    pub entity: Entity,
    /// The [layer](crate::AnimationLayer) that it happened in, if not in the entity's own animation.
    pub layer: Option<celplay::Name>,
    /// What happened.
    #[deref]
    pub event: celplay::Event,
}

/// Moves the entity's `Transform` by its animation's [`motion`](SpriteAnimation::motion), so that a lunge that was
/// drawn across the canvas happens in the world. The asset needs the import option `origin`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Default)]
#[require(Transform)]
pub struct RootMotion;

/// Despawns the entity once its last clip has finished, and the game has had its turn to read that advance.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Default)]
pub struct DespawnOnFinish;

/// Empties the outboxes. Entities move first, so that observers find them in place.
pub(super) fn send<'a>(outboxes: impl IntoIterator<Item = &'a mut Outbox>, commands: &mut Commands) {
    let Outbox { mut events, mut motions } = default();
    for outbox in outboxes {
        events.append(&mut outbox.events);
        motions.append(&mut outbox.motions);
    }
    if events.is_empty() && motions.is_empty() {
        return;
    }
    // Threads finish in any order, and a game should see the same one each time.
    events.sort_by_key(|event| event.entity.index());
    commands.queue(move |world: &mut World| {
        for (entity, motion) in motions {
            if world.get::<RootMotion>(entity).is_some()
                && let Some(mut place) = world.get_mut::<Transform>(entity)
            {
                place.translation = place.transform_point(motion.extend(0.0));
            }
        }
        if world.event_key::<AnimationEvent>().is_some_and(|key| world.observers().try_get_observers(key).is_some()) {
            events.iter_mut().for_each(|event| world.trigger_ref(event));
        }
        world.write_message_batch(events);
    });
}

type Mortals<'w, 's> = Query<'w, 's, (Entity, &'static SpriteAnimation), With<DespawnOnFinish>>;

pub(super) fn despawn_finished(clock: AnimationClock) -> impl Fn(Mortals, Commands) {
    move |mortals, mut commands| {
        for (entity, _) in mortals.iter().filter(|(_, animation)| animation.has_finished_on(clock)) {
            commands.entity(entity).try_despawn();
        }
    }
}

pub(crate) fn despawn_manual(mortals: Mortals, commands: Commands) {
    despawn_finished(AnimationClock::Manual)(mortals, commands);
}
