//! Sprites to time: the knight, and made-up ones of any size.

use crate::Outcome;
use celplay::{Image, Size};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

pub const KNIGHT: &[u8] = include_bytes!("../../../assets/knight.aseprite");
pub const KNIGHT_MACHINE: &str = include_str!("../../../assets/knight.machine.toml");

/// What a game asks of the knight's state machine in one update: his speed, and whether to attack.
pub fn steering(random: &mut fastrand::Rng) -> (f32, bool) {
    (f32::from(random.u8(..) > 8), random.u8(..) == 0)
}

/// The knight with another duration for the first frame of `idle`.
pub fn retimed_knight(ms: u8) -> Vec<u8> {
    /// Past the file's header, and 8 bytes into the frame's.
    const DURATION_AT: usize = 128 + 8;
    let mut bytes = KNIGHT.to_vec();
    bytes[DURATION_AT] = ms;
    bytes
}

/// The bytes of each native file that loads.
pub fn natives(files: &[PathBuf]) -> Outcome<Vec<Vec<u8>>> {
    let mut natives: Vec<Vec<u8>> = files.iter().map(std::fs::read).collect::<Result<_, _>>()?;
    // From bytes alone, only a native file has its images.
    natives.retain(|bytes| celplay::from_bytes(bytes).is_ok_and(|sprite| sprite.check_images().is_ok()));
    Ok(natives)
}

/// The knight, and the largest of `natives` if there are any, each with its description.
pub fn small_and_large(natives: &[Vec<u8>]) -> Vec<(String, Vec<u8>)> {
    let largest = natives.iter().max_by_key(|bytes| bytes.len());
    let largest = largest.map(|bytes| (format!("the largest, {} bytes", bytes.len()), bytes.clone()));
    [("the knight".to_owned(), KNIGHT.to_vec())].into_iter().chain(largest).collect()
}

/// Like [`small_and_large`], for the folders that are this program's arguments.
pub fn small_and_large_of_arguments() -> Outcome<Vec<(String, Vec<u8>)>> {
    let folders: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    Ok(small_and_large(&natives(&celplay::internal::find_sprites(&folders)?)?))
}

/// The text of an export with so many of each thing.
pub fn export([frames, tags, layers, slices]: [usize; 4]) -> String {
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

/// Writes exports that each have sixteen frames of some size, in runs of a few colours.
pub fn write_sprites(folder: &Path, count: usize) -> Outcome<Vec<PathBuf>> {
    let mut random = fastrand::Rng::with_seed(4);
    std::fs::create_dir_all(folder)?;
    let write = |index| {
        let (Size { w, h }, path) =
            (Size::new(random.u32(12..48), random.u32(12..48)), folder.join(format!("{index}.json")));
        let runs = std::iter::repeat_with(|| [[random.u8(..4) * 60, random.u8(..4) * 60, 90, 255]; 5]);
        let rgba: Vec<u8> = runs.flatten().take((16 * w * h) as usize).flatten().collect();
        std::fs::write(path.with_extension("png"), Image::from_rgba(Size::new(w, 16 * h), &rgba)?.to_png()?)?;
        let frames = (0..16).map(|row| json!({"frame": {"x": 0, "y": row * h, "w": w, "h": h}, "duration": 100}));
        std::fs::write(&path, json!({"frames": frames.collect::<Value>()}).to_string())?;
        Ok(path)
    };
    (0..count).map(write).collect()
}
