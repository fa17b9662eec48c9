use crate::batch;
use crate::import_args::ImportArgs;
use crate::report::{Failure, Outcome, counted, plain, warn_of};
use crate::write_args::WriteArgs;
use celplay::{Error, Outputs, Preview, Sprite, internal::outputs};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Write a clip as an animated PNG, a GIF or a contact sheet, or every frame as a PNG
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  celplay render knight.aseprite --clip attack --scale 4 --boxes -o attack.gif\n  celplay render knight.aseprite --frames out"
)]
pub struct Args {
    /// An .aseprite or .ase file, or a JSON export
    file: PathBuf,
    /// Write the clip to this .png or .gif: one cycle, or the whole of a finite clip
    #[arg(short, long, value_name = "OUT", required_unless_present = "frames")]
    output: Option<PathBuf>,
    /// Write every frame on its full canvas, as DIR/0.png, DIR/1.png and so on
    #[arg(long, value_name = "DIR", conflicts_with_all = ["output", "clip", "contact_sheet"])]
    frames: Option<PathBuf>,
    /// The clip [default: the first]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// Lay the clip's steps side by side in a still PNG
    #[arg(long)]
    contact_sheet: bool,
    /// Draw this map, from the layers named map:NAME, in place of the picture
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// Make each pixel this many pixels wide
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    scale: u16,
    /// Mirror left and right
    #[arg(long)]
    flip: bool,
    /// Mirror top and bottom
    #[arg(long)]
    flip_y: bool,
    /// A colour to put behind the sprite, such as 202830 or '#20283080'
    #[arg(long, value_name = "HEX", value_parser = colour)]
    background: Option<[u8; 4]>,
    /// Draw the boxes, points and pivot
    #[arg(long)]
    boxes: bool,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    import: ImportArgs,
}

fn colour(text: &str) -> Result<[u8; 4], &'static str> {
    celplay::UserData::parse_color(text).ok_or("write a colour as RRGGBB or RRGGBBAA, in hexadecimal")
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let sprite = args.import.options().load(&args.file)?;
    warn_of(&sprite);
    let sprite = args.map.as_ref().map(|name| sprite.map(name)).unwrap_or(Ok(sprite))?;
    sprite.check_images()?;
    let background = args.background.unwrap_or_default();
    let preview = Preview { scale: args.scale, flip_x: args.flip, flip_y: args.flip_y, background, boxes: args.boxes };
    if let Some(folder) = &args.frames {
        let frames: Vec<usize> = (0..sprite.sheet().frames().len()).collect();
        let file = |&frame: &usize| {
            Ok(outputs::preview(folder.join(format!("{frame}.png")), preview.frame(&sprite, frame)?.to_png()?))
        };
        args.write.write(Outputs::from_iter(batch::each("Drawing", &frames, file)?), sprite.files())?;
        writeln!(out, "Wrote {} to {}.", counted(frames.len(), "frame"), plain(folder.display()))?;
    }
    if let Some(path) = &args.output {
        args.write.write(outputs::preview(path, encode(&sprite, preview, path, args)?), sprite.files())?;
        writeln!(out, "Wrote {}.", plain(path.display()))?;
    }
    Ok(())
}

fn encode(sprite: &Sprite, preview: Preview, path: &Path, args: &Args) -> Result<Vec<u8>, Failure> {
    let clip = super::clip(sprite, args.clip.as_deref())?;
    let encoded = match (path.extension().unwrap_or_default().to_ascii_lowercase().to_str(), args.contact_sheet) {
        (Some("png"), true) => preview.contact_sheet(sprite, clip)?.to_png(),
        (Some("png" | "apng"), false) => preview.apng(sprite, clip),
        (Some("gif"), false) => preview.gif(sprite, clip),
        _ => {
            let message = "the output's name must end in .png, or for an animation in .gif";
            return Err(Failure::Usage(Error::invalid(message).in_file(path)));
        }
    };
    Ok(encoded?)
}
