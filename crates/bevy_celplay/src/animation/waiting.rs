//! Calls that come before the asset does, and how they are made once it has come.

use super::{Player, SpriteAnimation};
use crate::asset::Art;
use celplay::{Animator, Play, Result};
use std::any::TypeId;
use std::sync::Arc;

/// A call that waits for the asset.
pub(super) struct Call {
    sort: Sort,
    name: String,
    apply: Box<Apply>,
}

/// A later call of the same sort and name replaces a waiting one, so that calling on every frame piles nothing up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    /// Changes to the named clip.
    Switch,
    /// Asks again for the clip of the last switch, whose options must outlast it.
    Repeat,
    /// Each of these counts, so none is replaced.
    Queue,
    /// Lets a selector or a machine choose the clip, from this place in the code.
    Control(TypeId),
    /// Anything else, from this place in the code.
    Other(TypeId),
}

type Apply = dyn FnOnce(&mut Animator, &str) -> Result<()> + Send + Sync;

impl SpriteAnimation {
    /// The player, unless calls must wait: for the asset, or behind others that did.
    fn ready(&mut self) -> Option<&mut Player> {
        self.player.as_mut().filter(|player| player.asset == self.asset.id() && self.waiting.is_empty())
    }

    /// `if_same` is what the call amounts to when its clip is the last that was switched to.
    pub(super) fn cue(&mut self, play: Play<'_>, if_same: Sort, verb: fn(&mut Animator, Play<'_>) -> Result<()>) {
        if let Some(player) = self.ready() {
            return player.apply(|animator| verb(animator, play));
        }
        let (id, options) = (play.id(), play.of(Play::default()));
        // No clip's name needs a NUL, so this tells waiting ids apart from names and from each other.
        let name = id.map_or_else(|| play.name().unwrap_or_default().to_owned(), |id| format!("\0{}", id.index()));
        let is_same = self.waiting.iter().rfind(|call| call.sort == Sort::Switch).is_some_and(|call| call.name == name);
        let sort = if is_same || if_same == Sort::Queue { if_same } else { Sort::Switch };
        self.wait(sort, &name, move |animator, name| verb(animator, options.of(id.map_or(Play::new(name), Play::new))));
    }

    pub(super) fn control<F: FnOnce(&mut Animator) -> Result<()> + Send + Sync + 'static>(&mut self, apply: F) {
        match self.ready() {
            Some(player) => player.apply(apply),
            None => self.wait(Sort::Control(TypeId::of::<F>()), "", move |animator, _| apply(animator)),
        }
    }

    pub(super) fn call<F: FnOnce(&mut Animator, &str) -> Result<()> + Send + Sync + 'static>(
        &mut self,
        name: &str,
        apply: F,
    ) {
        match self.ready() {
            Some(player) => player.apply(|animator| apply(animator, name)),
            None => self.wait(Sort::Other(TypeId::of::<F>()), name, apply),
        }
    }

    fn wait(
        &mut self,
        sort: Sort,
        name: &str,
        apply: impl FnOnce(&mut Animator, &str) -> Result<()> + Send + Sync + 'static,
    ) {
        let replaces = |earlier: Sort| match sort {
            Sort::Queue => false,
            Sort::Switch => matches!(earlier, Sort::Switch | Sort::Repeat),
            _ => earlier == sort,
        };
        self.waiting.retain(|call| !replaces(call.sort) || call.name != name);
        self.waiting.push(Call { sort, name: name.into(), apply: Box::new(apply) });
    }

    /// Whether [`bind`](Self::bind) would have nothing to do.
    pub(crate) fn is_bound_to(&self, art: &Arc<Art>) -> bool {
        let has_it = |player: &Player| Arc::ptr_eq(&player.art, art) && player.asset == self.asset.id();
        self.player.as_ref().is_some_and(has_it) && self.waiting.is_empty()
    }

    /// Starts on this art, or moves over to it, and makes the calls that have waited.
    pub(crate) fn bind(&mut self, art: Arc<Art>) {
        let (asset, sheet, waiting) = (self.asset.id(), art.sprite.sheet(), std::mem::take(&mut self.waiting));
        let will_choose = waiting.iter().any(|call| !matches!(call.sort, Sort::Other(_)));
        let mut needs_clip = self.player.is_none();
        let player = self.player.get_or_insert_with(|| Player {
            animator: Animator::new(sheet),
            art: art.clone(),
            asset,
            drawn_flips: [false; 2],
            is_new: true,
        });
        player.asset = asset;
        if !Arc::ptr_eq(&player.art, &art) {
            // A clip that the game is leaving anyway is not missed, and needs no stand-in.
            needs_clip = will_choose && sheet.clip(player.animator.clip().name()).is_err();
            if needs_clip {
                player.animator.stop();
            }
            player.art = art.clone();
            player.apply(|animator| animator.reload(sheet));
        } else if needs_clip {
            if let Some(clip) = &self.first_clip {
                player.apply(|animator| animator.play(clip));
            }
            // It goes first, so that a seek or a stop has something to act on.
            if !will_choose && !player.animator.is_playing() {
                player.apply(|animator| animator.play(Play::default()));
            }
            needs_clip = !player.animator.is_playing();
        }
        for Call { name, apply, .. } in waiting {
            player.apply(|animator| apply(animator, &name));
            needs_clip &= !player.animator.is_playing() && !player.animator.is_finished();
        }
        // Every choice was a mistake.
        if needs_clip {
            player.apply(|animator| animator.play(Play::default()));
        }
    }
}
