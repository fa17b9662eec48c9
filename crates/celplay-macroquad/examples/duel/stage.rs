//! Draws the fight, with its sparks and flames.

use crate::arena::{VIEW, draw_backdrop, draw_health};
use crate::fight::Fight;
use crate::fighter::{Blow, Fighter};
use celplay::{Animator, Result};
use celplay_macroquad::{Aseprite, DrawParams, draw_boxes};
use macroquad::prelude::*;

const HELP: &str = "Arrows run    X X X combo    Hold C to charge a lunge    B boxes";

pub struct Stage<'a> {
    pub shows_boxes: bool,
    knights: [&'a Aseprite; 2],
    effects: &'a Aseprite,
    flame: Animator,
    sparks: Vec<(Animator, DrawParams)>,
    /// In pixels. It dies away by itself.
    shake: f32,
}

impl<'a> Stage<'a> {
    pub fn new(knights: [&'a Aseprite; 2], effects: &'a Aseprite) -> Result<Self> {
        let mut flame = effects.animator();
        flame.play("flame")?;
        Ok(Self { shows_boxes: false, knights, effects, flame, sparks: Vec::new(), shake: 0.0 })
    }

    pub fn update(&mut self, blows: &[Blow], dt: f32) -> Result<()> {
        self.flame.advance(dt);
        self.sparks.retain_mut(|(spark, _)| !spark.advance(dt).any(|event| event.is_finished("spark")));
        self.shake = (self.shake - 12.0 * dt).max(0.0);
        for blow in blows {
            let mut spark = self.effects.animator();
            spark.play("spark")?;
            self.sparks.push((spark, DrawParams::at(blow.at.x, blow.at.y)));
            self.shake = if blow.is_heavy { 3.0 } else { 1.0 };
        }
        Ok(())
    }

    pub fn draw(&self, fight: &Fight) {
        let scale = (screen_width() / VIEW.w).max(screen_height() / VIEW.h);
        let zoom = 2.0 * scale / vec2(screen_width(), screen_height());
        let jolt = vec2(self.shake * (self.shake * 9.0).sin(), 0.0).round();
        let camera = Camera2D { target: VIEW.center() + jolt, zoom, ..Camera2D::default() };
        set_camera(&camera);
        draw_backdrop();
        for (fighter, knight) in fight.fighters.iter().zip(self.knights).rev() {
            self.draw_fighter(fighter, knight);
        }
        for (spark, place) in &self.sparks {
            self.effects.draw(spark, *place);
        }
        draw_health(fight.fighters.each_ref().map(|fighter| fighter.health));

        set_default_camera();
        for fighter in fight.fighters.iter().filter(|_| self.shows_boxes) {
            let position = camera.world_to_screen(vec2(fighter.x.round(), 0.0));
            draw_boxes(
                fighter.animator.pose(),
                DrawParams { position, scale: Vec2::splat(scale), ..Default::default() },
            );
        }
        let width = measure_text(HELP, None, 32, 1.0).width;
        draw_text(HELP, (screen_width() - width) / 2.0, screen_height() - 24.0, 32.0, WHITE);
    }

    fn draw_fighter(&self, fighter: &Fighter, knight: &Aseprite) {
        let place = DrawParams::at(fighter.x.round(), 0.0);
        knight.draw(&fighter.animator, place);
        // The flame rides on the sword wherever the artist has put it, and grows as the power builds up.
        if let Some(sword) = place.place(fighter.animator.pose()).mount("hand", "aim") {
            let on_sword = DrawParams::at(sword.position.x, sword.position.y);
            let (rotation, flip_x, scale) = (sword.angle, sword.flip_x, vec2(1.0, fighter.power));
            self.effects.draw(&self.flame, DrawParams { rotation, flip_x, scale, ..on_sword });
        }
    }
}
