//! The one pass over every animation. Each is checked, advanced and drawn while it is in the cache.

use super::effects::send;
use super::{AnimationClock, LastAdvance};
use crate::SpriteAnimation;
use crate::animation::Outbox;
use crate::bind::Library;
use crate::draw::{Drawn, OwnSprite, Surface, draw_own};
use bevy::ecs::change_detection::Tick;
use bevy::ecs::query::QueryItem;
use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;
use bevy::utils::Parallel;
use celplay::{Animator, Ticks};
use std::hint::black_box;
use std::num::NonZeroU32;

/// An animator that cannot coast needs memory that is seldom in the cache. So many are fetched together.
const BATCH: usize = 16;

type Animated = (Entity, &'static mut SpriteAnimation, &'static mut Drawn, Option<OwnSprite>, Surface);
type Item<'w, 's> = QueryItem<'w, 's, Animated>;

/// One thread's share of a pass.
#[derive(Default)]
struct Share<'w, 's> {
    waking: Vec<Item<'w, 's>>,
    unbound: Vec<Item<'w, 's>>,
    outbox: Outbox,
    /// Each outbox is in the order of the entities, which makes sorting them quick.
    outbox_of_waking: Outbox,
    has_fixed_clock: bool,
}

/// What all entities of a pass have in common.
struct Pass {
    dt: Ticks,
    generation: NonZeroU32,
}

pub(super) fn virtual_time(
    (time, ticks): (Res<Time<Virtual>>, SystemChangeTick),
    mut animations: Query<Animated>,
    mut library: Library,
    mut last: ResMut<LastAdvance>,
    mut commands: Commands,
) {
    let (pass, mut shares) =
        (Pass { dt: time.delta().into(), generation: library.generation() }, Parallel::<Share>::default());
    // Only a closure as small as this is inlined into Bevy's loops. Otherwise they copy each whole item to call it.
    animations.par_iter_mut().for_each_init(
        || shares.borrow_local_mut(),
        |share, mut item| {
            if !pass.coast(&mut item, share) {
                pass.put_off(item, share);
            }
        },
    );
    *last = LastAdvance { before: Tick::new(ticks.this_run().get().wrapping_sub(1)), has_fixed_clock: false };
    for share in shares.iter_mut() {
        last.has_fixed_clock |= share.has_fixed_clock;
        for (_, animation, drawn, _, surface) in &mut share.unbound {
            library.bind(animation.reborrow(), drawn.reborrow(), surface.fills_canvas());
        }
        share.waking.append(&mut share.unbound);
        pass.wake(share);
    }
    send(shares.iter_mut().flat_map(|share| [&mut share.outbox, &mut share.outbox_of_waking]), &mut commands);
}

impl Pass {
    /// Updates an entity, unless it must first be bound or woken.
    #[inline(never)]
    fn coast(&self, item: &mut Item, share: &mut Share) -> bool {
        let (_, animation, _, sprite, _) = &*item;
        // The processor fetches ahead only while most of each is read, whether it is needed or not.
        black_box(sprite.as_ref().map(|(sprite, ..)| (sprite.image.is_strong(), sprite.rect.is_some())));
        black_box((
            animation.asset.is_strong(),
            animation.slice.is_some(),
            animation.animator().map(Animator::machine),
        ));
        share.has_fixed_clock |= animation.clock == AnimationClock::Fixed;
        let advanced = animation.animator().filter(|_| animation.clock == AnimationClock::Virtual);
        let coasts = self.is_bound(item) && advanced.is_none_or(|animator| animator.coast_time() > self.dt);
        if coasts {
            self.update(item, &mut share.outbox);
        }
        coasts
    }

    #[inline(never)]
    fn put_off<'w, 's>(&self, item: Item<'w, 's>, share: &mut Share<'w, 's>) {
        if self.is_bound(&item) { &mut share.waking } else { &mut share.unbound }.push(item);
        if share.waking.len() == BATCH {
            self.wake(share);
        }
    }

    fn wake(&self, Share { waking, outbox_of_waking, .. }: &mut Share) {
        waking.iter().filter_map(|(_, animation, ..)| animation.animator()).for_each(Animator::fetch_ahead);
        waking.iter_mut().for_each(|item| self.update(item, outbox_of_waking));
        waking.clear();
    }

    #[inline(always)]
    fn is_bound(&self, (_, animation, _, _, surface): &Item) -> bool {
        !animation.is_changed() || animation.is_bound(self.generation, surface.fills_canvas())
    }

    #[inline(always)]
    fn update(&self, (entity, tracked, drawn, sprite, _): &mut Item, outbox: &mut Outbox) {
        let mut is_stale =
            sprite.as_ref().is_some_and(|(sprite, ..)| drawn.has_other_flips_than(sprite) | sprite.is_changed());
        let is_changed = tracked.is_changed();
        let animation = tracked.bypass_change_detection();
        if animation.has_unsent() {
            animation.send_unsent(*entity, outbox);
        }
        if animation.clock == AnimationClock::Virtual {
            is_stale |= animation.follow_clock(self.dt, *entity, outbox);
        }
        is_stale = is_stale || is_changed && (sprite.is_none() || !drawn.shows(animation));
        if is_stale && !sprite.as_mut().is_some_and(|sprite| draw_own(animation, drawn, sprite)) {
            tracked.set_changed();
        }
    }
}
