//! Finds the boxes and points that may differ between two clips, without a look at all the others.

use super::version::Version;
use crate::Clip;
use crate::tools::outline::frames_of;
use std::collections::{BTreeMap, BTreeSet};

/// Where a run of a box or point begins or ends.
struct Turn<'a> {
    frame: usize,
    name: &'a str,
    /// What that adds to the name's balance.
    change: i128,
}

/// Stands on a frame of each version. Clips mostly come in the timeline's order, so it passes each turn about once.
pub(super) struct Sweep<'a> {
    /// Those of the old version and of the new, by frame.
    turns: [Vec<Turn<'a>>; 2],
    passed: [usize; 2],
    /// For each name that differs between the two frames, the hashes of what it is now less those of what it was.
    balances: BTreeMap<&'a str, i128>,
}

impl<'a> Sweep<'a> {
    pub fn new([old, new]: [&Version<'a>; 2]) -> Self {
        Self { turns: [turns(old, -1), turns(new, 1)], passed: [0; 2], balances: BTreeMap::new() }
    }

    /// The names that differ on the clips' lowest frames, or that change within either clip.
    pub fn unsettled(&mut self, clips: [Clip<'_>; 2]) -> BTreeSet<&'a str> {
        let mut names = BTreeSet::new();
        for ((turns, passed), frames) in self.turns.iter().zip(&mut self.passed).zip(clips.map(frames_of)) {
            let reached = turns.partition_point(|turn| turn.frame <= frames.start);
            let (between, sign) = if reached < *passed { (reached..*passed, -1) } else { (*passed..reached, 1) };
            for Turn { name, change, .. } in &turns[between] {
                let balance = self.balances.entry(name).or_default();
                *balance += sign * change;
                if *balance == 0 {
                    self.balances.remove(name);
                }
            }
            *passed = reached;
            names.extend(turns[reached..].iter().take_while(|turn| turn.frame < frames.end).map(|turn| turn.name));
        }
        names.extend(self.balances.keys());
        names
    }
}

fn turns<'a>(version: &Version<'a>, sign: i128) -> Vec<Turn<'a>> {
    let mut turns = Vec::new();
    for run in version.runs.values().flat_map(|runs| &runs.all) {
        let ([.., whole], name) = (version.shape(run), &*run.slice.name);
        let change = sign * i128::from(whole);
        turns.push(Turn { frame: run.frames.start, name, change });
        turns.push(Turn { frame: run.frames.end, name, change: -change });
    }
    turns.sort_unstable_by_key(|turn| turn.frame);
    turns
}
