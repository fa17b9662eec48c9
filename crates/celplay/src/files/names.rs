use crate::tools::{names, outputs};
use crate::{Error, Options, Result};
use std::path::Path;

/// For `build.rs`: writes a sprite's names as Rust constants, such as `clips::WALK_LEFT`, to the file `output` in
/// `OUT_DIR`, and again when the art changes.
///
/// ```no_run
/// celplay::build_names("assets/knight.aseprite", "knight.rs", &celplay::Options::new())?;
/// // In the game: mod knight { include!(concat!(env!("OUT_DIR"), "/knight.rs")); }
/// # Ok::<(), celplay::Error>(())
/// ```
pub fn build_names(path: impl AsRef<Path>, output: &str, options: &Options) -> Result<()> {
    let folder = std::env::var_os("OUT_DIR")
        .ok_or_else(|| Error::invalid("OUT_DIR is not set").help("call this from build.rs"))?;
    let sprite = options.clone().unpacked().load(path)?;
    for file in sprite.files() {
        println!("cargo::rerun-if-changed={}", file.display().to_string().replace(char::is_control, "?"));
    }
    outputs::file(Path::new(&folder).join(output), names::rust(&sprite)).write(sprite.files())
}
