//! What showed during the last advance: its poses, its boxes and its root motion.

use super::log::{Entry, Stretch};
use super::{Animator, Playing};
use crate::sheet::Round;
use crate::{Hitbox, PixelRect, Pose, Rect, UserData, Vec2};

/// A box of a hit window.
#[derive(Clone, Copy, Debug)]
pub struct WindowBox<'a> {
    /// Its name.
    pub name: &'a str,
    /// Where it is: relative to the origin, until [`at`](Self::at) puts that somewhere.
    pub rect: Rect,
    /// Its data on that step: a painted box's is its cel's, or else its layer's.
    pub data: &'a UserData,
    /// The same through one unbroken run of steps that have a box of this name, and new for the next run. Each name
    /// counts from 1. Strike a target once for each.
    pub swing: u32,
    /// The pose of the step that has it.
    pub pose: Pose<'a>,
    /// Its place in [`Sheet::slices`](crate::Sheet::slices).
    pub index: usize,
    bounds: PixelRect,
}

impl<'a> WindowBox<'a> {
    /// Puts the origin at this position in the game.
    #[must_use]
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        self.placed(|pose| pose.at(position))
    }

    /// Places it as its pose would be, such as with `|pose| pose.scaled([4.0, 4.0]).at(position)`.
    #[must_use]
    pub fn placed(self, place: impl FnOnce(Pose<'a>) -> Pose<'a>) -> Self {
        let pose = place(self.pose);
        Self { pose, rect: pose.place_rect(self.bounds), ..self }
    }
}

impl Animator {
    /// The pose of every step that showed during the last advance, in order, even those that `dt` jumped over.
    /// A 40 ms blade so still hits during a 100 ms hitch.
    pub fn hit_window(&self) -> impl Iterator<Item = Pose<'_>> {
        self.log.stretches().flat_map(|(stretch, round)| self.poses_of(stretch, round))
    }

    /// Every box of the [`hit_window`](Self::hit_window), in order, with its data and its swing.
    pub fn hit_boxes(&self) -> impl Iterator<Item = WindowBox<'_>> {
        let (mut stretches, mut swings) = (self.log.stretches(), self.details.swings.clone());
        let (mut poses, mut boxes) = (None, None);
        std::iter::from_fn(move || {
            loop {
                if let Some((pose, boxes)) = &mut boxes
                    && let Some(Hitbox { name, rect, data, index, key, .. }) = Iterator::next(boxes)
                {
                    let swing = swings.latest(name);
                    return Some(WindowBox { name, rect, data, swing, pose: *pose, index, bounds: key.bounds });
                }
                if let Some(pose) = poses.as_mut().and_then(Iterator::next) {
                    let pose: Pose<'_> = pose;
                    swings.show(pose.sheet(), pose.sheet_id(), pose.frame(), 1);
                    boxes = Some((pose, pose.boxes()));
                    continue;
                }
                let (stretch, round) = stretches.next()?;
                swings.follow_to_start(self.sheet_of(stretch.sheet), stretch, self.log.lead_in());
                poses = Some(self.poses_of(stretch, round));
            }
        })
    }

    /// How far the point that the import option `origin` names moved in the last advance, in pixels of the canvas and
    /// mirrored with the sprite. Add it to the character's position, and the artist's lunge is the game's.
    #[inline]
    pub fn motion(&self) -> Vec2 {
        let may_have_moved = self.log.has_earlier_stretch()
            || self.log.last().is_some_and(|last| !self.sheet_of(last.sheet).0.moves.is_empty());
        if may_have_moved { self.summed_motion() } else { Vec2::default() }
    }

    fn summed_motion(&self) -> Vec2 {
        let mut total = [0.0; 2];
        for (stretch, round) in self.log.stretches().filter(|(stretch, _)| stretch.span.entered > 0) {
            let flips = [self.flip[0] != stretch.is_turned, self.flip[1]];
            let moved = stretch.span.route(self.sheet_of(stretch.sheet), round).motion();
            total = [0, 1].map(|axis| total[axis] + if flips[axis] { -moved[axis] } else { moved[axis] });
        }
        Vec2::new(total[0] as f32, total[1] as f32)
    }

    fn poses_of(&self, stretch: Stretch, round: Option<Round>) -> impl Iterator<Item = Pose<'_>> {
        let (sheet, route) = (self.sheet_of(stretch.sheet), stretch.span.route(self.sheet_of(stretch.sheet), round));
        let pose = move |place| {
            self.with_own_look(Pose::new(sheet, route.frame(place)), stretch.sheet).flip_x(stretch.is_turned)
        };
        route.window().skip(stretch.is_resumed.into()).map(pose)
    }

    /// Forgets the last advance, but for the swings that it holds.
    #[inline(always)]
    pub(super) fn clear_log(&mut self) {
        if self.log.has_earlier_stretch() {
            self.clear_earlier_log();
        }
        if let Some(last) = self.log.last() {
            self.count_swings(last, None);
        }
        self.log.clear();
    }

    /// The same for all but its last stretch.
    #[inline(never)]
    pub(super) fn clear_earlier_log(&mut self) {
        for index in 0..self.log.earlier().len() {
            if let Entry::Stretch(stretch, round) = self.log.earlier()[index] {
                self.count_swings(stretch, round);
            }
        }
        self.log.clear_earlier();
    }

    #[inline(always)]
    fn count_swings(&mut self, stretch: Stretch, round: Option<Round>) {
        let (log, Playing { sheet, sheet_id, .. }) = (&self.log, &self.playing);
        let sheet = if stretch.sheet == *sheet_id { sheet } else { log.library().sheet(stretch.sheet) };
        self.details.without_waking().swings.follow(sheet, stretch, log.lead_in(), round);
    }
}
