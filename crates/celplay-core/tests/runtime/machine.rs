use crate::support::*;
use celplay_core::*;

pub fn fighter() -> Definition {
    Definition::new("idle")
        .parameter("speed", Parameter::Number(0.0))
        .parameter("armed", Parameter::Bool(true))
        .parameter("strike", Parameter::Trigger)
        .state("moving", State::by_number("speed", [("walk", 0.0), ("run", 3.0)]))
        .transition(Transition::new("idle", "moving").when("speed > 0.1"))
        .transition(Transition::new("moving", "idle").when("speed <= 0.1").after(0.25))
        .transition(Transition::from_any("attack").when("strike").when("armed").priority(1))
        .transition(Transition::new("attack", "idle").finished().play(Play::default().fade(0.1)))
}

pub fn running(definition: Definition) -> Animator {
    let mut animator = Animator::new(&hero());
    animator.set_machine(&definition.build([&hero()]).unwrap()).unwrap();
    animator
}

fn refusal(definition: Definition) -> String {
    definition.build([&hero()]).unwrap_err().to_string()
}

#[test]
fn states_are_entered_and_left_as_events_around_their_clips() {
    let mut hero = running(fighter());
    assert_eq!(told(hero.advance(0.0)), ["state idle entered", "started idle"]);
    hero.trigger("strike").unwrap();
    let events = told(hero.advance(0.3));
    assert_eq!(events[..4], ["interrupted idle", "state idle left", "state attack entered", "started attack"]);
    assert_eq!(events[5..], ["finished attack", "state attack left", "state idle entered", "started idle"]);
    assert_eq!((hero.time(), hero.time_in_state(), hero.is_fading()), (ms(60), ms(60), true));
}

#[test]
fn priority_decides_and_a_trigger_waits_until_it_is_used() {
    let mut hero = running(fighter());
    hero.set_bool("armed", false).unwrap();
    hero.trigger("strike").unwrap();
    hero.advance(0.01);
    assert_eq!(hero.state(), Some("idle"));
    hero.set_bool("armed", true).unwrap();
    hero.set_number("speed", 1.0).unwrap();
    hero.advance(0.01);
    assert_eq!(hero.state(), Some("attack"));
    hero.advance(1.0);
    assert_eq!(hero.state(), Some("moving"));
}

#[test]
fn a_least_time_in_the_state_ends_in_the_middle_of_an_advance() {
    let mut hero = running(fighter());
    hero.set_number("speed", 5.0).unwrap();
    hero.advance(0.1);
    assert_eq!(hero.clip().name(), "run");
    hero.set_number("speed", 0.0).unwrap();
    hero.advance(0.1);
    assert_eq!(hero.clip().name(), "walk");
    hero.advance(0.1);
    assert_eq!((hero.state(), hero.time()), (Some("idle"), ms(50)));
}

#[test]
fn a_forced_state_needs_no_way_in() {
    assert!(refusal(fighter().state("dead", State::clip("idle"))).contains("\"dead\" cannot be reached"));
    let mut hero = running(fighter().state("dead", State::clip("idle").forced()));
    hero.force_state("dead").unwrap();
    assert_eq!(hero.state(), Some("dead"));
}

#[test]
fn a_cycle_of_transitions_cannot_hang_an_update() {
    let instant =
        Definition::new("idle").transition(Transition::new("idle", "run")).transition(Transition::new("run", "idle"));
    assert!(running(instant).advance(0.016).count() < 50);

    let mut timed = running(Definition::new("attack").transition(Transition::new("attack", "attack").finished()));
    assert_eq!(timed.advance(Ticks::MAX).filter(|event| event.is_finished("attack")).count(), 65_537);
}

#[test]
fn mistakes_are_found_when_it_is_built() {
    let with = |transition| refusal(fighter().transition(transition));
    assert!(with(Transition::new("idle", "atack")).contains("did you mean \"attack\""));
    assert!(with(Transition::new("idle", "run").when("sped > 1")).contains("did you mean \"speed\""));
    assert!(with(Transition::new("idle", "run").when("speed")).contains("is a number, not a bool"));
    assert!(with(Transition::new("idle", "run").when("speed > fast")).contains("\"fast\" is not a number"));
    assert!(with(Transition::new("idle", "run").finished()).contains("its clip is endless"));
    assert!(with(Transition::new("idle", "run").when("armed == false")).contains("`!armed`"));
    assert!(with(Transition::new("idle", "run").when("armed && speed > 1")).contains("give a list"));
    assert!(with(Transition::new("*", "run")).contains("leave out `from`"));
}

#[test]
fn a_parameter_of_the_wrong_type_is_an_error() {
    assert!(running(fighter()).set_bool("speed", true).unwrap_err().to_string().contains("is a number"));
    assert!(playing("idle").trigger("strike").unwrap_err().to_string().contains("no state machine"));
}

#[test]
fn a_state_whose_clip_a_reload_took_away_counts_as_finished() {
    let mut source = hero_source();
    source.tags.pop();
    let without_attack = source.bake().unwrap();
    for is_attacking in [true, false] {
        let mut hero = running(fighter());
        hero.trigger("strike").unwrap();
        if is_attacking {
            hero.advance(0.01);
            assert_eq!(hero.state(), Some("attack"));
        }
        assert!(hero.reload(&without_attack).unwrap_err().to_string().contains("\"attack\""));
        assert!(told(hero.advance(0.01)).contains(&"state attack left".into()));
        assert_eq!((hero.state(), hero.is_playing()), (Some("idle"), true));
    }
}

#[test]
fn a_state_gets_its_clip_back_when_a_reload_brings_it_back() {
    let mut source = hero_source();
    source.tags.remove(1);
    let mut walker = running(Definition::new("walk"));
    walker.reload(&source.bake().unwrap()).unwrap_err();
    assert_eq!(walker.clip().name(), "idle");
    walker.reload(&hero()).unwrap();
    assert_eq!((walker.clip().name(), walker.is_playing()), ("walk", true));
}

#[test]
fn a_reload_says_when_an_awaited_clip_no_longer_finishes() {
    let mut source = hero_source();
    source.tags[3].repeat = 0;
    assert!(running(fighter()).reload(&source.bake().unwrap()).unwrap_err().to_string().contains("endless"));
}

#[test]
fn a_transitions_options_hold_for_each_pick_of_its_state_and_through_a_snapshot() {
    let once = Play::default().repeat(1).speed(2.0).start_step(1);
    let dash = Definition::new("idle")
        .parameter("speed", Parameter::Number(0.0))
        .parameter("go", Parameter::Trigger)
        .state("dash", State::by_number("speed", [("walk", 0.0), ("run", 3.0)]))
        .transition(Transition::new("idle", "dash").when("go").play(once))
        .transition(Transition::new("dash", "idle").finished());
    let (mut first, mut hero) = (running(dash.clone()), running(dash));
    first.trigger("go").unwrap();
    first.advance(0.1);
    hero.restore(&first.snapshot()).unwrap();
    hero.set_number("speed", 5.0).unwrap();
    hero.advance(0.0);
    assert_eq!((hero.clip().name(), hero.progress(), hero.time_left()), ("run", 0.75, ms(25)));
    hero.advance(0.025);
    assert_eq!(hero.state(), Some("idle"));
}

#[test]
fn a_transitions_start_wins_over_its_states() {
    let definition = Definition::new("idle")
        .state("walk", State::default().play(Play::default().start_step(1)))
        .transition(Transition::new("idle", "walk").play(Play::default().start_share(0.5)));
    let mut hero = running(definition);
    hero.advance(0.0);
    assert_eq!((hero.state(), hero.step()), (Some("walk"), 2));
}

#[test]
fn a_state_may_pick_one_clip_at_several_points() {
    let points = [("idle", [0.0, 0.0]), ("run", [1.0, 0.0]), ("run", [-1.0, 0.0])];
    let definition =
        Definition::new("go").parameter("x", Parameter::Number(0.0)).state("go", State::by_vector(["x", "x"], points));
    assert!(definition.build([&hero()]).unwrap().states().eq(["go"]));
    let mut hero = running(definition);
    for x in [1.0, -1.0] {
        hero.set_number("x", x).unwrap();
        hero.advance(0.0);
        assert_eq!(hero.clip().name(), "run");
    }
}

#[test]
fn a_stopped_clip_does_not_strand_its_state() {
    let mut hero = running(fighter());
    hero.force_state("attack").unwrap();
    hero.stop();
    hero.advance(0.01);
    assert_eq!(hero.state(), Some("idle"));
}

#[test]
fn a_clip_that_is_played_by_hand_has_its_time_in_a_state_that_selects() {
    let mut hero = running(fighter());
    hero.set_number("speed", 1.0).unwrap();
    hero.advance(0.01);
    hero.play("attack").unwrap();
    assert!(hero.advance(0.3).any(|event| event.is_marker("hit")));
    assert_eq!((hero.state(), hero.clip().name(), hero.time()), (Some("moving"), "walk", ms(60)));
}

#[test]
fn a_clip_that_stands_at_its_very_end_does_not_hang_an_update() {
    let mut hero = running(fighter());
    hero.force_state("attack").unwrap();
    hero.set_speed(0.0);
    hero.seek_share(1.0);
    hero.advance(Ticks::MAX);
    assert_eq!((hero.state(), hero.hit_window().count()), (Some("attack"), 1));
}

#[test]
fn a_clip_that_stands_at_its_very_end_leaves_all_of_an_advance_to_the_next_state() {
    let mut hero = running(fighter());
    hero.force_state("attack").unwrap();
    hero.seek_share(1.0);
    hero.advance(ms(10));
    assert_eq!((hero.state(), hero.time_in_state()), (Some("idle"), ms(10)));
}

#[test]
fn each_of_many_parameters_keeps_its_own_value_and_kind() {
    let names: Vec<String> = (0..10).map(|index| format!("p{index}")).collect();
    let numbers = (0..).zip(&names).fold(Definition::new("idle"), |definition, (first, name)| {
        definition.parameter(name, Parameter::Number(first as f32))
    });
    let mut hero = running(numbers.transition(Transition::new("idle", "run").when("p9 < 0").when("p0 == 0")));
    hero.advance(0.01);
    for name in &names[1..] {
        assert_eq!(hero.state(), Some("idle"));
        assert!(hero.set_bool(name, true).is_err());
        hero.set_number(name, -hero.parameter(name).unwrap()).unwrap();
        hero.advance(0.01);
    }
    assert_eq!(hero.state(), Some("run"));
    assert!((0..).zip(&names).all(|(first, name)| hero.parameter(name) == Ok(-first as f32)));
}

#[test]
fn each_comparison_holds_on_its_own_side_of_the_number() {
    let holds = |sign: &str, value: f32| {
        let definition = Definition::new("idle").parameter("x", Parameter::Number(value));
        let mut hero = running(definition.transition(Transition::new("idle", "run").when(&format!("x {sign} 1"))));
        hero.advance(0.0);
        u8::from(hero.state() == Some("run"))
    };
    let table = ["<", "<=", "==", "!=", ">=", ">"].map(|sign| [f32::MIN, 1.0, f32::MAX].map(|x| holds(sign, x)));
    assert_eq!(table, [[1, 0, 0], [1, 1, 0], [0, 1, 0], [1, 0, 1], [0, 1, 1], [0, 0, 1]]);
    assert_eq!(["<", "<=", "==", "!=", ">=", ">"].map(|sign| holds(sign, f32::NAN)), [0; 6]);
}
