//! An animator's clips, time and state. `pose` has what it shows.

use crate::control::{Machine, Selector, play_options};
use crate::js::{List, Result};
use crate::look::{Kinds, Look};
use crate::sprite::Sprite;
use crate::stage::Seat;
use celplay_flat::{Clip, How, Place};
use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Events are listed this many at a time, so that a long advance costs only as it is read.
const EVENTS_AT_A_TIME: usize = 1024;

/// An animator, which a [`Stage`](crate::stage::Stage) may share.
#[wasm_bindgen]
pub struct Animator(pub(crate) Rc<RefCell<Member>>);

pub struct Member {
    pub flat: celplay_flat::Animator,
    pub sprites: Vec<Sprite>,
    /// Where the next query puts the origin.
    pub place: Place,
    pub seat: Option<Seat>,
    pub look: Look,
    pub listened_for: Kinds,
}

/// The events of an advance that have not been listed yet.
#[wasm_bindgen]
pub struct Events(celplay::Events, Sprite);

#[wasm_bindgen]
impl Events {
    /// Lists some more, and says whether any may be left.
    pub fn list(&mut self, list: &List) -> bool {
        list_some(&mut self.0, &self.1, list)
    }
}

fn list_some(events: &mut celplay::Events, sprite: &Sprite, list: &List) -> bool {
    events.take(EVENTS_AT_A_TIME).map(|event| sprite.list_event(list, &event)).count() == EVENTS_AT_A_TIME
}

impl Animator {
    /// Up to date, even if it has been asleep on a stage.
    #[inline(never)]
    pub(crate) fn member(&self) -> RefMut<'_, Member> {
        let mut member = self.0.borrow_mut();
        member.wake();
        member
    }

    pub(crate) fn inner(&self) -> RefMut<'_, celplay::Animator> {
        RefMut::map(self.member(), |member| member.flat.inner_mut())
    }

    fn start(&self, how: How, clip: &str, options: Option<String>, sprite: Option<usize>) -> Result<()> {
        let (options, flat) = (play_options(options)?, &mut self.member().flat);
        let clip = match sprite.map(|index| flat.sprite(index)).transpose()? {
            Some(sprite) => Clip::Id(sprite.clip_id(sprite.sheet().clip(clip)?.id())),
            None => Clip::Name(clip),
        };
        Ok(flat.start(how, clip, options.as_play())?)
    }
}

#[wasm_bindgen]
impl Animator {
    #[wasm_bindgen(constructor)]
    pub fn new(sprite: &Sprite) -> Self {
        let flat = celplay_flat::Animator::new(sprite.flat());
        let (place, seat, look, listened_for) = Default::default();
        Self(Rc::new(RefCell::new(Member { flat, sprites: vec![sprite.clone()], place, seat, look, listened_for })))
    }

    pub fn add_sprite(&self, sprite: &Sprite) -> Result<()> {
        let mut member = self.member();
        member.flat.add_sprite(sprite.flat())?;
        member.sprites.push(sprite.clone());
        Ok(())
    }

    pub fn reload(&self, index: usize, sprite: &Sprite) -> Result<()> {
        let mut member = self.member();
        member.flat.sprite(index)?;
        member.sprites[index] = sprite.clone();
        Ok(member.flat.reload(index, sprite.flat())?)
    }

    pub fn play(&self, clip: &str, options: Option<String>, sprite: Option<usize>) -> Result<()> {
        self.start(How::Play, clip, options, sprite)
    }

    pub fn set(&self, clip: &str, options: Option<String>, sprite: Option<usize>) -> Result<()> {
        self.start(How::Set, clip, options, sprite)
    }

    pub fn restart(&self, clip: &str, options: Option<String>, sprite: Option<usize>) -> Result<()> {
        self.start(How::Restart, clip, options, sprite)
    }

    pub fn queue(&self, clip: &str, options: Option<String>, sprite: Option<usize>) -> Result<()> {
        self.start(How::Queue, clip, options, sprite)
    }

    pub fn clear_queue(&self) {
        self.inner().clear_queue();
    }

    pub fn stop(&self) {
        self.inner().stop();
    }

    pub fn stop_after_cycle(&self) {
        self.inner().stop_after_cycle();
    }

    pub fn select(&self, selector: &Selector, x: f32, y: f32) -> Result<()> {
        Ok(self.inner().select(&selector.0, (x, y))?)
    }

    pub fn add_marker(&self, clip: &str, step: u32, text: &str) -> Result<()> {
        Ok(self.inner().add_marker(clip, step, text)?)
    }

    /// Says whether there are events.
    pub fn advance(&self, seconds: f64) -> bool {
        self.inner().tick(seconds)
    }

    /// Lists the first events of the last advance, and gives the rest if there may be any.
    pub fn events(&self, list: &List) -> Option<Events> {
        let Member { flat, sprites, .. } = &*self.member();
        let mut events = flat.inner().detached_events();
        list_some(&mut events, &sprites[0], list).then(|| Events(events, sprites[0].clone()))
    }

    pub fn clip(&self) -> JsValue {
        let Member { flat, sprites, .. } = &*self.member();
        sprites[0].name(flat.inner().clip().name())
    }

    pub fn queued(&self) -> Vec<JsValue> {
        let Member { flat, sprites, .. } = &*self.member();
        flat.inner().queued().map(|clip| sprites[0].name(clip.name())).collect()
    }

    pub fn is_playing(&self) -> bool {
        self.inner().is_playing()
    }

    pub fn is_finished(&self) -> bool {
        self.inner().is_finished()
    }

    pub fn step(&self) -> f64 {
        self.inner().step() as f64
    }

    pub fn time(&self) -> f64 {
        self.inner().time().as_secs()
    }

    pub fn time_left(&self) -> f64 {
        self.inner().time_left().as_secs()
    }

    pub fn progress(&self) -> f64 {
        self.inner().progress()
    }

    pub fn is_paused(&self) -> bool {
        self.inner().is_paused()
    }

    pub fn set_paused(&self, paused: bool) {
        self.inner().set_paused(paused);
    }

    pub fn speed(&self) -> f32 {
        self.inner().speed()
    }

    pub fn set_speed(&self, speed: f32) {
        self.inner().set_speed(speed);
    }

    pub fn seek_step(&self, step: f64) {
        self.inner().seek_step(step as u64);
    }

    pub fn step_by(&self, steps: f64) {
        self.inner().step_by(steps as i64);
    }

    pub fn seek_time(&self, seconds: f64) {
        self.inner().seek_time(seconds);
    }

    pub fn seek_share(&self, share: f64) {
        self.inner().seek_share(share);
    }

    pub fn release(&self) {
        self.inner().release();
    }

    pub fn is_holding(&self) -> bool {
        self.inner().is_holding()
    }

    pub fn freeze(&self, seconds: f64) {
        self.inner().freeze(seconds);
    }

    pub fn freeze_left(&self) -> f64 {
        self.inner().freeze_left().as_secs()
    }

    pub fn in_tag(&self, tag: &str) -> Result<bool> {
        let member = self.member();
        Ok(member.flat.inner().in_tag(tag) || member.check_inner_tag(tag).map(|()| false)?)
    }

    pub fn set_machine(&self, machine: &Machine) -> Result<()> {
        Ok(self.inner().set_machine(&machine.0)?)
    }

    pub fn state(&self) -> JsValue {
        let Member { flat, sprites, .. } = &*self.member();
        flat.inner().state().map_or(JsValue::UNDEFINED, |state| sprites[0].name(state))
    }

    pub fn time_in_state(&self) -> f64 {
        self.inner().time_in_state().as_secs()
    }

    pub fn set_bool(&self, parameter: &str, value: bool) -> Result<()> {
        Ok(self.inner().set_bool(parameter, value)?)
    }

    pub fn set_number(&self, parameter: &str, value: f32) -> Result<()> {
        Ok(self.inner().set_number(parameter, value)?)
    }

    pub fn trigger(&self, parameter: &str) -> Result<()> {
        Ok(self.inner().trigger(parameter)?)
    }

    pub fn reset_trigger(&self, parameter: &str) -> Result<()> {
        Ok(self.inner().reset_trigger(parameter)?)
    }

    pub fn force_state(&self, state: &str) -> Result<()> {
        Ok(self.inner().force_state(state)?)
    }

    pub fn snapshot(&self) -> Result<Vec<u8>> {
        Ok(self.member().flat.snapshot()?)
    }

    pub fn restore(&self, snapshot: &[u8]) -> Result<()> {
        Ok(self.member().flat.restore(snapshot)?)
    }
}
