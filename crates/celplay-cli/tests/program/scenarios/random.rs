//! Seeded calls.

use super::number;
use fastrand::Rng;
use serde_json::{Value, json};

pub const RIG: &str = "tests/scenarios/art/rig.aseprite";
pub const EDITED_RIG: &str = "tests/scenarios/art/rig-edited.aseprite";
const SPEEDS: [f64; 7] = [1.0, 1.0, 2.0, 0.5, 0.3, -1.0, -0.7];

pub struct Random(Rng);

impl Random {
    pub fn new(name: &str) -> Self {
        Self(Rng::with_seed(name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(31).wrapping_add(byte.into()))))
    }

    fn any<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())].clone()
    }

    /// Whole tens of milliseconds often land on a step's edge.
    pub fn advance(&mut self) -> Value {
        let seconds = match self.0.u8(..12) {
            0 => number(0),
            1 => number(self.0.f64()),
            2..9 => number(f64::from(self.0.u8(1..20)) / 100.0),
            _ => json!(1.0 / 60.0),
        };
        json!(["advance", seconds])
    }

    /// Often one of the calls in `menu`, now and then several, and then an advance.
    pub fn turn(&mut self, menu: &str, clips: &[String]) -> Vec<Value> {
        let (menu, mut calls): (Vec<_>, _) = (menu.split(' ').collect(), Vec::new());
        while self.0.u8(..5) < 2 {
            let name = self.any(&menu);
            calls.push(self.call(name, clips));
        }
        calls.push(self.advance());
        calls
    }

    fn call(&mut self, name: &str, clips: &[String]) -> Value {
        match name {
            "play" | "set" | "restart" | "queue" => json!([name, self.any(clips), self.options()]),
            "hold" => {
                let (clip, tag) =
                    self.any(&[("bow", "drawn"), ("bow", "drawn"), ("flurry", "jabs"), ("slash", "cancel")]);
                let mut options = self.options();
                options["hold"] = json!(tag);
                json!([self.any(&["restart", "restart", "queue"]), clip, options])
            }
            "freeze" => json!([name, number(f64::from(self.0.u8(..25)) / 100.0)]),
            "pause" => json!([name, self.0.u8(..4) == 0]),
            "speed" => json!([name, number(self.any(&SPEEDS))]),
            "seek_step" => json!([name, self.0.u8(..8)]),
            "seek_time" => json!([name, number(f64::from(self.0.u8(..70)) / 100.0)]),
            "flip" => json!([name, self.0.bool(), self.0.u8(..3) == 0]),
            "place" => {
                let [x, y] = [(); 2].map(|()| number(self.any(&[0.0, 100.0, -7.5])));
                let [scale_x, scale_y] = [(); 2].map(|()| number(self.any(&[1.0, 3.0, 0.5, -1.0, -2.0])));
                json!([name, x, y, scale_x, scale_y])
            }
            "show_part" => json!([name, self.any(&["cape", "armour", "helmet", "plume"]), self.0.bool()]),
            "reload" => json!([name, self.any(&[RIG, EDITED_RIG])]),
            _ => match name.split_once(':') {
                Some(("trigger", parameter)) => json!(["trigger", parameter]),
                Some(("set_bool", parameter)) => json!(["set_bool", parameter, self.0.bool()]),
                Some(("set_number", parameter)) => json!(["set_number", parameter, self.0.u8(..2)]),
                _ => json!([name]),
            },
        }
    }

    fn options(&mut self) -> Value {
        match self.0.u8(..7) {
            0 => json!({"speed": number(self.any(&SPEEDS))}),
            1 => json!({"repeat": self.0.u8(..4), "ending": "hide"}),
            2 => json!({"start_step": self.0.u8(..4), "ending": "hold_first"}),
            _ => json!({}),
        }
    }
}
