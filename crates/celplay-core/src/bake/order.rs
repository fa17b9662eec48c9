//! The order of a tag's frames, as timeline numbers, with its inner tags unrolled.

use crate::{Direction, Limits, Result, Rules, Tag, Warning};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub(super) struct Showing {
    pub number: u32,
    /// Whether an inner tag that is forward or reverse starts again here.
    pub starts_again: bool,
}

impl From<u32> for Showing {
    fn from(number: u32) -> Self {
        Self { number, starts_again: false }
    }
}

/// Most are short, and allocating is much of the time that a small sprite takes.
pub(super) type Pass = SmallVec<[Showing; 32]>;

pub(super) struct Orderer<'a> {
    /// The tags that would change an outer tag's order: by first frame, the longer first, one for each range.
    reordering_tags: Vec<&'a Tag>,
    limits: &'a Limits,
    /// The steps that earlier clips have used up.
    spent: u64,
    /// An inner tag of the current clip that lost to an earlier one which it overlaps in part.
    overruled: Option<&'a str>,
}

impl<'a> Orderer<'a> {
    pub fn new(by_range: impl ExactSizeIterator<Item = &'a Tag> + Clone, rules: &'a Rules) -> Result<Self> {
        let mut reordering_tags = Vec::new();
        if rules.inner_tags {
            if by_range.len() > rules.limits.depth as usize {
                rules.limits.check_depth(inner_levels(by_range.clone()))?;
            }
            reordering_tags.extend(by_range.filter(|tag| tag.direction != Direction::Forward || tag.repeat > 1));
            reordering_tags.dedup_by_key(|tag| (tag.from, tag.to));
        }
        Ok(Self { reordering_tags, limits: &rules.limits, spent: 0, overruled: None })
    }

    /// Fills in one pass over a clip forwards, and one backwards. Neither is the other reversed, because an inner
    /// ping-pong starts from the side that it is entered on.
    pub fn passes(&mut self, clip: &Tag, passes: &mut [Pass; 2], warnings: &mut Vec<Warning>) -> Result<()> {
        for (pass, reversed) in passes.iter_mut().zip([false, true]) {
            pass.clear();
            self.push_pass(clip, reversed, pass)?;
        }
        let len = passes[0].len() as u64;
        self.spent += if clip.direction.is_ping_pong() { (2 * len - 2).max(1) } else { len };
        self.limits.check_steps(self.spent)?;
        if let Some(loser) = self.overruled.take() {
            let message = format!(
                "within tag {:?}, tag {loser:?} overlaps an earlier inner tag, so its direction and repeat are not used",
                clip.name
            );
            warnings.push(Warning::new("inner-tags-overlap", message));
        }
        Ok(())
    }

    fn push_pass(&mut self, tag: &Tag, reversed: bool, out: &mut Pass) -> Result<()> {
        self.check_room(out, u64::from(tag.to - tag.from) + 1)?;
        let mut children = self.children(tag);
        if reversed {
            let mut end = tag.to + 1;
            while let Some(child) = children.pop() {
                out.extend((child.to + 1..end).rev().map(Showing::from));
                self.push_inner(child, true, out)?;
                end = child.from;
            }
            out.extend((tag.from..end).rev().map(Showing::from));
        } else {
            let mut start = tag.from;
            for child in children {
                out.extend((start..child.from).map(Showing::from));
                self.push_inner(child, false, out)?;
                start = child.to + 1;
            }
            out.extend((start..=tag.to).map(Showing::from));
        }
        Ok(())
    }

    /// Unrolls all passes of an inner tag. Its direction is relative to the pass that it is in.
    fn push_inner(&mut self, tag: &Tag, outer_reversed: bool, out: &mut Pass) -> Result<()> {
        let ping_pong = tag.direction.is_ping_pong();
        let passes = if tag.repeat > 0 { tag.repeat } else { 1 + u16::from(ping_pong) };
        let mut reversed = outer_reversed != tag.direction.starts_reversed();
        for pass in 0..passes {
            let start = out.len();
            self.push_pass(tag, reversed, out)?;
            out[start].starts_again = pass > 0 && !ping_pong;
            if pass > 0 && bounces(tag, tag.direction) && out[start].number == out[start - 1].number {
                out.remove(start);
            }
            reversed ^= ping_pong;
        }
        Ok(())
    }

    /// The outermost of those tags within `tag`, in timeline order and apart from each other.
    fn children(&mut self, tag: &Tag) -> Vec<&'a Tag> {
        let mut children: Vec<&Tag> = Vec::new();
        let first = self.reordering_tags.partition_point(|inner| inner.from < tag.from);
        for &inner in self.reordering_tags[first..].iter().take_while(|inner| inner.from <= tag.to) {
            match children.last() {
                _ if !tag.holds(inner) => {}
                Some(last) if last.holds(inner) => {}
                Some(last) if last.contains(inner.from) => _ = self.overruled.get_or_insert(&inner.name),
                _ => children.push(inner),
            }
        }
        children
    }

    fn check_room(&self, out: &[Showing], more: u64) -> Result<()> {
        self.limits.check_steps(self.spent + out.len() as u64 + more)
    }
}

/// Whether a tag turns round without showing its end twice. A single frame has no end to spare.
pub(super) fn bounces(tag: &Tag, direction: Direction) -> bool {
    direction.is_ping_pong() && tag.from != tag.to
}

/// How deep tags lie within each other: the longest chain whose last frames never rise, less its outermost tag.
fn inner_levels<'a>(by_range: impl Iterator<Item = &'a Tag>) -> u64 {
    let mut chain_ends: Vec<u32> = Vec::new();
    let mut previous = None;
    for tag in by_range.filter(|tag| previous.replace((tag.from, tag.to)) != Some((tag.from, tag.to))) {
        let level = chain_ends.partition_point(|&end| end >= tag.to);
        match chain_ends.get_mut(level) {
            Some(end) => *end = tag.to,
            None => chain_ends.push(tag.to),
        }
    }
    chain_ends.len().saturating_sub(1) as u64
}
