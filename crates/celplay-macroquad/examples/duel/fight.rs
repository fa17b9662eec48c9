//! The rules of the duel. They need no window.

use crate::fighter::{Blow, Fighter, Input};
use celplay::{Machine, Result, Sheet};

/// From the middle of the arena to each wall, in the art's pixels.
const HALF_WIDTH: f32 = 92.0;
const CLOSEST: f32 = 32.0;

pub struct Fight {
    /// Blue, and red.
    pub fighters: [Fighter; 2],
}

impl Fight {
    pub fn new([blue, red]: [&Sheet; 2], machine: &Machine) -> Result<Self> {
        Ok(Self { fighters: [Fighter::new(blue, machine, -50.0)?, Fighter::new(red, machine, 50.0)?] })
    }

    /// Gives the blows that landed.
    pub fn update(&mut self, inputs: [Input; 2], dt: f32) -> Result<Vec<Blow>> {
        let [blue, red] = &mut self.fighters;
        blue.update(inputs[0], red.x, dt)?;
        red.update(inputs[1], blue.x, dt)?;
        keep_apart(blue, red);

        // Both are found before either is dealt, so that two blows at once both count.
        let (on_red, on_blue) = (blue.blow_on(red), red.blow_on(blue));
        if let Some(blow) = &on_red {
            deal(blow, blue, red)?;
        }
        if let Some(blow) = &on_blue {
            deal(blow, red, blue)?;
        }
        Ok(on_red.into_iter().chain(on_blue).collect())
    }

    pub fn is_over(&self) -> bool {
        self.fighters.iter().any(|fighter| fighter.is_in("fall") && fighter.animator.is_finished())
    }
}

fn deal(blow: &Blow, striker: &mut Fighter, victim: &mut Fighter) -> Result<()> {
    let hit_stop = if blow.is_heavy { 0.18 } else { 0.07 };
    striker.animator.freeze(hit_stop);
    victim.animator.freeze(hit_stop);
    victim.suffer(blow, striker.x)
}

/// Blue stays on the left, and both stay between the walls.
fn keep_apart(blue: &mut Fighter, red: &mut Fighter) {
    let push = (CLOSEST - (red.x - blue.x)).max(0.0) / 2.0;
    blue.x = (blue.x - push).clamp(-HALF_WIDTH, HALF_WIDTH - CLOSEST);
    red.x = (red.x + push).clamp(CLOSEST - HALF_WIDTH, HALF_WIDTH);
}
