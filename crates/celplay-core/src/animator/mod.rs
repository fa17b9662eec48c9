//! One character's playback: a clip, a queue, a fade and, if it has one, a state machine.

mod details;
mod fade;
mod layers;
mod library;
mod log;
mod reload;
mod select;
mod snapshot;
mod states;
mod transport;
mod view;

pub use fade::Blend;
pub use layers::{Layers, LayersSnapshot};
pub use log::Events;
pub use snapshot::Snapshot;

use crate::playback::{Span, Speed};
use crate::{ClipId, Event, Play, Playhead, Result, Sheet, SheetId, Ticks, Vec2};
use details::{Details, WakeOnWrite};
use fade::Fade;
use library::Library;
use log::{Log, Stretch};
use std::sync::Arc;

/// A playhead with its sheet.
#[derive(Clone, Debug)]
struct Playing {
    sheet: Sheet,
    sheet_id: SheetId,
    head: Playhead,
    /// The speed of this play, before the animator's own is applied.
    own_speed: Speed,
}

/// A play whose clip has been found.
#[derive(Clone, Copy, Debug)]
struct Cue {
    sheet: SheetId,
    clip: ClipId,
    options: Play<'static>,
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
pub struct Animator {
    playing: Playing,
    /// True before the first play, and after `stop`.
    stopped: bool,
    flip: [bool; 2],
    log: Log,
    details: WakeOnWrite,
}

impl Animator {
    /// An animator for this sheet.
    pub fn new(sheet: &Sheet) -> Self {
        let (mut head, own_speed) = Playhead::start(sheet, sheet.clip_by_id(ClipId::default()), &Play::default(), 1.0);
        head.start_silently();
        Self {
            playing: Playing { sheet: sheet.clone(), sheet_id: SheetId::default(), head, own_speed },
            stopped: true,
            flip: [false; 2],
            log: Log::default(),
            details: WakeOnWrite::new(Details {
                speed: 1.0,
                heading: Vec2::new(0.0, 1.0),
                pending: Vec::new(),
                queue: Default::default(),
                fade: None,
                machine: None,
                parts: Default::default(),
                library: Arc::new(Library::new(sheet)),
            }),
        }
    }

    /// Plays a clip and empties the queue. If that clip is playing, nothing changes; if it has finished, it starts again.
    pub fn play<'a>(&mut self, play: impl Into<Play<'a>>) -> Result<()> {
        let cue = self.details.library.find(play.into())?;
        if !self.is_on(&cue) || self.playing.head.is_finished() {
            self.switch_to(cue);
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
        let cue = self.details.library.find(play)?;
        if !self.is_on(&cue) {
            self.switch_to(cue);
        }
        Ok(())
    }

    /// Like [`play`](Self::play), but it always starts again.
    pub fn restart<'a>(&mut self, play: impl Into<Play<'a>>) -> Result<()> {
        let cue = self.details.library.find(play.into())?;
        self.switch_to(cue);
        Ok(())
    }

    /// Plays a clip after the present one and those queued before it, with the time that they leave over.
    ///
    /// An endless clip gives way at the end of its cycle. If nothing is playing, the clip starts at once.
    pub fn queue<'a>(&mut self, play: impl Into<Play<'a>>) -> Result<()> {
        let cue = self.details.library.find(play.into())?;
        if self.is_playing() {
            self.details.queue.push_back(cue);
        } else {
            self.start(cue);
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
        self.details.fade = None;
    }

    /// Moves on by `dt`: [`Ticks`], a `Duration`, or seconds. Once warm, it does not allocate.
    ///
    /// The events do not borrow the animator, so a handler can play another clip. That takes effect at once.
    #[inline]
    pub fn advance(&mut self, dt: impl Into<Ticks>) -> Events {
        self.tick(dt);
        self.log.events(&self.details)
    }

    /// Like [`advance`](Self::advance), but it only says whether there are [`events`](Self::events).
    #[inline]
    pub fn tick(&mut self, dt: impl Into<Ticks>) -> bool {
        let dt = dt.into();
        self.log.clear();
        if self.stopped || !self.details.is_idle() {
            self.tick_with_transitions(dt);
        } else {
            let Playing { sheet, sheet_id, head, .. } = &mut self.playing;
            self.log.push_stretch(Stretch { sheet: *sheet_id, span: head.step_on(sheet, dt, false).0 });
        }
        self.log.has_events()
    }

    /// The events of the last advance, again.
    #[inline]
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let Playing { sheet, sheet_id, .. } = &self.playing;
        // Reading straight from the clip on show touches nothing that is out of line.
        let direct = self.log.only_stretch().filter(|stretch| stretch.sheet == *sheet_id && self.details.is_idle());
        let shared = if direct.is_some() { Events::default() } else { self.log.events(&self.details) };
        direct.map_or_else(Span::default, |stretch| stretch.span).on(sheet).into_iter().chain(shared)
    }

    fn tick_with_transitions(&mut self, dt: Ticks) {
        let dt = if self.is_paused() { Ticks::ZERO } else { dt };
        match self.details.machine.take() {
            Some(mut machine) => {
                self.run_machine(&mut machine, dt);
                self.details.machine = Some(machine);
            }
            None => self.run(dt),
        }
        self.details.review();
    }

    /// Plays through the queue for `dt`.
    fn run(&mut self, mut dt: Ticks) {
        for event in self.details.pending.drain(..) {
            self.log.push_event(event);
        }
        while !self.stopped {
            let Playing { sheet, sheet_id, head, .. } = &mut self.playing;
            let (span, unused) = head.step_on(sheet, dt, !self.details.queue.is_empty());
            self.log.push_stretch(Stretch { sheet: *sheet_id, span });
            self.advance_fade(dt - unused.unwrap_or_default());
            let Some(unused) = unused else { return };
            let Some(next) = self.details.queue.pop_front() else { return self.advance_fade(unused) };
            self.start(next);
            dt = unused;
        }
    }

    fn shows_clip(&self, name: &str) -> bool {
        !self.stopped && self.playing.sheet_id == SheetId::default() && self.clip().name() == name
    }

    fn is_on(&self, cue: &Cue) -> bool {
        !self.stopped && self.playing.sheet_id == cue.sheet && self.playing.head.clip() == cue.clip
    }

    fn switch_to(&mut self, cue: Cue) {
        self.report_interruption();
        self.details.queue.clear();
        self.start(cue);
    }

    fn report_interruption(&mut self) {
        if !self.is_playing() {
            return;
        }
        let Playing { sheet, head, .. } = &self.playing;
        let clip = sheet.clip_by_id(head.clip());
        if head.is_starting() {
            self.details.pending.push(Event::Started(clip.shared_name().clone()));
        } else {
            let (number, first) = (sheet.frames()[head.step_frame(sheet)].number, self.details.pending.len());
            let open_tags = clip.inner_tags().filter(|tag| tag.contains(number));
            self.details.pending.extend(open_tags.map(|tag| Event::TagLeft(tag.name.clone())));
            self.details.pending[first..].reverse();
        }
        self.details.pending.push(Event::Interrupted(clip.shared_name().clone()));
    }

    fn start(&mut self, cue: Cue) {
        let (before, sheet) = (&self.playing, self.details.library.sheet(cue.sheet));
        let keeps_phase = cue.options.keep_phase && !self.stopped;
        let phase = || Play { start_step: None, ..cue.options }.start_share(before.head.progress(&before.sheet));
        let options = if keeps_phase { phase() } else { cue.options };
        let (mut head, own_speed) = Playhead::start(sheet, sheet.clip_by_id(cue.clip), &options, self.details.speed);
        head.set_paused(before.head.is_paused());
        if keeps_phase && before.head.has_announced_step() {
            // The clip before has already sounded this footstep.
            head.start_silently();
        }
        let playing = Playing { sheet: sheet.clone(), sheet_id: cue.sheet, head, own_speed };
        let before = std::mem::replace(&mut self.playing, playing);
        self.begin_fade(before, options.fade.filter(|_| !self.stopped).unwrap_or_default());
        self.stopped = false;
    }
}
