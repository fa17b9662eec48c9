//! Numbers the unbroken runs of steps that have a box of one name.

use super::log::Stretch;
use crate::playback::{Crossing, Route};
use crate::sheet::{BoxSet, Round, bit_of};
use crate::{Name, Sheet, SheetId, Slice};
use smallvec::SmallVec;
use std::ops::Range;

/// Most sprites have no more names of boxes than this.
const FEW: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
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
    /// The slices of the last step's sheet that are known to have its name.
    #[cfg_attr(feature = "serde", serde(skip))]
    boxes: BoxSet,
}

/// The runs so far. It is told of steps late and in bulk, so that a plain advance need not think of it.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(super) struct Swings {
    /// That of the last step.
    sheet: SheetId,
    /// Timeline numbers that have the same boxes as the last step, and so change nothing.
    unchanging: Range<u32>,
    /// The boxes of the last step, if the tallies know them all.
    open: Option<BoxSet>,
    /// The boxes of all the tallies.
    known: BoxSet,
    /// Sorted by name.
    tallies: SmallVec<[Tally; FEW]>,
}

impl Swings {
    pub fn restored(tallies: &[Tally]) -> Self {
        let mut tallies: SmallVec<[Tally; FEW]> = tallies.into();
        tallies.sort_by(|a, b| a.name.cmp(&b.name));
        Self { tallies, ..Self::default() }
    }

    /// Without what only holds for this version of the sheet.
    pub fn into_saved(mut self) -> Vec<Tally> {
        self.forget_sheet();
        self.tallies.into_vec()
    }

    /// The number of the latest run of this name.
    pub fn latest(&self, name: &str) -> u32 {
        self.find(name).map_or(0, |index| self.tallies[index].swing)
    }

    #[inline]
    pub fn fetch_ahead(&self) {
        std::hint::black_box((self.sheet, self.known));
    }

    pub fn forget_sheet(&mut self) {
        self.tallies.iter_mut().for_each(|tally| tally.boxes = 0);
        (self.unchanging, self.open, self.known) = (0..0, None, 0);
    }

    /// Takes note of the steps up to the one that a stretch began on.
    pub fn follow_to_start(&mut self, sheet: &Sheet, stretch: Stretch, lead_in: u64) {
        self.follow(sheet, Stretch { span: stretch.span.outset(), ..stretch }, lead_in, None);
    }

    /// Takes note of every step of a stretch, and of so many before it.
    #[inline]
    pub fn follow(&mut self, sheet: &Sheet, stretch: Stretch, lead_in: u64, round: Option<Round>) {
        let Stretch { sheet: id, span, follows_gap, .. } = stretch;
        if follows_gap {
            self.tallies.iter_mut().for_each(|tally| tally.is_open = false);
            (self.unchanging, self.open) = (0..0, None);
        }
        let tag = sheet.clip_by_id(span.clip).tag();
        if self.sheet == id && self.unchanging.start <= tag.from && tag.to < self.unchanging.end {
            return;
        }
        match sheet.0.slice_index.boxes_on(tag.from) {
            (boxes, numbers) if self.sheet == id && self.open == Some(boxes) && tag.to < numbers.end => {
                self.unchanging = numbers
            }
            _ => self.follow_route(sheet, id, span.after_lead_in(sheet, lead_in).route(sheet, round)),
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
        if self.sheet != id || !self.unchanging.contains(&sheet.frames()[frame].number) {
            self.count_new_runs(sheet, id, frame, times);
        }
    }

    fn count_new_runs(&mut self, sheet: &Sheet, id: SheetId, frame: usize, times: u32) {
        if std::mem::replace(&mut self.sheet, id) != id {
            self.forget_sheet();
        }
        let present;
        (present, self.unchanging) = sheet.0.slice_index.boxes_on(sheet.frames()[frame].number);
        if self.open == Some(present) {
            return;
        }
        if present & !self.known != 0 {
            self.look_up_names(sheet, frame);
        }
        self.open = (present & !self.known == 0).then_some(present);
        for tally in &mut self.tallies {
            let is_seen = std::mem::take(&mut tally.is_seen) | (tally.boxes & present != 0);
            tally.swing = tally.swing.wrapping_add(times * u32::from(is_seen & !tally.is_open));
            tally.is_open = is_seen;
        }
    }

    #[cold]
    fn look_up_names(&mut self, sheet: &Sheet, frame: usize) {
        for (index, Slice { name, .. }, _) in sheet.slices_on(frame).filter(|(_, slice, _)| !slice.is_point) {
            let place = self.find(name).unwrap_or_else(|place| {
                self.tallies.insert(place, Tally { name: name.clone(), ..Tally::default() });
                place
            });
            self.tallies[place].is_seen = true;
            self.tallies[place].boxes |= bit_of(index);
            self.known |= bit_of(index);
        }
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.tallies.binary_search_by(|tally| (*tally.name).cmp(name))
    }
}
