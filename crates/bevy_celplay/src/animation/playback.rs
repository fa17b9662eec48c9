//! What an animation holds beside the game's choices.

use super::SpriteAnimation;
use super::stepping::Unsent;
use super::view::Viewed;
use super::waiting::Waiting;
use crate::asset::Art;
use crate::state_machine::Build;
use crate::{Aseprite, StateMachine};
use bevy::prelude::*;
use celplay::{Animator, ClipId, Error, Result, Sheet};
use std::sync::{Arc, OnceLock};

/// An update of many entities is bound by memory, so only what it reads lies here, and the rest in [`Seldom`].
#[derive(Clone, Default, TypePath)]
pub(super) struct Playback {
    pub player: Option<Player>,
    /// The [`Library`](crate::bind::Library)'s count of changes when this was bound. With none, it must be bound again.
    pub generation: Option<std::num::NonZeroU32>,
    /// Whether new calls must go behind [`Seldom::waiting`].
    pub is_waiting: bool,
    pub has_unsent: bool,
    /// From a `Sprite`'s `custom_size`.
    pub scale: Option<Vec2>,
    /// What reflection sees. It is made on request, and taken again before anything changes.
    pub viewed: OnceLock<Box<Viewed>>,
    pub seldom: Box<Seldom>,
}

#[derive(Clone)]
pub(crate) struct Player {
    pub animator: Animator,
    pub art: Arc<Art>,
    /// Where the art came from.
    pub(super) asset: AssetId<Aseprite>,
    /// True until the first advance, which takes no time, so that a slow load cannot skip the first frame.
    pub(super) is_new: bool,
}

#[derive(Clone, Default)]
pub(super) struct Seldom {
    /// Calls that wait for the assets.
    pub waiting: Waiting,
    pub machine: Option<MachineSource>,
    /// The last attempt to build that machine.
    pub build: Option<Arc<Build>>,
    /// Parameters that wait for it to be mended.
    pub parked: Waiting,
    /// The animator's sheets after the first. Those that it has not been given yet come last.
    pub sheets: Vec<AddedSheet>,
    pub unsent: Unsent,
    /// The animator after each earlier fixed step of this frame.
    pub earlier_steps: Vec<Animator>,
    /// False within the fixed loop, whose systems have seen each of those already.
    pub joins_steps: bool,
    /// A name that an inspector is still typing, and the clip that played meanwhile.
    pub unknown_clip: Option<(String, ClipId)>,
}

#[derive(Clone)]
pub(super) enum MachineSource {
    Code(StateMachine),
    Asset(Handle<StateMachine>),
}

#[derive(Clone, Default)]
pub(super) struct AddedSheet {
    pub asset: Handle<Aseprite>,
    pub art: Option<Arc<Art>>,
}

impl Seldom {
    /// How many of the added sheets the animator is known to have.
    pub fn sheets_given(&self) -> usize {
        self.sheets.iter().take_while(|added| added.art.is_some() || !added.has_asset()).count()
    }
}

impl AddedSheet {
    /// False for one that the game added by hand, and that no asset has.
    pub fn has_asset(&self) -> bool {
        self.asset != Handle::default()
    }
}

impl Player {
    #[inline]
    pub(super) fn apply(&mut self, apply: impl FnOnce(&mut Animator) -> Result<()>) {
        if let Err(error) = apply(&mut self.animator) {
            self.art.log_once(error);
        }
    }
}

impl SpriteAnimation {
    /// The textures of one of its animator's sheets.
    #[inline]
    pub(crate) fn art_of(&self, sheet: &Sheet) -> Option<&Art> {
        let is_it = |art: &&Art| art.sprite.sheet().is(sheet);
        let added = || self.playback.seldom.sheets.iter().filter_map(|added| added.art.as_deref()).find(is_it);
        Some(&*self.player()?.art).filter(is_it).or_else(added)
    }

    pub(crate) fn log_once(&self, error: Error) {
        if let Some(player) = self.player() {
            player.art.log_once(error);
        }
    }
}
