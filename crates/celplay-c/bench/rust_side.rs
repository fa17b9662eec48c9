//! The work of `bench.c`, as a Rust game would do it. C calls it once for a whole batch.

use celplay::{Animator, Crowd, Event, Play, Playhead, Quad};
use std::ffi::{CStr, c_char};
use std::hint::black_box;

const DT: f64 = 1.0 / 60.0;

/// Many knights, as animators and as a crowd.
pub struct World {
    animators: Vec<Animator>,
    crowd: Crowd,
    places: Vec<[f32; 4]>,
    quads: Vec<Quad>,
}

/// This many knights, each at its own phase of the run.
#[unsafe(no_mangle)]
pub extern "C" fn rust_world(size: usize) -> Box<World> {
    let knight = celplay::load("assets/knight.aseprite").expect("it runs in the repository's root");
    let sheet = knight.sheet();
    let mut world = World { animators: Vec::new(), crowd: Crowd::new(sheet), places: Vec::new(), quads: Vec::new() };
    for index in 0..size {
        let play = Play::new("run").start_share((index * 7919 % 1000) as f64 / 1000.0);
        let mut animator = Animator::new(sheet);
        animator.play(play).expect("the knight runs");
        world.animators.push(animator);
        world.crowd.push(Playhead::new(sheet, play).expect("the knight runs"));
        world.places.push([index as f32, 0.0, 2.0, 2.0]);
    }
    Box::new(world)
}

/// Advances each animator `frames` times, and counts the markers.
#[unsafe(no_mangle)]
pub extern "C" fn rust_advance(world: &mut World, frames: usize) -> usize {
    let mut markers = 0;
    for _ in 0..frames {
        for animator in &mut world.animators {
            markers += animator.advance(black_box(DT)).filter(|event| matches!(event, Event::Marker(_))).count();
        }
    }
    markers
}

/// Advances the crowd, and lists its quads.
#[unsafe(no_mangle)]
pub extern "C" fn rust_crowd(World { crowd, places, quads, .. }: &mut World, frames: usize) -> usize {
    for _ in 0..frames {
        crowd.advance(DT);
        quads.clear();
        for (member, &[x, y, scale_x, scale_y]) in places.iter().enumerate() {
            if let Some(pose) = crowd.pose(member) {
                pose.scaled([scale_x, scale_y]).at([x, y]).quads().for_each(|quad| quads.push(quad));
            }
        }
    }
    black_box(quads).len()
}

/// Advances the crowd, and counts the markers.
#[unsafe(no_mangle)]
pub extern "C" fn rust_crowd_events(World { crowd, .. }: &mut World, frames: usize) -> usize {
    let mut markers = 0;
    for _ in 0..frames {
        crowd.advance(DT);
        for (_, advance) in crowd.changes() {
            markers += advance.into_iter().filter(|event| matches!(event, Event::Marker(_))).count();
        }
    }
    markers
}

/// Loads a file and its first page, and gives that page's width.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rust_load(path: *const c_char) -> usize {
    // SAFETY: it is one of the program's arguments.
    let path = unsafe { CStr::from_ptr(path) }.to_string_lossy();
    let sprite = celplay::load(&*path).expect("the file loads");
    sprite.pages()[0].image().expect("it has its image").size().w as usize
}
