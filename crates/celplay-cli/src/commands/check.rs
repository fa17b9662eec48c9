use crate::import_args::ImportArgs;
use crate::report::{Failure, JsonOut, Outcome, counted, plain, plain_lines};
use crate::write_args::WriteArgs;
use celplay::internal::{breaches_of, contract_for, find_sprites, outputs, path_in_repository};
use celplay::{Breach, Error, Options, Report};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Check that the art still has all that the game relies on
///
/// The contract, celplay.toml, states that. Exports and packs must also match what they were made from.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  celplay check --init assets\n  celplay check --format github")]
pub struct Args {
    /// The contract, or its folder
    #[arg(default_value = "celplay.toml")]
    contract: PathBuf,
    /// Write a new contract from these sprites and folders, as they are today
    #[arg(long, value_name = "PATH", num_args = 1..)]
    init: Vec<PathBuf>,
    /// How to print the breaches
    #[arg(long, default_value = "human")]
    format: Format,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    import: ImportArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let contract = if args.contract.is_dir() { args.contract.join("celplay.toml") } else { args.contract.clone() };
    if !args.init.is_empty() {
        return init(&contract, args, out);
    }
    if !args.import.are_defaults() {
        let error = Error::invalid("import options count only with --init")
            .help("state them as a sprite's `options` in the contract");
        return Err(Failure::Usage(error));
    }
    let report = celplay::check(&contract).inspect_err(|error| {
        let breaches = breaches_of(error, &contract, "contract");
        let annotated = breaches.iter().filter(|_| matches!(args.format, Format::Github));
        annotated.for_each(|breach| _ = writeln!(out, "{}", annotation(&contract, breach)));
    })?;
    let printed = print(&contract, &report, if args.json { Format::Json } else { args.format }, out);
    // A closed pipe must not turn a failed check into a passed one.
    if report.breaches.is_empty() { Ok(printed?) } else { Err(Failure::Reported) }
}

fn init(contract: &Path, args: &Args, out: &mut dyn Write) -> Outcome {
    if contract.symlink_metadata().is_ok() && !args.write.force {
        return Err(Error::invalid("it exists already")
            .help("edit it, or replace it with --force")
            .in_file(contract)
            .into());
    }
    let sprites = find_sprites(&args.init)?;
    let text = contract_for(&sprites, contract.parent().unwrap_or(Path::new("")), &args.import.options())?;
    // Loading again is worth it only when a file is to be replaced.
    let inputs = if contract.exists() { inputs_of(&sprites, &args.import.options()) } else { Vec::new() };
    args.write.write(outputs::file(contract, text), &inputs)?;
    Ok(writeln!(out, "Wrote {} for {}.", plain(contract.display()), counted(sprites.len(), "sprite"))?)
}

/// The sprites, with their images, palette and state machines.
fn inputs_of(sprites: &[PathBuf], options: &Options) -> Vec<PathBuf> {
    let files =
        |path: &PathBuf| options.load(path).map_or_else(|_| vec![path.clone()], |sprite| sprite.files().to_vec());
    sprites.iter().flat_map(files).chain(sprites.iter().map(|path| path.with_extension("machine.toml"))).collect()
}

fn print(contract: &Path, report: &Report, format: Format, out: &mut dyn Write) -> io::Result<()> {
    if let Format::Json = format {
        return writeln!(
            JsonOut(out),
            "{}",
            serde_json::json!({"ok": report.breaches.is_empty(), "sprites": report.sprites, "breaches": report.breaches})
        );
    }
    for breach in &report.breaches {
        match format {
            Format::Github => writeln!(out, "{}", annotation(contract, breach))?,
            _ => writeln!(out, "error: {}", plain_lines(breach))?,
        }
    }
    match (report.breaches.len(), counted(report.sprites, "sprite")) {
        (0, sprites) => writeln!(out, "Checked {sprites}: all is as the game expects."),
        (count, sprites) => writeln!(out, "Checked {sprites}: {}.", counted(count, "problem")),
    }
}

/// A workflow command, escaped so that no name can end it or begin another.
fn annotation(contract: &Path, breach: &Breach) -> String {
    let data = |text: &str| plain_lines(text).replace('%', "%25").replace('\n', "%0A");
    let file = data(&path_in_repository(contract, &breach.file)).replace(':', "%3A").replace(',', "%2C");
    let message =
        breach.help.as_ref().map_or_else(|| breach.message.clone(), |help| format!("{}\nhelp: {help}", breach.message));
    format!("::error file={file},title=celplay {}::{}", breach.code, data(&message))
}
