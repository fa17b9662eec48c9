//! Numbers the unbroken runs of steps that have a box of one name.

use crate::playback::{Crossing, Route, Span};
use crate::{Name, Round, Sheet, SheetId};
use smallvec::SmallVec;
use std::ops::Range;

/// Most sprites have no more names of boxes than this.
const FEW: usize = 4;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tally {
    name: Name,
    /// The number of its latest run.
    swing: u32,
    /// Whether the last step had it.
    is_open: bool,
    /// Only true while a step is being counted.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_seen: bool,
}

/// The runs so far. It is told of steps late and in bulk, so that a plain advance need not think of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Swings {
    /// Sorted by name.
    tallies: SmallVec<[Tally; FEW]>,
    /// Timeline numbers that have the same boxes as the last step, and so change nothing.
    unchanging: (SheetId, Range<u32>),
}

impl Swings {
    pub fn restored(tallies: &[Tally]) -> Self {
        let mut tallies: SmallVec<[Tally; FEW]> = tallies.into();
        tallies.sort_by(|a, b| a.name.cmp(&b.name));
        Self { tallies, ..Self::default() }
    }

    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// The number of the latest run of this name.
    pub fn latest(&self, name: &str) -> u32 {
        self.find(name).map_or(0, |index| self.tallies[index].swing)
    }

    /// Ends every run.
    pub fn close(&mut self) {
        self.tallies.iter_mut().for_each(|tally| tally.is_open = false);
        self.forget_sheet();
    }

    pub fn forget_sheet(&mut self) {
        self.unchanging = Default::default();
    }

    /// Takes note of every step of a span, and of so many before it.
    #[inline]
    pub fn follow(&mut self, sheet: &Sheet, id: SheetId, span: Span, lead_in: u64, round: Option<Round>) {
        let (tag, (known, numbers)) = (sheet.clip_by_id(span.clip).tag(), &self.unchanging);
        if *known != id || numbers.start > tag.from || numbers.end <= tag.to {
            self.follow_route(sheet, id, span.after_lead_in(sheet, lead_in).route(sheet, round));
        }
    }

    fn follow_route(&mut self, sheet: &Sheet, id: SheetId, route: Route<'_>) {
        self.show(sheet, id, route.frame(route.start()), 1);
        // The numbers wrap, so the high bits of `times` do not matter.
        route.crossings().for_each(|Crossing { to, times, .. }| self.show(sheet, id, route.frame(to), times as u32));
    }

    /// Takes note of a step, which followed the same step as the last one so many times.
    #[inline]
    pub fn show(&mut self, sheet: &Sheet, id: SheetId, frame: usize, times: u32) {
        let number = sheet.frames()[frame].number;
        if self.unchanging.0 != id || !self.unchanging.1.contains(&number) {
            self.unchanging = (id, sheet.0.slice_index.with_same_boxes(number));
            self.count_new_runs(sheet, frame, times);
        }
    }

    fn count_new_runs(&mut self, sheet: &Sheet, frame: usize, times: u32) {
        for (_, slice, _) in sheet.slices_on(frame).filter(|(_, slice, _)| !slice.is_point) {
            let index = self.find(&slice.name).unwrap_or_else(|index| {
                self.tallies
                    .insert(index, Tally { name: slice.name.clone(), swing: 0, is_open: false, is_seen: false });
                index
            });
            self.tallies[index].is_seen = true;
        }
        for tally in &mut self.tallies {
            tally.swing = tally.swing.wrapping_add(times * u32::from(tally.is_seen & !tally.is_open));
            tally.is_open = std::mem::take(&mut tally.is_seen);
        }
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        // Nearly always it is the very name that a tally was made with.
        let few = &self.tallies[..self.tallies.len().min(FEW)];
        if let Some(index) = few.iter().position(|tally| std::ptr::eq(&*tally.name, name)) {
            return Ok(index);
        }
        self.tallies.binary_search_by(|tally| (*tally.name).cmp(name))
    }
}
