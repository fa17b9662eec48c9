//! One animator's place in a shared [`Machine`].

use super::condition::Condition;
use super::machine::{Edge, Node, StateClips};
use super::parameter::Parameters;
use super::values::{NearValues, first_values};
use super::{Machine, Parameter};
use crate::time::SPEED_ONE;
use crate::{Clip, OwnedPlay, Play, Ticks, Vec2};
use smallvec::SmallVec;
use std::sync::Arc;

/// What the animator shows at one instant, as far as transitions ask.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub clip: Clip<'a>,
    /// `None` once the clip has finished or been stopped.
    pub frame: Option<usize>,
    /// Whether that frame's markers fired at this very instant.
    pub is_entered: bool,
}

/// What may let a transition be taken, short of a parameter that changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    /// The caller's time until then.
    pub wait: Ticks,
    /// The frame that will be entered then, if that is what a way out waits for.
    pub awaited_frame: Option<usize>,
    /// Some way out waits only for an inner tag or a marker.
    pub watches_steps: bool,
    /// Some way out is open, but leads to a state that was entered at this very instant.
    pub has_put_off: bool,
    /// A trigger has been forgotten since, which may have closed a way out.
    pub is_stale: bool,
}

impl Default for Outlook {
    fn default() -> Self {
        Self { wait: Ticks::MAX, awaited_frame: None, watches_steps: false, has_put_off: false, is_stale: false }
    }
}

/// What a game touches on every update lies in the animator itself, and the rest out of line.
#[derive(Clone, Debug)]
pub(crate) struct RunningMachine {
    pub machine: Machine,
    pub(super) state: u32,
    pub(super) near_values: NearValues,
    pub progress: Box<Progress>,
}

/// Its times are subticks of the animator's own time, so that no remainder is lost at any speed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    pub(super) far_values: Box<[f32]>,
    /// See [`Edge::lasting`].
    pub(super) lasting: Option<Arc<OwnedPlay>>,
    /// Subticks in a tick of the caller's time.
    pub rate: u32,
    pub outlook: Outlook,
    pub(super) time_in_state: u128,
    /// The buffered triggers that are set, by rising index, with the time that each has left.
    pub(super) buffers: Vec<(usize, u128)>,
    /// The states entered since time last moved or an advance began. None is entered twice in an instant, so a cycle cannot hang.
    just_entered: SmallVec<[usize; 2]>,
}

impl RunningMachine {
    pub fn new(machine: &Machine) -> Self {
        let parameters = &machine.0.parameters;
        let buffered = parameters.0.iter().filter(|(_, parameter)| matches!(parameter, Parameter::BufferedTrigger(_)));
        let (near_values, far_values) = first_values(parameters);
        let progress =
            Box::new(Progress { far_values, buffers: Vec::with_capacity(buffered.count()), ..Progress::default() });
        Self { machine: machine.clone(), state: machine.default_state() as u32, near_values, progress }
    }

    #[inline]
    pub fn fetch_ahead(&self) {
        let Progress { rate, outlook, time_in_state, buffers, just_entered, .. } = &*self.progress;
        std::hint::black_box((*rate, outlook.wait, *time_in_state, buffers.len(), just_entered.first().copied()));
    }

    pub fn state(&self) -> &Node {
        &self.machine.0.states[self.state as usize]
    }

    #[inline]
    pub fn parameters(&self) -> &Parameters {
        &self.machine.0.parameters
    }

    /// The time in the state, once `later` has passed too.
    pub fn time_in_state(&self, later: Ticks) -> Ticks {
        Ticks::within(self.progress.time_in_state + later.at_rate(self.progress.rate))
    }

    /// A parameter's value, once `later` has passed too.
    pub fn value(&self, index: usize, later: Ticks) -> f32 {
        let passed = later.at_rate(self.progress.rate);
        let is_forgotten = |&(trigger, left): &(usize, u128)| trigger == index && left <= passed;
        if passed > 0 && self.progress.buffers.iter().any(is_forgotten) { 0.0 } else { self.number(index) }
    }

    pub fn read(&self, [x, y]: [usize; 2]) -> Vec2 {
        Vec2::new(self.number(x), self.number(y))
    }

    /// Sets a bool or a number, and says whether that matters to the present state.
    #[inline(always)]
    pub fn set(&mut self, index: usize, number: f32) -> bool {
        let before = self.number(index);
        if number.to_bits() == before.to_bits() {
            return false;
        }
        let value_of = |input: usize| if input == index { number } else { self.number(input) };
        let changes = |condition: &Condition| {
            (condition.parameter == index) & (condition.holds_for(before) != condition.holds_for(number))
        };
        let matters = match &self.state().plays {
            StateClips::Selector(selector, inputs) if inputs.contains(&index) => {
                selector.is_facing()
                    || !std::ptr::eq(selector.pick(self.read(*inputs)), selector.pick(inputs.map(value_of).into()))
            }
            _ => false,
        } || self.state().conditions.iter().fold(false, |any, condition| any | changes(condition));
        self.put_number(index, number);
        matters
    }

    pub fn set_trigger(&mut self, index: usize, is_set: bool) {
        self.put_number(index, is_set.into());
        if let Parameter::BufferedTrigger(length) = self.parameters().0[index].1 {
            self.progress.buffers.retain(|(trigger, _)| *trigger != index);
            if is_set {
                let place = self.progress.buffers.partition_point(|(trigger, _)| *trigger < index);
                self.progress.buffers.insert(place, (index, length.at_rate(SPEED_ONE)));
            }
        }
    }

    /// Lets so much of the caller's time go by.
    #[inline]
    pub fn pass(&mut self, time: Ticks) {
        let passed = time.at_rate(self.progress.rate);
        self.progress.outlook.wait = self.progress.outlook.wait - time;
        self.progress.time_in_state = (self.progress.time_in_state + passed).min(Ticks::MAX.at_rate(SPEED_ONE));
        if !self.progress.buffers.is_empty() {
            self.drain_buffers(passed);
        }
    }

    fn drain_buffers(&mut self, passed: u128) {
        let mut buffers = std::mem::take(&mut self.progress.buffers);
        buffers.retain_mut(|(trigger, left)| {
            *left = left.saturating_sub(passed);
            let is_kept = *left > 0 || passed == 0;
            self.put_number(*trigger, is_kept.into());
            self.progress.outlook.is_stale |= !is_kept;
            is_kept
        });
        self.progress.buffers = buffers;
    }

    pub fn begin_instant(&mut self) {
        self.progress.just_entered.clear();
    }

    pub fn edge(&self, index: usize) -> &Edge {
        &self.machine.0.edges[index]
    }

    /// The options of the state, under those that last from the transition into it.
    pub fn options(&self) -> Play<'_> {
        self.state().options.as_play().of(self
            .progress
            .lasting
            .as_deref()
            .map_or_else(Play::default, OwnedPlay::as_play))
    }

    pub fn enter(&mut self, state: usize) {
        (self.state, self.progress.lasting, self.progress.time_in_state) = (state as u32, None, 0);
        self.progress.just_entered.push(state);
    }

    /// Goes along a transition, and uses up its triggers. Gives the state that it left and the one that it entered.
    #[inline]
    pub fn follow(&mut self, edge: usize) -> [usize; 2] {
        let from = self.state as usize;
        self.enter(self.edge(edge).to);
        self.progress.lasting.clone_from(&self.machine.0.edges[edge].lasting);
        for nth in 0..self.edge(edge).triggers.len() {
            self.set_trigger(self.edge(edge).triggers[nth], false);
        }
        [from, self.state as usize]
    }

    /// The ways out whose conditions hold. Until the game sets a parameter, no other can be taken.
    fn open_exits(&self) -> impl Iterator<Item = &Edge> {
        let holds = |condition: &Condition| condition.holds_for(self.number(condition.parameter));
        self.state().exits.iter().map(|&edge| self.edge(edge)).filter(move |edge| edge.conditions.iter().all(holds))
    }

    /// The subticks that a way out has still to wait.
    fn wait(&self, edge: &Edge) -> u128 {
        edge.after.at_rate(SPEED_ONE).saturating_sub(self.progress.time_in_state)
    }

    /// The first transition that is possible. If there is none, it notes what the state is waiting for.
    #[inline]
    pub fn choose(&mut self, moment: Moment<'_>) -> Option<usize> {
        let mut outlook = Outlook::default();
        for edge in self.open_exits() {
            match self.wait(edge) {
                0 if edge.fits(moment) && !self.progress.just_entered.contains(&edge.to) => return Some(edge.index),
                0 => {
                    outlook.has_put_off |= edge.fits(moment);
                    outlook.watches_steps |= edge.watches_steps();
                }
                wait => outlook.wait = outlook.wait.min(Ticks::to_cover(wait, self.progress.rate)),
            }
        }
        self.progress.outlook = outlook;
        None
    }

    /// Whether a way out that has waited long enough asks for an inner tag or a marker that this moment has.
    pub fn awaits(&self, moment: Moment<'_>) -> bool {
        self.open_exits().any(|edge| edge.watches_steps() && self.wait(edge) == 0 && edge.fits(moment))
    }
}
