use super::trace::{by_name, points};
use crate::import_args::ImportArgs;
use crate::report::{JsonOut, Outcome, counted, plain};
use crate::table;
use celplay::{Clip, Pose, Slice, Sprite, UserData};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;

/// Show a sprite's clips, frames, boxes, layers and warnings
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
        return Ok(print_json(&sprite, &mut JsonOut(out))?);
    }
    print_clips(&sprite, out)?;
    print_details(&sprite, out)?;
    Ok(print_warnings(&sprite, out)?)
}

pub(super) fn print_clips(sprite: &Sprite, out: &mut dyn Write) -> io::Result<()> {
    let sheet = sprite.sheet();
    let (frames, clips) = (counted(sheet.frames().len(), "frame"), counted(sheet.clips().len(), "clip"));
    writeln!(out, "{}: {}, {frames}, {clips}", plain(sprite.path().display()), sheet.frames()[0].canvas)?;
    let rows = sheet.clips().map(|clip| {
        let markers = clip
            .cycle_frames()
            .flat_map(|frame| sheet.frame_data(frame).iter().map(move |text| format!("{text}@{frame}")));
        [
            clip.name().to_owned(),
            shortened(clip.frames().map(|frame| frame.to_string()), " "),
            clip.tag().direction.name().to_owned(),
            if clip.loops() { "loops".to_owned() } else { clip.tag().repeat.to_string() },
            format!("{} ms", clip.duration_ms()),
            shortened(markers, ", "),
            describe(clip.user_data()),
        ]
    });
    table::print(out, ["clip", "frames", "direction", "repeat", "time", "markers", "data"], rows)
}

fn print_details(sprite: &Sprite, out: &mut dyn Write) -> io::Result<()> {
    let sheet = sprite.sheet();
    let frames = sheet.frames().iter().enumerate().map(|(index, frame)| {
        let pivot = sheet.pivot(index).map(|pivot| format!("{},{}", pivot.x, pivot.y));
        let present = sheet.slices().iter().filter(|slice| slice.key_at(frame.number).is_some());
        let names = shortened(present.map(|slice| slice.name.to_string()), ", ");
        [
            index.to_string(),
            format!("{} ms", frame.duration_ms),
            pivot.unwrap_or_default(),
            names,
            sheet.frame_data(index).join(", "),
        ]
    });
    table::print(out, ["frame", "time", "pivot", "boxes", "markers"], frames)?;
    table::print(
        out,
        ["box", "from frame", "bounds", "pivot", "nine-patch", "data"],
        sheet.slices().iter().flat_map(slice_rows),
    )?;
    let layers = sheet.layers().iter().rev();
    let layers = layers.map(|layer| {
        [layer.name.to_string(), layer.group.as_deref().unwrap_or_default().to_owned(), describe(&layer.user_data)]
    });
    table::print(out, ["layer", "group", "data"], layers)
}

fn slice_rows(slice: &Slice) -> impl Iterator<Item = [String; 6]> {
    slice.keys.iter().enumerate().map(|(index, key)| {
        let name = if slice.is_point { format!("{} (point)", slice.name) } else { slice.name.to_string() };
        let [name, data] = if index == 0 { [name, describe(&slice.user_data)] } else { Default::default() };
        let present = Some(key).filter(|key| !key.bounds.is_empty());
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

fn shortened(items: impl Iterator<Item = String>, separator: &str) -> String {
    const SHOWN: usize = 12;
    let mut items: Vec<String> = items.take(SHOWN + 1).collect();
    if let Some(last) = items.get_mut(SHOWN) {
        "…".clone_into(last);
    }
    items.join(separator)
}

fn describe(data: &UserData) -> String {
    let properties = data.properties.iter().map(|(name, value)| format!("{name}={}", json!(value)));
    data.text.iter().map(ToString::to_string).chain(properties).collect::<Vec<_>>().join(" ")
}

/// Written piece by piece, because a clip's whole run can be far larger than its tables.
fn print_json(sprite: &Sprite, out: &mut dyn Write) -> io::Result<()> {
    let (sheet, comma) = (sprite.sheet(), |index: usize| if index == 0 { "" } else { "," });
    write!(out, r#"{{"frames":["#)?;
    for index in 0..sheet.frames().len() {
        write!(out, "{}{}", comma(index), frame_json(Pose::new(sheet, index)))?;
    }
    write!(out, r#"],"clips":["#)?;
    for (index, clip) in sheet.clips().enumerate() {
        write!(out, r#"{}{{{},"frames":["#, comma(index), clip_fields(clip))?;
        clip.frames().enumerate().try_for_each(|(step, frame)| write!(out, "{}{frame}", comma(step)))?;
        write!(out, "]}}")?;
    }
    let slices = sheet.slices().iter().map(
        |slice| json!({"name": slice.name, "data": slice.user_data.text, "properties": slice.user_data.properties}),
    );
    let layers = sheet.layers().iter().map(|layer| {
        json!({"name": layer.name, "group": layer.group, "data": layer.user_data.text, "properties": layer.user_data.properties})
    });
    let (slices, layers): (Value, Value) = (slices.collect(), layers.collect());
    writeln!(out, r#"],"slices":{slices},"layers":{layers},"warnings":{}}}"#, json!(sprite.warnings()))
}

fn frame_json(pose: Pose<'_>) -> Value {
    let (pose, frame) = (pose.with_origin((0.0, 0.0)), &pose.sheet().frames()[pose.frame()]);
    let boxes =
        pose.boxes().map(|found| json!({"name": found.name, "bounds": found.key.bounds, "center": found.key.center}));
    json!({
        "number": frame.number,
        "duration_ms": frame.duration_ms,
        "canvas": frame.canvas,
        "slices": by_name(pose.boxes().map(|found| (found.name, json!(found.key.bounds)))),
        "boxes": boxes.collect::<Value>(),
        "points": points(pose),
        "pivot": pose.pivot(),
        "data": pose.data(),
    })
}

fn clip_fields(clip: Clip<'_>) -> String {
    let (tag, data) = (clip.tag(), clip.user_data());
    let fields = [
        ("name", json!(clip.name())),
        ("direction", json!(tag.direction)),
        ("repeat", json!(tag.repeat)),
        ("duration_ms", json!(clip.duration_ms())),
        ("data", json!(data.text)),
        ("properties", json!(data.properties)),
    ];
    fields.map(|(key, value)| format!(r#""{key}":{value}"#)).join(",")
}
