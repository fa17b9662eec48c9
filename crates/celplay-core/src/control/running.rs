//! One animator's place in a shared [`Machine`].

use super::machine::{Edge, Node};
use super::{Machine, Parameter};
use crate::{Name, Play, Result, Ticks, Vec2};

#[derive(Clone, Debug)]
pub(crate) struct Running {
    pub machine: Machine,
    pub time_in_state: Ticks,
    /// What the transition into this state asked for that holds for each clip that the state picks.
    pub options: Play<'static>,
    state: usize,
    /// One for each parameter.
    values: Vec<f32>,
    /// The states entered since time last moved or an advance began. None is entered twice in an instant, so a cycle cannot hang.
    just_entered: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct RunningSnapshot {
    state: Name,
    time_in_state_ms: Ticks,
    #[cfg_attr(feature = "serde", serde(default))]
    options: Play<'static>,
    parameters: Vec<(Name, f32)>,
}

impl Running {
    pub fn new(machine: &Machine) -> Self {
        Self {
            machine: machine.clone(),
            time_in_state: Ticks::ZERO,
            options: Play::default(),
            state: machine.default_state(),
            values: machine.0.parameters.0.iter().map(|(_, parameter)| parameter.first_value()).collect(),
            just_entered: Vec::new(),
        }
    }

    pub fn state(&self) -> &Node {
        &self.machine.0.states[self.state]
    }

    pub fn read(&self, [x, y]: [usize; 2]) -> Vec2 {
        Vec2::new(self.values[x], self.values[y])
    }

    pub fn set_bool(&mut self, name: &str, value: bool) -> Result<()> {
        self.set(name, Parameter::Bool(value), value.into())
    }

    pub fn set_number(&mut self, name: &str, value: f32) -> Result<()> {
        self.set(name, Parameter::Number(value), value)
    }

    pub fn set_trigger(&mut self, name: &str, value: bool) -> Result<()> {
        self.set(name, Parameter::Trigger, value.into())
    }

    fn set(&mut self, name: &str, like: Parameter, value: f32) -> Result<()> {
        let index = self.machine.0.parameters.typed_index(name, like)?;
        if value.is_finite() {
            self.values[index] = value;
        }
        Ok(())
    }

    pub fn begin_instant(&mut self) {
        self.just_entered.clear();
    }

    pub fn enter(&mut self, state: usize, options: Play<'static>) {
        (self.state, self.options) = (state, options.lasting());
        self.time_in_state = Ticks::ZERO;
        self.just_entered.push(state);
    }

    /// The time until some way out has waited long enough.
    pub fn next_timer(&self) -> Option<Ticks> {
        let waits = self.state().exits.iter().map(|&edge| self.machine.0.edges[edge].after - self.time_in_state);
        waits.filter(|&wait| wait > Ticks::ZERO).min()
    }

    /// The target and options of the first transition that is possible, whose triggers it uses up.
    pub fn take_transition(&mut self, clip_is_finished: bool) -> Option<(usize, Play<'static>)> {
        let graph = &self.machine.0;
        let is_possible = |edge: &&Edge| {
            (clip_is_finished || !edge.needs_finish)
                && self.time_in_state >= edge.after
                && edge.conditions.iter().all(|condition| condition.holds(&self.values))
                && !self.just_entered.contains(&edge.to)
        };
        let edge = graph.states[self.state].exits.iter().map(|&edge| &graph.edges[edge]).find(is_possible)?;
        for condition in edge.conditions.iter().filter(|condition| condition.is_trigger) {
            self.values[condition.parameter] = 0.0;
        }
        Some((edge.to, edge.options))
    }

    pub fn snapshot(&self) -> RunningSnapshot {
        let names = self.machine.0.parameters.0.iter().map(|(name, _)| name.clone());
        RunningSnapshot {
            state: self.state().name.clone(),
            time_in_state_ms: self.time_in_state,
            options: self.options,
            parameters: names.zip(self.values.iter().copied()).collect(),
        }
    }

    pub fn restored(&self, saved: &RunningSnapshot) -> Result<Self> {
        let mut running = Self::new(&self.machine);
        running.state = self.machine.state_index(&saved.state)?;
        (running.time_in_state, running.options) = (saved.time_in_state_ms, saved.options);
        for (name, value) in &saved.parameters {
            running.values[self.machine.0.parameters.index_of(name)?] = *value;
        }
        Ok(running)
    }
}
