//! What is playing, and what the keys do to it.

use super::controls::Controls;
use celplay::{Animator, ClipId, Event, Result, Sprite};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use std::collections::VecDeque;
use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

/// A finished clip holds its last frame this long, and then plays again.
const REPLAY_AFTER: Duration = Duration::from_millis(700);
/// After the machine has slept, there is no point in catching up.
const LONGEST_DT: Duration = Duration::from_secs(1);
const SPEEDS: [f32; 8] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const KEPT_EVENTS: usize = 12;

pub struct Player {
    pub sprite: Sprite,
    pub animator: Animator,
    /// Present under a state machine.
    pub controls: Option<Controls>,
    pub shows_boxes: bool,
    /// The latest first.
    pub events: VecDeque<Event>,
    /// A warning, or the outcome of the last reload.
    pub notice: String,
    finished_for: Duration,
}

impl Player {
    pub fn new(sprite: Sprite, clip: ClipId, machine: Option<&Path>) -> Result<Self> {
        let mut animator = Animator::new(sprite.sheet());
        let controls = machine.map(|file| Controls::start(file, &mut animator)).transpose()?;
        if controls.is_none() {
            animator.play(clip)?;
        }
        let notice = sprite.warnings().first().map(|warning| format!("warning: {warning}")).unwrap_or_default();
        Ok(Self {
            sprite,
            animator,
            controls,
            shows_boxes: false,
            events: VecDeque::new(),
            notice,
            finished_for: Duration::ZERO,
        })
    }

    pub fn notify(&mut self, error: impl Display) {
        self.notice = format!("error: {}", error.to_string().lines().next().unwrap_or_default());
    }

    pub fn reload(&mut self, sprite: Result<Sprite>) {
        let reloaded = sprite.and_then(|sprite| {
            self.sprite = sprite;
            self.animator.reload(self.sprite.sheet())
        });
        match reloaded {
            Ok(()) => self.notice = "reloaded".into(),
            Err(error) => self.notify(error),
        }
    }

    pub fn advance(&mut self, dt: Duration) {
        let is_waiting = self.controls.is_none() && self.animator.is_finished() && !self.animator.is_paused();
        self.finished_for = if is_waiting { self.finished_for + dt } else { Duration::ZERO };
        if self.finished_for >= REPLAY_AFTER {
            _ = self.animator.restart(self.animator.clip().id());
        }
        // The timeline shows frames already.
        for event in self.animator.advance(dt.min(LONGEST_DT)).filter(|event| !matches!(event, Event::Frame(_))) {
            self.events.push_front(event);
            self.events.truncate(KEPT_EVENTS);
        }
    }

    /// Acts on a key, and says whether to go on.
    pub fn press(&mut self, key: KeyEvent) -> Result<bool> {
        match self.controls.as_mut().map(|controls| controls.press(key.code, &mut self.animator)) {
            None | Some(Ok(false)) => return self.press_playback_key(key),
            Some(Ok(true)) if key.code == KeyCode::Char('s') => self.notice = "started over".into(),
            Some(Ok(true)) => {}
            Some(Err(error)) => self.notify(error),
        }
        Ok(true)
    }

    fn press_playback_key(&mut self, key: KeyEvent) -> Result<bool> {
        let animator = &mut self.animator;
        match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => return Ok(false),
            KeyCode::Char('q') | KeyCode::Esc => return Ok(false),
            KeyCode::Down | KeyCode::Tab | KeyCode::Char('n' | 'j') => self.move_in_list(1)?,
            KeyCode::Up | KeyCode::BackTab | KeyCode::Char('p' | 'k') => self.move_in_list(-1)?,
            KeyCode::Enter => self.move_in_list(0)?,
            KeyCode::Char(' ') => animator.set_paused(!animator.is_paused()),
            KeyCode::Right | KeyCode::Char('.') => self.step(1),
            KeyCode::Left | KeyCode::Char(',') => self.step(-1),
            KeyCode::Char('+' | '=') => self.change_speed(1),
            KeyCode::Char('-' | '_') => self.change_speed(-1),
            KeyCode::Char('r') => animator.set_speed(-animator.speed()),
            KeyCode::Char('f') => animator.set_flip_x(!animator.flip_x()),
            KeyCode::Char('b') => self.shows_boxes = !self.shows_boxes,
            _ => {}
        }
        Ok(true)
    }

    fn move_in_list(&mut self, by: isize) -> Result<()> {
        let mut clips = self.sprite.sheet().clips();
        let index = (self.animator.clip().id().index() as isize + by).rem_euclid(clips.len() as isize);
        clips.nth(index as usize).map_or(Ok(()), |clip| self.animator.restart(clip.id()))
    }

    fn step(&mut self, by: i64) {
        self.animator.set_paused(true);
        self.animator.step_by(by);
    }

    fn change_speed(&mut self, by: isize) {
        let speed = self.animator.speed();
        let notch = SPEEDS.partition_point(|&notch| notch < speed.abs()).saturating_add_signed(by);
        self.animator.set_speed(SPEEDS[notch.min(SPEEDS.len() - 1)].copysign(speed));
    }
}
