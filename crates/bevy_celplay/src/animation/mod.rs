//! The component, and all that needs its insides.

mod binding;
mod calls;
mod layers;
mod playback;
mod reflect;
mod stepping;
mod view;
mod waiting;
mod world_space;

pub use layers::AnimationLayer;
pub(crate) use playback::Player;
pub(crate) use stepping::Outbox;
pub use world_space::WorldBox;
#[cfg(feature = "gizmos")]
pub(crate) use world_space::{world_point, world_rect};

use crate::draw::Drawn;
use crate::{AnimationClock, Aseprite, StateMachine};
use bevy::prelude::*;
use celplay::{Animator, Play};
use playback::{MachineSource, Playback};

/// Plays an [`Aseprite`] on its entity: on its `Node`, on its mesh or material, and otherwise as a `Sprite`.
///
/// Calls made before the asset has loaded are kept, and take effect when it does. If none chooses a clip, the first plays.
/// A wrong name is logged once, with the names that exist.
///
/// A clone plays on from where this is, and so does one in a saved scene.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component, Clone, Default, no_field_bounds)]
#[require(Visibility, Drawn)]
pub struct SpriteAnimation {
    /// What it plays. Put another here, such as a skin with the same tags, and it keeps its clip and time.
    /// Calls made from then on wait for the new one.
    pub asset: Handle<Aseprite>,
    /// Shows only this slice's picture, with its pivot and nine-patch centre.
    pub slice: Option<String>,
    /// The clip to begin with, for scenes and inspectors.
    pub first_clip: Option<String>,
    /// The point of the canvas, in pixels from its top left, that lies on the entity's position.
    /// Without one it is the frame's own origin or pivot, or else the middle of the canvas.
    pub origin: Option<Vec2>,
    /// Which time moves it.
    pub clock: AnimationClock,
    /// Whether to send an event for every frame too. That is most events, and few games want them.
    pub frame_events: bool,
    /// More animations on this entity, so that the legs can run while the arms shoot.
    pub layers: Vec<AnimationLayer>,
    playback: Playback,
}

impl SpriteAnimation {
    /// An animation of this asset.
    pub fn new(asset: Handle<Aseprite>) -> Self {
        Self { asset, ..default() }
    }

    /// Begins with this clip.
    #[must_use]
    pub fn playing<'a>(mut self, play: impl Into<Play<'a>>) -> Self {
        self.play(play);
        self
    }

    /// Begins under this state machine.
    #[must_use]
    pub fn with_machine(mut self, machine: &StateMachine) -> Self {
        self.set_machine(machine);
        self
    }

    /// Begins under this state machine, and follows it through reloads in the state that it is in.
    #[must_use]
    pub fn with_machine_asset(mut self, machine: Handle<StateMachine>) -> Self {
        self.start_machine(MachineSource::Asset(machine));
        self
    }

    /// Can play the clips of this asset too. See [`Animator::add_sheet`].
    #[must_use]
    pub fn with_sheet(mut self, asset: Handle<Aseprite>) -> Self {
        self.add_sheet(asset);
        self
    }

    /// Shows only this slice's picture.
    #[must_use]
    pub fn with_slice(self, name: &str) -> Self {
        Self { slice: Some(name.into()), ..self }
    }

    /// Is moved by this clock.
    #[must_use]
    pub fn with_clock(self, clock: AnimationClock) -> Self {
        Self { clock, ..self }
    }

    /// Its animator, once the asset has loaded.
    #[inline]
    pub fn animator(&self) -> Option<&Animator> {
        self.player().map(|player| &player.animator)
    }

    #[inline]
    pub(crate) fn player(&self) -> Option<&Player> {
        self.playback.player.as_ref()
    }
}
