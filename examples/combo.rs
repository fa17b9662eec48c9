//! A three-hit combo at four updates a second. The blade is out for less than one update, and every swing still lands,
//! because the hit window holds each step that an advance crossed.

use celplay::{Animator, Play};

fn main() -> Result<(), celplay::Error> {
    let knight = celplay::load("assets/knight.aseprite")?;
    let mut target = Animator::new(knight.sheet());
    target.play("idle")?;
    target.set_flip_x(true);

    let mut hero = Animator::new(knight.sheet());
    hero.play("attack")?;
    hero.queue(Play::new("attack").speed(1.5))?;
    hero.queue(Play::new("attack").fit(0.8))?;

    // The artist's marker opens each blow, and a blow lands at most once.
    let (mut swings, mut hits, mut is_armed) = (0, 0, false);
    while !hero.is_finished() {
        if hero.advance(0.25).any(|event| event.is_marker("hit")) {
            (swings, is_armed) = (swings + 1, true);
        }
        let body = target.pose().at([30.0, 0.0]);
        if is_armed && hero.hit_window().any(|pose| pose.hits("blade", &body, "hitbox")) {
            (hits, is_armed) = (hits + 1, false);
            let note = if hero.pose().hitbox("blade").is_none() { ", between two updates" } else { "" };
            println!("swing {swings} lands{note}");
        }
    }
    assert_eq!((swings, hits), (3, 3));
    Ok(())
}
