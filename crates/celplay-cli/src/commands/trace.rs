use crate::import_args::ImportArgs;
use crate::report::{JsonOut, Outcome, warn_of};
use celplay::{Animator, Event, Parameter, Play, Pose, Rect, Sprite, Ticks, Vec2, WindowBox};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

/// Play clips or a state machine without drawing, and print a line of JSON after each advance
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  celplay trace knight.aseprite attack idle --dt 16.667 --steps 60\n  \
                        celplay trace knight.aseprite --machine knight.machine.toml --set 1:attack --dt 50 --steps 20")]
pub struct Args {
    /// An .aseprite or .ase file, or a JSON export
    file: PathBuf,
    /// The clip to play, and any to queue behind it
    #[arg(required_unless_present = "machine", value_name = "CLIP")]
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
    /// Run this state machine. Any clips play within its first state
    #[arg(long, value_name = "FILE")]
    machine: Option<PathBuf>,
    /// Go round this inner tag of the first clip until --release
    #[arg(long, value_name = "TAG")]
    hold: Option<String>,
    /// Before advance N, counted from 1, set a parameter to true, false or a number; without a value, a trigger
    #[arg(long, value_name = "N:NAME[=VALUE]", value_parser = set, requires = "machine")]
    set: Vec<(u64, Action)>,
    /// Before advance N, stand still for this many milliseconds
    #[arg(long, value_name = "N:MS", value_parser = freeze)]
    freeze: Vec<(u64, Action)>,
    /// Before advance N, let go of the tag that is held
    #[arg(long, value_name = "N", value_parser = release)]
    release: Vec<(u64, Action)>,
    #[command(flatten)]
    import: ImportArgs,
}

/// What a game would do between two advances.
#[derive(Clone)]
enum Action {
    Set(String, Parameter),
    Freeze(Ticks),
    Release,
}

impl Action {
    fn apply(&self, animator: &mut Animator) -> celplay::Result<()> {
        match self {
            Self::Set(name, Parameter::Bool(value)) => animator.set_bool(name, *value)?,
            Self::Set(name, Parameter::Number(value)) => animator.set_number(name, *value)?,
            Self::Set(name, _) => animator.trigger(name)?,
            Self::Freeze(time) => animator.freeze(*time),
            Self::Release => animator.release(),
        }
        Ok(())
    }
}

type Parsed<T> = Result<T, &'static str>;

fn milliseconds(text: &str) -> Parsed<Ticks> {
    let ms = text.parse().ok().filter(|ms: &f64| ms.is_finite() && *ms >= 0.0);
    ms.map(Ticks::from_ms_f64).ok_or("give a number of milliseconds from 0 up, such as 16.667")
}

fn speed(text: &str) -> Parsed<f32> {
    text.parse().ok().filter(|speed: &f32| speed.is_finite()).ok_or("give a number, such as 0.5 or -1")
}

fn advance_number(text: &str) -> Parsed<u64> {
    text.trim().parse().ok().filter(|&number| number > 0).ok_or("N is the number of an advance, counted from 1")
}

fn set(text: &str) -> Parsed<(u64, Action)> {
    let (advance, setting) = text.split_once(':').ok_or("write it as 3:strike, 3:grounded=true or 3:speed=1.5")?;
    let (name, value) = match setting.split_once('=').map(|(name, value)| (name, value.trim())) {
        None => (setting, Parameter::Trigger),
        Some((name, value)) => {
            let value = value.parse().map(Parameter::Bool).or_else(|_| speed(value).map(Parameter::Number));
            (name, value.or(Err("VALUE is true, false or a number"))?)
        }
    };
    Ok((advance_number(advance)?, Action::Set(name.trim().into(), value)))
}

fn freeze(text: &str) -> Parsed<(u64, Action)> {
    let (advance, time) = text.split_once(':').ok_or("write it as 3:80, for 80 milliseconds before advance 3")?;
    Ok((advance_number(advance)?, Action::Freeze(milliseconds(time.trim())?)))
}

fn release(text: &str) -> Parsed<(u64, Action)> {
    Ok((advance_number(text)?, Action::Release))
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let sprite = args.import.options().load(&args.file)?;
    warn_of(&sprite);
    let (mut animator, mut out) = (start(args, &sprite)?, JsonOut(out));
    // A wrong name is refused before the first line, however late its turn.
    let (mut rehearsal, mut actions) = (animator.clone(), BTreeMap::<u64, Vec<&Action>>::new());
    for (advance, action) in args.set.iter().chain(&args.freeze).chain(&args.release) {
        action.apply(&mut rehearsal).map_err(|error| error.in_file(args.machine.as_ref().unwrap_or(&args.file)))?;
        actions.entry(*advance).or_default().push(action);
    }
    for advance in 1..=args.steps {
        actions.remove(&advance).into_iter().flatten().try_for_each(|action| action.apply(&mut animator))?;
        animator.tick(args.dt);
        write_line(&animator, &mut out)?;
    }
    Ok(())
}

fn start(args: &Args, sprite: &Sprite) -> celplay::Result<Animator> {
    let mut animator = Animator::new(sprite.sheet());
    animator.set_flip_x(args.flip);
    animator.set_speed(args.speed);
    if let Some(file) = &args.machine {
        animator.set_machine(&celplay::load_machine(file, [sprite.sheet()])?)?;
    }
    let mut clips = args.clips.iter().map(|name| super::clip(sprite, Some(name)).map(|clip| clip.id()));
    let first = clips.next().unwrap_or(Ok(animator.clip().id()))?;
    let started = match &args.hold {
        Some(tag) => animator.restart(Play::new(first).hold(tag)),
        None => animator.play(first),
    };
    started.map_err(|error| error.in_file(sprite.path()))?;
    clips.try_for_each(|clip| animator.queue(clip?))?;
    Ok(animator)
}

fn write_line(animator: &Animator, out: &mut impl Write) -> io::Result<()> {
    let (pose, clip, state) = (animator.pose(), json!(animator.clip().name()), json!(animator.state()));
    write!(out, r#"{{"clip":{clip},"frame":{},"finished":{},"state":{state},"#, pose.frame(), animator.is_finished())?;
    write!(out, r#""boxes":{},"points":{},"motion":{}"#, boxes(pose), points(pose), point(animator.motion()))?;
    write_list("window", animator.hit_boxes().map(window_box), out)?;
    write_list("events", animator.events().map(|each| event(&each)), out)?;
    writeln!(out, "}}")
}

/// One by one, because a long `dt` can hold more than fit in memory.
fn write_list(key: &str, items: impl Iterator<Item = Value>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#","{key}":["#)?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "]")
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

fn point(Vec2 { x, y }: Vec2) -> Value {
    json!({"x": number(x), "y": number(y)})
}

fn rect(Rect { x, y, w, h }: Rect) -> Value {
    json!({"x": number(x), "y": number(y), "w": number(w), "h": number(h)})
}

fn boxes(pose: Pose<'_>) -> Value {
    by_name(pose.boxes().map(|found| (found.name, rect(found.rect))))
}

pub(super) fn points(pose: Pose<'_>) -> Value {
    by_name(pose.points().map(|(name, at)| (name, point(at))))
}

fn window_box(found: WindowBox<'_>) -> Value {
    let mut object = rect(found.rect);
    object["name"] = json!(found.name);
    object["data"] = json!(found.data.text.as_deref());
    object["swing"] = json!(found.swing);
    object
}

fn event(event: &Event) -> Value {
    match (event, event.entered()) {
        (Event::Frame(frame), _) => json!({"kind": event.kind(), "frame": frame}),
        (_, Some(entered)) => json!({"kind": event.kind(), "name": event.name(), "entered": entered}),
        (_, None) => json!({"kind": event.kind(), "name": event.name()}),
    }
}
