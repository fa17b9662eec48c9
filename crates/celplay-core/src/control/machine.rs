//! Checks a [`Definition`], and turns its names into indexes.

use super::condition::Condition;
use super::definition::DEFINITION_VERSION;
use super::parameter::{Kind, Parameters};
use super::{Definition, Moment, Parameter, ParameterId, Selector, State, Transition};
use crate::playback::Opening;
use crate::{Error, Name, OwnedPlay, Result, Sheet, Ticks};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug)]
pub(crate) enum StateClips {
    Clip(Name),
    /// With the parameters that give x and y.
    Selector(Selector, [usize; 2]),
}

#[derive(Debug)]
pub(crate) struct Node {
    pub name: Name,
    pub plays: StateClips,
    pub options: OwnedPlay,
    /// Indexes of the edges that lead out, in the order to try them.
    pub(super) exits: Vec<usize>,
    /// The conditions of them all.
    pub(super) conditions: Vec<Condition>,
}

#[derive(Debug)]
pub(crate) struct Edge {
    /// Its place among the edges.
    pub index: usize,
    /// The states that it names. None for any state.
    pub from: Vec<usize>,
    pub to: usize,
    pub(super) conditions: Vec<Condition>,
    /// The parameters that it uses up.
    pub triggers: Vec<usize>,
    pub needs_finish: bool,
    pub during: Option<Name>,
    pub on: Option<Name>,
    pub after: Ticks,
    pub options: OwnedPlay,
    /// Those of its options that hold for each clip that the state picks, if there are any.
    pub lasting: Option<Arc<OwnedPlay>>,
    /// How its clip starts at speed 1 on the first sheet that it was built with, where that is always the same.
    pub opening: Option<Opening>,
}

#[derive(Debug)]
pub(super) struct Graph {
    pub parameters: Parameters,
    /// Sorted by name.
    pub states: Vec<Node>,
    pub edges: Vec<Edge>,
    default: usize,
    /// Those that it was built with.
    pub sheets: Vec<Sheet>,
}

/// A checked, immutable state machine. Clones share one copy, and each animator that runs it has its own state.
#[derive(Clone, Debug)]
pub struct Machine(pub(super) Arc<Graph>);

impl Machine {
    /// The names of its states.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.0.states.iter().map(|state| &*state.name)
    }

    /// Its parameters, sorted by name, each with its type and first value.
    pub fn parameters(&self) -> impl ExactSizeIterator<Item = (&str, Parameter)> {
        self.0.parameters.0.iter().map(|(name, parameter)| (&**name, *parameter))
    }

    /// The id of a parameter, which is quicker to set than its name.
    pub fn parameter(&self, name: &str) -> Result<ParameterId> {
        self.0.parameters.index_of(name).map(ParameterId::from_index)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn state_name(&self, state: usize) -> &Name {
        &self.0.states[state].name
    }

    pub(crate) fn default_state(&self) -> usize {
        self.0.default
    }

    pub(crate) fn state_index(&self, name: &str) -> Result<usize> {
        index_of(&self.0.states, name)
    }
}

impl Edge {
    pub fn watches_steps(&self) -> bool {
        self.during.is_some() || self.on.is_some()
    }

    /// Whether what it asks of the clip holds.
    pub fn fits(&self, Moment { clip, frame, is_entered }: Moment<'_>) -> bool {
        let Some(frame) = frame else { return !self.watches_steps() };
        !self.needs_finish
            && self.during.as_ref().is_none_or(|tag| clip.inner_tag_on(frame, tag).is_some())
            && self.on.as_ref().is_none_or(|marker| is_entered && clip.sheet().frame_data(frame).contains(marker))
    }
}

impl StateClips {
    pub fn clips(&self) -> Vec<&str> {
        match self {
            Self::Clip(clip) => vec![clip],
            Self::Selector(selector, _) => selector.clips().collect(),
        }
    }
}

impl Definition {
    /// Checks it against the sheets whose clips it plays.
    ///
    /// The error lists unknown clips, inner tags, markers and parameters, states that cannot be reached, and waits for
    /// the finish of a clip that never finishes.
    pub fn build<'a>(&self, sheets: impl IntoIterator<Item = &'a Sheet>) -> Result<Machine> {
        if let Some(version) = self.version.filter(|&version| version != DEFINITION_VERSION) {
            let message =
                format!("the state machine has format version {version}, and this celplay reads {DEFINITION_VERSION}");
            return Err(Error::invalid(message).help("update celplay"));
        }
        let sheets: Vec<Sheet> = sheets.into_iter().cloned().collect();
        let parameters =
            Parameters(self.parameters.iter().map(|(name, &value)| (name.as_str().into(), value)).collect());

        let plain = State::default();
        let named = self.transitions.iter().flat_map(|each| each.from.iter().chain([&each.to])).chain([&self.default]);
        let written: BTreeMap<&String, &State> = named.map(|name| (name, &plain)).chain(&self.states).collect();
        let nodes = written.iter().map(|(name, state)| {
            node(name, state, &sheets, &parameters).map_err(|error| error.at(format!("state {name:?}")))
        });
        let mut states = all(nodes)?;

        let mut by_priority: Vec<&Transition> = self.transitions.iter().collect();
        by_priority.sort_by_key(|transition| Reverse(transition.priority));
        let edges = all(by_priority.iter().enumerate().map(|(index, transition)| {
            let place = format!("the transition to {:?}", transition.to);
            edge(index, transition, &mut states, &parameters, sheets.first()).map_err(|error| error.at(place))
        }))?;

        let graph = Graph { parameters, default: index_of(&states, &self.default)?, states, edges, sheets };
        let forced = written.values().enumerate().filter(|(_, state)| state.forced).map(|(index, _)| index);
        Error::all(graph.unreachable(forced).chain(graph.misfits(&graph.sheets)))?;
        Ok(Machine(Arc::new(graph)))
    }
}

/// Every value, or every error.
fn all<T>(results: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut values = Vec::new();
    Error::all(results.filter_map(|result| result.map(|value| values.push(value)).err()))?;
    Ok(values)
}

fn index_of(states: &[Node], name: &str) -> Result<usize> {
    let found = states.binary_search_by(|state| (*state.name).cmp(name));
    found.map_err(|_| Error::unknown("state", name, states.iter().map(|state| &*state.name)))
}

fn node(name: &str, state: &State, sheets: &[Sheet], parameters: &Parameters) -> Result<Node> {
    let inputs = all(state.by.iter().map(|name| parameters.typed_index(name, Kind::Number)))?;
    if name == "*" && state.clip.is_none() {
        return Err(Error::invalid("there is no such state").help("for a transition from any state, leave out `from`"));
    }
    let plays = match (&state.clip, &state.thresholds, &state.points, &state.facing, &inputs[..]) {
        (clip, None, None, None, []) => {
            let (_, clip) = Sheet::first_with_clip(sheets, clip.as_deref().unwrap_or(name))?;
            StateClips::Clip(clip.shared_name().clone())
        }
        (None, Some(clips), None, None, &[x]) => {
            StateClips::Selector(Selector::thresholds(sheets, clips.iter().map(|(clip, at)| (&**clip, *at)))?, [x, x])
        }
        (None, None, Some(clips), None, &[x, y]) => {
            StateClips::Selector(Selector::points(sheets, clips.iter().map(|(clip, at)| (&**clip, *at)))?, [x, y])
        }
        (None, None, None, Some(prefix), &[x, y]) => StateClips::Selector(Selector::ways(sheets, prefix)?, [x, y]),
        _ => {
            return Err(Error::invalid("it is not clear what it plays").help(
                "give `clip`, or `thresholds` with one parameter in `by`, or `points` or `facing` with two in `by`",
            ));
        }
    };
    Ok(Node { name: name.into(), plays, options: state.play.clone(), exits: Vec::new(), conditions: Vec::new() })
}

fn edge(
    index: usize,
    transition: &Transition,
    states: &mut [Node],
    parameters: &Parameters,
    sheet: Option<&Sheet>,
) -> Result<Edge> {
    let to = index_of(states, &transition.to)?;
    if transition.finished && (transition.during.is_some() || transition.on.is_some()) {
        return Err(Error::invalid("it can never be taken: a finished clip shows no inner tag and fires no marker")
            .help("write one transition with `finished`, and another with `during` or `on`"));
    }
    let conditions = all(transition.when.iter().map(|text| Condition::parse(text, parameters)))?;
    // A plain condition still holds on arrival, and would restart its state for ever. A trigger is used up.
    let triggers: Vec<_> = conditions.iter().filter(|each| each.is_trigger).map(|each| each.parameter).collect();
    for (from, state) in states.iter_mut().enumerate() {
        let from_any = transition.from.is_empty() && (from != to || !triggers.is_empty());
        if from_any || transition.from.iter().any(|name| **name == *state.name) {
            state.exits.push(index);
            state.conditions.extend(&conditions);
        }
    }
    Ok(Edge {
        index,
        from: all(transition.from.iter().map(|name| index_of(states, name)))?,
        to,
        conditions,
        triggers,
        needs_finish: transition.finished,
        during: transition.during.as_deref().map(Name::from),
        on: transition.on.as_deref().map(Name::from),
        after: transition.after,
        options: transition.play.clone(),
        lasting: OwnedPlay::shared(transition.play.sheet, transition.play.settings.lasting()),
        opening: sheet.and_then(|sheet| opening(&states[to], &transition.play, sheet)),
    })
}

fn opening(state: &Node, options: &OwnedPlay, sheet: &Sheet) -> Option<Opening> {
    let StateClips::Clip(name) = &state.plays else { return None };
    let (clip, settings) = (sheet.find_clip(name)?, options.settings.or(&state.options.settings));
    let is_fixed = !settings.keep_phase && options.sheet.or(state.options.sheet).is_none();
    is_fixed.then(|| Opening::new(clip, settings, 1.0))
}

impl Graph {
    fn unreachable(&self, forced: impl Iterator<Item = usize>) -> impl Iterator<Item = Error> {
        let mut reached = vec![false; self.states.len()];
        let mut frontier: Vec<usize> = forced.chain([self.default]).collect();
        while let Some(state) = frontier.pop() {
            if !std::mem::replace(&mut reached[state], true) {
                frontier.extend(self.states[state].exits.iter().map(|&edge| self.edges[edge].to));
            }
        }
        self.states.iter().zip(reached).filter(|(_, reached)| !reached).map(|(state, _)| {
            Error::invalid(format!("state {:?} cannot be reached from the default state", state.name))
                .help("add a transition to it, or mark it `forced` if the game enters it with `force_state`")
        })
    }
}
