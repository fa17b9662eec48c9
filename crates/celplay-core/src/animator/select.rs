//! An animator under the control of a selector.

use super::{Animator, Library};
use crate::control::Choice;
use crate::{Machine, Play, Result, Selector, SheetId, Ticks, Vec2};

impl Animator {
    /// Shows the clip that a selector picks for this value. Call it on every update.
    ///
    /// Between the selector's own clips the phase is kept, and a facing selector sets the flip. A selector by number
    /// reads only `value.x`: see [`select_number`](Self::select_number).
    pub fn select(&mut self, selector: &Selector, value: impl Into<Vec2>) -> Result<()> {
        self.show_pick(selector, value.into(), selector.options.as_play(), None)
    }

    /// [`select`](Self::select) for a selector by number.
    pub fn select_number(&mut self, selector: &Selector, value: f32) -> Result<()> {
        self.select(selector, (value, 0.0))
    }

    pub(super) fn show_pick(
        &mut self,
        selector: &Selector,
        value: Vec2,
        mut options: Play<'_>,
        advancing_under: Option<&Machine>,
    ) -> Result<()> {
        let Choice { clip, id, .. } = self.pick(selector, value);
        if options.sheet.is_some() || !self.shows_clip(clip) {
            // A finished clip that only turns stays finished. Any other pick after it is played whole.
            let only_turns = self.is_finished() && selector.is_facing();
            let keep_phase = (self.is_playing() || only_turns) && selector.has_clip(self.clip().name());
            options.settings.keep_phase = keep_phase;
            // Nearly always it is where it was, which is quicker to see than to look up.
            let is_in_place =
                options.sheet.is_none() && self.sheet_of(SheetId::default()).clip_by_id(*id).shared_name() == clip;
            let find = if advancing_under.is_some() { Library::find_again } else { Library::find };
            let mut found = find(self.library(), if is_in_place { options.of(*id) } else { options.of(&**clip) })?;
            // What has been released is not held again by a turn.
            found.settings.hold.take_if(|_| keep_phase && self.details.hold.is_none());
            match advancing_under {
                _ if self.is_on(&found) => {}
                Some(machine) if self.is_playing() => {
                    self.log_change(machine, None);
                    self.details.queue.clear();
                    self.start(found);
                }
                _ => self.switch_to(found),
            }
            if only_turns && keep_phase && self.playing.head.is_finite() {
                self.playing.head.step_on(&self.playing.sheet, Ticks::ZERO, false);
            }
        }
        self.face(selector, value);
        Ok(())
    }

    pub(super) fn pick<'s>(&self, selector: &'s Selector, value: Vec2) -> &'s Choice {
        selector.pick(if selector.is_facing() { self.heading_after(selector, value) } else { value })
    }

    /// Takes on the heading and flip of a facing selector's pick, once its clip has started.
    pub(super) fn face(&mut self, selector: &Selector, value: Vec2) {
        if !selector.is_facing() {
            return;
        }
        self.details.heading = self.heading_after(selector, value);
        let mirrored = selector.pick(self.details.heading).mirrored;
        if std::mem::replace(&mut self.flip[0], mirrored) != mirrored {
            self.log.turn();
            if let Some(fade) = &mut self.details.fade {
                fade.is_turned ^= true;
            }
        }
    }

    /// At rest, a character faces the way that it last went.
    fn heading_after(&self, selector: &Selector, value: Vec2) -> Vec2 {
        if value.x.is_finite() && value.y.is_finite() && selector.can_face(value) {
            value
        } else {
            self.details.heading
        }
    }
}
