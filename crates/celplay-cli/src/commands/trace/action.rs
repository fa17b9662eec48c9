//! What the flags ask for, read from their text.

use celplay::{Animator, Parameter, Ticks};

/// What a game would do between two advances.
#[derive(Clone)]
pub enum Action {
    Set(String, Parameter),
    Freeze(Ticks),
    Release,
}

impl Action {
    pub fn apply(&self, animator: &mut Animator) -> celplay::Result<()> {
        match self {
            Self::Set(name, Parameter::Bool(value)) => animator.set_bool(name, *value)?,
            Self::Set(name, Parameter::Number(value)) => animator.set_number(name, *value)?,
            Self::Set(name, _) => animator.trigger(name)?,
            Self::Freeze(time) => animator.freeze(*time),
            Self::Release => animator.release(),
        }
        Ok(())
    }
}

type Parsed<T> = Result<T, &'static str>;

pub fn milliseconds(text: &str) -> Parsed<Ticks> {
    let ms = text.parse().ok().filter(|ms: &f64| ms.is_finite() && *ms >= 0.0);
    ms.map(Ticks::from_ms_f64).ok_or("give a number of milliseconds from 0 up, such as 16.667")
}

pub fn number(text: &str) -> Parsed<f32> {
    text.parse().ok().filter(|speed: &f32| speed.is_finite()).ok_or("give a number, such as 0.5 or -1")
}

fn advance_number(text: &str) -> Parsed<u64> {
    text.trim().parse().ok().filter(|&number| number > 0).ok_or("N is the number of an advance, counted from 1")
}

pub fn set(text: &str) -> Parsed<(u64, Action)> {
    let (advance, setting) = text.split_once(':').ok_or("write it as 3:strike, 3:grounded=true or 3:speed=1.5")?;
    let (name, value) = match setting.split_once('=').map(|(name, value)| (name, value.trim())) {
        None => (setting, Parameter::Trigger),
        Some((name, value)) => {
            let value = value.parse().map(Parameter::Bool).or_else(|_| number(value).map(Parameter::Number));
            (name, value.or(Err("VALUE is true, false or a number"))?)
        }
    };
    Ok((advance_number(advance)?, Action::Set(name.trim().into(), value)))
}

pub fn freeze(text: &str) -> Parsed<(u64, Action)> {
    let (advance, time) = text.split_once(':').ok_or("write it as 3:80, for 80 milliseconds before advance 3")?;
    Ok((advance_number(advance)?, Action::Freeze(milliseconds(time.trim())?)))
}

pub fn release(text: &str) -> Parsed<(u64, Action)> {
    Ok((advance_number(text)?, Action::Release))
}
