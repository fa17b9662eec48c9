//! Plays without drawing, and prints what a game would see.

mod action;
mod line;

pub(super) use line::{by_name, points};

use crate::import_args::ImportArgs;
use crate::report::{JsonOut, Outcome, warn_of};
use action::Action;
use celplay::{Animator, Play, Sprite, Ticks};
use std::collections::BTreeMap;
use std::io::Write;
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
    #[arg(long, value_name = "MS", value_parser = action::milliseconds)]
    dt: Ticks,
    /// The number of advances
    #[arg(long, value_name = "N")]
    steps: u64,
    /// Mirror left and right
    #[arg(long)]
    flip: bool,
    /// Multiply time; a negative speed plays backwards
    #[arg(long, default_value_t = 1.0, allow_negative_numbers = true, value_parser = action::number)]
    speed: f32,
    /// Run this state machine. Any clips play within its first state
    #[arg(long, value_name = "FILE")]
    machine: Option<PathBuf>,
    /// Go round this inner tag of the first clip until --release
    #[arg(long, value_name = "TAG")]
    hold: Option<String>,
    /// Before advance N, counted from 1, set a parameter to true, false or a number; without a value, a trigger
    #[arg(long, value_name = "N:NAME[=VALUE]", value_parser = action::set, requires = "machine")]
    set: Vec<(u64, Action)>,
    /// Before advance N, stand still for this many milliseconds
    #[arg(long, value_name = "N:MS", value_parser = action::freeze)]
    freeze: Vec<(u64, Action)>,
    /// Before advance N, let go of the tag that is held
    #[arg(long, value_name = "N", value_parser = action::release)]
    release: Vec<(u64, Action)>,
    #[command(flatten)]
    import: ImportArgs,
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
        line::write_line(&animator, &mut out)?;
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
