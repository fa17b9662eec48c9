//! What an engine's display object shows, and which events it listens for.

use crate::animator::{Animator, Member};
use crate::js::List;
use crate::pose::list_quad;
use celplay::{Pose, Sheet, Size, Vec2};
use celplay_flat::{Place, Quad};
use wasm_bindgen::prelude::*;

/// A frame, above these bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Key(pub u32);

impl Key {
    const FLIP_X: u32 = 1;
    const FLIP_Y: u32 = 2;
    /// It is not simply a frame of the first sprite: it has parts, is fading or has hidden. Its quads say what to draw.
    const STACKED: u32 = 4;
    const BITS: u32 = 3;

    fn frame(self) -> usize {
        (self.0 >> Self::BITS) as usize
    }

    fn with_frame(self, frame: usize) -> Self {
        Self((frame as u32) << Self::BITS | (self.0 % (1 << Self::BITS)))
    }

    /// Follows a playhead to its frame, or to none once it has hidden.
    #[inline]
    pub fn step_to(&mut self, sheet: &Sheet, frame: Option<usize>) -> Change {
        let (before, Some(frame)) = (self.frame(), frame) else { return Change::More };
        *self = self.with_frame(frame);
        let shape =
            |frame| (sheet.origin(frame), sheet.pivot(frame), sheet.frames()[frame].canvas, is_one_piece(sheet, frame));
        if frame == before {
            Change::None
        } else if self.0 & Self::STACKED == 0 && shape(frame) == shape(before) {
            Change::Frame(*self)
        } else {
            Change::More
        }
    }
}

#[inline]
fn is_one_piece(sheet: &Sheet, frame: usize) -> bool {
    sheet.frames()[frame].pieces.len() <= 1
}

/// What a display object was last told to show.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub key: Key,
    origin: Vec2,
    canvas: Size,
    is_fading: bool,
}

pub enum Change {
    None,
    /// Another plain frame, with the same flips, origin and canvas.
    Frame(Key),
    More,
}

/// A set of the kinds of events.
#[derive(Clone, Copy, Default)]
pub struct Kinds(u8);

impl Kinds {
    #[inline]
    fn bit(kind: &str) -> u8 {
        let kinds = ["frame", "marker", "looped", "started", "tag", "finished", "interrupted", "state"];
        kinds.iter().position(|known| *known == kind).map_or(0, |index| 1 << index)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has(self, kind: &str) -> bool {
        self.0 & Self::bit(kind) != 0
    }
}

impl Member {
    /// Brings the look up to date. After an event or a call, a stacked look may differ in ways that it does not record.
    pub fn review(&mut self, was_stirred: bool) -> Change {
        let (pose, animator) = (self.flat.pose(Place::default()), self.flat.inner());
        let is_plain = !animator.is_fading()
            && pose.is_visible()
            && pose.sheet_id().index() == 0
            && pose.sheet().parts().is_empty()
            && is_one_piece(pose.sheet(), pose.frame());
        let bits = [(animator.flip_x(), Key::FLIP_X), (animator.flip_y(), Key::FLIP_Y), (!is_plain, Key::STACKED)];
        let key = Key(bits.iter().map(|&(is_set, bit)| u32::from(is_set) * bit).sum()).with_frame(pose.frame());
        let look = Look { key, origin: pose.origin(), canvas: pose.canvas(), is_fading: animator.is_fading() };
        match std::mem::replace(&mut self.look, look) {
            before if (Look { key: before.key.with_frame(pose.frame()), ..before }) != look => Change::More,
            before if !is_plain && (was_stirred || look.is_fading || before.key != key) => Change::More,
            before if before.key != key => Change::Frame(key),
            _ => Change::None,
        }
    }
}

#[wasm_bindgen]
impl Animator {
    /// Says whether its look may have changed.
    pub fn review(&self) -> bool {
        !matches!(self.member().review(true), Change::None)
    }

    pub fn look(&self) -> u32 {
        self.member().look.key.0
    }

    /// As a share of the canvas, before any flip.
    pub fn origin_x(&self) -> f64 {
        let Look { origin, canvas, .. } = self.member().look;
        f64::from(origin.x) / f64::from(canvas.w.max(1))
    }

    pub fn origin_y(&self) -> f64 {
        let Look { origin, canvas, .. } = self.member().look;
        f64::from(origin.y) / f64::from(canvas.h.max(1))
    }

    /// The quad of a plain look, as it lies on the canvas.
    pub fn quad_on_canvas(&self, list: &List, sprites: &List) {
        let member = self.member();
        let pose = Pose::new(member.sprites[0].sheet(), member.look.key.frame()).with_origin((0.0, 0.0));
        Quad::all_of(&pose, 1.0, 0).for_each(|quad| list_quad(list, sprites, &quad));
    }

    /// Has a stage list its events of this kind, if it is one.
    pub fn listen(&self, kind: &str) {
        self.member().listened_for.0 |= Kinds::bit(kind);
    }
}
