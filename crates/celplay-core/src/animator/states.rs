//! An animator under the control of a state machine.

use super::log::Change;
use super::parameters::no_machine;
use super::{Animator, Playing};
use crate::control::{Moment, Outlook, RunningMachine, StateClips};
use crate::playback::Speed;
use crate::{Error, Event, Machine, Play, Result, Sheet, SheetId, Ticks};

/// After this many transitions in one advance, the rest of its time is spent in the state that was reached.
const MOST_TRANSITIONS: u32 = 1 << 16;

impl Animator {
    /// Puts it under a state machine's control, in the default state. Its sheets must fit the machine.
    pub fn set_machine(&mut self, machine: &Machine) -> Result<()> {
        Error::all(machine.misfits(self.sheets()))?;
        let mut running = RunningMachine::new(machine);
        self.report_interruption();
        self.begin_state(&mut running, machine.default_state());
        self.machine = Some(running);
        Ok(())
    }

    /// Takes a new version of its machine. The state, its time and the parameters are kept by name, and so is the clip
    /// if the state still plays it. If the state is gone, the default one is entered. After an error nothing is changed.
    pub fn reload_machine(&mut self, machine: &Machine) -> Result<()> {
        Error::all(machine.misfits(self.sheets()))?;
        self.catch_up_machine();
        let Some(old) = self.machine.take() else { return self.set_machine(machine) };
        let mut running = old.moved_to(machine);
        if running.state().name != old.state().name {
            self.leave_state(&old);
            self.begin_state(&mut running, machine.default_state());
        } else if self.clip_of(&running) != self.clip_of(&old) {
            self.report_interruption();
            self.start_state(&running, running.options());
        }
        self.machine = Some(running);
        Ok(())
    }

    /// The machine that controls it.
    pub fn machine(&self) -> Option<&Machine> {
        self.machine.as_ref().map(|running| &running.machine)
    }

    /// The machine's present state.
    pub fn state(&self) -> Option<&str> {
        self.machine.as_ref().map(|running| &*running.state().name)
    }

    /// How long the machine has been in that state, in the animator's time: scaled by its speed, and still while it is
    /// paused or frozen.
    pub fn time_in_state(&self) -> Ticks {
        self.machine.as_ref().map_or(Ticks::ZERO, |running| running.time_in_state(self.coasted))
    }

    /// Enters a state at once, whatever the transitions say.
    pub fn force_state(&mut self, name: &str) -> Result<()> {
        let state = self.machine().ok_or_else(no_machine)?.state_index(name)?;
        self.catch_up_machine();
        if let Some(mut running) = self.machine.take() {
            self.leave_state(&running);
            self.begin_state(&mut running, state);
            self.machine = Some(running);
        }
        Ok(())
    }

    /// Ends the coasting, and brings the machine's clock up to date.
    #[inline]
    pub(super) fn catch_up_machine(&mut self) {
        self.details.wake();
        let coasted = std::mem::take(&mut self.coasted);
        if let Some(running) = &mut self.machine {
            running.pass(coasted);
        }
    }

    /// Cuts `dt` at each moment when a transition may become possible, so that its length changes nothing.
    /// After coasting, the next such moment is known already.
    pub(super) fn run_machine(&mut self, running: &mut RunningMachine, mut dt: Ticks, has_coasted: bool) {
        let mut transitions_left = MOST_TRANSITIONS;
        running.begin_instant();
        if !has_coasted || running.progress.outlook.is_stale {
            running.progress.rate = if self.is_paused() { 0 } else { Speed::ONE.times(self.details.speed).rate };
            self.decide(running, None, &mut transitions_left);
        }
        loop {
            let Outlook { wait, awaited_frame, has_put_off, .. } = running.progress.outlook;
            let slice = wait.min(dt);
            let outcome = self.run(slice);
            running.pass(slice);
            dt = dt - slice;
            if slice < wait && transitions_left > 0 && !outcome.clip_ended && !has_put_off {
                return;
            }
            if slice > Ticks::ZERO {
                running.begin_instant();
            }
            let Playing { sheet, head, .. } = &self.playing;
            let on_show = (outcome.step_entered && head.is_at_step_start(sheet)).then(|| head.step_frame(sheet));
            // At thousands of times its speed, a clip can enter and leave the awaited step within one tick.
            let entered = awaited_frame.filter(|_| slice == wait && !outcome.clip_ended).or(on_show);
            let left_before = transitions_left;
            self.decide(running, entered, &mut transitions_left);
            self.details.follows_gap &= !outcome.clip_ended;
            if transitions_left == left_before && dt == Ticks::ZERO {
                running.progress.outlook.wait = Ticks::ZERO;
                return;
            }
        }
    }

    /// Takes the transitions that are possible, and works out when another may be.
    fn decide(&mut self, running: &mut RunningMachine, entered: Option<usize>, transitions_left: &mut u32) {
        self.take_transitions(running, entered, transitions_left);
        if *transitions_left == 0 {
            running.progress.outlook = Outlook::default();
            return;
        }
        let (Playing { sheet, head, .. }, has_queue) = (&self.playing, !self.details.queue.is_empty());
        if self.is_playing() && (head.is_finite() || has_queue) && head.is_moving() {
            running.progress.outlook.wait = running.progress.outlook.wait.min(self.time_left());
        }
        if running.progress.outlook.watches_steps && self.is_playing() {
            let moment = |frame| Moment { clip: self.clip(), frame: Some(frame), is_entered: true };
            let is_awaited = |frame| running.awaits(moment(frame));
            let first = Some(head.step_frame(sheet)).filter(|&frame| head.is_entering() && is_awaited(frame));
            let later = || head.time_to_enter(sheet, self.next_turn(), has_queue, is_awaited);
            let awaited = first.map(|frame| (Ticks::ZERO, frame)).or_else(later);
            if let Some((time, frame)) = awaited.filter(|&(time, _)| time <= running.progress.outlook.wait) {
                (running.progress.outlook.wait, running.progress.outlook.awaited_frame) = (time, Some(frame));
            }
        }
    }

    /// Takes every transition that is possible now. `entered` is the frame whose markers have just fired.
    fn take_transitions(
        &mut self,
        running: &mut RunningMachine,
        mut entered: Option<usize>,
        transitions_left: &mut u32,
    ) {
        loop {
            // A clip that a reload took away counts as finished, or the machine would wait for it for ever.
            let is_lost = !running.machine.has_only_clips_of(&self.playing.sheet) && self.lacks_clip_of(running);
            let frame = entered.unwrap_or_else(|| self.playing.head.step_frame(&self.playing.sheet));
            let frame = Some(frame).filter(|_| !is_lost && self.is_playing());
            match running.choose(Moment { clip: self.clip(), frame, is_entered: entered.take().is_some() }) {
                Some(edge) if *transitions_left > 0 => self.take_transition(running, edge),
                _ if is_lost || !self.follow_selector(running) || *transitions_left == 0 => return,
                // A new pick counts as a transition. It keeps the phase, so it may begin within an inner tag.
                _ if running.progress.outlook.watches_steps => {}
                _ => {
                    *transitions_left -= 1;
                    return;
                }
            }
            *transitions_left -= 1;
        }
    }

    /// Shows what the state's selector picks, if it has one. Says whether that is another clip.
    #[inline(always)]
    fn follow_selector(&mut self, running: &RunningMachine) -> bool {
        let StateClips::Selector(selector, inputs) = &running.state().plays else { return false };
        let before = self.playing.head;
        // A clip that the game played by hand has its time.
        if (selector.is_facing() || !self.shows_clip(self.clip_of(running)))
            && (!self.is_playing() || selector.has_clip(self.clip().name()))
        {
            _ = self.show_pick(selector, running.read(*inputs), running.options(), Some(&running.machine));
        }
        self.playing.head != before
    }

    fn take_transition(&mut self, running: &mut RunningMachine, edge: usize) {
        let states = running.follow(edge);
        self.log_change(&running.machine, Some(states));
        let (edge, Playing { sheet, sheet_id, .. }) = (running.edge(edge), &self.playing);
        match &edge.opening {
            Some(opening)
                if running.machine.is_built_for(sheet) && sheet_id.index() == 0 && self.details.speed == 1.0 =>
            {
                self.details.queue.clear();
                self.open(opening);
            }
            _ => self.start_state(running, running.state().options.as_play().of(&edge.options)),
        }
    }

    /// Within an advance: interrupts any clip that is playing, and then leaves and enters these states.
    #[inline(always)]
    pub(super) fn log_change(&mut self, machine: &Machine, states: Option<[usize; 2]>) {
        self.report_open_tags();
        self.log_pending();
        let Playing { sheet_id, head, .. } = &self.playing;
        let skipped = if self.is_playing() { u32::from(!head.is_starting()) } else { 2 };
        self.log.push_change(machine, Change { clip: (*sheet_id, head.clip()), skipped, states });
    }

    fn lacks_clip_of(&self, running: &RunningMachine) -> bool {
        let name = self.clip_of(running);
        !self.shows_clip(name) && self.sheets().iter().all(|sheet| sheet.find_clip(name).is_none())
    }

    fn clip_of<'r>(&self, running: &'r RunningMachine) -> &'r str {
        match &running.state().plays {
            StateClips::Clip(clip) => clip,
            StateClips::Selector(selector, inputs) => &self.pick(selector, running.read(*inputs)).clip,
        }
    }

    /// After `old` has been replaced: plays the state's clip if one of its clips has just come back, and says what does not fit.
    pub(super) fn refit_machine(&mut self, id: SheetId, old: &Sheet) -> Vec<Error> {
        let Some(running) = self.machine.take() else { return Vec::new() };
        let name = self.clip_of(&running);
        let is_back = |clip| old.find_clip(clip).is_none() && self.sheets()[id.index()].find_clip(clip).is_some();
        if running.state().plays.clips().into_iter().any(is_back) && (self.stopped || self.clip().name() != name) {
            self.report_interruption();
            self.start_state(&running, running.options());
        }
        let misfits = running.machine.misfits(self.sheets());
        self.machine = Some(running);
        misfits
    }

    fn leave_state(&mut self, running: &RunningMachine) {
        self.report_interruption();
        self.details.pending.push(Event::StateExited(running.state().name.clone()));
    }

    fn begin_state(&mut self, running: &mut RunningMachine, state: usize) {
        running.enter(state);
        self.details.pending.push(Event::StateEntered(running.state().name.clone()));
        self.start_state(running, running.options());
    }

    fn start_state(&mut self, running: &RunningMachine, options: Play<'_>) {
        self.details.queue.clear();
        match self.library().find_again(options.of(self.clip_of(running))) {
            Ok(found) => self.start(found),
            // A reload took the clip away, and reported it. The last frame holds.
            Err(_) => self.stopped = true,
        }
        if let StateClips::Selector(selector, inputs) = &running.state().plays {
            self.face(selector, running.read(*inputs));
        }
    }
}
