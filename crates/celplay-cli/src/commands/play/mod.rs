//! The terminal player.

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
                        Example:\n  celplay play knight.aseprite attack")]
pub struct Args {
    /// An .aseprite or .ase file, or a JSON export
    file: PathBuf,
    /// The clip to start with [default: the first]
    clip: Option<String>,
    #[command(flatten)]
    import: ImportArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let options = args.import.options();
    let sprite = options.load(&args.file)?;
    let clip = super::clip(&sprite, args.clip.as_deref())?.id();
    sprite.check_images()?;
    if !std::io::stdout().is_terminal() {
        inspect::print_clips(&sprite, out)?;
        return Ok(inspect::print_warnings(&sprite, out)?);
    }

    let mut player = Player::new(sprite, clip)?;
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
