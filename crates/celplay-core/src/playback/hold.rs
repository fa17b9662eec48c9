//! A playhead that goes round a held inner tag.

use super::clock::split_ms;
use super::{Flags, Playhead, Span};
use crate::sheet::Round;
use crate::time::SUBTICKS_PER_MS;
use crate::{Sheet, Ticks};

/// Where a hold will next send a playhead back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// The ordinal of the round's last step.
    ordinal: i64,
    pub round: Round,
}

impl Playhead {
    /// The turn of the next inner tag of this name, unless the play ends before it gets there.
    pub(crate) fn next_turn(&self, sheet: &Sheet, tag: &str, stop_at_cycle_end: bool) -> Option<Turn> {
        let (clip, track, from) = (sheet.clip_by_id(self.clip), self.track(sheet), self.ordinal(sheet));
        let (reach, len) = (self.reach(sheet, stop_at_cycle_end), i64::from(track.len));
        let tag_at = |ordinal| clip.inner_tag_on(track.step(&sheet.0.steps, ordinal).frame as usize, tag);
        let (ordinal, tag) = (0..if self.is_finished() { 0 } else { len })
            .map(|ahead| from + ahead * self.flags.stride())
            .take_while(|ordinal| reach.contains(ordinal))
            .find_map(|ordinal| Some((ordinal, tag_at(ordinal)?)))?;
        let cycle_start = ordinal - ordinal.rem_euclid(len);
        let places = reach.end.min(cycle_start + len) - cycle_start;
        let round = clip.round_of(tag, track, (ordinal - cycle_start) as usize, places as usize, self.is_backwards());
        Some(Turn { ordinal: cycle_start + i64::from(round.last), round })
    }

    /// The least `dt` that takes it round the turn.
    pub(crate) fn time_to_turn(&self, sheet: &Sheet, turn: Turn) -> Ticks {
        Ticks::to_cover(self.subticks_to_leave(sheet, turn.ordinal), self.rate)
    }

    /// Moves on by `dt`, going back at the turn as often as it gets there. `None` if it does not get there once.
    pub(crate) fn go_round(&mut self, sheet: &Sheet, dt: Ticks, turn: Turn) -> Option<Span> {
        let beyond = dt.at_rate(self.rate).checked_sub(self.subticks_to_leave(sheet, turn.ordinal))?;
        if !self.is_moving() {
            return None;
        }
        let (len, (beyond_ms, fraction)) = (u64::from(turn.round.len), split_ms(beyond));
        let mut span = self.span(turn.ordinal.abs_diff(self.ordinal(sheet)) + 1);
        let ends = [turn.ordinal - (len as i64 - 1) * self.flags.stride(), turn.ordinal];
        let start_ms = |ordinal| self.track(sheet).start_ms(&sheet.0.steps, ordinal);
        let round_ms = start_ms(ends[0].max(ends[1]) + 1) - start_ms(ends[0].min(ends[1]));

        self.flags.set(Flags::STARTING | Flags::ENTERING, false);
        self.enter(sheet, ends[0]);
        let into_round = (beyond_ms % round_ms) as u128 * SUBTICKS_PER_MS as u128 + fraction as u128;
        span.entered += (beyond_ms / round_ms) as u64 * len + self.travel(sheet, into_round, false).0.entered;
        Some(span)
    }

    /// Within a tag that repeats, skips to the same step of its last round, so that this round is the last.
    pub(crate) fn skip_to_last_round(&mut self, sheet: &Sheet, tag: &str) {
        let Some(Turn { ordinal: last, round }) = self.next_turn(sheet, tag, false) else { return };
        let (clip, track, from) = (sheet.clip_by_id(self.clip), self.track(sheet), self.ordinal(sheet));
        let is_within = |ordinal| clip.inner_tag_on(track.step(&sheet.0.steps, ordinal).frame as usize, tag).is_some();
        let (stride, len) = (self.flags.stride(), i64::from(round.len));
        let steps_left = match (last - from) % len {
            _ if !is_within(from) => return,
            // Ping-pong begins and ends on the same frame, and at the beginning it has a whole round to go.
            0 if len > 1 && last != from && !is_within(from - stride) => len * stride,
            steps => steps,
        };
        self.place(track, last - steps_left);
    }

    /// The next step to be entered whose frame is `wanted`: the `dt` that gets there, and that frame.
    pub(crate) fn time_to_enter(
        &self,
        sheet: &Sheet,
        turn: Option<Turn>,
        stop_at_cycle_end: bool,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<(Ticks, usize)> {
        let (reach, from) = (self.reach(sheet, stop_at_cycle_end), self.ordinal(sheet));
        let room = from.abs_diff(if self.is_backwards() { reach.start } else { reach.end - 1 });
        // After so many steps it only repeats itself.
        let count = match turn {
            _ if !self.is_moving() => 0,
            Some(turn) => turn.ordinal.abs_diff(from) + u64::from(turn.round.len),
            None => room.min(self.track(sheet).len.into()),
        };
        let (route, mut distance) = (self.span(0).route(sheet, turn.map(|turn| turn.round)), self.left as u128);
        for frame in route.places().skip(1).take(count as usize).map(|place| route.frame(place)) {
            if wanted(frame) {
                return Some((Ticks::to_cover(distance, self.rate), frame));
            }
            distance += u128::from(sheet.frames()[frame].duration_ms) * SUBTICKS_PER_MS as u128;
        }
        None
    }
}
