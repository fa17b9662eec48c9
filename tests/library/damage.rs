//! A quick, seeded run of damaged files. Each gives a sprite that plays and draws, or an error. None panics.

use crate::conformance::cases;
use celplay::*;

const FILES: usize = 2_000;

fn damage(bytes: &mut Vec<u8>, is_text: bool, random: &mut fastrand::Rng) {
    const NUMBERS: [&str; 8] = ["0", "-1", "7", "65535", "2147483647", "4294967295", "1e99", "null"];
    for _ in 0..random.usize(1..6) {
        // Most of a file's structure is near its start.
        let at = random.usize(..bytes.len()).min(random.usize(..bytes.len()));
        match random.u8(..10) {
            0 => bytes.truncate(at + 1),
            _ if is_text => {
                let digit = bytes.iter().rposition(u8::is_ascii_digit).filter(|_| random.bool());
                let digit = bytes[..digit.map_or(at, |last| last.saturating_sub(at % 3000))]
                    .iter()
                    .rposition(u8::is_ascii_digit);
                digit
                    .into_iter()
                    .for_each(|digit| _ = bytes.splice(digit..=digit, NUMBERS[random.usize(..NUMBERS.len())].bytes()));
            }
            1..4 => bytes[at] = [0, 0x7f, 0x80, 0xff][random.usize(..4)],
            _ => bytes[at] = random.u8(..),
        }
    }
}

#[test]
fn no_damaged_file_panics() {
    let originals: Vec<_> = cases()
        .into_iter()
        .map(|(path, ..)| (std::fs::read(&path).unwrap(), path))
        .filter(|(bytes, _)| bytes.len() < 40_000)
        .collect();
    let (exports, natives): (Vec<_>, Vec<_>) =
        originals.iter().partition(|(_, path)| path.extension().unwrap() == "json");
    let options =
        Options::new().part("*a*").limits(Limits { pixel_bytes: 1 << 22, steps: 20_000, ..Limits::default() });
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(8), 0);
    for index in 0..FILES {
        let kind = if index % 4 == 0 { &exports } else { &natives };
        let (mut bytes, path) = kind[random.usize(..kind.len())].clone();
        damage(&mut bytes, index % 4 == 0, &mut random);
        let read =
            |file: &std::path::Path| Ok(if file == path { Some(bytes.clone()) } else { std::fs::read(file).ok() });
        let Ok(sprite) = options.load_with(&path, read) else { continue };
        loaded += 1;
        for clip in sprite.sheet().clips().take(3) {
            let mut playhead = Playhead::new(sprite.sheet(), clip.id()).unwrap();
            assert!(playhead.advance(sprite.sheet(), 0.5).into_iter().count() >= 2);
            _ = sprite.frame_image(playhead.pose(sprite.sheet()).frame());
        }
    }
    assert!(
        (FILES / 10..FILES * 9 / 10).contains(&loaded),
        "the damage should reach both outcomes, and {loaded} loaded"
    );
}
