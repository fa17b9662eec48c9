//! The `celplay` program. It holds arguments and printing only: the work is the library's.

mod batch;
mod commands;
mod import_args;
mod report;
mod table;
mod write_args;

use clap::Parser;
use std::io::{BufWriter, Write};
use std::process::ExitCode;

/// Plays, inspects, packs and checks Aseprite files and JSON exports.
///
/// The exit status is 0 when all is well, 1 for bad input or a failed check, and 2 for wrong usage.
#[derive(Parser)]
#[command(name = "celplay", version, after_help = "Example:\n  celplay play knight.aseprite attack")]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let mut out = BufWriter::new(std::io::stdout());
    let outcome = command.run(&mut out);
    let flushed = out.flush();
    report::exit_code(outcome.and_then(|()| Ok(flushed?)))
}
