//! The project's own chores: `cargo xtask --help`.

mod archive;
mod compile;
mod cross;
mod declarations;
mod dotnet;
mod header;
mod love;
mod native;
mod release;
mod system;
mod tools;
mod web;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use release::Release;
use std::path::{Path, PathBuf};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the files of a release
    Release {
        /// The folder to write them into
        out: PathBuf,
        /// Build native code for this system alone, with no cross compiler
        #[arg(long)]
        host: bool,
        /// Write only this kind of file
        #[arg(long, value_name = "KIND")]
        only: Option<Kind>,
    },
    /// Generate celplay.h
    Header {
        /// Write nothing, and fail if it is out of date
        #[arg(long)]
        check: bool,
    },
    /// Generate C#'s declarations
    Declarations {
        /// Write nothing, and fail if they are out of date
        #[arg(long)]
        check: bool,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// An archive for each system, with the program and the C library
    Native,
    /// The LÖVE library
    Love,
    /// The npm package
    Web,
    /// The NuGet packages
    Dotnet,
}

impl Kind {
    fn write(self, release: &Release) -> Result<()> {
        match self {
            Self::Native => native::write(release),
            Self::Love => love::write(release),
            Self::Web => web::write(release),
            Self::Dotnet => dotnet::write(release),
        }
    }
}

/// A path within the repository.
fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask lies in crates/").join(path)
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Release { out, host, only } => {
            let release = Release::new(&out, host)?;
            let mut kinds = Kind::value_variants().iter().filter(|&&kind| only.is_none_or(|only| only == kind));
            kinds.try_for_each(|kind| kind.write(&release))
        }
        Task::Header { check } => header::write(check),
        Task::Declarations { check } => declarations::write(check),
    }
}

fn main() -> std::process::ExitCode {
    run(Task::parse()).inspect_err(|error| eprintln!("error: {error:#}")).map_or(1, |()| 0).into()
}
