//! An animator under the control of a selector or a state machine.

use super::Animator;
use crate::control::{Running, Shows};
use crate::{Error, Event, Machine, Play, Result, Selector, Ticks, Vec2};

/// After this many transitions in one advance, the rest of its time is spent in the state that was reached.
const MOST_TRANSITIONS: u32 = 1024;

impl Animator {
    /// Shows the clip that a selector picks for this value. Call it on every update.
    ///
    /// Between the selector's own clips the phase is kept, and a facing selector sets the flip. A selector by number
    /// reads only `value.x`: see [`select_number`](Self::select_number).
    pub fn select(&mut self, selector: &Selector, value: impl Into<Vec2>) -> Result<()> {
        let clip = self.pick(selector, value.into());
        let is_among_its_clips = !self.stopped && selector.has_clip(self.clip().name());
        let options = Play { keep_phase: is_among_its_clips, ..selector.options };
        self.set(options.of(clip))
    }

    /// [`select`](Self::select) for a selector by number.
    pub fn select_number(&mut self, selector: &Selector, value: f32) -> Result<()> {
        self.select(selector, (value, 0.0))
    }

    fn pick<'s>(&mut self, selector: &'s Selector, value: Vec2) -> &'s str {
        if !selector.is_facing() {
            return &selector.pick(value).clip;
        }
        // At rest, a character faces the way that it last went.
        if value.x.is_finite() && value.y.is_finite() && selector.can_face(value) {
            self.rest.heading = value;
        }
        let choice = selector.pick(self.rest.heading);
        self.flip[0] = choice.mirrored;
        &choice.clip
    }

    /// Puts it under a state machine's control, in the default state. It must have every clip that the machine plays.
    pub fn set_machine(&mut self, machine: &Machine) -> Result<()> {
        Error::all(machine.clips().filter_map(|clip| self.rest.library.find(clip.into()).err()))?;
        let mut running = Running::new(machine);
        self.report_interruption();
        self.begin_state(&mut running, machine.default_state(), Play::default());
        self.rest.machine = Some(Box::new(running));
        Ok(())
    }

    /// The machine's present state.
    pub fn state(&self) -> Option<&str> {
        self.rest.machine.as_ref().map(|running| &*running.state().name)
    }

    /// How long the machine has been in that state.
    pub fn time_in_state(&self) -> Ticks {
        self.rest.machine.as_ref().map_or(Ticks::ZERO, |running| running.time_in_state)
    }

    /// Sets a bool parameter of the machine.
    pub fn set_bool(&mut self, name: &str, value: bool) -> Result<()> {
        self.running()?.set_bool(name, value)
    }

    /// Sets a number parameter of the machine. NaN and infinity are ignored.
    pub fn set_number(&mut self, name: &str, value: f32) -> Result<()> {
        self.running()?.set_number(name, value)
    }

    /// Sets a trigger of the machine. It stays set until a transition uses it.
    pub fn trigger(&mut self, name: &str) -> Result<()> {
        self.running()?.set_trigger(name, true)
    }

    /// Takes back a trigger that no transition has used.
    pub fn reset_trigger(&mut self, name: &str) -> Result<()> {
        self.running()?.set_trigger(name, false)
    }

    /// Enters a state at once, whatever the transitions say.
    pub fn force_state(&mut self, name: &str) -> Result<()> {
        let state = self.running()?.machine.state_index(name)?;
        if let Some(mut running) = self.rest.machine.take() {
            self.change_state(&mut running, state, Play::default());
            self.rest.machine = Some(running);
        }
        Ok(())
    }

    fn running(&mut self) -> Result<&mut Running> {
        let missing = || Error::invalid("the animator has no state machine").help("give it one with `set_machine`");
        self.rest.machine.as_deref_mut().ok_or_else(missing)
    }

    /// Cuts `dt` at each moment when a transition may become possible, so that its length changes nothing.
    pub(super) fn run_machine(&mut self, running: &mut Running, mut dt: Ticks) {
        let mut budget = MOST_TRANSITIONS;
        running.begin_instant();
        self.take_transitions(running, &mut budget);
        loop {
            let will_finish = self.is_playing() && (self.playing.head.is_finite() || !self.rest.queue.is_empty());
            let finish = will_finish.then(|| self.time_left().max(Ticks::new(1)));
            let next_decision = finish.into_iter().chain(running.next_timer()).min().filter(|_| budget > 0);
            let slice = next_decision.map_or(dt, |decision| decision.min(dt));
            self.run(slice);
            dt = dt - slice;
            if slice > Ticks::ZERO {
                running.time_in_state += slice;
                running.begin_instant();
            }
            if !self.take_transitions(running, &mut budget) && dt == Ticks::ZERO {
                return;
            }
        }
    }

    /// Takes every transition that is possible now, and says whether there was one.
    fn take_transitions(&mut self, running: &mut Running, budget: &mut u32) -> bool {
        let before = *budget;
        while *budget > 0
            && let Some((state, options)) = running.take_transition(self.is_finished() || self.has_lost_clip(running))
        {
            self.change_state(running, state, options);
            *budget -= 1;
        }
        if let Shows::Selector(selector, inputs) = &running.state().shows {
            let clip = self.pick(selector, running.read(*inputs));
            if !self.shows_clip(clip) {
                // A clip that a reload took away was reported then. The present one plays on in its place.
                _ = self.set(running.state().options.keep_phase().of(clip));
            }
        }
        *budget < before
    }

    /// Whether a reload took away the state's clip. That counts as finished, or the machine would wait for it for ever.
    fn has_lost_clip(&self, running: &Running) -> bool {
        let name: &str = match &running.state().shows {
            Shows::Clip(clip) => clip,
            Shows::Selector(selector, _) if selector.is_facing() => &selector.pick(self.rest.heading).clip,
            Shows::Selector(selector, inputs) => &selector.pick(running.read(*inputs)).clip,
        };
        self.clip().name() != name && self.sheets().iter().all(|sheet| sheet.find_clip(name).is_none())
    }

    fn change_state(&mut self, running: &mut Running, state: usize, options: Play<'_>) {
        self.report_interruption();
        self.rest.pending.push(Event::StateExited(running.state().name.clone()));
        self.begin_state(running, state, options);
    }

    fn begin_state(&mut self, running: &mut Running, state: usize, options: Play<'_>) {
        running.enter(state);
        let state = running.state();
        self.rest.pending.push(Event::StateEntered(state.name.clone()));
        let clip = match &state.shows {
            Shows::Clip(clip) => clip,
            Shows::Selector(selector, inputs) => self.pick(selector, running.read(*inputs)),
        };
        self.rest.queue.clear();
        match self.rest.library.find(options.or(state.options).of(clip)) {
            Ok(cue) => self.start(cue),
            // A reload took the clip away, and reported it. The last frame holds.
            Err(_) => self.stopped = true,
        }
    }
}
