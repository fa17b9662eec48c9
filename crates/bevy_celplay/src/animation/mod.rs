mod waiting;

use crate::asset::Art;
use crate::{AnimationClock, Aseprite, StateMachine};
use bevy::prelude::*;
use celplay::{Animator, Blend, Play, Pose, Result, Selector, Ticks};
use std::sync::Arc;
use waiting::{Call, Sort};

/// Plays an [`Aseprite`] on its entity: as an `ImageNode` if the entity has a `Node`, and otherwise as a `Sprite`.
///
/// Calls made before the asset has loaded are kept, and take effect when it does. If none chooses a clip, the first plays.
/// A wrong name is logged once, with the names that exist.
#[derive(Component, Reflect, Default)]
#[reflect(Component, Default)]
#[require(Visibility)]
pub struct SpriteAnimation {
    /// What it plays. Put another here, such as a skin with the same tags, and it keeps its clip and time.
    /// Calls made from then on wait for the new one.
    pub asset: Handle<Aseprite>,
    /// Shows only this slice's picture, with its pivot and nine-patch centre.
    pub slice: Option<String>,
    /// The clip to begin with, for scenes and inspectors.
    pub first_clip: Option<String>,
    /// The point of the canvas, in pixels from its top left, that lies on the entity's position.
    /// Without one it is the frame's pivot, or else the middle of the canvas.
    pub origin: Option<Vec2>,
    /// Which time moves it.
    pub clock: AnimationClock,
    /// Whether to send an event for every frame too. That is most events, and few games want them.
    pub frame_events: bool,
    #[reflect(ignore)]
    pub(crate) player: Option<Player>,
    #[reflect(ignore)]
    waiting: Vec<Call>,
    /// Time that [`SpriteAnimation::advance`] has given, for the manual clock.
    #[reflect(ignore)]
    pub(crate) given_time: Ticks,
}

pub(crate) struct Player {
    pub animator: Animator,
    pub art: Arc<Art>,
    /// Where the art came from.
    asset: AssetId<Aseprite>,
    /// The flips that were last written to the picture. If it has others now, the game has set them there.
    pub drawn_flips: [bool; 2],
    /// True until the first advance, which takes no time, so that a slow load cannot skip the first frame.
    pub is_new: bool,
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
        let machine = machine.clone();
        self.control(move |animator| machine.control(animator));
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
    pub fn animator(&self) -> Option<&Animator> {
        self.player.as_ref().map(|player| &player.animator)
    }

    /// Does anything to its animator: now, or once the asset has loaded. Until then only the last call from each place
    /// in your code is kept.
    pub fn with<F: FnOnce(&mut Animator) -> Result<()> + Send + Sync + 'static>(&mut self, apply: F) {
        self.call("", move |animator, _| apply(animator));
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
        self.control(move |animator| animator.select(&selector, (value.x, y)));
    }

    /// See [`Animator::set_flip_x`]. Setting `flip_x` on the `Sprite` or `ImageNode` does the same.
    pub fn set_flip_x(&mut self, flip: bool) {
        self.with(move |animator| {
            animator.set_flip_x(flip);
            Ok(())
        });
    }

    /// See [`Animator::show_part`].
    pub fn show_part(&mut self, name: &str, visible: bool) {
        self.call(name, move |animator, name| animator.show_part(name, visible));
    }

    /// See [`Animator::set_bool`].
    pub fn set_bool(&mut self, name: &str, value: bool) {
        self.call(name, move |animator, name| animator.set_bool(name, value));
    }

    /// See [`Animator::set_number`].
    pub fn set_number(&mut self, name: &str, value: f32) {
        self.call(name, move |animator, name| animator.set_number(name, value));
    }

    /// See [`Animator::trigger`].
    pub fn trigger(&mut self, name: &str) {
        self.call(name, |animator, name| animator.trigger(name));
    }

    /// Gives time to an animation on [`AnimationClock::Manual`]. It is spent in this frame's `Advance`.
    pub fn advance(&mut self, dt: impl Into<Ticks>) {
        self.given_time += dt.into();
    }

    /// A pose with this entity's origin.
    #[inline]
    pub(crate) fn placed<'a>(&self, pose: Pose<'a>) -> Pose<'a> {
        self.origin.map_or(pose.with_anchor((0.5, 0.5)), |origin| pose.with_origin(origin.to_array()))
    }

    /// Each rectangle to draw, bottom first, with its texture and opacity.
    pub(crate) fn quads(&self) -> impl Iterator<Item = (celplay::Quad, &Handle<Image>, f32)> {
        self.player.iter().flat_map(move |Player { animator, art, .. }| {
            // Sheets that the game added to the animator have no textures here.
            let own = animator.blend().filter(|blend| blend.pose.sheet().is(art.sprite.sheet()));
            own.flat_map(move |Blend { pose, alpha, .. }| {
                self.placed(pose).quads().map(move |quad| (quad, &art.pages[quad.page], alpha))
            })
        })
    }

    /// Takes on flips that the game has set on the picture itself, and gives those that the picture should have.
    pub(crate) fn settle_flips(&mut self, on_picture: [bool; 2]) -> [bool; 2] {
        let Some(Player { animator, drawn_flips, .. }) = &mut self.player else { return on_picture };
        if on_picture[0] != drawn_flips[0] {
            animator.set_flip_x(on_picture[0]);
        }
        if on_picture[1] != drawn_flips[1] {
            animator.set_flip_y(on_picture[1]);
        }
        *drawn_flips = [animator.flip_x(), animator.flip_y()];
        *drawn_flips
    }
}

impl Player {
    fn apply(&mut self, apply: impl FnOnce(&mut Animator) -> Result<()>) {
        if let Err(error) = apply(&mut self.animator) {
            self.art.log_once(error);
        }
    }
}
