use super::{Flags, Span};
use crate::Sheet;
use crate::sheet::{Round, Step};

/// Beyond two cycles, a hit window lists at most this many more steps, so that reading one always ends soon.
const MOST_LAPPED_STEPS: u64 = 4096;

/// The way of a [`Span`] through its track. A *place* is a step's number within the cycle.
#[derive(Clone, Copy)]
pub(crate) struct Route<'s> {
    sheet: &'s Sheet,
    steps: &'s [Step],
    /// The index of `steps[0]` among the sheet's.
    first: u32,
    span: Span,
    round: Option<Round>,
}

/// A move from one place to the next, and how often it was made.
pub(crate) struct Crossing {
    pub from: u32,
    pub to: u32,
    pub times: u64,
}

impl<'s> Route<'s> {
    #[inline]
    pub(super) fn new(sheet: &'s Sheet, span: Span, round: Option<Round>) -> Self {
        let track = span.track(sheet);
        Self { sheet, steps: track.steps(&sheet.0.steps), first: track.first, span, round }
    }

    /// The place that it began on.
    #[inline]
    pub fn start(&self) -> u32 {
        self.span.step.saturating_sub(self.first).min(self.len() - 1)
    }

    #[inline]
    pub fn frame(&self, place: u32) -> usize {
        self.steps[place as usize].frame as usize
    }

    #[inline]
    pub(super) fn after(&self, place: u32) -> u32 {
        match (self.round_ending_at(place), self.is_backwards()) {
            (Some(round), false) => place + 1 - round.len,
            (Some(round), true) => place + round.len - 1,
            (None, false) if place + 1 == self.len() => 0,
            (None, false) => place + 1,
            (None, true) => place.checked_sub(1).unwrap_or(self.len() - 1),
        }
    }

    /// Whether the cycle begins again after this place.
    #[inline]
    pub(super) fn wraps_after(&self, place: u32) -> bool {
        self.round_ending_at(place).is_none() && place == if self.is_backwards() { 0 } else { self.len() - 1 }
    }

    /// The place that it began on, and those that follow, without end.
    pub(super) fn places(self) -> impl Iterator<Item = u32> + use<'s> {
        std::iter::successors(Some(self.start()), move |&place| Some(self.after(place)))
    }

    /// The places that showed, in order.
    pub fn window(self) -> impl Iterator<Item = u32> + use<'s> {
        let count = self.span.entered.saturating_add(1).min(2 * u64::from(self.len()) + MOST_LAPPED_STEPS);
        self.places().take(if self.span.flags.any(Flags::FINISHED) { 0 } else { count as usize })
    }

    /// Every crossing, with all the whole laps folded into one: three cycles of them at most, however long the span.
    pub fn crossings(self) -> impl Iterator<Item = Crossing> + use<'s> {
        // After one cycle it is sure to be on its round.
        let (lead, lap) =
            self.round.map_or((0, self.len()), |round| (self.span.entered.min(self.len().into()), round.len));
        let (laps, tail) = ((self.span.entered - lead) / u64::from(lap), (self.span.entered - lead) % u64::from(lap));
        let folded = lead..lead + if laps > 0 { lap.into() } else { 0 };
        (0..folded.end + tail).zip(self.places()).map(move |(count, from)| Crossing {
            from,
            to: self.after(from),
            times: if folded.contains(&count) { laps } else { 1 },
        })
    }

    /// How far the origin moved, in canvas pixels.
    pub fn motion(self) -> [f64; 2] {
        if self.sheet.0.moves.is_empty() {
            return [0.0; 2];
        }
        self.crossings().fold([0.0; 2], |[x, y], Crossing { from, to, times }| {
            let entering = || self.sheet.0.moves[(self.first + to) as usize][usize::from(self.is_backwards())];
            let each = self.round_ending_at(from).map_or_else(entering, |round| round.motion);
            [x + f64::from(each.x) * times as f64, y + f64::from(each.y) * times as f64]
        })
    }

    #[inline]
    fn round_ending_at(&self, place: u32) -> Option<Round> {
        self.round.filter(|round| round.last == place)
    }

    #[inline]
    fn is_backwards(&self) -> bool {
        self.span.flags.any(Flags::BACKWARDS)
    }

    #[inline]
    fn len(&self) -> u32 {
        self.steps.len() as u32
    }
}
