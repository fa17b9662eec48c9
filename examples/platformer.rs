//! A platformer hero on a state machine. The game only sets parameters, and the machine picks the clips.
//! A recorded run of inputs stands for the player.

use celplay::{Animator, Definition, Event, Parameter, Play, State, Transition};

const DT: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 900.0;

fn hero_states() -> Definition {
    Definition::new("ground")
        .parameter("speed", Parameter::Number(0.0))
        .parameter("airborne", Parameter::Bool(false))
        .parameter("attack", Parameter::Trigger)
        .parameter("hurt", Parameter::Trigger)
        .state("ground", State::by_number("speed", [("idle", 0.0), ("run", 1.0)]))
        .transition(Transition::new("ground", "jump").when("airborne"))
        .transition(Transition::new("jump", "ground").when("!airborne").play(Play::default().fade(0.08)))
        .transition(Transition::new("ground", "attack").when("attack"))
        .transition(Transition::new("attack", "ground").finished())
        .transition(Transition::from_any("hurt").when("hurt").priority(1))
        .transition(Transition::new("hurt", "ground").finished())
}

fn main() -> Result<(), celplay::Error> {
    let knight = celplay::load("assets/knight.aseprite")?;
    let mut hero = Animator::new(knight.sheet());
    hero.set_machine(&hero_states().build([knight.sheet()])?)?;

    let (mut speed, mut height, mut rise) = (0.0_f32, 0.0_f32, 0.0_f32);
    for tick in 0..300 {
        match tick {
            20 => speed = 80.0,
            60 => rise = 260.0,
            120 => speed = 0.0,
            140 => hero.trigger("attack")?,
            210 => hero.trigger("hurt")?,
            _ => {}
        }
        height = (height + rise * DT).max(0.0);
        rise = if height > 0.0 { rise - GRAVITY * DT } else { 0.0 };

        hero.set_number("speed", speed)?;
        hero.set_bool("airborne", height > 0.0)?;
        for event in hero.advance(DT) {
            if matches!(event, Event::StateEntered(_) | Event::Started(_) | Event::Marker(_)) {
                println!("{:5.2} s  {event}", tick as f32 * DT);
            }
        }
    }
    Ok(())
}
