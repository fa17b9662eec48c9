//! How to play a clip.

use crate::ClipId;
use celplay::{Direction, Ending, Error, Result};
use std::ffi::c_char;

/// How to play a clip this once. All zeros play it as the artist set it up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Play {
    /// The clip, for a call that is given no name.
    pub clip: ClipId,
    /// An inner tag that goes round until it is released.
    pub hold: *const c_char,
    /// Cross-fades from the clip before over this many seconds.
    pub fade: f64,
    /// Sets the speed so that the run, or an endless clip's cycle, takes this many seconds.
    pub fit: f64,
    /// The step or the share that `start` asks for.
    pub start_at: f64,
    /// Where to start: a `CELPLAY_START_` value.
    pub start: u32,
    /// Multiplies time, and a negative one plays backwards. 0 counts as 1: see `still`.
    pub speed: f32,
    /// This many one-way passes instead of the tag's, or `CELPLAY_ENDLESS`.
    pub repeat: i32,
    /// A `CELPLAY_DIRECTION_` value instead of the tag's.
    pub direction: u32,
    /// What a finite clip shows once it has finished: a `CELPLAY_ENDING_` value.
    pub ending: u32,
    /// Plays backwards from the far end.
    pub reversed: bool,
    /// Plays at speed 0.
    pub still: bool,
}

/// Start at the beginning, or at the far end when playing backwards.
pub const START_USUAL: u32 = 0;
/// Start at step `start_at`, counted from 0.
pub const START_STEP: u32 = 1;
/// Start at share `start_at` of the run, from 0 to 1.
pub const START_SHARE: u32 = 2;
/// Start as far through as the clip before was, as from a walk into a run.
pub const START_KEEP_PHASE: u32 = 3;

/// The `repeat` that never ends.
pub const ENDLESS: i32 = -1;

/// 0 1 2
pub const DIRECTION_FORWARD: u32 = 1;
/// 2 1 0
pub const DIRECTION_REVERSE: u32 = 2;
/// 0 1 2 1
pub const DIRECTION_PING_PONG: u32 = 3;
/// 2 1 0 1
pub const DIRECTION_PING_PONG_REVERSE: u32 = 4;

/// Show the frame that it ended on.
pub const ENDING_HOLD_LAST: u32 = 0;
/// Show the frame that it began with.
pub const ENDING_HOLD_FIRST: u32 = 1;
/// Show nothing, and have no boxes.
pub const ENDING_HIDE: u32 = 2;

impl Play {
    /// The run time's own options, but for `clip` and `hold`. It is an error if a field has a value that means nothing.
    pub fn options(&self) -> Result<celplay::Play<'static>> {
        let wrong = |field: &str, value: i64| Error::invalid(format!("the play option `{field}` cannot be {value}"));
        let mut play = celplay::Play::default();
        if self.fade > 0.0 {
            play = play.fade(self.fade);
        }
        if self.fit > 0.0 {
            play = play.fit(self.fit);
        }
        if self.still || self.speed != 0.0 {
            play = play.speed(if self.still { 0.0 } else { self.speed });
        }
        if self.reversed {
            play = play.reversed();
        }
        play = match self.start {
            START_USUAL => play,
            START_STEP => play.start_step(self.start_at as u64),
            START_SHARE => play.start_share(self.start_at),
            START_KEEP_PHASE => play.keep_phase(),
            other => return Err(wrong("start", other.into())),
        };
        play = match self.repeat {
            0 => play,
            ENDLESS => play.repeat(0),
            passes => play.repeat(passes.try_into().map_err(|_| wrong("repeat", passes.into()))?),
        };
        play = match self.direction {
            0 => play,
            DIRECTION_FORWARD => play.direction(Direction::Forward),
            DIRECTION_REVERSE => play.direction(Direction::Reverse),
            DIRECTION_PING_PONG => play.direction(Direction::PingPong),
            DIRECTION_PING_PONG_REVERSE => play.direction(Direction::PingPongReverse),
            other => return Err(wrong("direction", other.into())),
        };
        Ok(match self.ending {
            ENDING_HOLD_LAST => play,
            ENDING_HOLD_FIRST => play.ending(Ending::HoldFirst),
            ENDING_HIDE => play.ending(Ending::Hide),
            other => return Err(wrong("ending", other.into())),
        })
    }
}
