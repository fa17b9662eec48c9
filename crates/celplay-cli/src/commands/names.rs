use crate::import_args::ImportArgs;
use crate::report::{Outcome, warn_of};
use crate::write_args::WriteArgs;
use celplay::internal::{names, outputs};
use std::io::Write;
use std::path::PathBuf;

/// Print constants for a sprite's clips, markers, boxes and other names, so that a renamed tag stops the build
#[derive(clap::Args)]
#[command(after_help = "Example:\n  celplay names knight.aseprite --lang rust -o src/knight.rs")]
pub struct Args {
    /// An .aseprite or .ase file, or a JSON export
    file: PathBuf,
    /// The language to write
    #[arg(long)]
    lang: Language,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    import: ImportArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Rust,
    Lua,
    #[value(alias = "cs", alias = "c#")]
    Csharp,
    #[value(alias = "ts")]
    Typescript,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let sprite = args.import.options().load(&args.file)?;
    warn_of(&sprite);
    let code = match args.lang {
        Language::Rust => names::rust(&sprite),
        Language::Lua => names::lua(&sprite),
        Language::Csharp => names::csharp(&sprite),
        Language::Typescript => names::typescript(&sprite),
    };
    match &args.output {
        Some(path) => Ok(args.write.write(outputs::file(path, code), sprite.files())?),
        None => Ok(out.write_all(code.as_bytes())?),
    }
}
