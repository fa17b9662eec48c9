use crate::SpriteAnimation;
use crate::draw::{OwnPicture, draw_own};
use bevy::prelude::*;
use bevy::utils::Parallel;
use celplay::Ticks;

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

/// Something that happened to an animation. It reaches both message readers and observers, and derefs to the event.
#[derive(Message, EntityEvent, Deref, Clone, Debug, PartialEq, Eq)]
pub struct AnimationEvent {
    /// The entity with the [`SpriteAnimation`].
    pub entity: Entity,
    /// What happened.
    #[deref]
    pub event: celplay::Event,
}

type Animations<'w, 's> = Query<'w, 's, (Entity, &'static mut SpriteAnimation, Option<OwnPicture>)>;
type Outbox<'s> = Local<'s, Parallel<Vec<AnimationEvent>>>;

pub(crate) fn virtual_time(time: Res<Time<Virtual>>, animations: Animations, outbox: Outbox, commands: Commands) {
    let dt = time.delta().into();
    advance(animations, outbox, commands, |animation| match animation.clock {
        AnimationClock::Virtual => Some(dt),
        AnimationClock::Manual => Some(std::mem::take(&mut animation.given_time)),
        AnimationClock::Fixed => None,
    });
}

pub(crate) fn fixed_time(time: Res<Time<Fixed>>, animations: Animations, outbox: Outbox, commands: Commands) {
    let dt = time.delta().into();
    advance(animations, outbox, commands, |animation| (animation.clock == AnimationClock::Fixed).then_some(dt));
}

fn advance(
    mut animations: Animations,
    mut outbox: Outbox,
    mut commands: Commands,
    dt_of: impl Fn(&mut SpriteAnimation) -> Option<Ticks> + Send + Sync,
) {
    animations.par_iter_mut().for_each_init(
        || outbox.borrow_local_mut(),
        |events, (entity, mut tracked, picture)| {
            let animation = tracked.bypass_change_detection();
            let (Some(dt), Some(player)) = (dt_of(animation), &mut animation.player) else { return };
            let skips_time = std::mem::take(&mut player.is_new) && animation.clock != AnimationClock::Manual;
            let was_fading = player.animator.is_fading();
            let has_events = player.animator.tick(if skips_time { Ticks::ZERO } else { dt });
            if has_events {
                let is_wanted =
                    |event: &celplay::Event| animation.frame_events || !matches!(event, celplay::Event::Frame(_));
                player
                    .animator
                    .events()
                    .filter(is_wanted)
                    .for_each(|event| events.push(AnimationEvent { entity, event }));
            }
            // A plain sprite is drawn here and now, while it is in the cache. Anything else is left to `Draw`.
            // Reading every sprite, and not only those with events, lets the processor fetch them ahead.
            let is_meddled_with = picture.as_ref().is_some_and(|(sprite, ..)| {
                ([sprite.flip_x, sprite.flip_y] != player.drawn_flips) | sprite.is_changed()
            });
            let is_stale = is_meddled_with | has_events | was_fading;
            if is_stale && !picture.is_some_and(|picture| draw_own(animation, picture)) {
                tracked.set_changed();
            }
        },
    );
    let mut events = Vec::new();
    outbox.drain_into(&mut events);
    if !events.is_empty() {
        // Threads finish in any order, and a game should see the same one each time.
        events.sort_by_key(|event| event.entity.index());
        commands.queue(move |world: &mut World| {
            events.iter_mut().for_each(|event| world.trigger_ref(event));
            world.write_message_batch(events);
        });
    }
}
