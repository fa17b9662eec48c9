use super::library::AddedMarker;
use super::{Animator, Details, Fade, Playing, WakeOnWrite};
use crate::control::RunningSnapshot;
use crate::playback::{SNAPSHOT_VERSION, Speed, check_snapshot_version};
use crate::{Error, Event, Name, PartVisibility, Play, Playhead, PlayheadSnapshot, Result, SheetId, Ticks, Vec2};
use std::sync::Arc;

/// All of an [`Animator`]'s state, with clips, parts, states and parameters by name. The feature `serde` can save it.
///
/// For rollback within one run of a game, cloning the animator does as well.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Snapshot {
    version: u32,
    playing: SavedPlay,
    stopped: bool,
    speed: f32,
    flip: [bool; 2],
    heading: Vec2,
    pending: Vec<Event>,
    queue: Vec<SavedCue>,
    fade: Option<SavedFade>,
    machine: Option<RunningSnapshot>,
    parts: PartVisibility,
    markers: Vec<AddedMarker>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct SavedPlay {
    sheet: SheetId,
    playhead: PlayheadSnapshot,
    own_speed: Speed,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct SavedCue {
    sheet: SheetId,
    clip: Name,
    options: Play<'static>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct SavedFade {
    outgoing: SavedPlay,
    #[cfg_attr(feature = "serde", serde(default))]
    turned: bool,
    elapsed_ms: Ticks,
    length_ms: Ticks,
}

impl Playing {
    fn save(&self) -> SavedPlay {
        SavedPlay { sheet: self.sheet_id, playhead: self.head.snapshot(&self.sheet), own_speed: self.own_speed }
    }
}

impl Animator {
    /// Its state, for a save or a rollback. Restoring it and replaying gives the same events to the bit.
    pub fn snapshot(&self) -> Snapshot {
        let queue = self.details.queue.iter().map(|cue| SavedCue {
            sheet: cue.sheet,
            clip: self.details.library.clip(cue).shared_name().clone(),
            options: Play { sheet: None, ..cue.options.of(Play::default()) },
        });
        Snapshot {
            version: SNAPSHOT_VERSION,
            playing: self.playing.save(),
            stopped: self.stopped,
            speed: self.details.speed,
            flip: self.flip,
            heading: self.details.heading,
            pending: self.details.pending.clone(),
            queue: queue.collect(),
            fade: self.details.fade.as_ref().map(|fade| SavedFade {
                outgoing: fade.outgoing.save(),
                turned: fade.is_turned,
                elapsed_ms: fade.elapsed,
                length_ms: fade.length,
            }),
            machine: self.details.machine.as_ref().map(|running| running.snapshot()),
            parts: self.details.parts.clone(),
            markers: self.details.library.markers.clone(),
        }
    }

    /// Takes on a snapshot's state. The animator must have the sheets, in the same order, and the state machine.
    ///
    /// If a clip, state or parameter no longer exists, the error names it and nothing is changed.
    pub fn restore(&mut self, saved: &Snapshot) -> Result<()> {
        check_snapshot_version(saved.version)?;
        *self = self.restored(saved).map_err(|error| error.at("cannot restore the snapshot"))?;
        Ok(())
    }

    fn restored(&self, saved: &Snapshot) -> Result<Self> {
        let load = |saved: &SavedPlay| -> Result<Playing> {
            let sheet = self.details.library.checked_sheet(saved.sheet)?;
            let head = Playhead::restore(sheet, &saved.playhead)?;
            Ok(Playing { sheet: sheet.clone(), sheet_id: saved.sheet, head, own_speed: saved.own_speed })
        };
        let fade = match saved.fade.as_ref().filter(|fade| fade.elapsed_ms < fade.length_ms) {
            Some(fade) => Some(Fade {
                outgoing: load(&fade.outgoing)?,
                is_turned: fade.turned,
                elapsed: fade.elapsed_ms,
                length: fade.length_ms,
            }),
            None => None,
        };
        let machine = match (&self.details.machine, &saved.machine) {
            (Some(running), Some(saved)) => Some(Box::new(running.restored(saved)?)),
            (None, None) => None,
            _ => {
                return Err(Error::invalid("only one of the snapshot and the animator has a state machine")
                    .help("set the animator up as it was, and then restore it"));
            }
        };
        let mut library = self.details.library.clone();
        if library.markers != saved.markers {
            Arc::make_mut(&mut library).markers.clone_from(&saved.markers);
        }
        let queue = saved.queue.iter().map(|cue| self.details.library.find(cue.options.of(&*cue.clip).on(cue.sheet)));
        let details = Details {
            speed: saved.speed,
            heading: saved.heading,
            pending: saved.pending.clone(),
            queue: queue.collect::<Result<_>>()?,
            fade,
            machine,
            parts: saved.parts.clone(),
            library,
        };
        let (playing, stopped, flip) = (load(&saved.playing)?, saved.stopped, saved.flip);
        Ok(Self { playing, stopped, flip, log: Default::default(), details: WakeOnWrite::new(details) })
    }
}
