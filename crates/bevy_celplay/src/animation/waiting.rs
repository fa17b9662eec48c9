//! Calls that come before the asset does.

use super::playback::{Playback, Seldom};
use super::{Player, SpriteAnimation};
use bevy::prelude::*;
use celplay::{Animator, OwnedPlay, Play, Result, Ticks};
use std::any::TypeId;
use std::sync::Arc;

/// While an asset is broken, a game may call `with` or `advance` on every frame for hours. Past this many calls, a `with`
/// replaces the last from the same place in the code, and other calls replace their like from before an `advance` too.
const MOST_CALLS: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct Waiting(pub Vec<Call>);

#[derive(Clone)]
pub(super) struct Call {
    pub sort: Sort,
    name: String,
    apply: Arc<Apply>,
}

/// A later call of the same sort and name replaces a waiting one, so that calling on every frame piles nothing up.
/// It leaves those that have had time to act.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    /// Changes to the named clip.
    Switch,
    /// Asks again for the clip of the last switch, whose options must outlast it.
    Repeat,
    /// Each of these counts, so none is replaced.
    Queue,
    Select,
    /// Marks where the state machine starts.
    Machine,
    Parameter,
    Part,
    Release,
    FlipX,
    FlipY,
    /// Only the longest counts.
    Freeze(Ticks),
    /// From [`SpriteAnimation::advance`].
    Time(Ticks),
    /// The game's own closure, from this place in its code. Each of these counts too.
    Custom(TypeId),
}

type Apply = dyn Fn(&mut Animator, &str) -> Result<()> + Send + Sync;

impl Sort {
    pub fn chooses_clip(self) -> bool {
        matches!(self, Self::Switch | Self::Repeat | Self::Queue | Self::Select | Self::Machine)
    }
}

impl Waiting {
    #[cold]
    pub fn push(
        &mut self,
        sort: Sort,
        name: &str,
        apply: impl FnOnce(&mut Animator, &str) -> Result<()> + Clone + Send + Sync + 'static,
    ) {
        if let Sort::Freeze(time) = sort
            && self.0[self.first_since_time()..].iter().any(|call| matches!(call.sort, Sort::Freeze(own) if own > time))
        {
            return;
        }
        self.make_room(sort, name);
        self.0.push(Call {
            sort,
            name: name.into(),
            apply: Arc::new(move |animator, name| apply.clone()(animator, name)),
        });
        self.0.dedup_by(|later, earlier| match (later.sort, &mut earlier.sort) {
            (Sort::Time(more), Sort::Time(time)) => {
                *time += more;
                true
            }
            _ => false,
        });
    }

    /// Removes the calls that one of this sort and name replaces.
    fn make_room(&mut self, sort: Sort, name: &str) {
        let is_full = self.0.len() >= MOST_CALLS;
        let first = if is_full { 0 } else { self.first_since_time() };
        let mut remove = |first: usize, is_replaced: &dyn Fn(&Call) -> bool| {
            self.0.extract_if(first.., |call| is_replaced(call)).count() > 0
        };
        match sort {
            Sort::Queue | Sort::Time(_) => {}
            Sort::Custom(_) if !is_full => {}
            Sort::Custom(_) => {
                warn_once!("{MOST_CALLS} calls wait for a sprite, so further calls of `with` replace earlier ones");
                self.0.iter().rposition(|call| call.sort == sort).map(|last| self.0.remove(last));
            }
            // Only the last machine is kept, and the parameters so far were for the one before.
            Sort::Machine => {
                if remove(0, &|call| call.sort == Sort::Machine) {
                    remove(0, &|call| call.sort == Sort::Parameter);
                }
            }
            Sort::Freeze(_) => _ = remove(first, &|call| matches!(call.sort, Sort::Freeze(_))),
            Sort::Switch => {
                remove(first, &|call| matches!(call.sort, Sort::Switch | Sort::Repeat) && call.name == name);
            }
            _ => _ = remove(first, &|call| call.sort == sort && call.name == name),
        }
    }

    /// Where the calls since the last `advance` begin.
    fn first_since_time(&self) -> usize {
        self.0.iter().rposition(|call| matches!(call.sort, Sort::Time(_))).map_or(0, |last| last + 1)
    }

    /// The clip that was last switched to.
    pub fn clip(&self) -> Option<&str> {
        self.0.iter().rfind(|call| call.sort == Sort::Switch).map(|call| &*call.name)
    }
}

impl Call {
    pub fn make(self, playback: &mut Playback) {
        playback.make(self.sort, &self.name, move |animator, name| (self.apply)(animator, name));
    }
}

impl Playback {
    /// Calls the animator, or leaves a parameter until there is the machine that it is for.
    #[inline]
    fn make(
        &mut self,
        sort: Sort,
        name: &str,
        apply: impl FnOnce(&mut Animator, &str) -> Result<()> + Clone + Send + Sync + 'static,
    ) {
        let Some(Player { animator, art, .. }) = &mut self.player else { return };
        let again = (sort == Sort::Parameter).then(|| apply.clone());
        let Err(error) = apply(animator, name) else { return };
        match again.filter(|_| animator.machine().is_none() && self.seldom.machine.is_some()) {
            Some(apply) => self.seldom.parked.push(sort, name, apply),
            None => art.log_once(error),
        }
    }
}

impl SpriteAnimation {
    /// False if calls must wait: for the asset, or behind others that did.
    #[inline]
    fn is_ready(&mut self) -> bool {
        self.take_edits();
        !self.playback.is_waiting && self.player().is_some_and(|player| player.asset == self.asset.id())
    }

    /// Keeps time among the calls that wait. Each layer keeps it among its own.
    #[cold]
    pub(super) fn advance_later(&mut self, dt: Ticks) {
        self.hold_calls().waiting.push(Sort::Time(dt), "", |_, _| Ok(()));
        self.layers.iter_mut().for_each(|layer| layer.advance(dt));
    }

    /// Spends that time.
    pub(super) fn advance_without_layers(&mut self, dt: Ticks) {
        let layers = std::mem::take(&mut self.layers);
        self.advance(dt);
        self.layers = layers;
    }

    /// For each axis, whether a waiting call sets its flip.
    pub(crate) fn awaited_flips(&self) -> [bool; 2] {
        [Sort::FlipX, Sort::FlipY].map(|sort| self.playback.seldom.waiting.0.iter().any(|call| call.sort == sort))
    }

    /// Makes calls wait until it has been bound again.
    pub(super) fn hold_calls(&mut self) -> &mut Seldom {
        self.take_edits();
        (self.playback.is_waiting, self.playback.generation) = (true, None);
        &mut self.playback.seldom
    }

    #[inline]
    pub(super) fn call(
        &mut self,
        sort: Sort,
        name: &str,
        apply: impl FnOnce(&mut Animator, &str) -> Result<()> + Clone + Send + Sync + 'static,
    ) {
        if self.is_ready() {
            self.playback.make(sort, name, apply)
        } else {
            self.hold_calls().waiting.push(sort, name, apply)
        }
    }

    /// `if_same` is what the call amounts to when its clip is the last that was switched to.
    pub(super) fn cue(&mut self, play: Play<'_>, if_same: Sort, verb: fn(&mut Animator, Play<'_>) -> Result<()>) {
        if self.is_ready()
            && let Some(player) = &mut self.playback.player
        {
            return player.apply(|animator| verb(animator, play));
        }
        // No clip's name needs a NUL, so this tells waiting ids apart from names and from each other.
        let name =
            play.id().map_or_else(|| play.name().unwrap_or_default().to_owned(), |id| format!("\0{}", id.index()));
        let (waiting, play) = (&mut self.hold_calls().waiting, OwnedPlay::from(play));
        let sort = if waiting.clip() == Some(&name) || if_same == Sort::Queue { if_same } else { Sort::Switch };
        waiting.push(sort, &name, move |animator, _| verb(animator, play.as_play()));
    }
}
