//! What a state machine adds to an animator's advance.

use celplay::{Animator, Definition, Machine, Parameter, ParameterKey, Play, Sheet, State, Transition};
use celplay_bench::Outcome;
use celplay_bench::measure::{Row, race};
use std::hint::black_box;

const ANIMATORS: usize = 1_000;
const DT: f64 = 1.0 / 60.0;
/// Enough for the animators to spread over the states.
const WARM_UP_UPDATES: usize = 600;
/// At 60 updates a second, each animator's input changes about twice a second.
const CHANGES_AN_UPDATE: usize = ANIMATORS.div_ceil(30);

#[derive(Clone, Copy, Default)]
struct Input {
    speed: f32,
    airborne: bool,
    fighting: bool,
}

/// Both contestants read all their events.
pub fn run(knight: &Sheet) -> Outcome<Vec<Row>> {
    let (machine, mut random) = (ten_states(knight)?, fastrand::Rng::with_seed(3));
    // Clones would share memory, which a game's animators do not.
    let [mut plain, mut by_id, mut by_name] =
        [(); 3].map(|()| Vec::from_iter((0..ANIMATORS).map(|_| Animator::new(knight))));
    for hero in &mut plain {
        hero.play(Play::new(["idle", "run", "attack"][random.usize(..3)]).repeat(0).start_share(random.f64()))?;
    }
    for hero in by_id.iter_mut().chain(&mut by_name) {
        hero.set_machine(&machine)?;
        hero.advance(random.f64());
    }
    let ids = [machine.parameter("speed")?, machine.parameter("airborne")?, machine.parameter("fighting")?];
    let mut row = |case, how, steer: &mut dyn FnMut(&[Input])| {
        let mut inputs = vec![Input::default(); ANIMATORS];
        let mut update = || {
            change_some(&mut inputs, &mut random);
            steer(&inputs);
        };
        (0..WARM_UP_UPDATES).for_each(|_| update());
        let mut advance = || _ = black_box(plain.iter_mut().map(|hero| hero.advance(DT).count()).sum::<usize>());
        let [plain, controlled] = race(101, [&mut advance, &mut update]).map(|time| time / ANIMATORS as f64);
        let note = format!("each of {ANIMATORS}, in ten states, with three parameters set by {how}");
        Row::new(case, controlled, note).against("a plain animator", plain)
    };
    Ok(vec![
        row("machine", "id", &mut |inputs| steer(&mut by_id, black_box(ids), inputs)),
        row("machine-by-name", "name", &mut |inputs| steer(&mut by_name, ["speed", "airborne", "fighting"], inputs)),
    ])
}

#[inline]
fn steer(heroes: &mut [Animator], [speed, airborne, fighting]: [impl ParameterKey; 3], inputs: &[Input]) {
    let mut events = 0;
    for (hero, input) in heroes.iter_mut().zip(inputs) {
        hero.set_number(speed, input.speed).expect("the machine has it");
        hero.set_bool(airborne, input.airborne).expect("the machine has it");
        hero.set_bool(fighting, input.fighting).expect("the machine has it");
        events += hero.advance(DT).count();
    }
    black_box(events);
}

fn change_some(inputs: &mut [Input], random: &mut fastrand::Rng) {
    for change in 0..CHANGES_AN_UPDATE {
        let input = &mut inputs[random.usize(..inputs.len())];
        match change % 3 {
            0 => input.speed = ((input.speed as u8 + random.u8(1..=2)) % 3).into(),
            1 => input.airborne ^= true,
            _ => input.fighting ^= true,
        }
    }
}

/// A platformer's hero, on the knight's clips.
fn ten_states(knight: &Sheet) -> Outcome<Machine> {
    let looping = [("idle", "idle"), ("walk", "run"), ("run", "run"), ("fall", "jump"), ("guard", "idle")];
    let once = [("jump", "jump"), ("land", "hurt"), ("slash", "attack"), ("dash", "attack"), ("dive", "attack")];
    let mut definition = Definition::new("idle")
        .parameter("speed", Parameter::Number(0.0))
        .parameter("airborne", Parameter::Bool(false))
        .parameter("fighting", Parameter::Bool(false));
    for (states, repeat) in [(looping, 0), (once, 1)] {
        for (name, clip) in states {
            definition = definition.state(name, State::clip(clip).play(Play::default().repeat(repeat)));
        }
    }
    let on_foot = ["idle", "walk", "run", "guard"].map(|from| Transition::new(from, "jump").when("airborne"));
    let others = [
        Transition::new("idle", "slash").when("fighting"),
        Transition::new("idle", "walk").when("speed > 0.5"),
        Transition::new("walk", "slash").when("fighting"),
        Transition::new("walk", "idle").when("speed <= 0.5"),
        Transition::new("walk", "run").when("speed > 1.5"),
        Transition::new("run", "dash").when("fighting"),
        Transition::new("run", "walk").when("speed <= 1.5"),
        Transition::new("jump", "dive").when("fighting").after(0.1),
        Transition::new("jump", "fall").finished(),
        Transition::new("dive", "fall").finished(),
        Transition::new("fall", "land").when("!airborne"),
        Transition::new("land", "idle").finished(),
        Transition::new("slash", "guard").finished(),
        Transition::new("dash", "guard").finished(),
        Transition::new("guard", "idle").when("!fighting"),
    ];
    Ok(on_foot.into_iter().chain(others).fold(definition, Definition::transition).build([knight])?)
}
