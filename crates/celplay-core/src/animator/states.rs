//! An animator under the control of a state machine.

use super::Animator;
use crate::control::{Running, Shows};
use crate::{Error, Event, Machine, Play, Result, Sheet, SheetId, Ticks};

/// After this many transitions in one advance, the rest of its time is spent in the state that was reached.
const MOST_TRANSITIONS: u32 = 1024;

impl Animator {
    /// Puts it under a state machine's control, in the default state. Its sheets must fit the machine.
    pub fn set_machine(&mut self, machine: &Machine) -> Result<()> {
        Error::all(machine.misfits(self.sheets()))?;
        let mut running = Running::new(machine);
        self.report_interruption();
        self.begin_state(&mut running, machine.default_state(), Play::default());
        self.details.machine = Some(Box::new(running));
        Ok(())
    }

    /// The machine's present state.
    pub fn state(&self) -> Option<&str> {
        self.details.machine.as_ref().map(|running| &*running.state().name)
    }

    /// How long the machine has been in that state.
    pub fn time_in_state(&self) -> Ticks {
        self.details.machine.as_ref().map_or(Ticks::ZERO, |running| running.time_in_state)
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
        if let Some(mut running) = self.details.machine.take() {
            self.change_state(&mut running, state, Play::default());
            self.details.machine = Some(running);
        }
        Ok(())
    }

    fn running(&mut self) -> Result<&mut Running> {
        let missing = || Error::invalid("the animator has no state machine").help("give it one with `set_machine`");
        self.details.machine.as_deref_mut().ok_or_else(missing)
    }

    /// Cuts `dt` at each moment when a transition may become possible, so that its length changes nothing.
    pub(super) fn run_machine(&mut self, running: &mut Running, mut dt: Ticks) {
        let mut budget = MOST_TRANSITIONS;
        running.begin_instant();
        self.take_transitions(running, &mut budget);
        loop {
            let will_finish = self.is_playing() && (self.playing.head.is_finite() || !self.details.queue.is_empty());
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
        let (is_on_show, is_lost) = loop {
            let name = self.clip_of(running);
            let is_on_show = self.shows_clip(name);
            // A clip that a reload took away counts as finished, or the machine would wait for it for ever.
            let is_lost = !is_on_show && self.sheets().iter().all(|sheet| sheet.find_clip(name).is_none());
            match (*budget > 0).then(|| running.take_transition(is_lost || !self.is_playing())).flatten() {
                Some((state, options)) => self.change_state(running, state, options),
                None => break (is_on_show, is_lost),
            }
            *budget -= 1;
        };
        // A clip that the game played by hand has its time. So does any, while the pick's own is lost.
        if let Shows::Selector(selector, inputs) = &running.state().shows
            && (!is_on_show || selector.is_facing())
            && !is_lost
            && (!self.is_playing() || selector.has_clip(self.clip().name()))
        {
            _ = self.show_pick(selector, running.read(*inputs), running.options.or(running.state().options));
        }
        *budget < before
    }

    fn clip_of<'r>(&self, running: &'r Running) -> &'r str {
        match &running.state().shows {
            Shows::Clip(clip) => clip,
            Shows::Selector(selector, inputs) => &self.pick(selector, running.read(*inputs)).clip,
        }
    }

    /// After `old` has been replaced: plays the state's clip if one of its clips has just come back, and says what does not fit.
    pub(super) fn reload_machine(&mut self, id: SheetId, old: &Sheet) -> Vec<Error> {
        let Some(running) = self.details.machine.take() else { return Vec::new() };
        let name = self.clip_of(&running);
        let is_back = |clip| old.find_clip(clip).is_none() && self.sheets()[id.index()].find_clip(clip).is_some();
        if running.state().shows.clips().into_iter().any(is_back) && (self.stopped || self.clip().name() != name) {
            self.report_interruption();
            self.start_state(&running, running.options);
        }
        let misfits = running.machine.misfits(self.sheets()).collect();
        self.details.machine = Some(running);
        misfits
    }

    fn change_state(&mut self, running: &mut Running, state: usize, options: Play<'static>) {
        self.report_interruption();
        self.details.pending.push(Event::StateExited(running.state().name.clone()));
        self.begin_state(running, state, options);
    }

    fn begin_state(&mut self, running: &mut Running, state: usize, options: Play<'static>) {
        running.enter(state, options);
        self.details.pending.push(Event::StateEntered(running.state().name.clone()));
        self.start_state(running, options);
    }

    fn start_state(&mut self, running: &Running, options: Play<'_>) {
        self.details.queue.clear();
        match self.details.library.find(options.or(running.state().options).of(self.clip_of(running))) {
            Ok(cue) => self.start(cue),
            // A reload took the clip away, and reported it. The last frame holds.
            Err(_) => self.stopped = true,
        }
        if let Shows::Selector(selector, inputs) = &running.state().shows {
            self.face(selector, running.read(*inputs));
        }
    }
}
