//! A state machine as it is written, in code or in a file.

use super::Parameter;
use crate::{OwnedPlay, Play, Ticks};
use std::collections::BTreeMap;

pub(super) const DEFINITION_VERSION: u32 = 1;

/// What plays while a machine is in a state. By default that is the clip with the state's name.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
#[must_use]
pub struct State {
    pub(super) clip: Option<String>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "one_or_many"))]
    pub(super) by: Vec<String>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "pairs"))]
    pub(super) thresholds: Option<Vec<(String, f32)>>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "pairs"))]
    pub(super) points: Option<Vec<(String, [f32; 2])>>,
    pub(super) facing: Option<String>,
    pub(super) play: OwnedPlay,
    pub(super) forced: bool,
}

impl State {
    /// Plays this clip.
    pub fn clip(name: &str) -> Self {
        Self { clip: Some(name.into()), ..Self::default() }
    }

    /// Selects by a number parameter, as [`Selector::by_number`](crate::Selector::by_number) does.
    pub fn by_number<'a>(parameter: &str, thresholds: impl IntoIterator<Item = (&'a str, f32)>) -> Self {
        Self { by: vec![parameter.into()], thresholds: Some(owned_keys(thresholds)), ..Self::default() }
    }

    /// Selects by two number parameters, as [`Selector::by_vector`](crate::Selector::by_vector) does.
    pub fn by_vector<'a>([x, y]: [&str; 2], points: impl IntoIterator<Item = (&'a str, [f32; 2])>) -> Self {
        Self { by: vec![x.into(), y.into()], points: Some(owned_keys(points)), ..Self::default() }
    }

    /// Selects by two number parameters, as [`Selector::facing`](crate::Selector::facing) does.
    pub fn facing([x, y]: [&str; 2], prefix: &str) -> Self {
        Self { by: vec![x.into(), y.into()], facing: Some(prefix.into()), ..Self::default() }
    }

    /// Plays with these options.
    pub fn play(self, options: Play<'_>) -> Self {
        Self { play: options.into(), ..self }
    }

    /// Says that the game enters it with [`force_state`](crate::Animator::force_state), so it needs no way in.
    pub fn forced(self) -> Self {
        Self { forced: true, ..self }
    }
}

fn owned_keys<'a, T>(pairs: impl IntoIterator<Item = (&'a str, T)>) -> Vec<(String, T)> {
    pairs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// A way from one state to another. It is taken as soon as all that it asks for holds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(deny_unknown_fields))]
#[must_use]
pub struct Transition {
    /// Empty for any state.
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "one_or_many"))]
    pub(super) from: Vec<String>,
    pub(super) to: String,
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "one_or_many"))]
    pub(super) when: Vec<String>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) finished: bool,
    pub(super) during: Option<String>,
    pub(super) on: Option<String>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) priority: i32,
    #[cfg_attr(feature = "serde", serde(default, rename = "after_ms"))]
    pub(super) after: Ticks,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) play: OwnedPlay,
}

impl Transition {
    /// From one state to another, or to itself.
    pub fn new(from: &str, to: &str) -> Self {
        Self { from: vec![from.into()], ..Self::from_any(to) }
    }

    /// From any other state. With a trigger, it also restarts `to` from within.
    pub fn from_any(to: &str) -> Self {
        let (from, when, during, on, play) = Default::default();
        Self { from, to: to.into(), when, finished: false, during, on, priority: 0, after: Ticks::ZERO, play }
    }

    /// Adds a condition: a trigger or bool (`jump`), a bool's opposite (`!grounded`), or a number compared by one of
    /// `<`, `<=`, `>`, `>=`, `==` and `!=` (`speed > 0.1`).
    pub fn when(mut self, condition: &str) -> Self {
        self.when.push(condition.into());
        self
    }

    /// Waits for the clip to finish.
    pub fn finished(self) -> Self {
        Self { finished: true, ..self }
    }

    /// Can be taken only while an inner tag of this name shows, such as a cancel window.
    pub fn during(self, tag: &str) -> Self {
        Self { during: Some(tag.into()), ..self }
    }

    /// Can be taken only at the instant of this marker, once it has fired.
    pub fn on(self, marker: &str) -> Self {
        Self { on: Some(marker.into()), ..self }
    }

    /// Of several that are possible, the highest priority is taken, and then the first written. The default is 0.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Waits until the machine has been in the state for this much of the animator's time.
    pub fn after(self, time: impl Into<Ticks>) -> Self {
        Self { after: time.into(), ..self }
    }

    /// Starts the new state's clip with these options, over the state's own.
    pub fn play(self, options: Play<'_>) -> Self {
        Self { play: options.into(), ..self }
    }
}

/// A state machine before it is checked. [`Definition::build`] makes a [`Machine`](crate::Machine) of it.
///
/// ```
/// # use celplay_core::*;
/// # let cells = [PixelRect::new(0, 0, 8, 8); 2];
/// # let sheet = Source::default()
/// #     .with_clip(Tag::new("idle"), cells, &[100])?
/// #     .with_clip(Tag::new("attack").repeat(1), cells, &[100])?
/// #     .bake()?;
/// let machine = Definition::new("idle")
///     .parameter("strike", Parameter::Trigger)
///     .transition(Transition::new("idle", "attack").when("strike"))
///     .transition(Transition::new("attack", "idle").finished())
///     .build([&sheet])?;
///
/// let mut hero = Animator::new(&sheet);
/// hero.set_machine(&machine)?;
/// hero.trigger("strike")?;
/// hero.advance(0.1);
/// assert_eq!(hero.state(), Some("attack"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(deny_unknown_fields))]
#[must_use]
pub struct Definition {
    /// A file that gives none has the first.
    pub(super) version: Option<u32>,
    pub(super) default: String,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) parameters: BTreeMap<String, Parameter>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) states: BTreeMap<String, State>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) transitions: Vec<Transition>,
}

impl Definition {
    /// A machine that starts in this state.
    pub fn new(default: &str) -> Self {
        let (parameters, states, transitions) = Default::default();
        Self { version: None, default: default.into(), parameters, states, transitions }
    }

    /// Adds a parameter.
    pub fn parameter(mut self, name: &str, parameter: Parameter) -> Self {
        self.parameters.insert(name.into(), parameter);
        self
    }

    /// Adds a state. One that only plays the clip of its own name need not be added.
    pub fn state(mut self, name: &str, state: State) -> Self {
        self.states.insert(name.into(), state);
        self
    }

    /// Adds a transition.
    pub fn transition(mut self, transition: Transition) -> Self {
        self.transitions.push(transition);
        self
    }
}

#[cfg(feature = "serde")]
fn pairs<'de, D: serde::Deserializer<'de>, T: serde::Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<Vec<(String, T)>>, D::Error> {
    let table: BTreeMap<String, T> = serde::Deserialize::deserialize(deserializer)?;
    Ok(Some(table.into_iter().collect()))
}

#[cfg(feature = "serde")]
fn one_or_many<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(serde::Deserialize)]
    #[serde(untagged, expecting = "expected a text, or a list of texts")]
    enum Texts {
        One(String),
        Many(Vec<String>),
    }
    Ok(match serde::Deserialize::deserialize(deserializer)? {
        Texts::One(text) => vec![text],
        Texts::Many(texts) => texts,
    })
}
