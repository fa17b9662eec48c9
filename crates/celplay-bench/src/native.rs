//! From a native file's bytes to the RGBA of every frame.

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use celplay::Options;
use celplay_bench::Outcome;
use celplay_bench::measure::{Row, geometric_mean, race, readable};
use std::hint::black_box;
use std::panic::catch_unwind;
use std::path::PathBuf;

const PEERS: &str = "the faster of asefile and aseprite-loader";

struct Timed {
    /// Each frame trimmed; each on its full canvas; and packed into an atlas, as `load` does.
    ours: [f64; 3],
    peer: f64,
    kinds: Vec<&'static str>,
}

pub fn run(files: &[PathBuf], print_each: bool) -> Outcome<Vec<Row>> {
    let mut timed = Vec::new();
    for path in files {
        if let Some(file) = time(&std::fs::read(path)?) {
            if print_each {
                eprintln!(
                    "{:6.2}x {:>10} {:?} {}",
                    file.peer / file.ours[0],
                    readable(file.ours[0]),
                    file.kinds,
                    path.display()
                );
            }
            timed.push(file);
        }
    }
    let row = |case: String, way: usize, kind: &str| {
        let files: Vec<&Timed> = timed.iter().filter(|file| kind.is_empty() || file.kinds.contains(&kind)).collect();
        let (ours, peer) = (
            geometric_mean(files.iter().map(|file| file.ours[way])),
            geometric_mean(files.iter().map(|file| file.peer)),
        );
        (!files.is_empty())
            .then(|| Row::new(case, ours, format!("geometric mean of {} files", files.len())).against(PEERS, peer))
    };
    let ways = ["native-load", "native-load-canvas", "native-default"]
        .into_iter()
        .enumerate()
        .map(|(way, case)| row(case.into(), way, ""));
    Ok(ways
        .chain(["blends", "indexed", "tilemaps"].map(|kind| row(format!("native-load-{kind}"), 0, kind)))
        .flatten()
        .collect())
}

/// `None` unless celplay and at least one peer load it.
fn time(bytes: &[u8]) -> Option<Timed> {
    let (loose, packed) = (Options::new().unpacked(), Options::new());
    // The peers panic on some files.
    std::panic::set_hook(Box::new(|_| {}));
    let works = [asefile, aseprite_loader].map(|peer| catch_unwind(|| peer(bytes)).is_ok_and(|done| done.is_some()));
    let kinds = catch_unwind(|| kinds(bytes)).unwrap_or_default();
    drop(std::panic::take_hook());
    if works == [false; 2] || loose.load_bytes(bytes).is_err() {
        return None;
    }

    let [trimmed, canvas, atlas, first, second] = race(
        5,
        [
            &mut || drop(black_box(loose.load_bytes(bytes))),
            &mut || {
                for sprite in loose.load_bytes(bytes).iter() {
                    (0..sprite.sheet().frames().len()).for_each(|frame| drop(black_box(sprite.frame_image(frame))));
                }
            },
            &mut || drop(black_box(packed.load_bytes(bytes))),
            &mut || _ = works[0].then(|| asefile(bytes)),
            &mut || _ = works[1].then(|| aseprite_loader(bytes)),
        ],
    );
    let peer =
        [first, second].into_iter().zip(works).filter_map(|(time, works)| works.then_some(time)).reduce(f64::min)?;
    Some(Timed { ours: [trimmed, canvas, atlas], peer, kinds })
}

fn asefile(bytes: &[u8]) -> Option<()> {
    let file = asefile::AsepriteFile::read(bytes).ok()?;
    (0..file.num_frames()).for_each(|frame| drop(black_box(file.frame(frame).image())));
    Some(())
}

fn aseprite_loader(bytes: &[u8]) -> Option<()> {
    let file = AsepriteFile::load(bytes).ok()?;
    for frame in 0..file.frames().len() {
        let mut rgba = vec![0; usize::from(file.size().0) * usize::from(file.size().1) * 4];
        file.render_frame(frame, &mut rgba, &LayerSelection::Visible).ok()?;
        black_box(rgba);
    }
    Some(())
}

fn kinds(bytes: &[u8]) -> Vec<&'static str> {
    let Ok(file) = asefile::AsepriteFile::read(bytes) else { return Vec::new() };
    let shown = || file.layers().filter(asefile::Layer::is_visible);
    let kinds = [
        ("blends", shown().any(|layer| layer.blend_mode() != asefile::BlendMode::Normal)),
        ("indexed", file.is_indexed_color()),
        ("tilemaps", shown().any(|layer| layer.is_tilemap())),
    ];
    kinds.into_iter().filter_map(|(kind, applies)| applies.then_some(kind)).collect()
}
