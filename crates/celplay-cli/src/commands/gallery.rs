use crate::batch;
use crate::import_args::ImportArgs;
use crate::report::{Failure, Outcome, counted, plain, say};
use celplay::{Gallery, Options, Outputs, Packing};
use std::io::Write;
use std::path::PathBuf;

/// Write one self-contained HTML page on which every clip plays
///
/// A sprite that does not load is shown with the cause, and the exit status is then 1. If none loads, the old page
/// stays.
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
    import: ImportArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let files = celplay::find_sprites(&args.paths)?;
    let options = Options { packing: Some(Packing::default()), ..args.import.options() };
    let cards = batch::each("Drawing", &files, |file| {
        Ok(match options.load(file) {
            Ok(sprite) => (Gallery::of(&sprite), Ok(sprite.files().to_vec())),
            Err(error) => (Gallery::of_error(file, &error), Err(error)),
        })
    })?;
    let (cards, loads): (Vec<Gallery>, Vec<_>) = cards.into_iter().unzip();
    let errors: Vec<_> = loads.iter().filter_map(|load| load.as_ref().err()).collect();
    errors.iter().for_each(|error| say("error", error));
    if errors.len() < files.len() {
        let inputs = loads.iter().flatten().flatten().chain(&files);
        Outputs::file(&args.output, Gallery::from_iter(cards).to_html()).write(inputs)?;
        writeln!(out, "Wrote {} to {}.", counted(files.len(), "sprite"), plain(args.output.display()))?;
    }
    if errors.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}
