use crate::batch;
use crate::import_args::ImportArgs;
use crate::report::{Failure, Outcome, counted, plain, say};
use crate::write_args::WriteArgs;
use celplay::internal::{Exhibit, find_sprites, outputs};
use celplay::{Options, Packing};
use std::io::Write;
use std::path::PathBuf;

/// Write one self-contained HTML page on which every clip plays
///
/// A sprite that does not load, or whose image is damaged, is shown with the cause, and the exit status is then 1. If
/// none loads, the old page stays.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  celplay gallery assets -o sprites.html")]
pub struct Args {
    /// Sprites, and folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    import: ImportArgs,
}

/// A browser wants few images, with straight alpha.
pub fn page_options(import: &ImportArgs) -> Options {
    Options { packing: Some(Packing::default()), premultiply: false, ..import.options() }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let (files, options) = (find_sprites(&args.paths)?, page_options(&args.import));
    let drawn = batch::each("Drawing", &files, |file| {
        let sprite = options.load(file);
        Ok((Exhibit::of(file, sprite.as_ref()), sprite.map(|sprite| sprite.files().to_vec()).unwrap_or_default()))
    })?;
    let (exhibits, loaded): (Vec<Exhibit>, Vec<_>) = drawn.into_iter().unzip();
    let (errors, loaded) = (Vec::from_iter(exhibits.iter().flat_map(|exhibit| &exhibit.errors)), loaded.concat());
    errors.iter().for_each(|error| say("error", error));
    if !loaded.is_empty() || (!args.output.exists() && files.iter().any(|file| file.exists())) {
        args.write.write(outputs::file(&args.output, Exhibit::gallery(&exhibits)), loaded.iter().chain(&files))?;
        writeln!(out, "Wrote {} to {}.", counted(files.len(), "sprite"), plain(args.output.display()))?;
    }
    if errors.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}
