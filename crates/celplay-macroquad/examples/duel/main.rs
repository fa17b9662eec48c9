//! Two knights in two palettes, with a three-hit combo, buffered input, hit-stop, a held charge and a lunge by root
//! motion. No frame number and no duration of the art is in this code: `docs/game-feel.md` tells how. Read
//! `fighter.rs` first.
//!
//! `cargo run -p celplay-macroquad --example duel [-- --screenshot FILE]`

mod arena;
mod fight;
mod fighter;
mod rival;
mod stage;
#[cfg(test)]
mod tests;

use celplay::{Options, Result};
use celplay_macroquad::Aseprite;
use fight::Fight;
use fighter::Input;
use macroquad::prelude::*;
use rival::Rival;
use stage::Stage;

const ART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/duel");

fn window() -> Conf {
    Conf { window_title: "celplay duel".into(), window_width: 960, window_height: 540, ..Conf::default() }
}

fn keys() -> Input {
    Input {
        way: f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left)),
        strike: is_key_pressed(KeyCode::X),
        charge: is_key_down(KeyCode::C),
    }
}

#[macroquad::main(window)]
async fn main() -> Result<()> {
    let (knight, options) = (format!("{ART}/duelist.aseprite"), Options::new().origin("root"));
    let blue = Aseprite::load_with(&knight, &options).await?;
    let red = Aseprite::load_with(&knight, &options.clone().palette(format!("{ART}/red.gpl"))).await?;
    let effects = Aseprite::load_with(&format!("{ART}/effects.aseprite"), &options).await?;
    let machine = celplay::load_machine(format!("{ART}/duelist.machine.toml"), [blue.sheet()])?;

    let new_round = || Fight::new([blue.sheet(), red.sheet()], &machine).map(|fight| (fight, Rival::new()));
    let ((mut fight, mut rival), mut stage) = (new_round()?, Stage::new([&blue, &red], &effects)?);
    if let Some(file) = std::env::args().skip_while(|argument| argument != "--screenshot").nth(1) {
        return take_screenshot(fight, stage, &file);
    }
    loop {
        let (dt, [player, computer]) = (get_frame_time(), &fight.fighters);
        let blows = fight.update([keys(), rival.input(computer, player, dt)], dt)?;
        stage.update(&blows, dt)?;
        stage.shows_boxes ^= is_key_pressed(KeyCode::B);
        stage.draw(&fight);
        if fight.is_over() {
            (fight, rival) = new_round()?;
        }
        next_frame().await;
    }
}

/// They run at each other, and blue strikes, until the combo's last blow lands.
fn take_screenshot(mut fight: Fight, mut stage: Stage<'_>, file: &str) -> Result<()> {
    const DT: f32 = 1.0 / 60.0;
    for _ in 0..600 {
        let [blue, red] = &fight.fighters;
        let input = Input { way: 1.0, strike: red.x - blue.x < rival::SWORD_RANGE, charge: false };
        let blows = fight.update([input, Input { way: -1.0, ..Input::default() }], DT)?;
        stage.update(&blows, DT)?;
        if blows.iter().any(|blow| blow.is_heavy) {
            // Red shows his pain on the next update.
            fight.update([Input::default(); 2], DT)?;
            break;
        }
    }
    stage.draw(&fight);
    get_screen_data().export_png(file);
    Ok(())
}
