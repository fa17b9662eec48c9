//! Drawing, boxes and points
//!
//! Picture, boxes and points go through one transform: give each call the same `place`. With NULL they are relative to
//! the origin. The origin is that of celplay_set_origin(), else the frame's own, else the anchor.

use crate::animator::{act, act_on};
use crate::boundary::{Buffer, answer, ask, need, nth, optional_text, result, tell, text};
use crate::errors::Result;
use crate::handles::{Animator, Sprite};
use crate::transport::read;
use celplay::Pose;
use celplay_flat::{Hitbox, Origin, Place, Point, Quad, Rect, Vec2};
use std::ffi::c_char;

#[inline]
pub(crate) fn placed(place: Option<&Place>) -> Place {
    place.copied().unwrap_or_default()
}

/// All that there is to draw, bottom first. That is one quad for each part, and twice that in a fade.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_quads(
    animator: Option<&Animator>,
    place: Option<&Place>,
    quads: *mut Quad,
    capacity: usize,
) -> i32 {
    // SAFETY: the caller's array is valid.
    ask(animator, -1, |Animator(animator)| unsafe { Buffer::new(quads, capacity) }?.fill(animator.quads(placed(place))))
}

/// Every box that is present now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_boxes(
    animator: Option<&Animator>,
    place: Option<&Place>,
    boxes: *mut Hitbox,
    capacity: usize,
) -> i32 {
    // SAFETY: the caller's array is valid.
    ask(animator, -1, |Animator(animator)| unsafe { Buffer::new(boxes, capacity) }?.fill(animator.boxes(placed(place))))
}

/// The boxes of every step that showed during the last advance, in order. A 40 ms blade so still hits in a long frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_hit_window(
    animator: Option<&Animator>,
    place: Option<&Place>,
    boxes: *mut Hitbox,
    capacity: usize,
) -> i32 {
    ask(animator, -1, |Animator(animator)| {
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(boxes, capacity) }?.fill(animator.hit_window(placed(place)))
    })
}

/// The first box of this name, if one is present now. A `name` of NULL is the one that the option `hitbox` names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_hitbox(
    animator: Option<&Animator>,
    place: Option<&Place>,
    name: *const c_char,
    rect: *mut Rect,
) -> bool {
    ask(animator, false, |Animator(animator)| {
        // SAFETY: the caller's pointers are valid.
        let (name, rect) = unsafe { (optional_text(name, "box's name")?, result(rect)?) };
        let pose = animator.pose(placed(place));
        answer(rect, name.map_or_else(|| pose.primary_box(), |name| pose.hitbox(name)).map(Rect::from))
    })
}

/// Whether any of its boxes named `name` now overlaps any of the other's named `other_name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_hits(
    animator: Option<&Animator>,
    place: Option<&Place>,
    name: *const c_char,
    other: Option<&Animator>,
    other_place: Option<&Place>,
    other_name: *const c_char,
) -> bool {
    ask(animator, false, |Animator(animator)| {
        // SAFETY: the caller's strings are valid.
        let (mine, theirs) = unsafe { (text(name, "box's name")?, text(other_name, "other box's name")?) };
        Ok(animator.pose(placed(place)).hits(mine, &need(other)?.0.pose(placed(other_place)), theirs))
    })
}

/// Every painted point that is present now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_points(
    animator: Option<&Animator>,
    place: Option<&Place>,
    points: *mut Point,
    capacity: usize,
) -> i32 {
    ask(animator, -1, |Animator(animator)| {
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(points, capacity) }?.fill(animator.points(placed(place)))
    })
}

/// The painted point of this name, or else the pivot of the slice of this name, if it is present now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_point(
    animator: Option<&Animator>,
    place: Option<&Place>,
    name: *const c_char,
    point: *mut Vec2,
) -> bool {
    ask(animator, false, |Animator(animator)| {
        // SAFETY: the caller's pointers are valid.
        let (name, point) = unsafe { (text(name, "point's name")?, result(point)?) };
        answer(point, animator.pose(placed(place)).point(name).map(Vec2::from))
    })
}

/// The nine-patch centre on the canvas, if a slice that has one covers all of the canvas.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_nine_patch(animator: Option<&Animator>, center: *mut Rect) -> bool {
    ask(animator, false, |Animator(animator)| {
        // SAFETY: the caller's pointer is valid.
        answer(unsafe { result(center) }?, animator.inner().pose().nine_patch().map(Rect::from))
    })
}

/// Whether it is mirrored left to right.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_flip_x(animator: Option<&Animator>) -> bool {
    read(animator, celplay::Animator::flip_x)
}

/// Whether it is mirrored top to bottom.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_flip_y(animator: Option<&Animator>) -> bool {
    read(animator, celplay::Animator::flip_y)
}

/// Mirrors it about its origin, or stops doing so.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_set_flip(animator: Option<&mut Animator>, x: bool, y: bool) -> bool {
    act(animator, |animator| {
        animator.set_flip_x(x);
        animator.set_flip_y(y);
    })
}

/// Shows or hides a layer that the option `parts` kept apart, by its name or its path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_show_part(
    animator: Option<&mut Animator>,
    name: *const c_char,
    visible: bool,
) -> bool {
    // SAFETY: the caller's string is valid.
    unsafe { act_on(animator, name, |animator, name| animator.show_part(name, visible)) }
}

/// Takes this point of the canvas, in pixels, as the origin of every frame. NULL takes that back.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_set_origin(animator: Option<&mut Animator>, origin: Option<&Vec2>) -> bool {
    tell(animator, |Animator(animator)| {
        animator.origin_mut().point = origin.map(|origin| (origin.x, origin.y).into());
        Ok(())
    })
}

/// Takes this share of the canvas as the origin of a frame that has none. It is 0, 0 at first; 0.5, 0.5 is the middle.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_set_anchor(animator: Option<&mut Animator>, x: f32, y: f32) -> bool {
    tell(animator, |Animator(animator)| {
        animator.origin_mut().anchor = (x, y).into();
        Ok(())
    })
}

fn still<'a>(sprite: &'a celplay_flat::Sprite, frame: u32, place: Option<&Place>) -> Result<Pose<'a>> {
    nth(sprite.sheet().frames(), frame, "frame")?;
    Ok(Origin::default().place(Pose::new(sprite.sheet(), frame as usize), placed(place)))
}

/// The quads of any frame, without an animator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_frame_quads(
    sprite: Option<&Sprite>,
    frame: u32,
    place: Option<&Place>,
    quads: *mut Quad,
    capacity: usize,
) -> i32 {
    ask(sprite, -1, |Sprite(sprite)| {
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(quads, capacity) }?.fill(Quad::all_of(&still(sprite, frame, place)?, 1.0, 0))
    })
}

/// Its boxes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_frame_boxes(
    sprite: Option<&Sprite>,
    frame: u32,
    place: Option<&Place>,
    boxes: *mut Hitbox,
    capacity: usize,
) -> i32 {
    ask(sprite, -1, |Sprite(sprite)| {
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(boxes, capacity) }?.fill(Hitbox::all_of(&still(sprite, frame, place)?, sprite))
    })
}

/// Its painted points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_frame_points(
    sprite: Option<&Sprite>,
    frame: u32,
    place: Option<&Place>,
    points: *mut Point,
    capacity: usize,
) -> i32 {
    ask(sprite, -1, |Sprite(sprite)| {
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(points, capacity) }?.fill(Point::all_of(&still(sprite, frame, place)?, sprite))
    })
}
