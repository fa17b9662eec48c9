//! Turns the order of a clip's frames into steps with times.

use super::order::{Pass, Showing, bounces};
use crate::sheet::{Step, Track};
use crate::{ClipId, Direction, Error, ErrorKind, Result, Source, Tag};

/// About 35 years. Times within a run of 65,535 such cycles still fit 64 bits.
const LONGEST_CYCLE_MS: i64 = 1 << 40;

/// Fills in a track for each direction and adds its steps, from a pass forwards and one backwards.
pub(super) fn add(
    source: &Source,
    clip: ClipId,
    tag: &Tag,
    passes: &[Pass; 2],
    tracks: &mut [Track; 4],
    steps: &mut Vec<Step>,
) -> Result<()> {
    for direction in Direction::ALL {
        let there = usize::from(direction.starts_reversed());
        // One frame plays alike in every direction.
        tracks[direction as usize] = if tag.from == tag.to && direction != Direction::Forward {
            tracks[0]
        } else {
            let back = bounces(tag, direction).then(|| &passes[1 - there][..]);
            add_track(source, clip, direction, &passes[there], back, steps)
        };
    }
    if tracks.iter().any(|track| track.cycle_ms > LONGEST_CYCLE_MS) || u32::try_from(steps.len()).is_err() {
        let message = format!("tag {:?} is too long: the limit is {LONGEST_CYCLE_MS} ms a cycle", tag.name);
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

fn add_track(
    source: &Source,
    clip: ClipId,
    direction: Direction,
    there: &[Showing],
    back: Option<&[Showing]>,
    steps: &mut Vec<Step>,
) -> Track {
    // Each end shows once. The way back so ends on the next cycle's first step.
    let (start, end) = (there[0].number, there[there.len() - 1].number);
    let ends_on_start = back.is_some_and(|back| back[back.len() - 1].number == start);
    let between = back.map(|back| &back[usize::from(back[0].number == end)..back.len() - usize::from(ends_on_start)]);

    let (first, mut cycle_ms, mut before_ms) = (steps.len(), 0, 0);
    let mut lens = [0; 2];
    for (len, showings) in lens.iter_mut().zip([there, between.unwrap_or_default()]) {
        let mut starts_again = !direction.is_ping_pong();
        for showing in showings {
            starts_again |= showing.starts_again;
            // Frames that the export left out drop out here, after the order is settled.
            let Some(frame) = source.frame_index(showing.number) else { continue };
            let (ms, index) = (source.frames[frame].duration_ms, steps.len() as u32);
            if let [.., before] = &mut steps[first..] {
                before.next_ms[..2].fill(ms);
            }
            steps.push(Step {
                start_ms: cycle_ms,
                next_ms: [0, 0, std::mem::replace(&mut before_ms, ms)],
                next: [index.wrapping_add(1), index.wrapping_sub(1)],
                frame: frame as u32,
                starts_again: std::mem::take(&mut starts_again),
                clip,
                direction,
            });
            cycle_ms = i64::saturating_add(cycle_ms, ms.into());
        }
        *len = (steps.len() - first) as u32;
    }

    let (own, first, [turn, len]) = (&mut steps[first..], first as u32, lens);
    let tail_lens = back.map(|_| [(ends_on_start && source.frame_index(start).is_some()).into(), turn]);
    // The last step leads round to the first. A clip has a frame, so there is one.
    let first_ms = source.frames[own[0].frame as usize].duration_ms;
    (own[0].next[1], own[0].next_ms[2]) = (first + len - 1, before_ms);
    (own[len as usize - 1].next[0], own[len as usize - 1].next_ms[0]) = (first, first_ms);
    for shown in tail_lens.unwrap_or_default().into_iter().filter(|&shown| shown > 0) {
        own[shown as usize - 1].next_ms[1] = 0;
    }
    Track { first, len, cycle_ms, tail_lens }
}
