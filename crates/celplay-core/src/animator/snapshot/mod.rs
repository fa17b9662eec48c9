mod format;

use super::log::{Log, Stretch};
use super::swings::Swings;
use super::{Animator, Details, Fade, FoundPlay, Library, Playing, WakeOnWrite};
use crate::playback::{SavedSpan, check_snapshot_version};
use crate::{Error, OwnedPlay, Playhead, Result, Ticks};
use format::{Additions, Saved, SavedEntry, SavedFade, SavedPlay, SavedQueuedPlay, VERSION};

/// All of an [`Animator`]'s state, with clips, parts, states and parameters by name. The feature `serde` can save it.
///
/// For rollback within one run of a game, cloning the animator does as well.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Snapshot(Saved);

impl Playing {
    fn save(&self) -> SavedPlay {
        SavedPlay { sheet: self.sheet_id, playhead: self.head.snapshot(&self.sheet), own_speed: self.own_speed }
    }
}

impl Animator {
    /// Its state, for a save or a rollback. After [`restore`](Self::restore) every query answers as it does now, the
    /// hit window too, and replaying gives the same events to the bit.
    pub fn snapshot(&self) -> Snapshot {
        let details = &*self.details;
        let queue = details.queue.iter().map(|found| SavedQueuedPlay {
            sheet: found.sheet,
            clip: self.library().clip(found).shared_name().clone(),
            options: found.settings.with_hold(()),
        });
        let (machine, machine_additions) = self.machine.as_ref().map(|running| running.snapshot(self.coasted)).unzip();
        let mut swings = details.swings.clone();
        if let Some((first, _)) = self.log.stretches().next() {
            swings.follow_to_start(self.sheet_of(first.sheet), first, self.log.lead_in());
        }
        let held = |(place, found): (usize, &FoundPlay)| Some((place, found.settings.hold.clone()?));
        Snapshot(Saved {
            version: VERSION,
            playing: self.playing.save(),
            stopped: self.stopped,
            speed: details.speed,
            flip: self.flip,
            heading: details.heading,
            pending: details.pending.clone(),
            queue: queue.collect(),
            fade: details.fade.as_ref().map(|fade| SavedFade {
                outgoing: fade.outgoing.save(),
                turned: fade.is_turned,
                elapsed_ms: fade.elapsed,
                length_ms: fade.length,
            }),
            machine,
            parts: details.parts.clone(),
            markers: self.library().markers.clone(),
            since_2: Additions {
                hold: details.hold.clone(),
                queued_holds: details.queue.iter().enumerate().filter_map(held).collect(),
                fading_hold: details.fade.as_ref().and_then(|fade| fade.hold.clone()),
                freeze_ms: details.freeze,
                machine: machine_additions.unwrap_or_default(),
                swings: swings.into_saved(),
                follows_gap: details.follows_gap,
                last_advance: self.saved_log(),
            },
        })
    }

    fn saved_log(&self) -> Vec<SavedEntry> {
        let mut is_first = true;
        self.log.map(SavedEntry::Event, |stretch, round| SavedEntry::Stretch {
            sheet: stretch.sheet,
            span: SavedSpan::new(self.library().sheet(stretch.sheet), stretch.span, round),
            // The saved swings have counted the gap before the first.
            follows_gap: !std::mem::take(&mut is_first) && stretch.follows_gap,
            resumed: stretch.is_resumed,
            turned: stretch.is_turned,
        })
    }

    /// Takes on a snapshot's state. The animator must have the sheets, in the same order, and the state machine.
    ///
    /// If a clip, held tag, state or parameter no longer exists, the error names it and nothing is changed.
    pub fn restore(&mut self, Snapshot(saved): &Snapshot) -> Result<()> {
        check_snapshot_version(saved.version, VERSION)?;
        *self = self.restored(saved).map_err(|error| error.at("cannot restore the snapshot"))?;
        Ok(())
    }

    fn restored(&self, saved: &Saved) -> Result<Self> {
        let (library, additions) = (self.library(), &saved.since_2);
        let load = |saved: &SavedPlay| -> Result<Playing> {
            let sheet = library.checked_sheet(saved.sheet)?;
            let head = Playhead::restore(sheet, &saved.playhead)?;
            Ok(Playing { sheet: sheet.clone(), sheet_id: saved.sheet, head, own_speed: saved.own_speed })
        };
        let playing = load(&saved.playing)?;
        if let Some(tag) = &additions.hold {
            playing.sheet.clip_by_id(playing.head.clip()).inner_tag_named(tag)?;
        }
        let fade = match saved.fade.as_ref().filter(|fade| fade.elapsed_ms < fade.length_ms) {
            Some(fade) => Some(Fade {
                outgoing: load(&fade.outgoing)?,
                hold: additions.fading_hold.clone(),
                is_turned: fade.turned,
                elapsed: fade.elapsed_ms,
                length: fade.length_ms,
            }),
            None => None,
        };
        let machine = match (&self.machine, &saved.machine) {
            (Some(running), Some(saved)) => Some(running.restored(saved, &additions.machine)?),
            (None, None) => None,
            _ => {
                return Err(Error::invalid("only one of the snapshot and the animator has a state machine")
                    .help("set the animator up as it was, and then restore it"));
            }
        };
        let mut holds = additions.queued_holds.iter().peekable();
        let queue = saved.queue.iter().enumerate().map(|(place, found)| {
            let hold = holds.next_if(|(held, _)| *held == place).map(|(_, tag)| tag.clone());
            library.find(
                OwnedPlay::with_settings(Some(found.sheet), found.options.with_hold(hold)).as_play().of(&*found.clip),
            )
        });
        let details = Details {
            speed: saved.speed,
            heading: saved.heading,
            pending: saved.pending.clone(),
            queue: queue.collect::<Result<_>>()?,
            fade,
            hold: additions.hold.clone(),
            freeze: additions.freeze_ms,
            swings: Swings::restored(&additions.swings),
            follows_gap: additions.follows_gap,
            parts: saved.parts.clone(),
        };
        let (log, details) = (self.restored_log(saved), WakeOnWrite::new(details));
        Ok(Self { playing, stopped: saved.stopped, flip: saved.flip, log, coasted: Ticks::ZERO, machine, details })
    }

    /// The steps of a clip that is gone are left out: it had ended, so the game does not need it.
    fn restored_log(&self, saved: &Saved) -> Log {
        let mut log = Log::new(Library { sheets: self.sheets().into(), markers: saved.markers.clone() });
        for entry in &saved.since_2.last_advance {
            match *entry {
                SavedEntry::Event(ref event) => log.push_events([event.clone()].into_iter()),
                SavedEntry::Stretch { sheet, ref span, follows_gap, resumed: is_resumed, turned: is_turned } => {
                    if let Some((span, round)) = self.sheets().get(sheet.index()).and_then(|sheet| span.restore(sheet))
                    {
                        log.push_stretch(Stretch { sheet, span, follows_gap, is_resumed, is_turned }, round);
                    }
                }
            }
        }
        log
    }
}
