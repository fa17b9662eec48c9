//! The animators of an engine's display objects. One call advances them all, and names the few that look different.
//!
//! Ten thousand animators do not fit the cache, but their deadlines do. So each sleeps until its next event is due, or
//! until JavaScript touches it, and then takes all the time that it is owed at once: a + b equals a, then b.

use crate::animator::{Animator, Member};
use crate::js::{self, List};
use crate::look::Change;
use celplay::Ticks;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// In a report, in place of a look: more has changed than the frame, so the caller asks the animator.
const ASK: i32 = -1;

#[derive(Clone, Copy, Default, PartialEq)]
struct Moment {
    ticks: u64,
    /// An advance by no time still ends the hit window of the one before.
    advances: u32,
}

#[derive(Default)]
struct Clock {
    now: Cell<Moment>,
    /// For each slot, the tick from which its animator needs advancing.
    deadlines: RefCell<Vec<u64>>,
}

/// An animator's place on a stage.
pub struct Seat {
    clock: Rc<Clock>,
    slot: usize,
    synced: Moment,
}

impl Member {
    /// Readies it for any query or change.
    #[inline]
    pub fn wake(&mut self) {
        if let Some(Seat { clock, slot, .. }) = &self.seat {
            clock.deadlines.borrow_mut()[*slot] = 0;
            self.catch_up(clock.now.get());
        }
    }

    /// Says whether there are events.
    #[inline]
    fn catch_up(&mut self, now: Moment) -> bool {
        let Some(seat) = self.seat.as_mut().filter(|seat| seat.synced != now) else { return false };
        let owed = now.ticks - std::mem::replace(&mut seat.synced, now).ticks;
        self.flat.inner_mut().tick(Ticks::new(owed))
    }
}

/// Animators in slots that the caller numbers.
#[wasm_bindgen]
#[derive(Default)]
pub struct Stage {
    clock: Rc<Clock>,
    members: Vec<Option<Rc<RefCell<Member>>>>,
}

#[wasm_bindgen]
impl Stage {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn fill(&mut self, slot: usize, animator: &Animator) {
        self.vacate(slot);
        let slots = self.members.len().max(slot + 1);
        self.members.resize(slots, None);
        self.clock.deadlines.borrow_mut().resize(slots, u64::MAX);
        self.members[slot] = Some(animator.0.clone());
        let mut member = animator.member();
        member.seat = Some(Seat { clock: self.clock.clone(), slot, synced: self.clock.now.get() });
        member.wake();
    }

    pub fn vacate(&mut self, slot: usize) {
        if let Some(member) = self.members.get_mut(slot).and_then(Option::take) {
            let mut member = member.borrow_mut();
            member.wake();
            member.seat = None;
            self.clock.deadlines.borrow_mut()[slot] = u64::MAX;
        }
    }

    /// Gives the slot and the look of each that has changed. It lists each event that is listened for, and then its slot.
    pub fn advance(&self, seconds: f64, events: &List) -> Vec<i32> {
        let Moment { ticks, advances } = self.clock.now.get();
        let now =
            Moment { ticks: ticks.saturating_add(Ticks::from(seconds).get()), advances: advances.wrapping_add(1) };
        self.clock.now.set(now);

        let mut deadlines = self.clock.deadlines.borrow_mut();
        // Listed without a branch, which would often be guessed wrong.
        let (mut due, mut count) = (vec![0_u32; deadlines.len()], 0);
        for (slot, &deadline) in (0..).zip(deadlines.iter()) {
            due[count] = slot;
            count += usize::from(deadline <= now.ticks);
        }

        let mut report = Vec::with_capacity(2 * count);
        for slot in due[..count].iter().map(|&slot| slot as usize) {
            let Some(member) = &self.members[slot] else { continue };
            let member = &mut *member.borrow_mut();
            let has_events = member.catch_up(now);
            deadlines[slot] = now.ticks.saturating_add(member.flat.inner().quiet_time().get());
            match member.review(has_events) {
                Change::None => {}
                Change::Frame(look) => report.extend([slot as i32, look as i32]),
                Change::More => report.extend([slot as i32, ASK]),
            }
            if has_events && member.listened_for != 0 {
                for event in member.flat.inner().events().filter(|event| member.listens_for(event)) {
                    member.sprites[0].list_event(events, &event);
                    js::add_number(events, slot);
                }
            }
        }
        report
    }
}
