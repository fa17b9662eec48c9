//! What an inspector or a scene sees of a playback, and how its edits are taken.

use super::SpriteAnimation;
use super::playback::{MachineSource, Playback};
use super::waiting::Sort;
use crate::{Aseprite, StateMachine};
use bevy::prelude::*;
use celplay::{Animator, Error, Result, Snapshot};
use serde::{Deserialize, Serialize};
use std::any::TypeId;

#[derive(Reflect, Clone, PartialEq)]
#[reflect(Clone, Default)]
#[type_path = "bevy_celplay::animation"]
pub(super) struct PlaybackView {
    clip: String,
    /// In seconds.
    time: f64,
    speed: f32,
    paused: bool,
    machine: Option<Handle<StateMachine>>,
    sheets: Vec<Handle<Aseprite>>,
    /// A [`Saved`] as JSON, which every scene format can hold.
    saved: String,
}

impl Default for PlaybackView {
    fn default() -> Self {
        let (clip, machine, sheets, saved) = default();
        Self { clip, time: 0.0, speed: 1.0, paused: false, machine, sheets, saved }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    snapshot: Option<Snapshot>,
    /// The TOML of one that is no asset.
    machine: Option<String>,
}

impl Saved {
    fn read(json: &str) -> Result<(Option<Snapshot>, Option<StateMachine>)> {
        let Self { snapshot, machine } =
            serde_json::from_str(json).map_err(|cause| Error::invalid(cause.to_string()))?;
        Ok((snapshot, machine.as_deref().map(StateMachine::from_toml).transpose()?))
    }
}

#[derive(Clone, Default)]
pub(super) struct Viewed {
    before: PlaybackView,
    pub edited: PlaybackView,
}

impl Playback {
    pub fn view(&self) -> &Viewed {
        self.viewed.get_or_init(|| {
            let view = self.describe();
            Box::new(Viewed { before: view.clone(), edited: view })
        })
    }

    pub fn view_mut(&mut self) -> &mut PlaybackView {
        self.view();
        &mut self.viewed.get_mut().expect("it has just been made").edited
    }

    fn describe(&self) -> PlaybackView {
        let (animator, seldom) = (self.player.as_ref().map(|player| &player.animator), &self.seldom);
        let mut saved = Saved { snapshot: animator.map(Animator::snapshot), machine: None };
        let mut view =
            PlaybackView { sheets: seldom.sheets.iter().map(|added| added.asset.clone()).collect(), ..default() };
        match &seldom.machine {
            Some(MachineSource::Code(machine)) => saved.machine = machine.toml().map(String::from),
            Some(MachineSource::Asset(asset)) => view.machine = Some(asset.clone()),
            None => {}
        }
        view.saved = serde_json::to_string(&saved).unwrap_or_default();
        let Some(animator) = animator else {
            return PlaybackView {
                clip: seldom.waiting.clip().filter(|name| !name.starts_with('\0')).unwrap_or_default().into(),
                ..view
            };
        };
        let typed = seldom.unknown_clip.as_ref().filter(|(_, meanwhile)| *meanwhile == animator.clip().id());
        PlaybackView {
            clip: typed.map_or(animator.clip().name(), |(name, _)| name).into(),
            time: animator.time().as_ms() / 1000.0,
            speed: animator.speed(),
            paused: animator.is_paused(),
            ..view
        }
    }
}

impl SpriteAnimation {
    /// Turns what reflection has changed into calls. It must come before any other change.
    #[inline]
    pub(super) fn take_edits(&mut self) {
        if self.playback.viewed.get().is_some() {
            self.take_view();
        }
    }

    /// A scene that was saved again before its assets had loaded would lose its state among the waiting calls.
    /// So edits stay as they are until they are about to be bound, and then go first.
    pub(super) fn take_first_edits(&mut self) {
        if let Some(viewed) = self.playback.viewed.take() {
            // A machine that the game has given meanwhile must be there for the snapshot to be restored into.
            let waiting = &mut self.playback.seldom.waiting.0;
            let later: Vec<_> = waiting.extract_if(.., |call| call.sort != Sort::Machine).collect();
            self.call_edits(*viewed);
            self.playback.seldom.waiting.0.extend(later);
        }
    }

    #[cold]
    fn take_view(&mut self) {
        let is_edited = self.playback.viewed.get().is_some_and(|viewed| viewed.before != viewed.edited);
        if let Some(viewed) = (self.player().is_some() || !is_edited).then(|| self.playback.viewed.take()).flatten() {
            self.call_edits(*viewed);
        }
    }

    fn call_edits(&mut self, Viewed { before, edited }: Viewed) {
        if before == edited {
            return;
        }
        let is_restored = edited.saved != before.saved && !edited.saved.is_empty();
        let (snapshot, code) = match is_restored.then(|| Saved::read(&edited.saved)) {
            Some(Ok((snapshot, code))) => (snapshot.map(Ok), code),
            Some(Err(error)) => (Some(Err(error.at("a scene's animation"))), None),
            None => (None, None),
        };
        for (index, asset) in edited.sheets.iter().enumerate() {
            match before.sheets.get(index) {
                None => self.add_sheet(asset.clone()),
                Some(old) if old != asset => self.hold_calls().sheets[index].asset = asset.clone(),
                Some(_) => {}
            }
        }
        let asset = edited.machine.clone().filter(|_| edited.machine != before.machine).map(MachineSource::Asset);
        let has_newer = self.playback.seldom.waiting.0.iter().any(|call| call.sort == Sort::Machine);
        if let Some(machine) = asset.or(code.map(MachineSource::Code)).filter(|_| !has_newer) {
            self.start_machine(machine);
        }
        let sort = Sort::Custom(TypeId::of::<Self>());
        if let Some(snapshot) = snapshot {
            self.call(sort, "", move |animator, _| animator.restore(&snapshot?));
        }
        if edited.clip != before.clip {
            let unknown =
                |animator: &&Animator| animator.sheets().iter().all(|sheet| sheet.find_clip(&edited.clip).is_none());
            let meanwhile = self.animator().filter(unknown).map(|animator| animator.clip().id());
            self.playback.seldom.unknown_clip = meanwhile.map(|meanwhile| (edited.clip.clone(), meanwhile));
        }
        self.call(sort, "", move |animator, _| edited.apply(&before, animator));
    }
}

impl PlaybackView {
    /// Sets what differs from `before`, unless a restored snapshot has done so.
    fn apply(&self, before: &Self, animator: &mut Animator) -> Result<()> {
        if self.clip != before.clip && !self.clip.is_empty() && self.clip != animator.clip().name() {
            animator.restart(&self.clip)?;
        }
        if self.time != before.time && animator.time() != self.time.into() {
            animator.seek_time(self.time);
        }
        if self.speed != before.speed && self.speed != animator.speed() {
            animator.set_speed(self.speed);
        }
        if self.paused != before.paused {
            animator.set_paused(self.paused);
        }
        Ok(())
    }
}
