//! One knight. All his timing and travel is in the art, and this code knows it only by name.

use celplay::{Animator, Machine, Property, Result, Sheet, Vec2};

pub const FULL_HEALTH: f32 = 100.0;

/// What the player, or the computer, asks of a knight on one update.
#[derive(Clone, Copy, Default)]
pub struct Input {
    /// -1 for left, 1 for right, or 0.
    pub way: f32,
    /// Whether the key has just gone down.
    pub strike: bool,
    /// Whether the key is down.
    pub charge: bool,
}

/// A blade that has met a body.
pub struct Blow {
    pub at: Vec2,
    pub damage: f32,
    pub is_heavy: bool,
}

pub struct Fighter {
    pub animator: Animator,
    /// Where he stands. The ground is at y = 0.
    pub x: f32,
    pub health: f32,
    /// From 0 to 1. It builds up while a lunge is held, and doubles its damage at most.
    pub power: f32,
    was_charging: bool,
    last_swing: Option<u32>,
}

impl Fighter {
    pub fn new(sheet: &Sheet, machine: &Machine, x: f32) -> Result<Self> {
        let mut animator = Animator::new(sheet);
        animator.set_machine(machine)?;
        Ok(Self { animator, x, health: FULL_HEALTH, power: 0.0, was_charging: false, last_swing: None })
    }

    pub fn is_in(&self, state: &str) -> bool {
        self.animator.state() == Some(state)
    }

    pub fn update(&mut self, input: Input, foe_x: f32, dt: f32) -> Result<()> {
        self.animator.set_bool("running", input.way != 0.0)?;
        // These two are buffered, so a press that comes a little early still counts.
        if input.strike {
            self.animator.trigger("strike")?;
        }
        if input.charge && !self.was_charging {
            self.animator.trigger("charge")?;
        }
        if !input.charge {
            self.animator.release();
        }
        self.was_charging = input.charge;

        self.animator.advance(dt);
        self.x += self.animator.motion().x;
        if self.is_in("idle") || self.is_in("run") {
            self.animator.set_flip_x(if input.way == 0.0 { foe_x < self.x } else { input.way < 0.0 });
        }
        if !self.is_in("lunge") {
            self.power = 0.0;
        } else if input.charge && self.animator.in_tag("charged") {
            self.power = (self.power + dt).min(1.0);
        }
        Ok(())
    }

    /// The blow that he has just landed. A swing lands once, however long it touches, and even in a hitch.
    pub fn blow_on(&mut self, foe: &Self) -> Option<Blow> {
        let body = foe.animator.pose().at([foe.x, 0.0]).hitbox("hurt")?;
        let boxes = self.animator.hit_boxes().map(|found| found.at([self.x, 0.0]));
        let mut blades = boxes.filter(|found| found.name == "blade" && Some(found.swing) != self.last_swing);
        let blade = blades.find(|blade| blade.rect.overlaps(body))?;
        let damage = blade.data.properties.get("damage").and_then(Property::as_f64).unwrap_or_default() as f32;
        self.last_swing = Some(blade.swing);
        Some(Blow {
            at: body.center(),
            damage: damage * (1.0 + self.power),
            is_heavy: blade.data.text.as_deref() == Some("heavy"),
        })
    }

    pub fn suffer(&mut self, blow: &Blow, foe_x: f32) -> Result<()> {
        self.health = (self.health - blow.damage).max(0.0);
        // He reels backwards, so he must face the blow.
        self.animator.set_flip_x(foe_x < self.x);
        self.animator.set_bool("beaten", self.health == 0.0)?;
        self.animator.trigger("hurt")
    }
}
