//! What picks clips: state machines and selectors.

use crate::js::Result;
use crate::sprite::Sprite;
use celplay::{Definition, OwnedPlay};
use wasm_bindgen::prelude::*;

pub fn play_options(json: Option<String>) -> celplay::Result<OwnedPlay> {
    json.map_or_else(|| Ok(OwnedPlay::default()), |json| celplay_flat::play_from_json(&json))
}

/// A state machine.
#[wasm_bindgen]
pub struct Machine(pub(crate) celplay::Machine);

#[wasm_bindgen]
impl Machine {
    pub fn from_json(json: &str, sprites: Vec<Sprite>) -> Result<Self> {
        Ok(Self::build(celplay_flat::machine_from_json(json)?, &sprites)?)
    }

    pub fn from_toml(file: &str, bytes: &[u8], sprites: Vec<Sprite>) -> Result<Self> {
        let built = celplay::machine_from_toml(bytes).and_then(|definition| Self::build(definition, &sprites));
        Ok(built.map_err(|error| error.in_file(file))?)
    }

    pub fn states(&self) -> Vec<String> {
        self.0.states().map(str::to_owned).collect()
    }

    fn build(definition: Definition, sprites: &[Sprite]) -> celplay::Result<Self> {
        definition.build(sprites.iter().map(Sprite::sheet)).map(Self)
    }
}

/// What picks one of several clips by a number or a vector.
#[wasm_bindgen]
pub struct Selector(pub(crate) celplay::Selector);

#[wasm_bindgen]
impl Selector {
    pub fn by_number(sprite: &Sprite, clips: Vec<String>, thresholds: &[f32], play: Option<String>) -> Result<Self> {
        let thresholds = clips.iter().map(String::as_str).zip(thresholds.iter().copied());
        Self::playing(celplay::Selector::by_number(sprite.sheet(), thresholds)?, play)
    }

    pub fn by_vector(sprite: &Sprite, clips: Vec<String>, points: &[f32], play: Option<String>) -> Result<Self> {
        let points = clips.iter().map(String::as_str).zip(points.as_chunks().0.iter().copied());
        Self::playing(celplay::Selector::by_vector(sprite.sheet(), points)?, play)
    }

    pub fn facing(sprite: &Sprite, prefix: &str, play: Option<String>) -> Result<Self> {
        Self::playing(celplay::Selector::facing(sprite.sheet(), prefix)?, play)
    }

    fn playing(selector: celplay::Selector, play: Option<String>) -> Result<Self> {
        Ok(Self(selector.play(play_options(play)?.as_play())))
    }
}
