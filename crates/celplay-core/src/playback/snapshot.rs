use super::{Ending, Flags, Play, Playhead, Span};
use crate::sheet::Round;
use crate::time::SUBTICKS_PER_MS;
use crate::{Direction, Error, Name, Result, Sheet, Vec2};

const VERSION: u32 = 1;

pub(crate) fn check_snapshot_version(version: u32, latest: u32) -> Result<()> {
    if (1..=latest).contains(&version) {
        return Ok(());
    }
    Err(Error::invalid(format!("the snapshot has format version {version}, and this celplay reads up to {latest}"))
        .help("restore it with the celplay that saved it, or a later one"))
}

/// A [`Playhead`] by clip name and time, so that it outlives changes to the art. The feature `serde` can save it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PlayheadSnapshot {
    version: u32,
    clip: Name,
    time_ms: u64,
    /// The rest of the time, in 1,296,000,000ths of a millisecond.
    time_fraction: u32,
    /// The time is the end of a step, and not yet the start of the next.
    at_step_end: bool,
    /// In 360,000ths.
    speed: u32,
    backwards: bool,
    /// Only where the caller chose it over the tag's.
    repeat: Option<u16>,
    /// Only where the caller chose it over the tag's.
    direction: Option<Direction>,
    ending: Ending,
    last_cycle: bool,
    paused: bool,
    finished: bool,
    starting: bool,
    entering: bool,
}

impl PlayheadSnapshot {
    /// The name of its clip.
    pub fn clip(&self) -> &str {
        &self.clip
    }
}

impl Playhead {
    /// Its state, for a save or a rollback.
    pub fn snapshot(&self, sheet: &Sheet) -> PlayheadSnapshot {
        let (position, has) = (self.position(sheet), |flag| self.flags.any(flag));
        PlayheadSnapshot {
            version: VERSION,
            clip: sheet.clip_by_id(self.clip).shared_name().clone(),
            time_ms: (position / i128::from(SUBTICKS_PER_MS)) as u64,
            time_fraction: (position % i128::from(SUBTICKS_PER_MS)) as u32,
            at_step_end: position == self.subticks_at(sheet, self.ordinal(sheet) + 1),
            speed: self.rate,
            backwards: self.is_backwards(),
            repeat: has(Flags::OWN_REPEAT).then_some(self.repeat),
            direction: has(Flags::OWN_DIRECTION).then_some(self.flags.direction()),
            ending: self.flags.ending(),
            last_cycle: has(Flags::LAST_CYCLE),
            paused: has(Flags::PAUSED),
            finished: has(Flags::FINISHED),
            starting: has(Flags::STARTING),
            entering: has(Flags::ENTERING),
        }
    }

    /// The playhead that a snapshot describes. It is an error if the sheet has no clip of that name.
    ///
    /// If the clip has changed, the time is kept: wrapped into an endless clip, or cut to a finite one's end.
    pub fn restore(sheet: &Sheet, saved: &PlayheadSnapshot) -> Result<Self> {
        check_snapshot_version(saved.version, VERSION)?;
        let mut play = Play::new(&*saved.clip).ending(saved.ending);
        (play.settings.repeat, play.settings.direction) = (saved.repeat, saved.direction);
        let mut head = Self::new(sheet, play)?;
        head.set_rate(saved.speed);
        head.flags.set(Flags::BACKWARDS, saved.backwards);

        let position = i128::from(saved.time_ms) * i128::from(SUBTICKS_PER_MS) + i128::from(saved.time_fraction);
        // One subtick earlier finds the step that this time is the end of.
        let nudge = i64::from(saved.at_step_end && position > 0);
        head.seek_position(sheet, position - i128::from(nudge));
        head.left = (head.left + if saved.backwards { nudge } else { -nudge }).clamp(0, head.step_subticks(sheet));

        if saved.last_cycle {
            head.stop_after_cycle();
        }
        if saved.finished && head.is_finite() {
            head.place(head.track(sheet), head.last_ordinal(sheet));
            head.left = 0;
            head.flags.set(Flags::FINISHED, true);
        }
        head.flags.set(Flags::PAUSED, saved.paused);
        head.flags.set(Flags::STARTING, saved.starting);
        head.flags.set(Flags::ENTERING, saved.entering);
        Ok(head)
    }

    /// Moves it from `old` to the clip of the same name in `new`, at the same time.
    ///
    /// If that clip is gone, it starts the first clip of `new`, and the error names the one that was lost.
    pub fn reload(&mut self, old: &Sheet, new: &Sheet) -> Result<()> {
        let restored = Self::restore(new, &self.snapshot(old));
        *self = restored.clone().or_else(|_| Self::new(new, Play::default()))?;
        restored.map(drop)
    }
}

/// A [`Span`] and its round, by clip name and time.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedSpan {
    clip: Name,
    direction: Direction,
    /// When the step that it began on starts, within the cycle.
    step_ms: i64,
    entered: u64,
    backwards: bool,
    finite: bool,
    starting: bool,
    entering: bool,
    reached_end: bool,
    finished: bool,
    round: Option<SavedRound>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct SavedRound {
    last_step_ms: i64,
    steps: u32,
    motion: Vec2,
}

impl SavedSpan {
    pub fn new(sheet: &Sheet, span: Span, round: Option<Round>) -> Self {
        let (track, has) = (span.track(sheet), |flag| span.flags.any(flag));
        let start_ms = |place: u32| track.start_ms(&sheet.0.steps, place.into());
        let save = |Round { last, len, motion }| SavedRound { last_step_ms: start_ms(last), steps: len, motion };
        Self {
            clip: sheet.clip_by_id(span.clip).shared_name().clone(),
            direction: span.flags.direction(),
            step_ms: start_ms(track.place_of(span.step)),
            entered: span.entered,
            backwards: has(Flags::BACKWARDS),
            finite: has(Flags::CAN_END),
            starting: has(Flags::STARTING),
            entering: has(Flags::ENTERING),
            reached_end: has(Flags::REACHED_END),
            finished: has(Flags::FINISHED),
            round: round.map(save),
        }
    }

    /// `None` if the clip is gone. If it has changed, the span begins on the step that now shows at that time.
    pub fn restore(&self, sheet: &Sheet) -> Option<(Span, Option<Round>)> {
        let clip = sheet.find_clip(&self.clip)?;
        let track = clip.track(self.direction);
        let place_at = |ms: i64| track.ordinal_at(&sheet.0.steps, ms.clamp(0, track.cycle_ms - 1)) as u32;
        let mut flags = Flags::new(self.direction, Ending::default());
        flags.set(Flags::BACKWARDS, self.backwards);
        flags.set(Flags::CAN_END, self.finite);
        flags.set(Flags::STARTING, self.starting);
        flags.set(Flags::ENTERING, self.entering);
        flags.set(Flags::REACHED_END, self.reached_end);
        flags.set(Flags::FINISHED, self.finished);
        let round = self.round.as_ref().map(|round| {
            let last = place_at(round.last_step_ms);
            let room = if self.backwards { track.len - last } else { last + 1 };
            Round { last, len: round.steps.clamp(1, room), motion: round.motion }
        });
        Some((
            Span { entered: self.entered, step: track.first + place_at(self.step_ms), clip: clip.id(), flags },
            round,
        ))
    }
}
