//! State machines and selectors
//!
//! The manual's page on state machines describes the TOML.

use crate::animator::{act_on, read_options};
use crate::boundary::{array, ask, free, make, need, tell, text};
use crate::errors::Result;
use crate::handles::{Animator, Machine, Selector, Sprite};
use crate::transport::read;
use celplay::ParameterId;
use celplay_flat::Play;
use std::ffi::c_char;

/// A clip that a selector may pick, and the value that it is for.
#[repr(C)]
pub struct Choice {
    /// The clip's name.
    pub clip: *const c_char,
    /// The threshold, or the point's x.
    pub x: f32,
    /// The point's y.
    pub y: f32,
}

pub(crate) unsafe fn read_sprites<'a>(sprites: *const *mut Sprite, count: usize) -> Result<Vec<&'a celplay::Sprite>> {
    // SAFETY: the caller's array is valid, and so is each sprite in it.
    let sprites = unsafe { array(sprites, count, "array of sprites") }?.iter().map(|sprite| unsafe { sprite.as_ref() });
    sprites.map(|sprite| Ok(need(sprite)?.0.inner())).collect()
}

/// Builds a machine from TOML text, and checks it against the clips of these sprites.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_machine_new(
    toml: *const c_char,
    sprites: *const *mut Sprite,
    count: usize,
) -> Option<Box<Machine>> {
    make(|| {
        // SAFETY: the caller's string and array are valid.
        let (toml, sprites) = unsafe { (text(toml, "machine's text")?, read_sprites(sprites, count)?) };
        Ok(Machine(celplay::machine_from_toml(toml)?.build(sprites.into_iter().map(celplay::Sprite::sheet))?))
    })
}

/// The same from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_machine_load(
    path: *const c_char,
    sprites: *const *mut Sprite,
    count: usize,
) -> Option<Box<Machine>> {
    make(|| {
        // SAFETY: the caller's string and array are valid.
        let (path, sprites) = unsafe { (text(path, "path")?, read_sprites(sprites, count)?) };
        Ok(Machine(celplay::load_machine(path, sprites.into_iter().map(celplay::Sprite::sheet))?))
    })
}

/// Frees your handle. The machine itself lives on while an animator runs it.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_machine_free(machine: Option<Box<Machine>>) {
    free(machine);
}

/// Puts an animator under a machine's control, in its default state.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_set_machine(animator: Option<&mut Animator>, machine: Option<&Machine>) -> bool {
    tell(animator, |Animator(animator)| Ok(animator.inner_mut().set_machine(&need(machine)?.0)?))
}

/// Swaps in a new version of its machine, and keeps the state, the clip and the parameters by name.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_reload_machine(animator: Option<&mut Animator>, machine: Option<&Machine>) -> bool {
    tell(animator, |Animator(animator)| Ok(animator.inner_mut().reload_machine(&need(machine)?.0)?))
}

/// The present state, or NULL without a machine.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_state(animator: Option<&Animator>) -> *const c_char {
    ask(animator, std::ptr::null(), |Animator(animator)| {
        let sprite = animator.sprite(0)?;
        Ok(animator.inner().state().map_or(std::ptr::null(), |state| sprite.text(state).chars))
    })
}

/// How long it has been in that state.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_time_in_state(animator: Option<&Animator>) -> f64 {
    read(animator, |animator| animator.time_in_state().as_secs())
}

/// Enters a state at once, whatever the transitions say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_force_state(animator: Option<&mut Animator>, name: *const c_char) -> bool {
    // SAFETY: the caller's string is valid.
    unsafe { act_on(animator, name, |animator, name| animator.force_state(name)) }
}

/// Sets a bool parameter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_set_bool(animator: Option<&mut Animator>, name: *const c_char, value: bool) -> bool {
    // SAFETY: the caller's string is valid.
    unsafe { act_on(animator, name, |animator, name| animator.set_bool(name, value)) }
}

/// Sets a number parameter. NaN and infinity are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_set_number(animator: Option<&mut Animator>, name: *const c_char, value: f32) -> bool {
    // SAFETY: the caller's string is valid.
    unsafe { act_on(animator, name, |animator, name| animator.set_number(name, value)) }
}

/// Sets a trigger. It stays set until a transition uses it, or its buffer runs out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_trigger(animator: Option<&mut Animator>, name: *const c_char) -> bool {
    // SAFETY: the caller's string is valid.
    unsafe { act_on(animator, name, |animator, name| animator.trigger(name)) }
}

/// Takes back a trigger that no transition has used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_reset_trigger(animator: Option<&mut Animator>, name: *const c_char) -> bool {
    // SAFETY: the caller's string is valid.
    unsafe { act_on(animator, name, |animator, name| animator.reset_trigger(name)) }
}

/// A parameter's value, with 1 and 0 for a bool or a trigger. A failure gives NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_parameter(animator: Option<&Animator>, name: *const c_char) -> f32 {
    // SAFETY: the caller's string is valid.
    ask(animator, f32::NAN, |Animator(animator)| Ok(animator.inner().parameter(unsafe { text(name, "name") }?)?))
}

/// Looks a parameter up once, for the three calls below. The index has meaning only with this machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_parameter_index(machine: Option<&Machine>, name: *const c_char) -> i32 {
    // SAFETY: the caller's string is valid.
    ask(machine, -1, |Machine(machine)| Ok(machine.parameter(unsafe { text(name, "name") }?)?.index() as i32))
}

fn id(index: i32) -> ParameterId {
    ParameterId::from_index(index as usize)
}

/// As celplay_set_bool().
#[unsafe(no_mangle)]
pub extern "C" fn celplay_set_bool_at(animator: Option<&mut Animator>, index: i32, value: bool) -> bool {
    tell(animator, |Animator(animator)| Ok(animator.inner_mut().set_bool(id(index), value)?))
}

/// As celplay_set_number().
#[unsafe(no_mangle)]
pub extern "C" fn celplay_set_number_at(animator: Option<&mut Animator>, index: i32, value: f32) -> bool {
    tell(animator, |Animator(animator)| Ok(animator.inner_mut().set_number(id(index), value)?))
}

/// As celplay_trigger().
#[unsafe(no_mangle)]
pub extern "C" fn celplay_trigger_at(animator: Option<&mut Animator>, index: i32) -> bool {
    tell(animator, |Animator(animator)| Ok(animator.inner_mut().trigger(id(index))?))
}

unsafe fn read_choices<'a>(choices: *const Choice, count: usize) -> Result<Vec<(&'a str, [f32; 2])>> {
    // SAFETY: the caller's array is valid, and so is each name in it.
    unsafe {
        let choices = array(choices, count, "array of choices")?.iter();
        choices.map(|choice| Ok((text(choice.clip, "clip's name")?, [choice.x, choice.y]))).collect()
    }
}

/// A selector of the clip with the highest threshold that a number has reached. It plays each clip with `play`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_selector_by_number(
    sprite: Option<&Sprite>,
    choices: *const Choice,
    count: usize,
    play: Option<&Play>,
) -> Option<Box<Selector>> {
    make(|| {
        // SAFETY: the caller's array and strings are valid.
        let (choices, options) = unsafe { (read_choices(choices, count)?, read_options(play)?) };
        let thresholds = choices.into_iter().map(|(clip, [x, _])| (clip, x));
        Ok(Selector(celplay::Selector::by_number(need(sprite)?.0.sheet(), thresholds)?.play(options)))
    })
}

/// A selector of the clip whose point is nearest to a vector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_selector_by_vector(
    sprite: Option<&Sprite>,
    choices: *const Choice,
    count: usize,
    play: Option<&Play>,
) -> Option<Box<Selector>> {
    make(|| {
        // SAFETY: the caller's array and strings are valid.
        let (choices, options) = unsafe { (read_choices(choices, count)?, read_options(play)?) };
        Ok(Selector(celplay::Selector::by_vector(need(sprite)?.0.sheet(), choices)?.play(options)))
    })
}

/// A selector by direction among clips such as walk_up and walk_left. A side that is not drawn is the other, mirrored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_selector_facing(
    sprite: Option<&Sprite>,
    prefix: *const c_char,
    play: Option<&Play>,
) -> Option<Box<Selector>> {
    make(|| {
        // SAFETY: the caller's strings are valid.
        let (prefix, options) = unsafe { (text(prefix, "prefix")?, read_options(play)?) };
        Ok(Selector(celplay::Selector::facing(need(sprite)?.0.sheet(), prefix)?.play(options)))
    })
}

/// Frees a selector.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_selector_free(selector: Option<Box<Selector>>) {
    free(selector);
}

/// Shows the clip that a selector picks for this value, and keeps the phase. Call it on every update.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_select(animator: Option<&mut Animator>, selector: Option<&Selector>, x: f32, y: f32) -> bool {
    tell(animator, |Animator(animator)| Ok(animator.inner_mut().select(&need(selector)?.0, (x, y))?))
}
