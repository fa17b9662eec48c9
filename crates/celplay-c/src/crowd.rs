//! Crowds
//!
//! A member plays one clip, with no queue, fade, hold or machine. An advance touches only those whose step ends.

use crate::animator::read_play;
use crate::boundary::{Buffer, answer, array, ask, change, free, make, need, result, tell};
use crate::errors::{Failure, Result};
use crate::handles::{Crowd, Sprite};
use crate::pose::placed;
use crate::transport::frame_of;
use celplay::{Playhead, Sheet};
use celplay_flat::{ClipId, Event, Hitbox, Place, Play, Point, Quad, Vec2};
use std::ffi::c_char;

/// Where a member of a crowd is.
#[repr(C)]
pub struct Member {
    /// Its clip.
    pub clip: ClipId,
    /// Its step, through the whole run or through an endless clip's cycle.
    pub step: u64,
    /// How far into that it is, as measured at speed 1.
    pub time: f64,
    /// The same from 0 to 1.
    pub progress: f64,
    /// The frame on show, or CELPLAY_NO_FRAME.
    pub frame: u32,
    /// Its speed.
    pub speed: f32,
    /// Whether it is paused.
    pub paused: bool,
    /// Whether its clip has ended.
    pub finished: bool,
}

/// An empty crowd.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_new(sprite: Option<&Sprite>) -> Option<Box<Crowd>> {
    make(|| Ok(Crowd(celplay_flat::Crowd::new(&need(sprite)?.0))))
}

/// Frees a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_free(crowd: Option<Box<Crowd>>) {
    free(crowd);
}

/// The number of members.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_size(crowd: Option<&Crowd>) -> i32 {
    ask(crowd, -1, |Crowd(crowd)| Ok(crowd.inner().len() as i32))
}

/// Adds a member, and gives its index. `clip` and `play` are as in celplay_play().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_crowd_add(crowd: Option<&mut Crowd>, clip: *const c_char, play: Option<&Play>) -> i32 {
    change(crowd, -1, |Crowd(crowd)| {
        // SAFETY: the caller's strings are valid.
        let (clip, options) = unsafe { read_play(clip, play) }?;
        Ok(crowd.push(clip, options)? as i32)
    })
}

/// Takes a member out. The last one gets its index, so move its place too.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_remove(crowd: Option<&mut Crowd>, member: u32) -> bool {
    tell(crowd, |Crowd(crowd)| crowd.remove(member as usize).map_err(Failure::out_of_range))
}

/// Starts a clip on a member, whatever it was playing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_crowd_restart(
    crowd: Option<&mut Crowd>,
    member: u32,
    clip: *const c_char,
    play: Option<&Play>,
) -> bool {
    tell(crowd, |Crowd(crowd)| {
        // SAFETY: the caller's strings are valid.
        let (clip, options) = unsafe { read_play(clip, play) }?;
        crowd.get(member as usize).map_err(Failure::out_of_range)?;
        Ok(crowd.restart(member as usize, clip, options)?)
    })
}

/// Advances every member.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_advance(crowd: Option<&mut Crowd>, seconds: f64) -> bool {
    tell(crowd, |Crowd(crowd)| {
        crowd.advance(seconds);
        Ok(())
    })
}

/// All that there is to draw, by rising member. `places` has one for each member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_crowd_quads(
    crowd: Option<&Crowd>,
    places: *const Place,
    place_count: usize,
    quads: *mut Quad,
    capacity: usize,
) -> i32 {
    ask(crowd, -1, |Crowd(crowd)| {
        // SAFETY: the caller's arrays are valid.
        let (places, quads) =
            unsafe { (array(places, place_count, "array of places")?, Buffer::new(quads, capacity)?) };
        fill(crowd, places, quads)
    })
}

fn fill(crowd: &celplay_flat::Crowd, places: &[Place], mut quads: Buffer<'_, Quad>) -> Result<i32> {
    crowd.quads(places, |quad| quads.push(quad)).map_err(Failure::out_of_range)?;
    quads.fill([])
}

/// Both in one call. The crowd advances even if an array is too short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_crowd_update(
    mut crowd: Option<&mut Crowd>,
    seconds: f64,
    places: *const Place,
    place_count: usize,
    quads: *mut Quad,
    capacity: usize,
) -> i32 {
    if !celplay_crowd_advance(crowd.as_deref_mut(), seconds) {
        return -1;
    }
    // SAFETY: the caller's arrays are valid.
    unsafe { celplay_crowd_quads(crowd.as_deref(), places, place_count, quads, capacity) }
}

/// Points `events` at those of the last advance, by rising member, and gives their count. The array lasts until you
/// ask again, reload or free. Ask before you remove a member. To remove some as you read, read backwards.
/// It fails past 1,048,576 events and 64 more for each member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_crowd_events(crowd: Option<&mut Crowd>, events: *mut *const Event) -> i32 {
    change(crowd, -1, |Crowd(crowd)| {
        // SAFETY: the caller's pointer is valid.
        let (events, listed) = (unsafe { result(events) }?, crowd.events()?);
        events.write(listed.as_ptr());
        Ok(listed.len() as i32)
    })
}

/// Where a member is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_crowd_member(crowd: Option<&Crowd>, member: u32, state: *mut Member) -> bool {
    ask(crowd, false, |Crowd(crowd)| {
        let (head, sheet) = (crowd.get(member as usize).map_err(Failure::out_of_range)?, crowd.sprite().sheet());
        let found = Member {
            clip: crowd.sprite().clip_id(head.clip()),
            step: head.step(sheet),
            time: head.time(sheet).as_secs(),
            progress: head.progress(sheet),
            frame: frame_of(&head.pose(sheet)),
            speed: head.speed(),
            paused: head.is_paused(),
            finished: head.is_finished(),
        };
        // SAFETY: the caller's pointer is valid.
        answer(unsafe { result(state) }?, Some(found))
    })
}

/// A member's boxes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_crowd_boxes(
    crowd: Option<&Crowd>,
    member: u32,
    place: Option<&Place>,
    boxes: *mut Hitbox,
    capacity: usize,
) -> i32 {
    ask(crowd, -1, |Crowd(crowd)| {
        let found = crowd.boxes(member as usize, placed(place)).map_err(Failure::out_of_range)?;
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(boxes, capacity) }?.fill(found)
    })
}

/// A member's painted points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_crowd_points(
    crowd: Option<&Crowd>,
    member: u32,
    place: Option<&Place>,
    points: *mut Point,
    capacity: usize,
) -> i32 {
    ask(crowd, -1, |Crowd(crowd)| {
        let found = crowd.points(member as usize, placed(place)).map_err(Failure::out_of_range)?;
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(points, capacity) }?.fill(found)
    })
}

fn edit(crowd: Option<&mut Crowd>, member: u32, edit: impl FnOnce(&mut Playhead, &Sheet)) -> bool {
    tell(crowd, |Crowd(crowd)| crowd.edit(member as usize, edit).map_err(Failure::out_of_range))
}

/// Pauses or resumes a member.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_set_paused(crowd: Option<&mut Crowd>, member: u32, paused: bool) -> bool {
    edit(crowd, member, |head, _| head.set_paused(paused))
}

/// Changes a member's speed.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_set_speed(crowd: Option<&mut Crowd>, member: u32, speed: f32) -> bool {
    edit(crowd, member, |head, sheet| head.set_speed(sheet, speed))
}

/// Moves a member to a time from its clip's start.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_seek_time(crowd: Option<&mut Crowd>, member: u32, seconds: f64) -> bool {
    edit(crowd, member, |head, sheet| head.seek_time(sheet, seconds))
}

/// As celplay_set_origin(), for every member.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_set_origin(crowd: Option<&mut Crowd>, origin: Option<&Vec2>) -> bool {
    tell(crowd, |Crowd(crowd)| {
        crowd.origin_mut().point = origin.map(|origin| (origin.x, origin.y).into());
        Ok(())
    })
}

/// As celplay_set_anchor(), for every member.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_crowd_set_anchor(crowd: Option<&mut Crowd>, x: f32, y: f32) -> bool {
    tell(crowd, |Crowd(crowd)| {
        crowd.origin_mut().anchor = (x, y).into();
        Ok(())
    })
}
