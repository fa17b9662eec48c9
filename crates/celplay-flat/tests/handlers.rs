//! Events that are taken one at a time are those that Rust's own loop reads, whatever a handler does in between.

use celplay::Play;
use celplay::internal::{EventKind, EventRef};
use celplay_flat::{Animator, Sprite};

const CLIPS: [&str; 5] = ["idle", "run", "attack", "jump", "hurt"];

fn knight() -> Sprite {
    Sprite::new(celplay::from_bytes(include_bytes!("../../../assets/knight.aseprite")).unwrap())
}

struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % sides
    }
}

fn handle(hero: &mut celplay::Animator, deed: u64, amount: u64) {
    let clip = CLIPS[amount as usize % CLIPS.len()];
    match deed {
        0 => hero.play(clip).unwrap(),
        1 => hero.restart(Play::default().of(clip).fade(0.1)).unwrap(),
        2 => hero.queue(clip).unwrap(),
        3 => hero.stop(),
        4 => hero.stop_after_cycle(),
        5 => hero.seek_step(amount),
        6 => hero.set_speed([1.0, -1.0, 2.5][amount as usize % 3]),
        7 => hero.set_flip_x(amount > 4),
        8 => hero.freeze(0.05),
        _ => {}
    }
}

fn describe(event: celplay::Event) -> (EventKind, usize, usize) {
    let EventRef { kind, name, frame } = (&event).into();
    (kind, name.map_or(0, |name| name.len()), frame)
}

#[test]
fn a_handler_loses_no_event_and_gets_none_twice() {
    let versions = [knight(), knight()];
    for seed in 0..100 {
        let (mut flat, mut plain) = (Animator::new(&versions[0]), celplay::Animator::new(versions[0].sheet()));
        let mut dice = Dice(seed);
        for _ in 0..100 {
            if !plain.is_playing() {
                [flat.inner_mut(), &mut plain].into_iter().for_each(|hero| hero.play("run").unwrap());
            }
            let seconds = dice.roll(700) as f64 / 1000.0;
            flat.advance(seconds);
            for wanted in plain.advance(seconds).map(describe) {
                let found = flat.next_event().map(|event| (event.kind, event.name_len as usize, event.frame as usize));
                assert_eq!(found, Some(wanted), "seed {seed}");
                let (deed, amount) = (dice.roll(40), dice.roll(10));
                handle(flat.inner_mut(), deed, amount);
                handle(&mut plain, deed, amount);
                if deed == 39 {
                    let version = &versions[amount as usize % 2];
                    assert_eq!(flat.reload(0, version), plain.reload(version.sheet()));
                }
            }
            assert!(flat.next_event().is_none(), "seed {seed}");
        }
        assert_eq!(flat.snapshot().unwrap(), serde_json::to_vec(&plain.snapshot()).unwrap());
    }
}
