//! Moves one animation on, and gathers what the world must be told.

use super::SpriteAnimation;
use crate::{AnimationClock, AnimationEvent};
use bevy::prelude::*;
use celplay::{Event, Ticks};

/// What some advances have brought.
#[derive(Default)]
pub(crate) struct Outbox {
    pub events: Vec<AnimationEvent>,
    /// In each entity's own space.
    pub motions: Vec<(Entity, Vec2)>,
}

/// What calls of [`SpriteAnimation::advance`] have brought, for an entity that they do not know.
#[derive(Default)]
pub(super) struct Unsent(Outbox);

/// A clone has none, or each restore of a rollback would send them again.
impl Clone for Unsent {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl SpriteAnimation {
    /// Moves it on at once, as [`AnimationClock::Manual`] needs. [`events`](Self::events), the hit window and the
    /// motion are then those of this call. Readers and observers get the events of all calls in `Advance`.
    pub fn advance(&mut self, dt: impl Into<Ticks>) {
        let dt = dt.into();
        if self.player().is_none() {
            return self.advance_later(dt);
        }
        let mut unsent = std::mem::take(&mut self.playback.seldom.unsent);
        self.playback.has_unsent |= self.tick(dt, Entity::PLACEHOLDER, &mut unsent.0);
        self.playback.seldom.unsent = unsent;
    }

    /// The events of its last advance, without those of its layers.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let events = self.animator().into_iter().flat_map(celplay::Animator::events);
        events.filter(|event| self.sends(event))
    }

    fn sends(&self, event: &Event) -> bool {
        self.frame_events || !matches!(event, Event::Frame(_))
    }

    /// An advance by the virtual or the fixed clock. Says whether it may look different.
    #[inline(always)]
    pub(crate) fn follow_clock(&mut self, dt: Ticks, entity: Entity, outbox: &mut Outbox) -> bool {
        let Some(player) = &self.playback.player else { return false };
        let dt = if player.is_new { Ticks::ZERO } else { dt };
        self.tick(dt, entity, outbox)
    }

    #[inline(always)]
    fn tick(&mut self, dt: Ticks, entity: Entity, outbox: &mut Outbox) -> bool {
        self.take_edits();
        let Some(player) = &mut self.playback.player else { return false };
        // Memory that is only read need not be written back.
        if player.is_new {
            player.is_new = false;
        }
        let was_fading = player.animator.is_fading();
        let has_events = player.animator.tick(dt);
        if has_events {
            self.report(entity, outbox);
        }
        has_events | was_fading | (!self.layers.is_empty() && self.tick_layers(dt, entity, outbox))
    }

    #[inline(always)]
    fn report(&self, entity: Entity, outbox: &mut Outbox) {
        if self.frame_events || !self.animator().is_some_and(celplay::Animator::has_one_frame_event) {
            self.report_events(entity, outbox);
        }
        let motion = self.motion();
        if motion != Vec2::ZERO {
            outbox.motions.push((entity, motion));
        }
    }

    #[inline(never)]
    fn report_events(&self, entity: Entity, outbox: &mut Outbox) {
        self.events().for_each(|event| outbox.events.push(AnimationEvent { entity, layer: None, event }));
    }

    #[inline(never)]
    fn tick_layers(&mut self, dt: Ticks, entity: Entity, outbox: &mut Outbox) -> bool {
        self.lead_layers();
        let (mut is_changed, motions) = (false, outbox.motions.len());
        for layer in &mut self.layers {
            let first = outbox.events.len();
            is_changed |= layer.tick(dt, entity, outbox);
            outbox.events[first..].iter_mut().for_each(|event| event.layer = Some(layer.label()));
        }
        // Only the entity's own animation moves it.
        outbox.motions.truncate(motions);
        is_changed
    }

    #[inline]
    pub(crate) fn has_unsent(&self) -> bool {
        self.playback.has_unsent
    }

    pub(crate) fn send_unsent(&mut self, entity: Entity, outbox: &mut Outbox) {
        self.playback.has_unsent = false;
        let Outbox { events, motions } = &mut self.playback.seldom.unsent.0;
        outbox.events.extend(events.drain(..).map(|event| AnimationEvent { entity, ..event }));
        outbox.motions.extend(motions.drain(..).map(|(_, motion)| (entity, motion)));
    }

    /// Takes over the events of the time that its layers have spent as they started.
    pub(super) fn take_unsent_of_layers(&mut self) {
        for layer in self.layers.iter_mut().filter(|layer| layer.has_unsent()) {
            let mut outbox = Outbox::default();
            layer.send_unsent(Entity::PLACEHOLDER, &mut outbox);
            let named = outbox.events.into_iter().map(|event| AnimationEvent { layer: Some(layer.label()), ..event });
            self.playback.seldom.unsent.0.events.extend(named);
            self.playback.has_unsent = true;
        }
    }

    /// Whether it has ended, is moved by this clock, and has no calls waiting that may start it again.
    pub(crate) fn has_finished_on(&self, clock: AnimationClock) -> bool {
        self.clock == clock && !self.playback.is_waiting && self.animator().is_some_and(celplay::Animator::is_finished)
    }

    /// Keeps the hit window of a fixed step that another is about to follow.
    pub(crate) fn keep_step(&mut self) {
        self.playback.seldom.earlier_steps.extend(self.playback.player.as_ref().map(|player| player.animator.clone()));
        self.layers.iter_mut().for_each(|layer| layer.keep_step());
    }

    /// Makes the kept steps part of the hit window, or forgets them.
    pub(crate) fn join_steps(&mut self, joins: bool) {
        self.playback.seldom.joins_steps = joins;
        if !joins {
            self.playback.seldom.earlier_steps.clear();
        }
        self.layers.iter_mut().for_each(|layer| layer.join_steps(joins));
    }
}
