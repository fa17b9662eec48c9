//! What an engine's display object shows, and which events it listens for.

use crate::animator::{Animator, Member};
use crate::js::List;
use crate::pose::list_quad;
use celplay::{Event, Pose, Size, Vec2};
use celplay_flat::{Place, Quad};
use wasm_bindgen::prelude::*;

/// The bits of a look's key. The frame has the rest.
const FLIP_X: u32 = 1;
const FLIP_Y: u32 = 2;
/// It is not simply a frame of the first sprite: it has parts, is fading or has hidden. Its quads say what to draw.
const STACKED: u32 = 4;
const FRAME_SHIFT: u32 = 3;

/// What a display object was last told to show.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    frame: u32,
    bits: u32,
    origin: Vec2,
    canvas: Size,
    is_fading: bool,
}

impl Look {
    fn key(self) -> u32 {
        self.frame << FRAME_SHIFT | self.bits
    }
}

pub enum Change {
    None,
    /// Another plain frame, with the same flips, origin and canvas. This is the look's key.
    Frame(u32),
    More,
}

impl Member {
    /// Brings the look up to date. Unless `may_have_stepped`, only a fade or a machine's turn can have changed it.
    #[inline]
    pub fn review(&mut self, may_have_stepped: bool) -> Change {
        let animator = self.flat.inner();
        let flips = (u32::from(animator.flip_x()) * FLIP_X) | (u32::from(animator.flip_y()) * FLIP_Y);
        if !may_have_stepped && !self.look.is_fading && flips == self.look.bits & !STACKED {
            return Change::None;
        }
        let (pose, is_fading) = (self.flat.pose(Place::default()), animator.is_fading());
        let is_plain = !is_fading
            && pose.is_visible()
            && pose.sheet_id().index() == 0
            && pose.sheet().parts().is_empty()
            && pose.sheet().frames()[pose.frame()].pieces.len() <= 1;
        let (frame, bits) = (pose.frame() as u32, flips | if is_plain { 0 } else { STACKED });
        let look = Look { frame, bits, origin: pose.origin(), canvas: pose.canvas(), is_fading };
        match std::mem::replace(&mut self.look, look) {
            before if !is_plain || (Look { frame, ..before }) != look => Change::More,
            before if before.frame != frame => Change::Frame(look.key()),
            _ => Change::None,
        }
    }

    #[inline]
    pub fn listens_for(&self, event: &Event) -> bool {
        self.listened_for & bit_of(event.kind()) != 0
    }
}

#[inline]
fn bit_of(kind: &str) -> u8 {
    let kinds = ["frame", "marker", "looped", "started", "tag", "finished", "interrupted", "state"];
    kinds.iter().position(|known| *known == kind).map_or(0, |index| 1 << index)
}

#[wasm_bindgen]
impl Animator {
    /// Says whether its look may have changed.
    pub fn review(&self) -> bool {
        !matches!(self.member().review(true), Change::None)
    }

    pub fn look(&self) -> u32 {
        self.0.borrow().look.key()
    }

    /// As a share of the canvas, before any flip.
    pub fn origin_x(&self) -> f64 {
        let Look { origin, canvas, .. } = self.0.borrow().look;
        f64::from(origin.x) / f64::from(canvas.w.max(1))
    }

    pub fn origin_y(&self) -> f64 {
        let Look { origin, canvas, .. } = self.0.borrow().look;
        f64::from(origin.y) / f64::from(canvas.h.max(1))
    }

    /// The quad of a plain look, as it lies on the canvas.
    pub fn quad_on_canvas(&self, list: &List, sprites: &List) {
        let member = self.0.borrow();
        let pose = Pose::new(member.sprites[0].sheet(), member.look.frame as usize).with_origin((0.0, 0.0));
        Quad::all_of(&pose, 1.0, 0).for_each(|quad| list_quad(list, sprites, &quad));
    }

    /// Has a stage list its events of this kind, if it is one.
    pub fn listen(&self, kind: &str) {
        self.0.borrow_mut().listened_for |= bit_of(kind);
    }
}
