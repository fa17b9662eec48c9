//! The animator's verbs, which wait for the asset and log their mistakes.

use super::SpriteAnimation;
use super::playback::{AddedSheet, MachineSource};
use super::waiting::Sort;
use crate::{Aseprite, StateMachine};
use bevy::prelude::*;
use celplay::{Animator, Play, Result, Selector, Ticks};
use std::any::TypeId;

impl SpriteAnimation {
    /// Does anything to its animator: now, or once the asset has loaded. A clone made before then makes the call too.
    pub fn with<F: FnOnce(&mut Animator) -> Result<()> + Clone + Send + Sync + 'static>(&mut self, apply: F) {
        self.call(Sort::Custom(TypeId::of::<F>()), "", move |animator, _| apply(animator));
        if self.animator().is_some_and(|animator| animator.sheets().len() > 1 + self.playback.seldom.sheets_given()) {
            self.playback.generation = None;
        }
    }

    /// See [`Animator::play`].
    pub fn play<'a>(&mut self, play: impl Into<Play<'a>>) {
        self.cue(play.into(), Sort::Repeat, |animator, play| animator.play(play));
    }

    /// See [`Animator::set`].
    pub fn set<'a>(&mut self, play: impl Into<Play<'a>>) {
        self.cue(play.into(), Sort::Repeat, |animator, play| animator.set(play));
    }

    /// See [`Animator::restart`].
    pub fn restart<'a>(&mut self, play: impl Into<Play<'a>>) {
        self.cue(play.into(), Sort::Switch, |animator, play| animator.restart(play));
    }

    /// See [`Animator::queue`].
    pub fn queue<'a>(&mut self, play: impl Into<Play<'a>>) {
        self.cue(play.into(), Sort::Queue, |animator, play| animator.queue(play));
    }

    /// See [`Animator::select`]. A direction for a facing selector has y up, as the rest of Bevy has.
    /// Other selectors compare the value with your own numbers, so they get it as it is.
    pub fn select(&mut self, selector: &Selector, value: Vec2) {
        let (selector, y) = (selector.clone(), if selector.is_facing() { -value.y } else { value.y });
        self.call(Sort::Select, "", move |animator, _| animator.select(&selector, (value.x, y)));
    }

    /// See [`Animator::release`].
    pub fn release(&mut self) {
        self.change(Sort::Release, Animator::release);
    }

    /// See [`Animator::freeze`]. Its layers stand still with it.
    pub fn freeze(&mut self, time: impl Into<Ticks>) {
        let time = time.into();
        self.call(Sort::Freeze(time), "", move |animator, _| {
            animator.freeze(time);
            Ok(())
        });
        self.layers.iter_mut().for_each(|layer| layer.freeze(time));
    }

    /// See [`Animator::set_flip_x`]. Setting `flip_x` on the `Sprite` or `ImageNode` does the same.
    pub fn set_flip_x(&mut self, flip: bool) {
        self.change(Sort::FlipX, move |animator| animator.set_flip_x(flip));
        self.lead_layers();
    }

    /// See [`Animator::set_flip_y`].
    pub fn set_flip_y(&mut self, flip: bool) {
        self.change(Sort::FlipY, move |animator| animator.set_flip_y(flip));
        self.lead_layers();
    }

    /// See [`Animator::show_part`].
    pub fn show_part(&mut self, name: &str, visible: bool) {
        self.call(Sort::Part, name, move |animator, name| animator.show_part(name, visible));
    }

    /// See [`Animator::set_bool`].
    #[inline]
    pub fn set_bool(&mut self, name: &str, value: bool) {
        self.call(Sort::Parameter, name, move |animator, name| animator.set_bool(name, value));
    }

    /// See [`Animator::set_number`].
    #[inline]
    pub fn set_number(&mut self, name: &str, value: f32) {
        self.call(Sort::Parameter, name, move |animator, name| animator.set_number(name, value));
    }

    /// See [`Animator::trigger`].
    #[inline]
    pub fn trigger(&mut self, name: &str) {
        self.call(Sort::Parameter, name, |animator, name| animator.trigger(name));
    }

    /// Puts it under this state machine, in the default state.
    pub fn set_machine(&mut self, machine: &StateMachine) {
        self.start_machine(MachineSource::Code(machine.clone()));
    }

    pub(super) fn start_machine(&mut self, machine: MachineSource) {
        self.hold_calls().machine = Some(machine);
        self.playback.seldom.waiting.push(Sort::Machine, "", |_, _| Ok(()));
    }

    pub(super) fn add_sheet(&mut self, asset: Handle<Aseprite>) {
        self.hold_calls().sheets.push(AddedSheet { asset, art: None });
    }

    fn change(&mut self, sort: Sort, change: impl Fn(&mut Animator) + Clone + Send + Sync + 'static) {
        self.call(sort, "", move |animator, _| {
            change(animator);
            Ok(())
        });
    }
}
