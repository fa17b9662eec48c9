//! A state machine's parameters, as a list that keys act on.

use celplay::{Animator, Machine, Parameter, Result};
use crossterm::event::KeyCode;
use std::path::{Path, PathBuf};

/// A number goes up and down these, on both sides of zero.
const NOTCHES: [f32; 16] = [0.0, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1e3];

pub struct Controls {
    file: PathBuf,
    pub machine: Machine,
    /// The index of the parameter that the keys act on.
    pub chosen: usize,
}

impl Controls {
    /// Reads the machine, and puts the animator in its first state.
    pub fn start(file: &Path, animator: &mut Animator) -> Result<Self> {
        let machine = celplay::load_machine(file, animator.sheets())?;
        animator.set_machine(&machine)?;
        Ok(Self { file: file.into(), machine, chosen: 0 })
    }

    /// Acts on a key, and says whether it was one of its own.
    pub fn press(&mut self, key: KeyCode, animator: &mut Animator) -> Result<bool> {
        let count = self.machine.parameters().len().max(1);
        match key {
            KeyCode::Down | KeyCode::Tab | KeyCode::Char('n' | 'j') => self.chosen = (self.chosen + 1) % count,
            KeyCode::Up | KeyCode::BackTab | KeyCode::Char('p' | 'k') => {
                self.chosen = (self.chosen + count - 1) % count
            }
            KeyCode::Enter | KeyCode::Char(']') => self.change(true, animator)?,
            KeyCode::Char('[') => self.change(false, animator)?,
            KeyCode::Char(digit @ '1'..='9') if digit as usize - ('1' as usize) < count => {
                self.chosen = digit as usize - '1' as usize;
                self.change(true, animator)?;
            }
            KeyCode::Char('g') => animator.release(),
            KeyCode::Char('s') => *self = Self::start(&self.file, animator)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn change(&self, is_up: bool, animator: &mut Animator) -> Result<()> {
        let Some((name, kind)) = self.machine.parameters().nth(self.chosen) else { return Ok(()) };
        let value = animator.parameter(name)?;
        match kind {
            Parameter::Number(_) if is_up => animator.set_number(name, notch_above(value)),
            Parameter::Number(_) => animator.set_number(name, 0.0 - notch_above(-value)),
            Parameter::Bool(_) => animator.set_bool(name, value == 0.0),
            _ if is_up => animator.trigger(name),
            _ => animator.reset_trigger(name),
        }
    }

    /// A line for each parameter: its digit, name and value. A trigger is lit until it is used or forgotten.
    pub fn lines(&self, animator: &Animator) -> Vec<String> {
        let line = |(digit, (name, kind)): (usize, (&str, Parameter))| {
            let value = animator.parameter(name).unwrap_or_default();
            let shown = match kind {
                Parameter::Number(_) => value.to_string(),
                Parameter::Bool(_) => (value != 0.0).to_string(),
                _ => (if value == 0.0 { "○" } else { "●" }).to_owned(),
            };
            format!("{} {name} {shown}", if digit <= 9 { digit.to_string() } else { " ".into() })
        };
        (1..).zip(self.machine.parameters()).map(line).collect()
    }
}

fn notch_above(value: f32) -> f32 {
    let negative = NOTCHES[1..].iter().rev().map(|notch| -notch);
    negative.chain(NOTCHES).find(|&notch| notch > value).unwrap_or(value)
}
