//! The fixed clock. A frame may hold several steps, and systems outside the loop must see the hit window of each.

use super::effects::{despawn_finished, send};
use super::{AnimationClock, LastAdvance};
use crate::animation::Outbox;
use crate::bind::{Animations, Library};
use crate::draw::turn_movers;
use crate::{CelplaySystems, DespawnOnFinish, RootMotion, SpriteAnimation, any_animation};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;
use bevy::utils::Parallel;

pub(super) fn plugin(app: &mut App) {
    use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};
    let is_first_step = |steps: Res<Steps>| steps.0 == 0;
    let despawn =
        despawn_finished(AnimationClock::Fixed).run_if(is_first_step.and_then(any_animation::<With<DespawnOnFinish>>));
    let turn = turn_movers.run_if(any_animation::<With<RootMotion>>);
    app.init_resource::<Steps>()
        .add_systems(
            FixedPostUpdate,
            (despawn, turn, fixed_time).chain_ignore_deferred().in_set(CelplaySystems::Advance),
        )
        .add_systems(
            RunFixedMainLoop,
            (join_steps::<false>.in_set(BeforeFixedMainLoop), join_steps::<true>.in_set(AfterFixedMainLoop)),
        );
}

/// How many fixed steps have moved animations in this frame.
#[derive(Resource, Default)]
struct Steps(u32);

type Stepped = (Entity, &'static mut SpriteAnimation);

fn fixed_time(
    (time, ticks): (Res<Time<Fixed>>, SystemChangeTick),
    mut queries: ParamSet<(Query<Stepped>, Animations<()>)>,
    (last, mut library): (Res<LastAdvance>, Library),
    mut steps: ResMut<Steps>,
    mut outboxes: Local<Parallel<Outbox>>,
    mut commands: Commands,
) {
    let is_newly_fixed = |animation: &Mut<SpriteAnimation>| {
        last.has_left(animation, ticks.this_run()) && animation.clock == AnimationClock::Fixed
    };
    if !last.has_fixed_clock && !queries.p0().iter_mut().any(|(_, animation)| is_newly_fixed(&animation)) {
        return;
    }
    // What a step spawns starts in that step, however many more the frame holds.
    for (animation, drawn, surface) in queries.p1().iter_mut().filter(|(animation, ..)| is_newly_fixed(animation)) {
        library.bind(animation, drawn, surface.fills_canvas());
    }
    steps.0 += 1;
    let (dt, follows_another) = (time.delta().into(), steps.0 > 1);
    queries.p0().par_iter_mut().for_each_init(
        || outboxes.borrow_local_mut(),
        |outbox, (entity, mut tracked)| {
            let animation = tracked.bypass_change_detection();
            if animation.clock != AnimationClock::Fixed {
                return;
            }
            if follows_another {
                animation.keep_step();
            }
            if animation.follow_clock(dt, entity, outbox) {
                tracked.set_changed();
            }
        },
    );
    send(outboxes.iter_mut(), &mut commands);
}

fn join_steps<const JOINS: bool>(
    mut animations: Query<&mut SpriteAnimation, Allow<Disabled>>,
    mut steps: ResMut<Steps>,
) {
    if steps.0 > 1 {
        animations.iter_mut().for_each(|mut animation| animation.bypass_change_detection().join_steps(JOINS));
    }
    if !JOINS {
        steps.0 = 0;
    }
}
