//! Gives an animation its sheets and its machine, and makes the calls that have waited for them.

use super::playback::{AddedSheet, MachineSource, Playback};
use super::waiting::{Call, Sort};
use super::{Player, SpriteAnimation};
use crate::asset::{Art, Cut};
use crate::bind::Library;
use crate::{Aseprite, StateMachine};
use bevy::prelude::*;
use celplay::{Animator, Error, Play};
use std::num::NonZeroU32;
use std::sync::Arc;

impl SpriteAnimation {
    /// Whether [`bind`](Self::bind) would have nothing to do. `fills_canvas` is for a picture that cannot be trimmed.
    #[inline(always)]
    pub(crate) fn is_bound(&self, generation: NonZeroU32, fills_canvas: bool) -> bool {
        let Playback { player: Some(player), viewed, .. } = &self.playback else { return false };
        let has_cut = match (&player.art.cut, &self.slice) {
            (Cut::Slice(own), Some(wanted)) => own == wanted,
            (Cut::AsLoaded, None) => !fills_canvas,
            (Cut::Untrimmed, None) => fills_canvas,
            _ => false,
        };
        has_cut
            && self.playback.generation == Some(generation)
            && player.asset == self.asset.id()
            && viewed.get().is_none()
            && (self.layers.is_empty() || self.has_bound_layers(generation, fills_canvas))
    }

    #[inline(never)]
    fn has_bound_layers(&self, generation: NonZeroU32, fills_canvas: bool) -> bool {
        self.layers.iter().all(|layer| layer.is_bound(generation, fills_canvas))
    }

    /// Starts on its assets, or moves over to their new versions. Says whether anything may look different.
    pub(crate) fn bind(&mut self, library: &mut Library, fills_canvas: bool) -> bool {
        self.take_edits();
        if !library.sprites.contains(&self.asset) {
            return false;
        }
        self.take_first_edits();
        if self.waits_for_more(library) {
            return false;
        }
        let whole = if fills_canvas { Cut::Untrimmed } else { Cut::AsLoaded };
        let cut = self.slice.clone().map_or_else(|| whole.clone(), Cut::Slice);
        let Some(art) = library.art(self.asset.id(), cut) else { return false };

        let waiting = std::mem::take(&mut self.playback.seldom.waiting).0;
        let will_choose = waiting.iter().any(|call| call.sort.chooses_clip());
        let mut is_changed = !waiting.is_empty() || self.player().is_none_or(|player| !Arc::ptr_eq(&player.art, &art));
        let (playback, first_clip) = (&mut self.playback, self.first_clip.as_deref());
        let is_new = playback.player.is_none();
        let mut needs_clip = playback.take_art(self.asset.id(), art, will_choose);
        is_changed |= playback.take_sheets(library, &whole);
        if is_new && let Some(player) = &mut playback.player {
            needs_clip = !player.begin(first_clip, will_choose);
        }
        if waiting.iter().all(|call| call.sort != Sort::Machine) {
            is_changed |= playback.run_machine(library, false);
        }
        self.make_calls(waiting, needs_clip, library, &whole);
        (self.playback.is_waiting, self.playback.generation) = (false, Some(library.generation()));

        for layer in &mut self.layers {
            layer.forget_turns_if_new();
            is_changed |= layer.bind(library, fills_canvas);
        }
        self.lead_layers();
        self.take_unsent_of_layers();
        is_changed
    }

    /// With `needs_clip`, it has no clip yet, and plays the first if the calls choose none that exists.
    fn make_calls(&mut self, calls: Vec<Call>, mut needs_clip: bool, library: &mut Library, whole: &Cut) {
        for call in calls {
            match call.sort {
                Sort::Machine => _ = self.playback.run_machine(library, true),
                Sort::Time(dt) => {
                    self.playback.play_first_if(needs_clip);
                    self.advance_without_layers(dt);
                }
                sort => {
                    call.make(&mut self.playback);
                    if matches!(sort, Sort::Custom(_)) {
                        self.playback.take_sheets(library, whole);
                    }
                }
            }
            needs_clip &= self.player().is_some_and(Player::has_no_clip);
        }
        self.playback.play_first_if(needs_clip);
    }

    /// Whether a machine, a sheet or a layer that it must start with is on its way. One that has failed is done without.
    fn waits_for_more(&self, library: &Library) -> bool {
        let Playback { player, is_waiting, seldom, .. } = &self.playback;
        let is_loading = |asset: &Handle<Aseprite>| library.is_loading(&library.sprites, asset);
        let layer_waits = |layer: &SpriteAnimation| is_loading(&layer.asset) || layer.waits_for_more(library);
        (player.is_none() || *is_waiting)
            && (matches!(&seldom.machine, Some(MachineSource::Asset(asset)) if library.is_loading(&library.machines, asset))
                || seldom.sheets.iter().any(|added| is_loading(&added.asset))
                || player.is_none() && self.layers.iter().any(|layer| layer_waits(layer)))
    }
}

impl Playback {
    fn play_first_if(&mut self, needs_clip: bool) {
        if let Some(player) = self.player.as_mut().filter(|player| needs_clip && player.has_no_clip()) {
            player.apply(|animator| animator.play(Play::default()));
        }
    }

    /// Says whether the clip that was playing is gone, and has been left for the waiting calls to replace.
    fn take_art(&mut self, asset: AssetId<Aseprite>, art: Arc<Art>, will_choose: bool) -> bool {
        let sheet = art.sprite.sheet();
        let new = || Player { animator: Animator::new(sheet), art: art.clone(), asset, is_new: true };
        let player = self.player.get_or_insert_with(new);
        player.asset = asset;
        if Arc::ptr_eq(&player.art, &art) {
            return false;
        }
        // A clip that the game is leaving anyway is not missed, and needs no stand-in.
        let is_from_it = player.animator.pose().sheet_id() == default();
        let is_left = will_choose && is_from_it && sheet.find_clip(player.animator.clip().name()).is_none();
        if is_left {
            player.animator.stop();
        }
        player.art = art.clone();
        player.apply(|animator| animator.reload(sheet));
        is_left
    }

    /// Finds the assets of sheets that the game has added by hand, and adds and reloads the others.
    fn take_sheets(&mut self, library: &mut Library, cut: &Cut) -> bool {
        let known = self.seldom.sheets_given();
        let (Some(player), added) = (&mut self.player, &mut self.seldom.sheets) else { return false };
        let by_hand = player.animator.sheets().iter().skip(1 + known).map(|sheet| {
            library.asset_of(sheet).map_or_else(
                || {
                    let error = Error::invalid("a sheet that was added to the animator has no textures");
                    player.art.log_once(error.help("add the sheet of an `Aseprite` asset"));
                    AddedSheet::default()
                },
                |(asset, art)| AddedSheet { asset, art: Some(art) },
            )
        });
        let mut is_changed = by_hand.len() > 0;
        added.splice(known..known, by_hand);
        for AddedSheet { asset, art: own } in added.iter_mut().filter(|added| added.has_asset()) {
            // A sheet's id is its place, so none is added after one that is missing.
            let Some(art) = library.art(asset.id(), cut.clone()) else { break };
            let sheet = art.sprite.sheet();
            match own.replace(art.clone()) {
                Some(old) if Arc::ptr_eq(&old, &art) => continue,
                Some(old) => {
                    let id = player.animator.sheet_id(old.sprite.sheet());
                    id.and_then(|id| player.animator.reload_sheet(id, sheet).err())
                        .into_iter()
                        .for_each(|lost| art.log_once(lost));
                }
                None => _ = player.animator.add_sheet(sheet),
            }
            is_changed = true;
        }
        is_changed
    }

    /// Starts the machine, or takes its new version. It is tried again whenever it or the art changes.
    fn run_machine(&mut self, library: &Library, starts: bool) -> bool {
        let source: Option<&StateMachine> = self.seldom.machine.as_ref().and_then(|source| match source {
            MachineSource::Code(machine) => Some(machine),
            MachineSource::Asset(asset) => library.machines.get(asset),
        });
        let (Some(player), Some(source)) = (&mut self.player, source) else { return false };
        let build = source.build(player.animator.sheets());
        let before = self.seldom.build.replace(build.clone());
        if !starts && before.as_ref().is_some_and(|before| Arc::ptr_eq(before, &build)) {
            return false;
        }
        let was_running = before.is_some_and(|before| before.source.is(&build.source) && before.machine.is_ok());
        match &build.machine {
            Ok(machine) if starts => player.apply(|animator| animator.set_machine(machine)),
            Ok(machine) => player.apply(|animator| animator.reload_machine(machine)),
            // The reload of the art has said what no longer fits.
            Err(_) if was_running => {}
            Err(error) => player.art.log_once(error.clone()),
        }
        std::mem::take(&mut self.seldom.parked).0.into_iter().for_each(|call| call.make(self));
        true
    }
}

impl Player {
    /// Plays what comes before the waiting calls, so that a seek or a stop has something to act on.
    fn begin(&mut self, first_clip: Option<&str>, will_choose: bool) -> bool {
        if let Some(clip) = first_clip {
            self.apply(|animator| animator.play(clip));
        }
        if !will_choose && self.has_no_clip() {
            self.apply(|animator| animator.play(Play::default()));
        }
        !self.has_no_clip()
    }

    fn has_no_clip(&self) -> bool {
        !self.animator.is_playing() && !self.animator.is_finished()
    }
}
