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

    // A blade that shows in two updates has the same swing in both, so it lands once.
    let mut landed = Vec::new();
    while !hero.is_finished() {
        hero.advance(0.25);
        let Some(body) = target.pose().at([30.0, 0.0]).primary_box() else { break };
        for blade in hero.hit_boxes().filter(|found| found.name == "blade" && found.rect.overlaps(body)) {
            if !landed.contains(&blade.swing) {
                landed.push(blade.swing);
                let note = if hero.pose().hitbox("blade").is_none() { ", between two updates" } else { "" };
                println!("swing {} lands{note}", blade.swing);
            }
        }
    }
    assert_eq!(landed, [1, 2, 3]);
    Ok(())
}
