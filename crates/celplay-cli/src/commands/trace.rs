use crate::import_args::ImportArgs;
use crate::report::{JsonOut, Outcome, warn_of};
use celplay::{Animator, Event, Play, Pose, Ticks};
use serde_json::{Map, Value, json};
use std::io::Write;
use std::path::PathBuf;

/// Play clips without drawing, and print a line of JSON after each advance
#[derive(clap::Args)]
#[command(after_help = "Example:\n  celplay trace knight.aseprite attack idle --dt 16.667 --steps 60")]
pub struct Args {
    /// An .aseprite or .ase file, or a JSON export
    file: PathBuf,
    /// The clip to play, and any to queue behind it
    #[arg(required = true, value_name = "CLIP")]
    clips: Vec<String>,
    /// The length of each advance, in milliseconds
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    dt: Ticks,
    /// The number of advances
    #[arg(long, value_name = "N")]
    steps: u64,
    /// Mirror left and right
    #[arg(long)]
    flip: bool,
    /// Multiply time; a negative speed plays backwards
    #[arg(long, default_value_t = 1.0, allow_negative_numbers = true, value_parser = speed)]
    speed: f32,
    #[command(flatten)]
    import: ImportArgs,
}

fn milliseconds(text: &str) -> Result<Ticks, &'static str> {
    let ms = text.parse().ok().filter(|ms: &f64| ms.is_finite() && *ms >= 0.0);
    ms.map(Ticks::from_ms_f64).ok_or("give a number of milliseconds from 0 up, such as 16.667")
}

fn speed(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|speed: &f32| speed.is_finite()).ok_or("give a number, such as 0.5 or -1")
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let sprite = args.import.options().load(&args.file)?;
    warn_of(&sprite);
    let (mut animator, mut out) = (Animator::new(sprite.sheet()), JsonOut(out));
    animator.set_flip_x(args.flip);
    for name in &args.clips {
        animator.queue(Play::new(super::clip(&sprite, Some(name))?.id()).speed(args.speed))?;
    }
    for _ in 0..args.steps {
        let (events, pose) = (animator.advance(args.dt), animator.pose());
        let (clip, frame, finished) = (json!(animator.clip().name()), pose.frame(), animator.is_finished());
        write!(out, r#"{{"clip":{clip},"frame":{frame},"finished":{finished},"#)?;
        write!(out, r#""boxes":{},"points":{},"events":["#, boxes(pose), points(pose))?;
        // One by one, because a long `dt` can hold more events than fit in memory.
        for (index, each) in events.enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { "," }, event(&each))?;
        }
        writeln!(out, "]}}")?;
    }
    Ok(())
}

/// Whole numbers are written without a fraction.
fn number(value: f32) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

/// An object in which the first of each name stands.
pub(super) fn by_name<'a>(entries: impl Iterator<Item = (&'a str, Value)>) -> Value {
    let mut object = Map::new();
    entries.for_each(|(name, value)| _ = object.entry(name).or_insert(value));
    object.into()
}

fn boxes(pose: Pose<'_>) -> Value {
    by_name(pose.boxes().map(|found| {
        let [x, y, w, h] = [found.rect.x, found.rect.y, found.rect.w, found.rect.h].map(number);
        (found.name, json!({"x": x, "y": y, "w": w, "h": h}))
    }))
}

pub(super) fn points(pose: Pose<'_>) -> Value {
    by_name(pose.points().map(|(name, point)| (name, json!({"x": number(point.x), "y": number(point.y)}))))
}

fn event(event: &Event) -> Value {
    match (event, event.entered()) {
        (Event::Frame(frame), _) => json!({"kind": event.kind(), "frame": frame}),
        (_, Some(entered)) => json!({"kind": event.kind(), "name": event.name(), "entered": entered}),
        (_, None) => json!({"kind": event.kind(), "name": event.name()}),
    }
}
