//! Stored snapshots and machines open whole. The files are never edited: a new version gets new ones.

use crate::feel::under;
use crate::model::answers;
use crate::support::*;
use celplay_core::*;

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/formats/2/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn duelist() -> Animator {
    under(toml::from_slice(&stored("machine.toml")).unwrap())
}

/// An animator with something in every field that version 2 added.
fn busy_duelist() -> Animator {
    let mut hero = duelist();
    hero.advance(ms(200));
    hero.trigger("strike").unwrap();
    hero.set_speed(0.7);
    hero.advance(Ticks::new(3_000_001));
    hero.restart(Play::new("bow").hold("drawn").fade(0.5)).unwrap();
    hero.queue(Play::new("bow").hold("drawn")).unwrap();
    hero.advance(ms(450));
    hero.trigger("strike").unwrap();
    hero.freeze(ms(30));
    hero
}

#[test]
fn a_stored_machine_with_game_feel_is_the_one_that_code_makes() {
    let (drawn, to_bow) = (Play::default().hold("drawn"), Transition::new("slash", "bow"));
    let in_code = Definition::new("slash")
        .parameter("strike", Parameter::BufferedTrigger(ms(150)))
        .parameter("parry", Parameter::Trigger)
        .state("bow", State::default().play(drawn))
        .transition(to_bow.when("strike").during("cancel").play(drawn.fade(ms(40))))
        .transition(Transition::new("slash", "idle").when("parry").on("hit"));
    let text = String::from_utf8(stored("machine.toml")).unwrap();
    assert_eq!(toml::from_str::<Definition>(&text.replace("version = 1", "")).unwrap(), in_code);
}

#[test]
fn a_version_2_snapshot_answers_and_replays_alike() {
    let as_text: Snapshot = serde_json::from_slice(&stored("snapshot.json")).unwrap();
    for saved in [as_text, postcard::from_bytes(&stored("snapshot.postcard")).unwrap()] {
        let (mut original, mut restored) = (busy_duelist(), duelist());
        restored.restore(&saved).unwrap();
        assert_eq!((restored.state(), restored.motion().x, restored.hit_boxes().count()), (Some("bow"), 7.0, 4));
        for _ in 0..8 {
            assert_eq!(answers(&restored), answers(&original));
            for hero in [&mut original, &mut restored] {
                hero.advance(ms(150));
                hero.release();
            }
        }
    }
}

/// The file was written by celplay 0.1.0.
#[test]
fn a_version_1_snapshot_in_a_format_without_field_names_restores() {
    let mut hero = under(Definition::new("walk").parameter("armed", Parameter::Bool(false)));
    hero.restore(&postcard::from_bytes(include_bytes!("version-1-snapshot.postcard")).unwrap()).unwrap();
    assert_eq!((hero.time(), hero.time_in_state(), hero.parameter("armed")), (ms(250), ms(250), Ok(1.0)));
    assert_eq!(told(hero.advance(ms(300))), ["interrupted walk", "started idle", "finished idle"]);
}

#[test]
fn a_mistake_in_a_buffer_says_what_to_write() {
    let refusal = |strike: &str| {
        let text = format!("default = 'idle'\nparameters.strike = {strike}");
        toml::from_str::<Definition>(&text).unwrap_err().to_string()
    };
    for mistake in ["{ bufer_ms = 5 }", "{ buffer_ms = '5' }", "{ buffer_ms = 5, also = 1 }", "{}"] {
        assert!(refusal(mistake).contains("or { buffer_ms = 150 }"), "{}", refusal(mistake));
    }
    assert!(
        refusal("{ buffer_ms = -1 }").contains("0 or more") && refusal("{ buffer_ms = nan }").contains("0 or more")
    );
}
