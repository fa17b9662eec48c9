use super::Animator;
use crate::{Error, Play, Result, Sheet, SheetId};

impl Animator {
    /// Takes a new version of its first sheet. Clips are found again by name, and keep their time.
    ///
    /// A queued clip that is gone leaves the queue. If the playing clip is gone, it is interrupted, and the next in the
    /// queue starts, or else the sheet's first clip. Either way the reload is done, and the error names what was lost,
    /// and whatever no longer fits the state machine.
    pub fn reload(&mut self, sheet: &Sheet) -> Result<()> {
        self.reload_sheet(SheetId::default(), sheet)
    }

    /// Like [`reload`](Self::reload), for any of its sheets.
    pub fn reload_sheet(&mut self, id: SheetId, sheet: &Sheet) -> Result<()> {
        let old = self.library().checked_sheet(id)?.clone();
        self.clear_log();
        self.details.swings.forget_sheet();
        self.log.library_mut().sheets[id.index()] = sheet.clone();
        self.details.fade.take_if(|fade| fade.outgoing.sheet_id == id);

        let mut lost = Vec::new();
        self.details.queue.retain_mut(|found| {
            found.sheet != id
                || (sheet.clip(old.clip_by_id(found.clip).name()))
                    .map(|clip| found.clip = clip.id())
                    .map_err(|error| lost.push(error))
                    .is_ok()
        });
        if self.playing.sheet_id == id {
            let mut head = self.playing.head;
            match head.reload(&old, sheet) {
                Err(error) if !self.stopped => {
                    lost.push(error);
                    self.report_interruption();
                    let next = self
                        .details
                        .queue
                        .pop_front()
                        .map_or_else(|| self.library().find(Play::default().on(id)), Ok)?;
                    // With nothing left to fade from or keep the phase of.
                    self.stopped = true;
                    self.start(next);
                }
                _ => (self.playing.head, self.playing.sheet) = (head, sheet.clone()),
            }
        }
        let held = [(&self.details.hold, self.clip())].into_iter();
        let held = held.chain(self.details.queue.iter().map(|found| &found.settings.hold).zip(self.queued()));
        lost.extend(held.filter_map(|(tag, clip)| clip.inner_tag_named(tag.as_ref()?).err()));
        lost.extend(self.refit_machine(id, &old));
        lost.sort_by_cached_key(Error::to_string);
        lost.dedup();
        Error::all(lost)
    }
}
