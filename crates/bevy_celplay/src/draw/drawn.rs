use crate::SpriteAnimation;
use crate::animation::Player;
use crate::asset::Art;
use bevy::prelude::*;
use std::sync::{Arc, Weak};

/// What was last written to the picture. It lies outside the animation, so that a rollback of that leaves it true.
#[derive(Component, Clone, Default)]
pub(crate) struct Drawn {
    /// If the picture has others now, the game has set them there.
    flips: [bool; 2],
    /// The art that the entity's own sprite shows, if that and `frame` say it all. This component outlives a removed
    /// animation, and must not keep its art loaded.
    art: Weak<Art>,
    frame: u32,
}

/// The art and frame of an animation whose picture depends on nothing else but its flips.
#[inline(always)]
fn plain_look(animation: &SpriteAnimation) -> Option<(&Arc<Art>, u32)> {
    let Player { animator, art, .. } = animation.player()?;
    let (pose, is_layered) = (animator.pose(), animator.is_fading() || !animation.layers.is_empty());
    let is_plain = pose.is_visible() && pose.sheet_id() == default() && pose.sheet().parts().is_empty();
    (is_plain && !is_layered && !animation.is_placed_by_hand()).then_some((art, pose.frame() as u32))
}

impl Drawn {
    #[inline]
    pub fn has_other_flips_than(&self, sprite: &Sprite) -> bool {
        self.flips != [sprite.flip_x, sprite.flip_y]
    }

    /// Whether the sprite needs no redrawing. A game that sets parameters marks every animation as changed.
    #[inline(always)]
    pub fn shows(&self, animation: &SpriteAnimation) -> bool {
        plain_look(animation).is_some_and(|(art, frame)| self.has_art(art) && frame == self.frame)
            && animation.animator().is_some_and(|animator| [animator.flip_x(), animator.flip_y()] == self.flips)
    }

    /// A new animator takes any flips that the picture has, but for those that it was given itself.
    pub fn start_again(&mut self, is_given: [bool; 2]) {
        *self = Self { flips: [0, 1].map(|axis| self.flips[axis] && is_given[axis]), ..default() };
    }

    /// Notes what the entity's own sprite shows, or that children show some of it.
    #[inline]
    pub(super) fn remember(&mut self, animation: Option<&SpriteAnimation>) {
        let (art, frame) = animation.and_then(plain_look).unzip();
        if !art.is_some_and(|art| self.has_art(art)) {
            self.art = art.map(Arc::downgrade).unwrap_or_default();
        }
        self.frame = frame.unwrap_or_default();
    }

    #[inline]
    fn has_art(&self, art: &Arc<Art>) -> bool {
        std::ptr::eq(self.art.as_ptr(), Arc::as_ptr(art))
    }

    /// Passes the game's changes on to the animation, while the sprite stays as it is.
    pub(super) fn read_ahead(&mut self, animation: &mut SpriteAnimation, sprite: &Sprite) {
        if animation.animator().is_some() {
            let on_picture = [sprite.flip_x, sprite.flip_y];
            self.settle(animation, on_picture, sprite.custom_size);
            self.flips = on_picture;
        }
    }

    /// Passes the game's changes on to the animation, and gives the flips that the picture should have.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        animation: &mut SpriteAnimation,
        on_picture: [bool; 2],
        size: Option<Vec2>,
    ) -> [bool; 2] {
        if animation.animator().is_none() {
            return on_picture;
        }
        animation.follow_picture(
            [0, 1].map(|axis| (on_picture[axis] != self.flips[axis]).then_some(on_picture[axis])),
            size,
        );
        self.flips = animation.animator().map_or(on_picture, |animator| [animator.flip_x(), animator.flip_y()]);
        self.flips
    }
}
