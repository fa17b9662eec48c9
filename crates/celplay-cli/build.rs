//! Lists the files of the LÖVE library, for `install-love` to carry inside the program.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `lua` links to the library, so that a package holds a copy. A checkout without links has only the original.
    let folder = std::path::absolute(if Path::new("lua").is_dir() { "lua" } else { "../../lua/celplay" })?;
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "lua"));
    files.sort();
    let entries =
        files.iter().map(|file| format!("({:?}, include_str!({file:?})),", file.file_name().unwrap_or_default()));
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("lua_files.rs"), format!("&[{}]", entries.collect::<String>()))
}
