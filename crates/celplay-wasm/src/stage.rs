//! The animators of an engine's display objects. One call advances them all, and names the few that look different.
//!
//! Ten thousand animators do not fit the cache, but their playheads do. So while an animator only plays its clip, it
//! sleeps, and a copy of its playhead stands in for it. When it is needed, it takes all the time that it is owed at
//! once: advancing by a + b equals advancing by a, then b.

use crate::animator::{Animator, Member};
use crate::js::{self, List};
use crate::look::{Change, Key, Kinds};
use crate::sprite::Sprite;
use celplay::{Event, Playhead, Ticks};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// In a report, in place of a look: more has changed than the frame, so the caller asks the animator.
const ASK: i32 = -1;
const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy, Default, PartialEq)]
struct Moment {
    ticks: u64,
    /// An advance by no time still ends the hit window of the one before.
    advances: u32,
}

/// What a stage shares with its animators, so that each can wake by itself.
#[derive(Default)]
struct Shared {
    now: Cell<Moment>,
    last_dt: Cell<Ticks>,
    /// For each slot, the tick from which it needs attention.
    deadlines: RefCell<Vec<u64>>,
    stand_ins: RefCell<Vec<Option<StandIn>>>,
}

struct StandIn {
    head: Playhead,
    sprite: Sprite,
    /// The tick that the playhead has reached.
    synced: u64,
    /// The tick from which the animator has more to do than play its clip.
    until: u64,
    key: Key,
    listened_for: Kinds,
}

/// An animator's place on a stage.
pub struct Seat {
    stage: Rc<Shared>,
    slot: usize,
    synced: Moment,
}

impl Member {
    /// Readies it for any query or change.
    pub fn wake(&mut self) {
        let Some(Seat { stage, slot, .. }) = &self.seat else { return };
        stage.deadlines.borrow_mut()[*slot] = 0;
        let stand_in = stage.stand_ins.borrow_mut()[*slot].take();
        self.catch_up();
        if stand_in.is_some() {
            // The display object has heard of every change already.
            self.review(false);
        }
    }

    /// Says whether the stage's last advance has events that it has not taken before.
    fn catch_up(&mut self) -> bool {
        let Some(Seat { stage, synced, .. }) = &mut self.seat else { return false };
        let (now, last_dt, animator) = (stage.now.get(), stage.last_dt.get(), self.flat.inner_mut());
        let before = std::mem::replace(synced, now);
        // The last advance goes by itself, because the hit window and the motion are of that alone.
        if now.advances.wrapping_sub(before.advances) > 1 {
            animator.tick(Ticks::new(now.ticks - before.ticks) - last_dt);
        }
        now != before && animator.tick(last_dt)
    }

    /// Gives a stand-in if it can sleep, and its deadline.
    fn doze(&self, now: u64) -> (Option<StandIn>, u64) {
        let animator = self.flat.inner();
        if !animator.is_playing() && !animator.is_finished() && animator.state().is_none() {
            return (None, NEVER);
        }
        let until = now.saturating_add(animator.coast_time().get());
        let stand_in = (until > now).then(|| StandIn {
            head: animator.playhead(),
            sprite: self.sprites[animator.pose().sheet_id().index()].clone(),
            synced: now,
            until,
            key: self.look.key,
            listened_for: self.listened_for,
        });
        let deadline = stand_in.as_ref().map_or(now, StandIn::deadline);
        (stand_in, deadline)
    }
}

impl StandIn {
    #[inline]
    fn deadline(&self) -> u64 {
        self.until.min(self.synced.saturating_add(self.head.quiet_time().get()))
    }

    #[inline]
    fn advance(&mut self, now: u64, slot: usize, list: &List) -> Change {
        let sheet = self.sprite.sheet();
        let events = self.head.advance(sheet, Ticks::new(now - std::mem::replace(&mut self.synced, now)));
        if !self.listened_for.is_empty() {
            list_events(list, slot, &self.sprite, self.listened_for, events.into_iter());
        }
        self.key.step_to(sheet, self.head.frame(sheet))
    }
}

fn list_events(list: &List, slot: usize, sprite: &Sprite, kinds: Kinds, events: impl Iterator<Item = Event>) {
    for event in events.filter(|event| kinds.has(event.kind())) {
        sprite.list_event(list, &event);
        js::add_number(list, slot);
    }
}

/// Animators in slots that the caller numbers.
#[wasm_bindgen]
#[derive(Default)]
pub struct Stage {
    shared: Rc<Shared>,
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
        self.shared.deadlines.borrow_mut().resize(slots, NEVER);
        self.shared.stand_ins.borrow_mut().resize_with(slots, || None);
        self.members[slot] = Some(animator.0.clone());
        let mut member = animator.member();
        member.seat = Some(Seat { stage: self.shared.clone(), slot, synced: self.shared.now.get() });
        member.wake();
    }

    pub fn vacate(&mut self, slot: usize) {
        if let Some(member) = self.members.get_mut(slot).and_then(Option::take) {
            let mut member = member.borrow_mut();
            member.wake();
            member.seat = None;
            self.shared.deadlines.borrow_mut()[slot] = NEVER;
        }
    }

    /// Gives the slot and the look of each that has changed. It lists each event that is listened for, and then its slot.
    pub fn advance(&self, seconds: f64, events: &List) -> Vec<i32> {
        let (dt, Moment { ticks, advances }) = (Ticks::from(seconds), self.shared.now.get());
        let now = ticks.saturating_add(dt.get());
        self.shared.now.set(Moment { ticks: now, advances: advances.wrapping_add(1) });
        self.shared.last_dt.set(dt);

        let (mut deadlines, mut stand_ins) = (self.shared.deadlines.borrow_mut(), self.shared.stand_ins.borrow_mut());
        // Listed without a branch, which would often be guessed wrong.
        let (mut due, mut count) = (vec![0; deadlines.len()], 0);
        for (slot, &deadline) in deadlines.iter().enumerate() {
            due[count] = slot;
            count += usize::from(deadline <= now);
        }

        let mut report = Vec::with_capacity(2 * count);
        for &slot in &due[..count] {
            let change;
            (change, deadlines[slot]) = match &mut stand_ins[slot] {
                Some(stand_in) if now < stand_in.until => (stand_in.advance(now, slot, events), stand_in.deadline()),
                stand_in => self.advance_in_full(slot, stand_in, events),
            };
            match change {
                Change::None => {}
                Change::Frame(key) => report.extend([slot as i32, key.0 as i32]),
                Change::More => report.extend([slot as i32, ASK]),
            }
        }
        report
    }

    #[inline(never)]
    fn advance_in_full(&self, slot: usize, stand_in: &mut Option<StandIn>, list: &List) -> (Change, u64) {
        let Some(member) = &self.members[slot] else { return (Change::None, NEVER) };
        let member = &mut *member.borrow_mut();
        let has_events = member.catch_up();
        if has_events && !member.listened_for.is_empty() {
            list_events(list, slot, &member.sprites[0], member.listened_for, member.flat.inner().events());
        }
        // Its own look is from before it slept, and may be the very one that it has come round to.
        if let Some(StandIn { key, .. }) = stand_in {
            member.look.key = *key;
        }
        let (change, deadline);
        (change, (*stand_in, deadline)) = (member.review(has_events), member.doze(self.shared.now.get().ticks));
        (change, deadline)
    }
}
