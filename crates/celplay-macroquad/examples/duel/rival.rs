//! The computer's knight, who presses the same keys as the player.

use crate::fighter::{Fighter, Input};
use macroquad::rand::gen_range;

pub const SWORD_RANGE: f32 = 44.0;
const LUNGE_RANGE: f32 = 80.0;

#[derive(Clone, Copy)]
enum Plan {
    Wait,
    Attack,
    Lunge,
    Retreat,
}

pub struct Rival {
    plan: Plan,
    seconds_left: f32,
}

impl Rival {
    /// He lets the player get ready.
    pub fn new() -> Self {
        Self { plan: Plan::Wait, seconds_left: 2.0 }
    }

    pub fn input(&mut self, own: &Fighter, foe: &Fighter, dt: f32) -> Input {
        self.seconds_left -= dt;
        if self.seconds_left < 0.0 {
            let plans = [Plan::Wait, Plan::Wait, Plan::Attack, Plan::Attack, Plan::Lunge, Plan::Retreat];
            *self = Self { plan: plans[gen_range(0, plans.len())], seconds_left: gen_range(0.5, 1.2) };
        }
        let (distance, way, nothing) = ((foe.x - own.x).abs(), (foe.x - own.x).signum(), Input::default());
        match self.plan {
            _ if foe.health == 0.0 => nothing,
            Plan::Attack if distance < SWORD_RANGE => Input { strike: true, ..nothing },
            Plan::Lunge if distance < LUNGE_RANGE || own.is_in("lunge") => Input { charge: true, ..nothing },
            Plan::Attack | Plan::Lunge => Input { way, ..nothing },
            Plan::Retreat if distance < LUNGE_RANGE => Input { way: -way, ..nothing },
            Plan::Wait | Plan::Retreat => nothing,
        }
    }
}
