//! Root motion: what entering each step adds.

use crate::Vec2;
use crate::sheet::{Step, Track};

/// For each step, what entering it adds going forwards and going backwards. Empty if there are no origins.
pub(super) fn of_steps(
    tracks: impl Iterator<Item = Track>,
    steps: &[Step],
    origins: &[Option<Vec2>],
) -> Vec<[Vec2; 2]> {
    if origins.is_empty() {
        return Vec::new();
    }
    let mut moves = vec![[Vec2::default(); 2]; steps.len()];
    for (track, backwards) in tracks.flat_map(|track| [(track, false), (track, true)]) {
        let index = |ahead: u32| (track.first + if backwards { track.len - 1 - ahead } else { ahead }) as usize;
        let mut last_move = Vec2::default();
        for ahead in 0..track.len {
            let (from, to) = (index(ahead), index((ahead + 1) % track.len));
            last_move = match [from, to].map(|step| origins[steps[step].frame as usize]) {
                [Some(_), Some(_)] if steps[if backwards { from } else { to }].starts_again => last_move,
                [Some(before), Some(after)] => Vec2::new(after.x - before.x, after.y - before.y),
                _ => Vec2::default(),
            };
            moves[to][usize::from(backwards)] = last_move;
        }
    }
    moves
}
