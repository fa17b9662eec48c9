use crate::batch;
use crate::import_args::ImportArgs;
use crate::report::{Failure, Outcome, counted, plain, say};
use crate::write_args::WriteArgs;
use celplay::{Gallery, Options, Outputs, Packing};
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
    let (files, options) = (celplay::find_sprites(&args.paths)?, page_options(&args.import));
    let drawn = batch::each("Drawing", &files, |file| {
        Ok(match options.load(file) {
            Ok(sprite) => (Gallery::of(&sprite), sprite.files().to_vec()),
            Err(error) => (Gallery::of_error(file, &error), Vec::new()),
        })
    })?;
    let (galleries, loaded): (Vec<Gallery>, Vec<_>) = drawn.into_iter().unzip();
    let (gallery, loaded) = (Gallery::from_iter(galleries), loaded.concat());
    gallery.errors().for_each(|error| say("error", error));
    if !loaded.is_empty() || (!args.output.exists() && files.iter().any(|file| file.exists())) {
        args.write.write(Outputs::file(&args.output, gallery.to_html()), loaded.iter().chain(&files))?;
        writeln!(out, "Wrote {} to {}.", counted(files.len(), "sprite"), plain(args.output.display()))?;
    }
    if gallery.errors().next().is_none() { Ok(()) } else { Err(Failure::Reported) }
}
