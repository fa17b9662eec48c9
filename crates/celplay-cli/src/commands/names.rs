use crate::import_args::ImportArgs;
use crate::report::{Outcome, warn_of};
use crate::write_args::WriteArgs;
use celplay::internal::{Language, names, outputs};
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
    lang: Lang,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    import: ImportArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Lang {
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
    let language = match args.lang {
        Lang::Rust => Language::Rust,
        Lang::Lua => Language::Lua,
        Lang::Csharp => Language::CSharp,
        Lang::Typescript => Language::TypeScript,
    };
    let code = names(&sprite, language);
    match &args.output {
        Some(path) => Ok(args.write.write(outputs::file(path, code), sprite.files())?),
        None => Ok(out.write_all(code.as_bytes())?),
    }
}
