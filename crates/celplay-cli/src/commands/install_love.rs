use crate::report::{Outcome, plain};
use crate::write_args::WriteArgs;
use celplay::{Error, internal::outputs};
use std::io::Write;
use std::path::PathBuf;

const LIBRARY: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lua_files.rs"));

/// Write the LÖVE library into a game's folder, or update it there
#[derive(clap::Args)]
#[command(after_help = "Example:\n  celplay install-love my-game")]
pub struct Args {
    /// The folder that holds the game's main.lua
    game_dir: PathBuf,
    #[command(flatten)]
    write: WriteArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    if args.game_dir.is_file() {
        return Err(Error::invalid("it is a file")
            .help("give the folder that holds main.lua")
            .in_file(&args.game_dir)
            .into());
    }
    let folder = args.game_dir.join("celplay");
    args.write.write(outputs::library(&folder, LIBRARY), [])?;
    writeln!(out, "Wrote the library to {}.", plain(folder.display()))?;
    Ok(writeln!(out, "Next, pack the sprites for it: celplay pack --lua {}", plain(args.game_dir.display()))?)
}
