//! The backdrop and the health bars, in the art's pixels, with the middle of the ground at 0, 0.

use crate::fighter::FULL_HEALTH;
use macroquad::prelude::*;

pub const VIEW: Rect = Rect { x: -120.0, y: -112.0, w: 240.0, h: 135.0 };

fn block(x: f32, y: f32, w: f32, h: f32, color: u32) {
    draw_rectangle(x.round(), y.round(), w.round(), h.round(), Color::from_hex(color));
}

pub fn draw_backdrop() {
    let across = |step: usize| (-128..128).step_by(step).map(|x| x as f32);
    let sky = [0x262b54, 0x3a3369, 0x573f7c, 0x7f4e88, 0xad6189, 0xd67d84, 0xf2a582];
    for (band, color) in sky.into_iter().enumerate() {
        block(-128.0, -120.0 + 18.0 * band as f32 - (band * band) as f32 * 0.8, 256.0, 120.0, color);
    }
    for y in (-13..13).map(|y| y as f32) {
        let half = (13.0 * 13.0 - (y + 0.5).powi(2)).sqrt().round();
        block(68.0 - half, y - 54.0, 2.0 * half, 1.0, 0xffe6b3);
    }
    for (height, wave, color) in [(44.0, 0.045, 0x94618c), (32.0, 0.07, 0x71527f)] {
        for x in across(1) {
            block(x, 7.0 * (x * wave + height).sin() + 2.5 * (x * wave * 2.9).sin() - height, 1.0, 60.0, color);
        }
    }
    for x in across(16) {
        block(x + 3.0, -22.0, 10.0, 8.0, 0x4f476e);
        block(x + 3.0, -22.0, 10.0, 1.0, 0x675d88);
    }
    block(-128.0, -16.0, 256.0, 12.0, 0x4f476e);
    block(-128.0, -6.0, 256.0, 11.0, 0x7d7496);
    block(-128.0, 5.0, 256.0, 30.0, 0x211d36);
    for (row, x) in (0..4).flat_map(|row| across(16).map(move |x| (row as f32, x))) {
        block(x - row % 2.0 * 8.0, 6.0 + row * 6.0, 15.0, 5.0, 0x332e4f);
    }
}

/// Each bar empties towards the middle.
pub fn draw_health([blue, red]: [f32; 2]) {
    for (health, side, color) in [(blue, -1.0_f32, 0x4fa3f7), (red, 1.0, 0xf2594b)] {
        let bar = |near: f32, length: f32, y: f32, h: f32, color: u32| {
            block((side * near).min(side * (near + length.ceil())), y, length.ceil(), h, color);
        };
        bar(9.0, 102.0, -105.0, 7.0, 0x181425);
        bar(10.0, 100.0 * health / FULL_HEALTH, -104.0, 5.0, color);
    }
}
