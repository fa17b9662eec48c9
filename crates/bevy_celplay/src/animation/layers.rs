use super::SpriteAnimation;
use bevy::prelude::*;
use celplay::{Error, Name};

/// One more animation on an entity, which it derefs to. It has its own asset, clips, machine and boxes, and takes its
/// clock, size and turns from the entity's.
#[derive(Reflect, Clone, Deref, DerefMut)]
#[reflect(Clone, no_field_bounds)]
pub struct AnimationLayer {
    /// What [`SpriteAnimation::layer`] and its events call it.
    pub name: String,
    /// A higher order draws later, and so does the later of two with the same. The entity's own animation has 0.
    pub order: i32,
    /// How strongly it is drawn, from 0 to 1. At 0 it is not drawn, but plays on.
    pub weight: f32,
    /// What it plays.
    #[deref]
    pub animation: SpriteAnimation,
    /// The entity's flips when this last turned with it.
    followed_flips: [bool; 2],
}

impl AnimationLayer {
    /// A layer of weight 1.
    pub fn new(name: &str, order: i32, animation: SpriteAnimation) -> Self {
        Self { name: name.into(), order, weight: 1.0, animation, followed_flips: [false; 2] }
    }

    /// An animation that the game has put in place of the last has made none of that one's turns.
    pub(super) fn forget_turns_if_new(&mut self) {
        self.take_edits();
        // What is still to be viewed is a scene's, which has made them.
        if self.player().is_none() && self.playback.viewed.get().is_none() {
            let is_given = self.awaited_flips();
            self.followed_flips = [0, 1].map(|axis| self.followed_flips[axis] && is_given[axis]);
        }
    }

    pub(super) fn label(&self) -> Name {
        self.name.as_str().into()
    }
}

impl SpriteAnimation {
    /// Has this [layer](AnimationLayer) too, in place of any of that name.
    #[must_use]
    pub fn with_layer(mut self, name: &str, order: i32, animation: Self) -> Self {
        self.layers.retain(|layer| layer.name != name);
        self.layers.push(AnimationLayer::new(name, order, animation));
        self
    }

    /// The layer of this name. A wrong name is logged once.
    pub fn layer(&self, name: &str) -> Option<&AnimationLayer> {
        Some(&self.layers[self.layer_index(name)?])
    }

    /// The layer of this name, to play on.
    pub fn layer_mut(&mut self, name: &str) -> Option<&mut AnimationLayer> {
        let index = self.layer_index(name)?;
        Some(&mut self.layers[index])
    }

    fn layer_index(&self, name: &str) -> Option<usize> {
        let names = self.layers.iter().map(|layer| &*layer.name);
        let index = names.clone().position(|known| known == name);
        if index.is_none() {
            self.log_once(Error::unknown("layer", name, names));
        }
        index
    }

    /// Gives the layers its scale, and any turn that it has made. Between turns, a layer may face its own way.
    #[inline]
    pub(super) fn lead_layers(&mut self) {
        let Some(player) = &self.playback.player else { return };
        for layer in &mut self.layers {
            let flips @ [flip_x, flip_y] = [player.animator.flip_x(), player.animator.flip_y()];
            let [had_x, had_y] = std::mem::replace(&mut layer.followed_flips, flips);
            layer.playback.scale = self.playback.scale;
            if flip_x != had_x {
                layer.set_flip_x(flip_x);
            }
            if flip_y != had_y {
                layer.set_flip_y(flip_y);
            }
        }
    }
}
