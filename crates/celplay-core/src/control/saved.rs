//! Carries a running machine over by name: into a snapshot and back, or to a new version of the machine.

use super::{Machine, RunningMachine};
use crate::playback::Settings;
use crate::time::SPEED_ONE;
use crate::{Name, OwnedPlay, Result, SheetId, Ticks};

impl RunningMachine {
    /// Its place in another version of the machine, by name. What that lacks is left as it starts.
    pub fn moved_to(&self, machine: &Machine) -> Self {
        let mut moved = Self::new(machine);
        moved.progress.rate = self.progress.rate;
        if let Ok(state) = machine.state_index(&self.state().name) {
            (moved.state, moved.progress.lasting, moved.progress.time_in_state) =
                (state as u32, self.progress.lasting.clone(), self.progress.time_in_state);
        }
        for (old, (name, parameter)) in self.parameters().0.iter().enumerate() {
            if let Ok(new) = moved.parameters().typed_index(name, parameter.kind()) {
                let left = self.progress.buffers.iter().find(|(trigger, _)| *trigger == old).map(|&(_, left)| left);
                moved.put_back(new, self.number(old), left);
            }
        }
        moved
    }

    fn put_back(&mut self, index: usize, value: f32, buffer_left: Option<u128>) {
        self.set_trigger(index, value != 0.0);
        self.put_number(index, value);
        if let Some((_, left)) = self.progress.buffers.iter_mut().find(|(trigger, _)| *trigger == index) {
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
        let (name, time) =
            (|index: usize| self.parameters().0[index].0.clone(), ExactTime::new(self.progress.time_in_state));
        let lasting = self.progress.lasting.as_deref().cloned().unwrap_or_default();
        let saved = SavedMachine {
            state: self.state().name.clone(),
            time_in_state_ms: time.ms,
            options: lasting.settings.with_hold(()),
            parameters: (0..self.parameters().0.len()).map(|index| (name(index), self.number(index))).collect(),
        };
        let buffers =
            self.progress.buffers.iter().map(|&(trigger, left)| (name(trigger), ExactTime::new(left))).collect();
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
        running.state = self.machine.state_index(&saved.state)? as u32;
        running.progress.time_in_state =
            ExactTime { ms: saved.time_in_state_ms, fraction: additions.time_fraction }.subticks();
        running.progress.lasting = OwnedPlay::shared(additions.sheet, saved.options.with_hold(additions.hold.clone()));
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
        Self { ms: Ticks::within(subticks), fraction: (subticks % u128::from(SPEED_ONE)) as u32 }
    }

    fn subticks(self) -> u128 {
        self.ms.at_rate(SPEED_ONE) + u128::from(self.fraction)
    }
}
