//! One character's playback: a clip, a queue, a fade and, if it has one, a state machine.

mod advance;
mod details;
mod events;
mod fade;
mod layers;
mod library;
mod log;
mod parameters;
mod reload;
mod select;
mod snapshot;
mod states;
mod swings;
mod transport;
mod view;
mod window;

pub use events::{EventCursor, Events};
pub use fade::Blend;
pub use layers::{Layers, LayersSnapshot};
pub use snapshot::Snapshot;
pub use window::WindowBox;

use crate::control::RunningMachine;
use crate::playback::{Opening, Settings, Speed};
use crate::{ClipId, Event, Play, Playhead, Result, Sheet, SheetId, Ticks};
use details::{Details, WakeOnWrite};
use fade::Fade;
use library::Library;
use log::Log;

/// A playhead with its sheet.
#[derive(Clone, Debug)]
struct Playing {
    sheet: Sheet,
    sheet_id: SheetId,
    head: Playhead,
    /// The speed of this play, before the animator's own is applied.
    own_speed: Speed,
}

#[derive(Clone, Debug)]
struct FoundPlay {
    sheet: SheetId,
    clip: ClipId,
    settings: Settings,
}

/// Everything that a character needs: it plays, queues and fades clips, and reports what happened.
///
/// A new animator plays nothing, and shows the first frame of the first clip.
///
/// ```
/// # use celplay_core::*;
/// # let cells = [PixelRect::new(0, 0, 8, 8); 2];
/// # let sheet = Source::default()
/// #     .with_clip(Tag::new("idle"), cells, &[100])?
/// #     .with_clip(Tag::new("attack").repeat(1), cells, &[100])?
/// #     .bake()?;
/// let mut hero = Animator::new(&sheet);
/// hero.play("attack")?;
/// hero.queue(Play::new("idle").fade(0.1))?;
///
/// assert!(hero.advance(0.25).any(|event| event.is_finished("attack")));
/// assert_eq!(hero.clip().name(), "idle");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
// What a plain advance reads lies first.
#[repr(C)]
pub struct Animator {
    playing: Playing,
    log: Log,
    /// The time of the plain advances since the last full one. The machine's clock has yet to count it.
    coasted: Ticks,
    details: WakeOnWrite,
    /// True before the first play, and after `stop`.
    stopped: bool,
    flip: [bool; 2],
    machine: Option<RunningMachine>,
}

impl Animator {
    /// An animator for this sheet.
    pub fn new(sheet: &Sheet) -> Self {
        let (mut head, own_speed) =
            Playhead::start(sheet, sheet.clip_by_id(ClipId::default()), &Settings::default(), 1.0);
        head.start_silently();
        Self {
            playing: Playing { sheet: sheet.clone(), sheet_id: SheetId::default(), head, own_speed },
            stopped: true,
            flip: [false; 2],
            log: Log::new(Library::new(sheet)),
            coasted: Ticks::ZERO,
            machine: None,
            details: WakeOnWrite::new(Details::new()),
        }
    }

    /// Plays a clip and empties the queue. If that clip is playing, nothing changes; if it has finished, it starts again.
    pub fn play<'a>(&mut self, play: impl Into<Play<'a>>) -> Result<()> {
        let found = self.library().find(play.into())?;
        if !self.is_on(&found) || self.playing.head.is_finished() {
            self.switch_to(found);
        }
        Ok(())
    }

    /// Like [`play`](Self::play), but a finished clip stays finished, so a game can call it on every update.
    pub fn set<'a>(&mut self, play: impl Into<Play<'a>>) -> Result<()> {
        let play = play.into();
        // Nearly always it is the clip on show, which is quicker to see than to look up.
        if play.name().is_some_and(|name| self.shows_clip(name)) && play.sheet.is_none() {
            return Ok(());
        }
        let found = self.library().find(play)?;
        if !self.is_on(&found) {
            self.switch_to(found);
        }
        Ok(())
    }

    /// Like [`play`](Self::play), but it always starts again.
    pub fn restart<'a>(&mut self, play: impl Into<Play<'a>>) -> Result<()> {
        let found = self.library().find(play.into())?;
        self.switch_to(found);
        Ok(())
    }

    /// Plays a clip after the present one and those queued before it, with the time that they leave over.
    ///
    /// An endless clip gives way at the end of its cycle. If nothing is playing, the clip starts at once.
    pub fn queue<'a>(&mut self, play: impl Into<Play<'a>>) -> Result<()> {
        let found = self.library().find(play.into())?;
        if self.is_playing() {
            self.details.queue.push_back(found);
        } else {
            self.start(found);
        }
        Ok(())
    }

    /// Empties the queue.
    pub fn clear_queue(&mut self) {
        self.details.queue.clear();
    }

    /// Interrupts the clip, empties the queue and ends any fade. The frame stays on show.
    pub fn stop(&mut self) {
        self.report_interruption();
        self.details.queue.clear();
        self.stopped = true;
        self.playing.head.start_silently();
        (self.details.fade, self.details.hold) = (None, None);
    }

    /// Lets go of the inner tag that the clip [holds](Play::hold). Its present pass ends, and the clip goes on.
    pub fn release(&mut self) {
        if let Some(tag) = self.details.without_waking().hold.take() {
            self.playing.head.skip_to_last_round(&self.playing.sheet, &tag);
            self.details.wake();
        }
    }

    fn shows_clip(&self, name: &str) -> bool {
        let own = self.clip().name();
        !self.stopped && self.playing.sheet_id == SheetId::default() && (std::ptr::eq(own, name) || own == name)
    }

    fn is_on(&self, found: &FoundPlay) -> bool {
        !self.stopped && self.playing.sheet_id == found.sheet && self.playing.head.clip() == found.clip
    }

    fn switch_to(&mut self, found: FoundPlay) {
        self.report_interruption();
        self.details.queue.clear();
        self.start(found);
    }

    fn report_interruption(&mut self) {
        if self.is_playing() {
            self.report_open_tags();
            let name = self.clip().shared_name().clone();
            let started = self.playing.head.is_starting().then(|| Event::Started(name.clone()));
            self.details.pending.extend(started);
            self.details.pending.push(Event::Interrupted(name));
        }
    }

    /// Before an interruption, the tags that the clip has entered are left.
    #[inline(always)]
    fn report_open_tags(&mut self) {
        let Playing { sheet, head, .. } = &self.playing;
        let clip = sheet.clip_by_id(head.clip());
        if clip.nearby_tag_count() > 0 && self.is_playing() && !head.is_starting() {
            let (number, first) = (sheet.frames()[head.step_frame(sheet)].number, self.details.pending.len());
            let open_tags = clip.inner_tags().filter(|tag| tag.contains(number));
            open_tags.for_each(|tag| self.details.pending.push(Event::TagLeft(tag.name.clone())));
            self.details.pending[first..].reverse();
        }
    }

    fn start(&mut self, FoundPlay { sheet: sheet_id, clip, mut settings }: FoundPlay) {
        let (before, sheet) = (&self.playing, self.library().sheet(sheet_id));
        let keeps_phase = settings.keep_phase && !self.stopped;
        if keeps_phase {
            (settings.start_step, settings.start_share) = (None, Some(before.head.progress(&before.sheet)));
        }
        let mut opening = Opening::new(sheet.clip_by_id(clip), settings, self.details.speed);
        if keeps_phase && before.head.has_announced_step() {
            // The clip before has already sounded this footstep.
            opening.head.start_silently();
        }
        let sheet = (!sheet.is(&before.sheet)).then(|| sheet.clone());
        self.open(&opening);
        self.playing.sheet_id = sheet_id;
        if let Some(sheet) = sheet {
            self.playing.sheet = sheet;
        }
    }

    /// Takes on a play of the sheet on show.
    #[inline(always)]
    fn open(&mut self, Opening { head, own_speed, fade, hold }: &Opening) {
        self.begin_fade(if self.stopped { Ticks::ZERO } else { *fade });
        self.details.follows_gap |= !self.is_playing();
        self.details.hold.clone_from(hold);
        let is_paused = self.is_paused();
        (self.playing.head, self.playing.own_speed, self.stopped) = (*head, *own_speed, false);
        self.playing.head.set_paused(is_paused);
    }
}
