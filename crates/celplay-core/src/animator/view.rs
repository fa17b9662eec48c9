//! How an animator looks: its pose, flips and parts.

use super::{Animator, Playing};
use crate::{Error, Pose, Result, Sheet, SheetId};

impl Animator {
    /// What to draw and where the boxes are, with this animator's flips and parts. In a fade, see [`Animator::blend`].
    #[inline]
    pub fn pose(&self) -> Pose<'_> {
        self.pose_of(&self.playing)
    }

    /// Whether its poses are mirrored left to right.
    #[inline]
    pub fn flip_x(&self) -> bool {
        self.flip[0]
    }

    /// Whether its poses are mirrored top to bottom.
    #[inline]
    pub fn flip_y(&self) -> bool {
        self.flip[1]
    }

    /// Mirrors its poses left to right, or stops doing so. A facing [`Selector`](crate::Selector) sets this too.
    pub fn set_flip_x(&mut self, flip: bool) {
        // A state that faces some way must get to turn it back.
        if std::mem::replace(&mut self.flip[0], flip) != flip && self.machine.is_some() {
            self.details.wake();
        }
    }

    /// Mirrors its poses top to bottom, or stops doing so.
    pub fn set_flip_y(&mut self, flip: bool) {
        self.flip[1] = flip;
    }

    /// Shows or hides, for this animator only, a layer that was kept apart on import: by name, or by path.
    pub fn show_part(&mut self, name: &str, visible: bool) -> Result<()> {
        let known = self.library().sheets.iter().flat_map(Sheet::parts);
        if !known.clone().any(|part| part.answers_to(name)) {
            let known = known.map(|part| &*part.path);
            let (has_parts, error) = (known.clone().next().is_some(), Error::unknown("part", name, known));
            return Err(if has_parts { error } else { error.help("name the layer in the import option `parts`") });
        }
        self.details.parts.set(name, visible);
        Ok(())
    }

    #[inline]
    pub(super) fn pose_of<'a>(&'a self, playing: &'a Playing) -> Pose<'a> {
        self.with_own_look(playing.head.pose(&playing.sheet), playing.sheet_id)
    }

    #[inline]
    pub(super) fn with_own_look<'a>(&'a self, pose: Pose<'a>, sheet: SheetId) -> Pose<'a> {
        pose.on(sheet).flip_x(self.flip[0]).flip_y(self.flip[1]).with_parts(&self.details.parts)
    }
}
