//! Ten times the input should take about ten times as long. The "peer" here is ten runs on the smaller input.

use crate::program;
use celplay::{Image, Size, internal::Exhibit};
use celplay_bench::Outcome;
use celplay_bench::inputs::export;
use celplay_bench::measure::{Row, race};
use serde_json::json;
use std::hint::black_box;
use std::path::Path;

const SPRITES: [usize; 2] = [500, 5_000];
/// In order, since later ones read what earlier ones wrote. A trace visits as many steps as there are sprites.
const COMMANDS: [&str; 16] = [
    "pack art -o out/atlas.json",
    "pack art -o packed/atlas.json",
    "pack art -o packed/other.json --pivot blade --skip-tags idle",
    "inspect packed/atlas.json",
    "inspect packed/atlas.json --json",
    "play packed/atlas.json",
    "trace packed/atlas.json 0/attack --dt 16 --steps COUNT",
    "diff packed/atlas.json packed/atlas.json",
    "diff packed/atlas.json packed/other.json",
    "names packed/atlas.json --lang rust",
    "render packed/atlas.json --frames out",
    "gallery packed/atlas.json -o out/atlas.html",
    "gallery art -o out/sprites.html",
    "check --init art packed/atlas.json",
    "check",
    "pack --lua art",
];

pub fn run() -> Outcome<Vec<Row>> {
    let mut rows = Vec::new();
    for (axis, name) in ["frames", "tags", "layers", "slices"].into_iter().enumerate() {
        let exports =
            [300, 3_000].map(|count| export(std::array::from_fn(|each| if each == axis { count } else { 20 })));
        let sprites = [celplay::from_str(&exports[0])?, celplay::from_str(&exports[1])?];
        rows.push(compare(format!("load, {name}"), &exports, |export| celplay::from_str(export)));
        rows.push(compare(format!("diff, {name}"), &sprites, |sprite| celplay::diff(sprite, sprite)));
        rows.push(compare(format!("gallery, {name}"), &sprites, |sprite| {
            Exhibit::gallery(&[Exhibit::of(sprite.path(), Ok(sprite))])
        }));
        rows.push(compare(format!("lua, {name}"), &sprites, |sprite| sprite.to_lua()));
    }

    let (program, projects) = (program::beside_this()?, [tempfile::tempdir()?, tempfile::tempdir()?]);
    projects.iter().zip(SPRITES).try_for_each(|(project, count)| write_art(&project.path().join("art"), count))?;
    for words in COMMANDS {
        let time = |size: usize| {
            let words = words.replace("COUNT", &SPRITES[size].to_string());
            program::time(&program, projects[size].path(), &Vec::from_iter(words.split(' ')))
        };
        let row = growth(words.replace("packed/", ""), "500 and 5000 sprites", [time(0)?, time(1)?]);
        rows.extend(Some(row).filter(|_| !words.starts_with("pack art -o packed")));
    }
    Ok(rows)
}

/// Small sprites, so that nothing hides what grows with their number. Each has clips, boxes, a pivot and a marker.
fn write_art(folder: &Path, count: usize) -> Outcome<()> {
    std::fs::create_dir(folder)?;
    let cell = |x: u32| json!({"x": x, "y": 0, "w": 4, "h": 4});
    let export = json!({
        "frames": [{"frame": cell(0), "duration": 100}, {"frame": cell(4), "duration": 100}, {"frame": cell(8), "duration": 50, "data": "hit"}],
        "meta": {
            "frameTags": [{"name": "idle", "from": 0, "to": 0}, {"name": "attack", "from": 1, "to": 2}],
            "slices": [
                {"name": "hitbox", "keys": [{"frame": 0, "bounds": cell(0), "pivot": {"x": 2, "y": 4}}]},
                {"name": "blade", "keys": [{"frame": 2, "bounds": cell(1)}]},
            ],
        },
    });
    let mut random = fastrand::Rng::with_seed(5);
    for index in 0..count {
        let rgba = Vec::from_iter((0..48).flat_map(|_| [random.u8(..), random.u8(..), 90, 255]));
        std::fs::write(folder.join(format!("{index}.png")), Image::from_rgba(Size::new(12, 4), &rgba)?.to_png()?)?;
        std::fs::write(folder.join(format!("{index}.json")), export.to_string())?;
    }
    Ok(())
}

fn compare<I, T>(case: String, [small, large]: &[I; 2], work: impl Fn(&I) -> T) -> Row {
    let times = race(5, [&mut || drop(black_box(work(small))), &mut || drop(black_box(work(large)))]);
    growth(case, "300 and 3000", times)
}

fn growth(case: String, sizes: &str, [small, large]: [f64; 2]) -> Row {
    Row::new(case, large, format!("{sizes}: {:.1} times", large / small)).against("ten times the smaller", 10.0 * small)
}
