//! Ten times the input should take about ten times as long. The "peer" here is ten runs on the smaller input.

use celplay::{Atlas, Gallery, Options, Packing};
use celplay_bench::Outcome;
use celplay_bench::inputs::{export, write_sprites};
use celplay_bench::measure::{Row, race};
use std::hint::black_box;
use std::path::Path;

pub fn run() -> Outcome<Vec<Row>> {
    let mut rows = Vec::new();
    for (axis, name) in ["frames", "tags", "layers", "slices"].into_iter().enumerate() {
        let exports =
            [300, 3_000].map(|count| export(std::array::from_fn(|each| if each == axis { count } else { 20 })));
        let sprites = [celplay::from_str(&exports[0])?, celplay::from_str(&exports[1])?];
        rows.push(compare(format!("load, {name}"), "300 and 3000", &exports, |export| celplay::from_str(export)));
        rows.push(compare(format!("diff, {name}"), "300 and 3000", &sprites, |sprite| celplay::diff(sprite, sprite)));
        rows.push(compare(format!("gallery, {name}"), "300 and 3000", &sprites, |sprite| {
            Gallery::of(sprite).to_html()
        }));
        rows.push(compare(format!("lua, {name}"), "300 and 3000", &sprites, |sprite| sprite.to_lua()));
    }
    let scratch = tempfile::tempdir()?;
    let sprites = write_sprites(scratch.path(), 1_000)?.iter().map(celplay::load).collect::<Result<Vec<_>, _>>()?;
    rows.push(compare("pack, sprites".into(), "100 and 1000", &[&sprites[..100], &sprites[..]], |sprites| {
        Atlas::pack(sprites, Packing::default())?.to_pack(Path::new("atlas.json"), &Options::new())
    }));
    Ok(rows)
}

fn compare<I, T>(case: String, sizes: &str, [small, large]: &[I; 2], work: impl Fn(&I) -> T) -> Row {
    let [small, large] = race(5, [&mut || drop(black_box(work(small))), &mut || drop(black_box(work(large)))]);
    Row::new(case, large, sizes).against("ten times the smaller", 10.0 * small)
}
