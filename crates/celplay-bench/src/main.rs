//! Times celplay beside its peers, interleaved in one process. `docs/performance.md` has the results and the method.

mod features;
mod json;
mod native;
mod playback;
mod program;
mod scaling;

use celplay_bench::Outcome;
use celplay_bench::measure::Row;
use clap::Parser;
use std::path::PathBuf;

/// Times celplay beside its peers, on the sprites under a folder
#[derive(Parser)]
struct Arguments {
    /// A folder of .aseprite files and JSON exports
    folder: PathBuf,
    /// Print a line of JSON for each case; times are in nanoseconds
    #[arg(long)]
    json: bool,
    /// Run only these groups of cases
    #[arg(long, value_delimiter = ',', default_values = ["native", "playback", "json"])]
    only: Vec<Group>,
    /// Also print each file's times, on standard error
    #[arg(long)]
    each: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Group {
    Native,
    Playback,
    Json,
    /// The features that have no peer
    Features,
    /// Ten times the frames, tags, layers, slices or sprites
    Scaling,
    /// The commands of the `celplay` that lies beside this program
    Program,
}

fn main() -> Outcome<()> {
    let arguments = Arguments::parse();
    let files = celplay::internal::find_sprites(std::slice::from_ref(&arguments.folder))?;
    for group in arguments.only {
        let rows = match group {
            Group::Native => native::run(&files, arguments.each)?,
            Group::Playback => playback::run(&files)?,
            Group::Json => json::run(&files, arguments.each)?,
            Group::Features => features::run(&files)?,
            Group::Scaling => scaling::run()?,
            Group::Program => program::run(&files)?,
        };
        rows.iter().for_each(|row: &Row| println!("{}", if arguments.json { row.to_json() } else { row.to_string() }));
    }
    Ok(())
}
