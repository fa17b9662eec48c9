//! The features that have no peer, on the knight and on the whole folder.

use celplay::internal::{Exhibit, contract_for};
use celplay::{Animator, Atlas, Image, Limits, Options, Packing, Play, Preview, Sprite, Watcher};
use celplay_bench::Outcome;
use celplay_bench::inputs::{KNIGHT, KNIGHT_MACHINE, retimed_knight, steering};
use celplay_bench::measure::{Row, alone, geometric_mean, median, nanos_since};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const ANIMATORS: usize = 1_000;

pub fn run(files: &[PathBuf]) -> Outcome<Vec<Row>> {
    let (knight, scratch) = (celplay::from_bytes(KNIGHT)?, tempfile::tempdir()?);
    let attack = knight.sheet().clip("attack")?;
    let mut rows = animators(&knight)?;
    rows.extend([
        Row::new("load-knight", alone(|| celplay::from_bytes(KNIGHT)), "into an atlas"),
        Row::new("apng", alone(|| Preview::default().apng(&knight, attack)), "the knight's attack"),
        Row::new("gif", alone(|| Preview::default().gif(&knight, attack)), "the knight's attack"),
        Row::new("diff", alone(|| celplay::diff(&knight, &knight)), "the knight"),
        Row::new("reload", reload(scratch.path())?, "from saving the knight to having him, polling each millisecond"),
    ]);

    let (contract, of_folder) = (scratch.path().join("celplay.toml"), format!("{} sprites", files.len()));
    let readable: Vec<PathBuf> = files.iter().filter(|file| celplay::load(file).is_ok()).cloned().collect();
    std::fs::write(&contract, contract_for(&readable, scratch.path(), &Options::new())?)?;
    rows.push(Row::new("check", alone(|| celplay::check(&contract)), &of_folder));
    let exhibit = |file: &PathBuf| Exhibit::of(file, celplay::load(file).as_ref());
    let gallery = || Exhibit::gallery(&Vec::from_iter(readable.iter().map(exhibit)));
    rows.push(Row::new("gallery", alone(gallery), format!("{of_folder}, on one core")));
    let sprites = readable.iter().filter_map(|file| Options::new().unpacked().load(file).ok());
    let sprites: Vec<Sprite> = sprites.filter(|sprite| sprite.check_images().is_ok()).collect();
    rows.extend(png_decoding(&sprites));
    let pack = || Atlas::pack(&sprites, Packing::default())?.to_pack(Path::new("atlas.json"), &Options::new());
    rows.push(Row::new("pack", alone(pack), format!("{} loaded sprites, to PNG and JSON", sprites.len())));
    Ok(rows)
}

fn png_decoding(sprites: &[Sprite]) -> Option<Row> {
    let images: Vec<&[u8]> = sprites.iter().filter_map(|sprite| Some(sprite.pages().first()?.file()?.1)).collect();
    let times = images.iter().map(|png| alone(|| Image::from_png(png, &Limits::default())));
    let note = format!("geometric mean of {} exports' images", images.len());
    (!images.is_empty()).then(|| Row::new("decode-png", geometric_mean(times), note))
}

fn animators(knight: &Sprite) -> Outcome<Vec<Row>> {
    let machine = celplay::machine_from_toml(KNIGHT_MACHINE)?.build([knight.sheet()])?;
    let mut random = fastrand::Rng::with_seed(3);
    let mut plain = vec![Animator::new(knight.sheet()); ANIMATORS];
    let mut controlled = plain.clone();
    for (one, other) in plain.iter_mut().zip(&mut controlled) {
        one.play(Play::new(["idle", "run", "attack"][random.usize(..3)]).repeat(0).start_share(random.f64()))?;
        other.set_machine(&machine)?;
        other.advance(random.f64());
    }
    let each = |animators: &mut [Animator], work: &mut dyn FnMut(&mut Animator) -> usize| {
        alone(|| animators.iter_mut().map(&mut *work).sum::<usize>()) / ANIMATORS as f64
    };
    let mut steer = |animator: &mut Animator| {
        let (speed, attacks) = steering(&mut random);
        _ = animator.set_number("speed", speed);
        _ = attacks.then(|| animator.trigger("attack"));
        animator.advance(1.0 / 60.0).count()
    };
    let note = "each of 1000";
    Ok(vec![
        Row::new(
            "animator",
            each(&mut plain, &mut |animator| animator.advance(1.0 / 60.0).count()),
            "each of 1000, reading all events",
        ),
        Row::new(
            "state-machine",
            each(&mut controlled, &mut steer),
            "each of 1000, setting parameters and reading all events",
        ),
        Row::new(
            "quads",
            each(&mut plain, &mut |animator| animator.pose().quads().map(|quad| quad.target.x as usize).sum()),
            note,
        ),
        Row::new(
            "hitbox",
            each(&mut plain, &mut |animator| animator.pose().hitbox("hitbox").map_or(0, |rect| rect.w as usize)),
            note,
        ),
        Row::new(
            "snapshot",
            each(&mut controlled, &mut |animator| animator.restore(&animator.snapshot()).iter().len()),
            "each of 1000, taken and restored",
        ),
    ])
}

fn reload(folder: &Path) -> Outcome<f64> {
    let (path, mut watcher) = (folder.join("knight.aseprite"), Watcher::new()?);
    std::fs::write(&path, KNIGHT)?;
    watcher.load(&path, &Options::new())?;
    let mut times = Vec::new();
    for duration in 1..=9 {
        let saved = Instant::now();
        std::fs::write(&path, retimed_knight(duration))?;
        while watcher.poll().is_empty() {
            if saved.elapsed() > Duration::from_secs(5) {
                return Err("a save was not noticed".into());
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        times.push(nanos_since(saved));
    }
    Ok(median(times))
}
