mod atlas;
mod lua;
mod watch;

use crate::import_args::ImportArgs;
use crate::report::Outcome;
use crate::write_args::WriteArgs;
use celplay::Packing;
use std::io::Write;
use std::path::PathBuf;

/// Pack sprites into an atlas with Aseprite-style JSON, or into Lua files for LÖVE
///
/// In a folder, an export with the name of a native file is the same sprite. An atlas takes only the native file.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  celplay pack art -o assets/atlas.json\n  celplay pack --lua --watch my-game")]
pub struct Args {
    /// Sprites, and folders of them
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The JSON to write; the image goes beside it as OUT.png
    #[arg(short, long, value_name = "OUT.json", required_unless_present = "lua")]
    output: Option<PathBuf>,
    /// Write NAME.celplay.lua and its images beside each sprite instead
    #[arg(long, conflicts_with = "output")]
    lua: bool,
    /// Transparent pixels between pictures [default: 1]
    #[arg(long, value_name = "N")]
    padding: Option<u16>,
    /// How many times to repeat each picture's edge around it [default: 1]
    #[arg(long, value_name = "N")]
    extrude: Option<u16>,
    /// The longest side of a page; the rest goes onto further pages [default: 4096]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=16_384))]
    max_size: Option<u16>,
    /// Keep running, and pack again whenever a sprite is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    import: ImportArgs,
}

impl Args {
    /// What the flags say, and otherwise `usual`.
    fn packing(&self, usual: Packing) -> Packing {
        Packing {
            padding: self.padding.unwrap_or(usual.padding),
            extrude: self.extrude.unwrap_or(usual.extrude),
            max_size: self.max_size.unwrap_or(usual.max_size),
        }
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    match (&args.output, args.watch) {
        (Some(path), false) => atlas::run(args, path, out),
        (Some(path), true) => atlas::watch(args, path, out),
        (None, false) => lua::run(args, out),
        (None, true) => lua::watch(args, out),
    }
}
