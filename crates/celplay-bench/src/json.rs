//! celplay's whole import and bake, against a bare parse.

use celplay_bench::Outcome;
use celplay_bench::measure::{Row, geometric_mean, race, readable};
use std::hint::black_box;
use std::path::PathBuf;

pub fn run(files: &[PathBuf], print_each: bool) -> Outcome<Vec<Row>> {
    let mut timed = Vec::new();
    for path in files {
        let bytes = std::fs::read(path)?;
        let parse = || serde_json::from_slice::<aseprite::SpritesheetData>(&bytes);
        if parse().is_ok() && celplay::from_bytes(&bytes).is_ok() {
            let [ours, peer] =
                race(9, [&mut || drop(black_box(celplay::from_bytes(&bytes))), &mut || drop(black_box(parse()))]);
            if print_each {
                eprintln!("{:6.2}x {:>10} {}", peer / ours, readable(ours), path.display());
            }
            timed.push([ours, peer]);
        }
    }
    let [ours, peer] = [0, 1].map(|side| geometric_mean(timed.iter().map(|times| times[side])));
    let row = Row::new("json-load", ours, format!("geometric mean of {} files", timed.len())).against("aseprite", peer);
    Ok(Vec::from_iter((!timed.is_empty()).then_some(row)))
}
