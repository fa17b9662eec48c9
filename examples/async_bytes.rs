//! Loads an export and its image through any async runtime. `Import` does no I/O: it only says what it wants next.

use celplay::{Import, Options, Sprite};
use std::path::Path;

/// Stands for your runtime's own reading: tokio's `fs::read`, a fetch on the web, an engine's asset reader.
async fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    std::fs::read(path)
}

async fn load(path: &Path) -> Result<Sprite, Box<dyn std::error::Error>> {
    let mut import = Import::new(path, &read(path).await?, &Options::new())?;
    while let Some(wanted) = import.wanted() {
        import.supply(read(&wanted).await.ok())?;
    }
    Ok(import.finish()?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let knight = pollster::block_on(load(Path::new("assets/knight.json")))?;
    knight.check_images()?;
    for clip in knight.sheet().clips() {
        println!("{}: {} steps, {} ms", clip.name(), clip.step_count(), clip.duration_ms());
    }
    Ok(())
}
