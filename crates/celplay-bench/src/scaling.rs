//! Ten times the input should take about ten times as long. The "peer" here is ten runs on the smaller input.

use crate::Outcome;
use crate::measure::{Row, race};
use celplay::{Atlas, Gallery, Image, Options, Packing, PixelRect, Size, Source, Sprite, Tag};
use serde_json::{Value, json};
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
        rows.push(compare(format!("lua, {name}"), "300 and 3000", &sprites, |sprite| sprite.to_lua().to_string()));
    }
    let mut random = fastrand::Rng::with_seed(4);
    let sprites = (0..1_000).map(|_| sprite(&mut random)).collect::<Outcome<Vec<_>>>()?;
    rows.push(compare("pack, sprites".into(), "100 and 1000", &[&sprites[..100], &sprites[..]], |sprites| {
        Atlas::pack(sprites, Packing::default())?.to_pack(Path::new("atlas.json"), &Options::new())
    }));
    Ok(rows)
}

fn compare<I, T>(case: String, sizes: &str, [small, large]: &[I; 2], work: impl Fn(&I) -> T) -> Row {
    let [small, large] = race(5, [&mut || drop(black_box(work(small))), &mut || drop(black_box(work(large)))]);
    Row::new(case, large, sizes).against("ten times the smaller", 10.0 * small)
}

fn export([frames, tags, layers, slices]: [usize; 4]) -> String {
    let rect = json!({"x": 0, "y": 0, "w": 8, "h": 8});
    let list = |count: usize, item: &dyn Fn(usize) -> Value| (0..count).map(item).collect::<Value>();
    json!({
        "frames": list(frames, &|n| json!({"filename": format!("a {n}.aseprite"), "frame": rect, "duration": 100})),
        "meta": {
            "frameTags": list(tags, &|n| json!({"name": format!("tag {n}"), "from": n % 10 * frames / 10, "to": (n % 10 + 1) * frames / 10 - 1})),
            "layers": list(layers, &|n| json!({"name": format!("layer {n}"), "cels": [{"frame": n % frames, "data": format!("text {n}")}]})),
            "slices": list(slices, &|n| json!({"name": format!("slice {n}"), "keys": [{"frame": n % frames, "bounds": rect}]})),
        },
    })
    .to_string()
}

/// Sixteen frames of some size, in runs of a few colours.
fn sprite(random: &mut fastrand::Rng) -> Outcome<Sprite> {
    let cell = Size::new(random.u32(12..48), random.u32(12..48));
    let runs = std::iter::repeat_with(|| [[random.u8(..4) * 60, random.u8(..4) * 60, 90, 255]; 5]);
    let rgba: Vec<u8> = runs.flatten().take(16 * cell.area() as usize).flatten().collect();
    let cells = (0..16).map(|row| PixelRect::new(0, (row * cell.h) as i32, cell.w, cell.h));
    let sheet = Source::default().with_clip(Tag::new("idle"), cells, &[100])?.bake()?;
    Ok(Sprite::new(sheet, [Image::from_rgba(Size::new(cell.w, 16 * cell.h), &rgba)?])?)
}
