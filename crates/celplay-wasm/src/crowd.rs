use crate::control::play_options;
use crate::js::{self, Floats, List, Result};
use crate::sprite::Sprite;
use celplay::Vec2;
use celplay_flat::{Clip, Place, Quad};
use wasm_bindgen::prelude::*;

/// Many playheads on one sprite.
#[wasm_bindgen]
pub struct Crowd {
    flat: celplay_flat::Crowd,
    sprite: Sprite,
    places: Vec<Place>,
    quads: Vec<f32>,
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new(sprite: &Sprite) -> Self {
        let (places, quads) = Default::default();
        Self { flat: celplay_flat::Crowd::new(sprite.flat()), sprite: sprite.clone(), places, quads }
    }

    pub fn reload(&mut self, sprite: &Sprite) -> Result<()> {
        self.sprite = sprite.clone();
        Ok(self.flat.reload(sprite.flat())?)
    }

    pub fn size(&self) -> usize {
        self.places.len()
    }

    pub fn add(&mut self, clip: &str, options: Option<String>) -> Result<usize> {
        let member = self.flat.push(Clip::Name(clip), play_options(options)?.as_play())?;
        self.places.push(Place::default());
        Ok(member)
    }

    pub fn remove(&mut self, member: usize) -> Result<()> {
        self.flat.remove(member)?;
        self.places.swap_remove(member);
        Ok(())
    }

    pub fn restart(&mut self, member: usize, clip: &str, options: Option<String>) -> Result<()> {
        Ok(self.flat.restart(member, Clip::Name(clip), play_options(options)?.as_play())?)
    }

    pub fn place(&mut self, member: usize, x: f32, y: f32, scale_x: f32, scale_y: f32) -> Result<()> {
        match self.places.get_mut(member) {
            Some(place) => *place = Place { x, y, scale_x, scale_y },
            None => _ = self.flat.get(member)?,
        }
        Ok(())
    }

    pub fn set_anchor(&mut self, x: f32, y: f32) {
        self.flat.origin_mut().anchor = Vec2::new(x, y);
    }

    pub fn set_speed(&mut self, member: usize, speed: f32) -> Result<()> {
        Ok(self.flat.edit(member, |head, sheet| head.set_speed(sheet, speed))?)
    }

    pub fn set_paused(&mut self, member: usize, paused: bool) -> Result<()> {
        Ok(self.flat.edit(member, |head, _| head.set_paused(paused))?)
    }

    pub fn seek_time(&mut self, member: usize, seconds: f64) -> Result<()> {
        Ok(self.flat.edit(member, |head, sheet| head.seek_time(sheet, seconds))?)
    }

    pub fn clip(&self, member: usize) -> Result<JsValue> {
        Ok(self.sprite.name(self.sprite.sheet().clip_by_id(self.flat.get(member)?.clip()).name()))
    }

    pub fn frame(&self, member: usize) -> Result<usize> {
        Ok(self.flat.pose(member, Place::default())?.frame())
    }

    pub fn is_finished(&self, member: usize) -> Result<bool> {
        Ok(self.flat.get(member)?.is_finished())
    }

    pub fn boxes(&self, member: usize, list: &List) -> Result<()> {
        let place = self.places.get(member).copied().unwrap_or_default();
        self.sprite.list_boxes(list, self.flat.pose(member, place)?.boxes());
        Ok(())
    }

    pub fn advance(&mut self, seconds: f64) {
        self.flat.advance(seconds);
    }

    pub fn events(&self, list: &List) -> Result<()> {
        Ok(self.flat.each_event(|member, event| {
            self.sprite.list_event(list, &event.into());
            js::mark_member(list, member);
        })?)
    }

    /// Works out the quads, and gives how many numbers they take.
    pub fn fill_quads(&mut self) -> Result<usize> {
        self.quads.clear();
        self.flat.quads(&self.places, |Quad { source, target, member, page, flip_x, flip_y, .. }| {
            let ([member, page], [flip_x, flip_y]) =
                ([member, page].map(|id| id as f32), [flip_x, flip_y].map(f32::from));
            self.quads.extend([source.x, source.y, source.w, source.h, target.x, target.y, target.w, target.h]);
            self.quads.extend([flip_x, flip_y, page, member]);
        })?;
        Ok(self.quads.len())
    }

    pub fn copy_quads(&self, into: &Floats) {
        into.set(&self.quads);
    }
}
