//! One animator's place in a shared [`Machine`].

use super::condition::Condition;
use super::machine::{Edge, Node, StateClips};
use super::parameter::{Kind, Parameters, Value};
use super::{Machine, Parameter, ParameterKey};
use crate::playback::Settings;
use crate::time::SPEED_ONE;
use crate::{Clip, Name, OwnedPlay, Play, Result, SheetId, Ticks, Vec2};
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
}

impl Default for Outlook {
    fn default() -> Self {
        Self { wait: Ticks::MAX, awaited_frame: None, watches_steps: false, has_put_off: false }
    }
}

/// Its times are subticks of the animator's own time, so that no remainder is lost at any speed.
#[derive(Clone, Debug)]
pub(crate) struct RunningMachine {
    pub machine: Machine,
    /// One for each parameter.
    values: Box<[Value]>,
    state: usize,
    /// See [`Edge::lasting`].
    lasting: Option<Arc<OwnedPlay>>,
    /// Subticks in a tick of the caller's time.
    pub rate: u32,
    pub outlook: Outlook,
    time_in_state: u128,
    /// The buffered triggers that are set, by rising index, with the time that each has left.
    buffers: Vec<(usize, u128)>,
    /// The states entered since time last moved or an advance began. None is entered twice in an instant, so a cycle cannot hang.
    just_entered: SmallVec<[usize; 2]>,
}

impl RunningMachine {
    pub fn new(machine: &Machine) -> Self {
        let parameters = &machine.0.parameters.0;
        let buffered = parameters.iter().filter(|(_, parameter)| matches!(parameter, Parameter::BufferedTrigger(_)));
        Self {
            machine: machine.clone(),
            values: parameters.iter().map(|(_, parameter)| parameter.first_value()).collect(),
            state: machine.default_state(),
            lasting: None,
            rate: 0,
            outlook: Outlook::default(),
            time_in_state: 0,
            buffers: Vec::with_capacity(buffered.count()),
            just_entered: SmallVec::new(),
        }
    }

    pub fn state(&self) -> &Node {
        &self.machine.0.states[self.state]
    }

    #[inline]
    pub fn parameters(&self) -> &Parameters {
        &self.machine.0.parameters
    }

    /// The time in the state, once `later` has passed too.
    pub fn time_in_state(&self, later: Ticks) -> Ticks {
        ExactTime::new(self.time_in_state + later.at_rate(self.rate)).ms
    }

    /// A parameter's value, once `later` has passed too.
    pub fn value(&self, index: usize, later: Ticks) -> f32 {
        let passed = later.at_rate(self.rate);
        let is_forgotten = |&(trigger, left): &(usize, u128)| trigger == index && left <= passed;
        if passed > 0 && self.buffers.iter().any(is_forgotten) { 0.0 } else { self.values[index].number }
    }

    pub fn read(&self, [x, y]: [usize; 2]) -> Vec2 {
        Vec2::new(self.values[x].number, self.values[y].number)
    }

    #[inline(always)]
    pub fn has(&self, parameter: impl ParameterKey, value: Value) -> bool {
        let known = parameter.find(&self.parameters().0).and_then(|index| self.values.get(index));
        known.is_some_and(|known| (known.kind == value.kind) & (known.number.to_bits() == value.number.to_bits()))
    }

    /// The index of a parameter that must be of this kind.
    #[inline]
    pub fn index_of(&self, parameter: impl ParameterKey, kind: Kind) -> Result<usize> {
        let is_of_kind = |&index: &usize| self.values.get(index).is_some_and(|value| value.kind == kind);
        let found = parameter.find(&self.parameters().0).filter(is_of_kind);
        found.map_or_else(|| self.parameters().typed_index(parameter, kind), Ok)
    }

    /// Sets a bool or a number, and says whether that matters to the present state.
    pub fn set(&mut self, index: usize, number: f32) -> bool {
        let before = self.values[index].number;
        let value_of = |input: usize| if input == index { number } else { self.values[input].number };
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
        self.values[index].number = number;
        matters
    }

    pub fn set_trigger(&mut self, index: usize, is_set: bool) {
        self.values[index].number = is_set.into();
        if let Parameter::BufferedTrigger(length) = self.parameters().0[index].1 {
            self.buffers.retain(|(trigger, _)| *trigger != index);
            if is_set {
                let place = self.buffers.partition_point(|(trigger, _)| *trigger < index);
                self.buffers.insert(place, (index, length.at_rate(SPEED_ONE)));
            }
        }
    }

    /// Lets so much of the caller's time go by.
    pub fn pass(&mut self, time: Ticks) {
        let passed = time.at_rate(self.rate);
        self.outlook.wait = self.outlook.wait - time;
        self.time_in_state = (self.time_in_state + passed).min(Ticks::MAX.at_rate(SPEED_ONE));
        if self.buffers.is_empty() {
            return;
        }
        self.buffers.retain_mut(|(trigger, left)| {
            *left = left.saturating_sub(passed);
            let is_kept = *left > 0 || passed == 0;
            self.values[*trigger].number = is_kept.into();
            is_kept
        });
    }

    pub fn begin_instant(&mut self) {
        self.just_entered.clear();
    }

    pub fn edge(&self, index: usize) -> &Edge {
        &self.machine.0.edges[index]
    }

    /// The options of the state, under those that last from the transition into it.
    pub fn options(&self) -> Play<'_> {
        self.state().options.as_play().of(self.lasting.as_deref().map_or_else(Play::default, OwnedPlay::as_play))
    }

    pub fn enter(&mut self, state: usize) {
        (self.state, self.lasting, self.time_in_state) = (state, None, 0);
        self.just_entered.push(state);
    }

    /// Goes along a transition, and uses up its triggers. Gives the state that it left and the one that it entered.
    #[inline]
    pub fn follow(&mut self, edge: usize) -> [usize; 2] {
        let from = self.state;
        self.enter(self.edge(edge).to);
        let edge = &self.machine.0.edges[edge];
        self.lasting.clone_from(&edge.lasting);
        for &used in &edge.triggers {
            self.values[used].number = 0.0;
            self.buffers.retain(|(trigger, _)| *trigger != used);
        }
        [from, self.state]
    }

    /// The ways out whose conditions hold. Until the game sets a parameter, no other can be taken.
    fn open_exits(&self) -> impl Iterator<Item = &Edge> {
        let (edges, values) = (&self.machine.0.edges[..], &self.values[..]);
        let holds = |condition: &Condition| condition.holds_for(values[condition.parameter].number);
        self.state().exits.iter().map(|&edge| &edges[edge]).filter(move |edge| edge.conditions.iter().all(holds))
    }

    /// The subticks that a way out has still to wait.
    fn wait(&self, edge: &Edge) -> u128 {
        edge.after.at_rate(SPEED_ONE).saturating_sub(self.time_in_state)
    }

    /// The first transition that is possible. If there is none, it notes what the state is waiting for.
    #[inline]
    pub fn choose(&mut self, moment: Moment<'_>) -> Option<usize> {
        let mut outlook = Outlook::default();
        for edge in self.open_exits() {
            match self.wait(edge) {
                0 if edge.fits(moment) && !self.just_entered.contains(&edge.to) => return Some(edge.index),
                0 => {
                    outlook.has_put_off |= edge.fits(moment);
                    outlook.watches_steps |= edge.watches_steps();
                }
                wait => outlook.wait = outlook.wait.min(Ticks::to_cover(wait, self.rate)),
            }
        }
        self.outlook = outlook;
        None
    }

    /// Whether a way out that has waited long enough asks for an inner tag or a marker that this moment has.
    pub fn awaits(&self, moment: Moment<'_>) -> bool {
        self.open_exits().any(|edge| edge.watches_steps() && self.wait(edge) == 0 && edge.fits(moment))
    }

    /// Its place in another version of the machine, by name. What that lacks is left as it starts.
    pub fn moved_to(&self, machine: &Machine) -> Self {
        let mut moved = Self { rate: self.rate, ..Self::new(machine) };
        if let Ok(state) = machine.state_index(&self.state().name) {
            (moved.state, moved.lasting, moved.time_in_state) = (state, self.lasting.clone(), self.time_in_state);
        }
        for (old, (name, parameter)) in self.parameters().0.iter().enumerate() {
            if let Ok(new) = moved.parameters().typed_index(name, parameter.kind()) {
                let left = self.buffers.iter().find(|(trigger, _)| *trigger == old).map(|&(_, left)| left);
                moved.put_back(new, self.values[old].number, left);
            }
        }
        moved
    }

    fn put_back(&mut self, index: usize, value: f32, buffer_left: Option<u128>) {
        self.set_trigger(index, value != 0.0);
        self.values[index].number = value;
        if let Some((_, left)) = self.buffers.iter_mut().find(|(trigger, _)| *trigger == index) {
            *left = buffer_left.unwrap_or(*left);
        }
    }

    /// How it stands once `later` has passed too.
    pub fn snapshot(&self, later: Ticks) -> (SavedMachine, MachineAdditions) {
        let mut now = self.clone();
        now.pass(later);
        now.save()
    }

    fn save(&self) -> (SavedMachine, MachineAdditions) {
        let (name, time) = (|index: usize| self.parameters().0[index].0.clone(), ExactTime::new(self.time_in_state));
        let lasting = self.lasting.as_deref().cloned().unwrap_or_default();
        let saved = SavedMachine {
            state: self.state().name.clone(),
            time_in_state_ms: time.ms,
            options: lasting.settings.with_hold(()),
            parameters: self.values.iter().enumerate().map(|(index, &value)| (name(index), value.number)).collect(),
        };
        let buffers = self.buffers.iter().map(|&(trigger, left)| (name(trigger), ExactTime::new(left))).collect();
        (
            saved,
            MachineAdditions {
                time_fraction: time.fraction,
                sheet: lasting.sheet,
                hold: lasting.settings.hold,
                buffers,
            },
        )
    }

    pub fn restored(&self, saved: &SavedMachine, additions: &MachineAdditions) -> Result<Self> {
        let mut running = Self::new(&self.machine);
        running.state = self.machine.state_index(&saved.state)?;
        running.time_in_state = ExactTime { ms: saved.time_in_state_ms, fraction: additions.time_fraction }.subticks();
        running.lasting = OwnedPlay::shared(additions.sheet, saved.options.with_hold(additions.hold.clone()));
        for (name, value) in &saved.parameters {
            let left = additions.buffers.iter().find(|(trigger, _)| trigger == name).map(|(_, left)| left.subticks());
            running.put_back(self.parameters().index_of(name)?, *value, left);
        }
        Ok(running)
    }
}

/// What version 1 of a snapshot holds of a machine.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedMachine {
    state: Name,
    time_in_state_ms: Ticks,
    #[cfg_attr(feature = "serde", serde(default))]
    options: Settings<()>,
    parameters: Vec<(Name, f32)>,
}

/// What version 2 adds.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct MachineAdditions {
    time_fraction: u32,
    sheet: Option<SheetId>,
    hold: Option<Name>,
    buffers: Vec<(Name, ExactTime)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct ExactTime {
    ms: Ticks,
    /// The subticks beyond the last whole tick.
    fraction: u32,
}

impl ExactTime {
    fn new(subticks: u128) -> Self {
        let ticks = (subticks / u128::from(SPEED_ONE)).try_into().unwrap_or(u64::MAX);
        Self { ms: Ticks::new(ticks), fraction: (subticks % u128::from(SPEED_ONE)) as u32 }
    }

    fn subticks(self) -> u128 {
        self.ms.at_rate(SPEED_ONE) + u128::from(self.fraction)
    }
}
