//! Finds a frame's slices among the thousands of an atlas, in memory that grows with the slices alone.

use crate::Slice;
use smallvec::SmallVec;
use std::ops::Range;

/// So few slices are quicker to try one by one.
const FEW: usize = 16;
const OTHERS: BoxSet = 1 << (BoxSet::BITS - 1);

pub(crate) struct SliceIndex {
    count: usize,
    /// A binary tree, with node `n` above `2n` and `2n + 1` and the slices as its leaves. Each holds the timeline
    /// numbers from the first to the last on which any slice below it is present. Empty for a few slices.
    tree: Vec<Range<u32>>,
    /// The timeline numbers on which a box comes or goes, rising, each with the boxes that are present from there on.
    box_changes: SmallVec<[(u32, BoxSet); 8]>,
}

/// A bit for each of the first slices. The last bit stands for any of the others.
pub(crate) type BoxSet = u64;

/// A slice's own bit, or none if it is one of the others.
pub(crate) fn bit_of(slice: usize) -> BoxSet {
    if slice < OTHERS.ilog2() as usize { 1 << slice } else { 0 }
}

impl SliceIndex {
    pub fn new(slices: &[Slice]) -> Self {
        let mut box_changes = SmallVec::<[(u32, BoxSet); 8]>::new();
        for (index, slice) in slices.iter().enumerate().filter(|(_, slice)| !slice.is_point) {
            let mut is_absent = true;
            let changes = slice.keys.iter().filter(|key| {
                let was_absent = std::mem::replace(&mut is_absent, key.bounds.is_empty());
                was_absent != is_absent
            });
            box_changes.extend(changes.map(|key| (key.frame, bit_of(index))));
        }
        box_changes.sort_unstable();
        let mut present = if bit_of(slices.len()) == 0 { OTHERS } else { 0 };
        for (_, boxes) in &mut box_changes {
            present ^= *boxes;
            *boxes = present;
        }
        Self { count: slices.len(), tree: if slices.len() > FEW { tree(slices) } else { Vec::new() }, box_changes }
    }

    /// The slices that may be present on this timeline number, in order.
    pub fn candidates(&self, number: u32) -> impl Iterator<Item = usize> {
        std::iter::successors(self.first_candidate(0, number), move |index| self.first_candidate(index + 1, number))
    }

    #[inline]
    fn first_candidate(&self, from: usize, number: u32) -> Option<usize> {
        if from == self.count || self.tree.is_empty() {
            return Some(from).filter(|&from| from < self.count);
        }
        let leaves = self.tree.len() / 2;
        let mut node = leaves + from;
        while node > 1 {
            node = match self.tree[node].contains(&number) {
                true if node >= leaves => return Some(node - leaves),
                true => 2 * node,
                // The highest node that begins where this one ends.
                false => (node + 1) >> (node + 1).trailing_zeros(),
            };
        }
        None
    }

    /// The boxes on this timeline number, and the numbers around it that have the same.
    #[inline]
    pub fn boxes_on(&self, number: u32) -> (BoxSet, Range<u32>) {
        let (before, after) = self.box_changes.split_at(self.box_changes.partition_point(|&(at, _)| at <= number));
        let (start, boxes) = before.last().copied().unwrap_or_default();
        (boxes, start..after.first().map_or(u32::MAX, |&(end, _)| end))
    }
}

fn tree(slices: &[Slice]) -> Vec<Range<u32>> {
    const NEVER: Range<u32> = Range { start: u32::MAX, end: 0 };
    let leaves = slices.len().next_power_of_two();
    let mut tree = vec![NEVER; 2 * leaves];
    for (leaf, Slice { keys, .. }) in tree[leaves..].iter_mut().zip(slices) {
        let mut present = (0..keys.len()).filter(|&key| !keys[key].bounds.is_empty());
        if let Some(first) = present.next() {
            let after_last = keys.get(present.next_back().unwrap_or(first) + 1);
            *leaf = keys[first].frame..after_last.map_or(u32::MAX, |key| key.frame);
        }
    }
    for node in (1..leaves).rev() {
        let (left, right) = (&tree[2 * node], &tree[2 * node + 1]);
        tree[node] = left.start.min(right.start)..left.end.max(right.end);
    }
    tree
}
