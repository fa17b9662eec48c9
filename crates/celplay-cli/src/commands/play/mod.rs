//! The terminal player.

mod controls;
mod picture;
mod player;
mod screen;
mod terminal;

use super::inspect;
use crate::import_args::ImportArgs;
use crate::report::Outcome;
use celplay::Watcher;
use crossterm::event::{Event, KeyEventKind};
use player::Player;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use terminal::Terminal;

const FRAME_TIME: Duration = Duration::from_millis(8);

/// Play a sprite in the terminal, and reload it whenever it is saved
///
/// When the output is no terminal, it lists the clips instead.
#[derive(clap::Args)]
#[command(after_help = "Keys:\n  up, down, tab  clip     space  pause    left, right  step    + -  speed\n  \
                        r  reverse    f  flip    b  boxes    enter  restart    q  quit\n\n\
                        Keys with --machine:\n  \
                        up, down, tab  parameter    enter, 1-9  fire, switch or raise it    [ ]  lower, raise\n  \
                        g  let go of a held tag     s  read the machine again, and start over\n\n\
                        Examples:\n  celplay play knight.aseprite attack\n  \
                        celplay play knight.aseprite --machine knight.machine.toml")]
pub struct Args {
    /// An .aseprite or .ase file, or a JSON export
    file: PathBuf,
    /// The clip to start with [default: the first]
    clip: Option<String>,
    /// Run this state machine, and let keys set its parameters
    #[arg(long, value_name = "FILE", conflicts_with = "clip")]
    machine: Option<PathBuf>,
    #[command(flatten)]
    import: ImportArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let options = args.import.options();
    let sprite = options.load(&args.file)?;
    let clip = super::clip(&sprite, args.clip.as_deref())?.id();
    sprite.check_images()?;
    let mut player = Player::new(sprite, clip, args.machine.as_deref())?;
    if !std::io::stdout().is_terminal() {
        inspect::print_clips(&player.sprite, out)?;
        return Ok(inspect::print_warnings(&player.sprite, out)?);
    }

    // It still plays where files cannot be watched.
    let watcher = Watcher::new().and_then(|mut watcher| watcher.load(&args.file, &options).map(|_| watcher));
    let mut watcher = watcher.map_err(|error| player.notify(error)).ok();
    let terminal = Terminal::enter()?;
    let (mut screen, mut last_time) = (screen::Screen::default(), Instant::now());
    while !terminal.is_asked_to_stop() {
        for reload in watcher.iter_mut().flat_map(Watcher::poll) {
            player.reload(reload.sprite);
            screen.forget_picture();
        }
        let now = Instant::now();
        player.advance(now - std::mem::replace(&mut last_time, now));
        screen.draw(&player, crossterm::terminal::size()?, out)?;
        match terminal.next_event(FRAME_TIME)? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release && !player.press(key)? => break,
            Some(Event::Resize(..)) => screen = screen::Screen::default(),
            _ => {}
        }
    }
    Ok(())
}
