use crate::feel::{combo, under};
use crate::machine::{fighter, running};
use crate::support::*;
use celplay_core::*;
use std::hint::black_box;

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[test]
fn the_counter_sees_allocations() {
    assert_eq!(allocations(|| drop(black_box(Box::new(1)))), 1);
}

#[test]
fn a_playheads_advance_never_allocates() {
    let sheet = hero();
    let mut head = Playhead::new(&sheet, "walk").unwrap();
    assert_eq!(
        allocations(|| assert!(
            [0.0, 0.016, 0.1, 50.0].map(|dt| head.advance(&sheet, dt).into_iter().count())[3] > 500
        )),
        0
    );
}

#[test]
fn a_crowds_advance_never_allocates() {
    let sheet = hero();
    let mut crowd = Crowd::new(&sheet);
    (0..200).for_each(|_| _ = crowd.push(Playhead::new(&sheet, "walk").unwrap()));
    assert_eq!(allocations(|| [0.016, 0.1, 50.0].into_iter().for_each(|dt| crowd.advance(dt))), 0);
}

#[test]
fn a_warm_animator_does_not_allocate_across_queues_fades_and_states() {
    let (mut queued, mut controlled) = (playing("idle"), running(fighter()));
    let mut round = || {
        queued.play(Play::new("attack").fade(0.05)).unwrap();
        queued.queue(Play::new("run").fade(0.05)).unwrap();
        controlled.trigger("strike").unwrap();
        for update in 0..60 {
            controlled.set_number("speed", (update % 7) as f32).unwrap();
            for hero in [&mut queued, &mut controlled] {
                black_box((hero.advance(1.0 / 60.0).count(), hero.hit_window().count(), hero.blend().count()));
            }
        }
    };
    (0..3).for_each(|_| round());
    assert_eq!(allocations(round), 0);
}

#[test]
fn a_warm_animator_does_not_allocate_for_game_feel() {
    let mut hero = under(combo());
    let mut round = || {
        for update in 0..200 {
            match update % 100 {
                0 => hero.force_state("slash").unwrap(),
                12 => hero.trigger("strike").unwrap(),
                30 => hero.freeze(0.05),
                60 => hero.release(),
                _ => {}
            }
            black_box((hero.advance(1.0 / 60.0).count(), hero.hit_boxes().count(), hero.motion()));
        }
    };
    round();
    assert_eq!(allocations(round), 0);
}
