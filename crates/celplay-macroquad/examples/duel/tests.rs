//! The duel, played by script.

use crate::ART;
use crate::fight::Fight;
use crate::fighter::{FULL_HEALTH, Input};
use celplay::Options;

const NOTHING: Input = Input { way: 0.0, strike: false, charge: false };
const STRIKE: Input = Input { strike: true, ..NOTHING };
const CHARGE: Input = Input { charge: true, ..NOTHING };
const DT: f32 = 1.0 / 60.0;

fn fight(distance: f32) -> Fight {
    let knight = Options::new().origin("root").load(format!("{ART}/duelist.aseprite")).unwrap();
    let machine = celplay::load_machine(format!("{ART}/duelist.machine.toml"), [knight.sheet()]).unwrap();
    let mut fight = Fight::new([knight.sheet(); 2], &machine).unwrap();
    fight.fighters[1].x = fight.fighters[0].x + distance;
    fight
}

/// Gives blue this input until the fight is as wanted, and returns the damage of each blow.
#[track_caller]
fn play(fight: &mut Fight, input: Input, dt: f32, is_done: impl Fn(&Fight) -> bool) -> Vec<f32> {
    let mut damage = Vec::new();
    for _ in 0..2000 {
        damage.extend(fight.update([input, NOTHING], dt).unwrap().iter().map(|blow| blow.damage));
        if is_done(fight) {
            return damage;
        }
    }
    panic!("blue is still in {:?}", fight.fighters[0].animator.state());
}

fn blue_in(state: &str) -> impl Fn(&Fight) -> bool {
    move |fight| fight.fighters[0].is_in(state)
}

#[test]
fn each_blow_of_the_combo_lands_once_at_any_frame_rate() {
    for dt in [1.0 / 240.0, DT, 1.0 / 8.0] {
        let mut fight = fight(36.0);
        let mut damage = play(&mut fight, STRIKE, dt, blue_in("smash"));
        damage.extend(play(&mut fight, NOTHING, dt, blue_in("idle")));
        assert_eq!(damage, [8.0, 10.0, 20.0], "at {dt}");
    }
}

#[test]
fn a_press_before_the_cancel_window_counts_and_one_press_is_one_blow() {
    let mut fight = fight(90.0);
    play(&mut fight, STRIKE, DT, blue_in("slash"));
    play(&mut fight, NOTHING, DT, |fight| fight.fighters[0].animator.pose().hitbox("blade").is_some());
    fight.update([STRIKE, NOTHING], DT).unwrap();
    assert!(fight.fighters[0].is_in("slash"));
    play(&mut fight, NOTHING, DT, blue_in("backslash"));
    play(&mut fight, NOTHING, DT, |fight| !fight.fighters[0].is_in("backslash"));
    assert!(fight.fighters[0].is_in("idle"));
}

#[test]
fn a_blow_stops_both_knights_for_a_moment() {
    let mut fight = fight(36.0);
    play(&mut fight, STRIKE, DT, |fight| fight.fighters[1].is_in("hurt"));
    let times = |fight: &Fight| fight.fighters.each_ref().map(|fighter| fighter.animator.time());
    let before = times(&fight);
    fight.update([NOTHING; 2], DT).unwrap();
    assert_eq!(times(&fight), before);
}

#[test]
fn a_knight_who_is_struck_as_he_flees_reels_away_from_the_blow() {
    let mut fight = fight(32.0);
    play(&mut fight, STRIKE, DT, blue_in("slash"));
    while !fight.fighters[1].is_in("hurt") && fight.fighters[1].x < 50.0 {
        fight.update([NOTHING, Input { way: 1.0, ..NOTHING }], DT).unwrap();
    }
    assert!(fight.fighters[1].is_in("hurt"));
    assert!(fight.fighters[1].animator.flip_x(), "he faces blue, and so reels to the right");
}

#[test]
fn a_lunge_waits_for_the_key_and_then_travels_as_far_as_it_was_drawn() {
    let mut fight = fight(140.0);
    let start = fight.fighters[0].x;
    play(&mut fight, CHARGE, DT, |fight| fight.fighters[0].power == 1.0);
    assert!(fight.fighters[0].animator.in_tag("charged"));
    play(&mut fight, NOTHING, DT, blue_in("idle"));
    // The root is drawn from 2 pixels behind its home to 52 ahead.
    assert_eq!(fight.fighters[0].x - start, 54.0);
}

#[test]
fn a_full_charge_doubles_the_damage_and_a_beaten_knight_ends_the_round() {
    let mut fight = fight(70.0);
    play(&mut fight, CHARGE, DT, |fight| fight.fighters[0].power == 1.0);
    assert_eq!(play(&mut fight, NOTHING, DT, blue_in("idle")), [60.0]);
    play(&mut fight, STRIKE, DT, Fight::is_over);
    assert_eq!(fight.fighters.each_ref().map(|fighter| fighter.health), [FULL_HEALTH, 0.0]);
}
