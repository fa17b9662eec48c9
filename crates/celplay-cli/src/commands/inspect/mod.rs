mod json;

use crate::import_args::ImportArgs;
use crate::report::{JsonOut, Outcome, counted, plain};
use crate::table;
use celplay::internal::words::{cut, list, list_with};
use celplay::{Pose, Sheet, Slice, Sprite, UserData};
use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;

/// One long text may stand on every frame. `--json` has all of it.
const LONGEST_TEXT: usize = 200;

/// Show a sprite's clips, frames, boxes, layers, user data and warnings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  celplay inspect knight.aseprite")]
pub struct Args {
    /// An .aseprite or .ase file, or a JSON export
    file: PathBuf,
    /// Print one JSON object instead of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    import: ImportArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let sprite = args.import.options().load(&args.file)?;
    if args.json {
        return Ok(json::print(&sprite, &mut JsonOut(out))?);
    }
    print_clips(&sprite, out)?;
    print_details(&sprite, out)?;
    Ok(print_warnings(&sprite, out)?)
}

pub(super) fn print_clips(sprite: &Sprite, out: &mut dyn Write) -> io::Result<()> {
    let sheet = sprite.sheet();
    let (frames, clips) = (counted(sheet.frames().len(), "frame"), counted(sheet.clips().len(), "clip"));
    writeln!(out, "{}: {}, {frames}, {clips}", plain(sprite.path().display()), sheet.frames()[0].canvas)?;
    let markers_on = |frame| markers(sheet, frame).map(move |text| format!("{text}@{frame}"));
    let rows = sheet.clips().map(|clip| {
        [
            clip.name().to_owned(),
            list_with(" ", clip.frames()),
            clip.tag().direction.name().to_owned(),
            if clip.loops() { "loops".to_owned() } else { clip.tag().repeat.to_string() },
            format!("{} ms", clip.duration_ms()),
            list(clip.cycle_frames().flat_map(markers_on)),
            list(clip.inner_tags().map(|tag| format!("{}@{}-{}", tag.name, tag.from, tag.to))),
            describe(clip.user_data()),
        ]
    });
    table::print(out, ["clip", "frames", "direction", "repeat", "time", "markers", "inner tags", "data"], rows)
}

fn print_details(sprite: &Sprite, out: &mut dyn Write) -> io::Result<()> {
    let sheet = sprite.sheet();
    let frames = sheet.frames().iter().enumerate().map(|(index, frame)| {
        let pivot = sheet.pivot(index).map(|pivot| format!("{},{}", pivot.x, pivot.y));
        let pose = Pose::new(sheet, index);
        let names = pose.boxes().map(|found| found.name).chain(pose.points().map(|(name, _)| name));
        [
            index.to_string(),
            format!("{} ms", frame.duration_ms),
            pivot.unwrap_or_default(),
            list(names),
            list(markers(sheet, index)),
        ]
    });
    table::print(out, ["frame", "time", "pivot", "boxes", "markers"], frames)?;
    table::print(
        out,
        ["box", "from frame", "bounds", "pivot", "nine-patch", "data"],
        sheet.slices().iter().flat_map(slice_rows),
    )?;
    let layers = sheet.layers().iter().rev().map(|layer| {
        let cels = layer.cels.iter().filter(|cel| !describe(&cel.user_data).is_empty());
        let cels = cels.map(|cel| format!("{}@{}", describe(&cel.user_data), cel.frame));
        [layer.path.to_string(), describe(&layer.user_data), list(cels)]
    });
    table::print(out, ["layer", "data", "cels"], layers)?;
    let parts =
        sheet.parts().iter().map(|part| [part.path.to_string(), if part.visible { "yes" } else { "no" }.into()]);
    table::print(out, ["part", "shows"], parts)?;
    let own = [
        describe(sheet.user_data()),
        sheet.source().pixel_ratio.map(|ratio| format!("{}:{}", ratio.w, ratio.h)).unwrap_or_default(),
        list(sprite.maps().map(|(name, _)| name)),
    ];
    table::print(out, ["sprite's data", "pixel ratio", "maps"], [own].into_iter())
}

fn slice_rows(slice: &Slice) -> impl Iterator<Item = [String; 6]> {
    slice.keys.iter().enumerate().map(|(index, key)| {
        let name = if slice.is_point { format!("{} (point)", slice.name) } else { slice.name.to_string() };
        let present = Some(key).filter(|key| !key.bounds.is_empty());
        let data = present.map(|_| slice.data_at(key.frame)).filter(|_| index == 0 || !slice.cels.is_empty());
        let (name, data) = (if index == 0 { name } else { String::new() }, data.map(describe).unwrap_or_default());
        [
            name,
            key.frame.to_string(),
            present.map_or_else(|| "absent".to_owned(), |key| key.bounds.to_string()),
            present.and_then(|key| key.pivot).map(|pivot| format!("{},{}", pivot.x, pivot.y)).unwrap_or_default(),
            present.and_then(|key| key.center).map(|center| center.to_string()).unwrap_or_default(),
            data,
        ]
    })
}

pub(super) fn print_warnings(sprite: &Sprite, out: &mut dyn Write) -> io::Result<()> {
    let missing = sprite.missing_images().map(|error| error.problems()[0].message.clone());
    for (index, warning) in sprite.warnings().iter().map(ToString::to_string).chain(missing).enumerate() {
        writeln!(out, "{}warning: {}", if index == 0 { "\n" } else { "" }, plain(warning))?;
    }
    Ok(())
}

fn markers(sheet: &Sheet, frame: usize) -> impl Iterator<Item = Cow<'_, str>> {
    sheet.frame_data(frame).iter().map(|text| cut(text, LONGEST_TEXT))
}

fn describe(data: &UserData) -> String {
    let properties = data.properties.iter().map(|(name, value)| format!("{name}={}", serde_json::json!(value)));
    let text = data.text.iter().map(|text| cut(text, LONGEST_TEXT).into_owned());
    cut(&Vec::from_iter(text.chain(properties)).join(" "), LONGEST_TEXT).into_owned()
}
