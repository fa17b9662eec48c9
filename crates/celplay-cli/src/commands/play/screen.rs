//! The player's layout: the picture beside the clip list, above the timeline, the events and the keys.

use super::picture::Shot;
use super::player::Player;
use crate::report::{Outcome, plain};
use celplay::Play;
use crossterm::style::Stylize;
use crossterm::{cursor, queue, terminal};
use std::fmt::Display;
use std::io::Write;
use unicode_width::UnicodeWidthChar;

const KEYS: &str = "↑↓ clip  space pause  ←→ step  +- speed  r reverse  f flip  b boxes  q quit";
const MACHINE_KEYS: &str = "↑↓ parameter  enter, 1-9 set  [] number  g let go  s start over  b boxes  q quit";
/// The title above the picture, and the four lines below it.
const OTHER_ROWS: u16 = 5;

/// What is on the terminal now, so that only lines that change are written.
#[derive(Default)]
pub struct Screen {
    lines: Vec<String>,
    picture: Option<(Shot, Vec<String>)>,
}

impl Screen {
    pub fn forget_picture(&mut self) {
        self.picture = None;
    }

    pub fn draw(&mut self, player: &Player, (columns, rows): (u16, u16), out: &mut dyn Write) -> Outcome {
        // A terminal that was never given a size reports none.
        let (columns, rows) = if columns == 0 || rows == 0 { (80, 24) } else { (columns, rows) };
        let (list_width, width) = ((columns / 4).min(28), usize::from(columns));
        let shot = Shot {
            frame: player.animator.pose().frame(),
            flip: player.animator.flip_x(),
            boxes: player.shows_boxes,
            columns: (columns - list_width).saturating_sub(1).max(1),
            rows: rows.saturating_sub(OTHER_ROWS).max(1),
        };
        let picture = match self.picture.take().filter(|(drawn, _)| *drawn == shot) {
            Some((_, picture)) => picture,
            None => shot.lines(&player.sprite)?,
        };

        let mut lines = vec![title(player, width)];
        let mut panel = side_panel(player, picture.len(), list_width.into()).into_iter();
        lines.extend(picture.iter().map(|picture| format!("{picture} {}", panel.next().unwrap_or_default())));
        lines.extend([
            timeline(player, width),
            cut(&status(player), width),
            events(player, width),
            cut(if player.controls.is_some() { MACHINE_KEYS } else { KEYS }, width).dim().to_string(),
        ]);
        self.picture = Some((shot, picture));
        self.write(lines, rows, out)
    }

    fn write(&mut self, lines: Vec<String>, rows: u16, out: &mut dyn Write) -> Outcome {
        let mut update = Vec::new();
        for (row, line) in (0..rows).zip(&lines).filter(|&(row, line)| self.lines.get(usize::from(row)) != Some(line)) {
            queue!(update, cursor::MoveTo(0, row), terminal::Clear(terminal::ClearType::CurrentLine))?;
            update.extend(line.bytes());
        }
        self.lines = lines;
        out.write_all(&update)?;
        Ok(out.flush()?)
    }
}

/// Plain text that takes at most `width` cells.
fn cut(text: &str, width: usize) -> String {
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= width
    };
    plain(text).chars().take_while(fits).collect()
}

fn title(player: &Player, width: usize) -> String {
    // An error names its own file, and needs all the room.
    if player.notice.starts_with("error:") {
        return cut(&player.notice, width).yellow().to_string();
    }
    let name = player.sprite.path().file_name().unwrap_or_default().display();
    let text = cut(&format!("{name}  {}  {}", player.animator.pose().canvas(), player.notice), width);
    if player.notice.contains(':') { text.yellow() } else { text.bold() }.to_string()
}

/// The clips, or else the machine's parameters above its states.
fn side_panel(player: &Player, rows: usize, width: usize) -> Vec<String> {
    let animator = &player.animator;
    let Some(controls) = &player.controls else {
        return list(player.sprite.sheet().clips().map(|clip| clip.name()), animator.clip().id().index(), rows, width);
    };
    let heading = |text: &str| cut(text, width).dim().to_string();
    let (parameters, states) = (controls.lines(animator), Vec::from_iter(controls.machine.states()));
    let present = states.iter().position(|&state| Some(state) == animator.state()).unwrap_or_default();
    let mut lines = vec![heading("PARAMETERS")];
    let room = rows.saturating_sub(3);
    lines.extend(list(parameters.iter(), controls.chosen, room.saturating_sub(states.len()).max(room / 2), width));
    lines.extend([String::new(), heading("STATES")]);
    lines.extend(list(states.iter(), present, rows.saturating_sub(lines.len()), width));
    lines
}

/// The lines around the marked one, as many as fit.
fn list(items: impl ExactSizeIterator<Item = impl Display>, marked: usize, rows: usize, width: usize) -> Vec<String> {
    let first = marked.saturating_sub(rows / 2).min(items.len().saturating_sub(rows));
    let line = |(index, item)| match index == marked {
        true => cut(&format!("▶ {item}"), width).cyan().bold().to_string(),
        false => cut(&format!("  {item}"), width),
    };
    items.enumerate().skip(first).take(rows).map(line).collect()
}

/// Each step as wide as it is long. The present one is lit, and a diamond begins each that has a marker.
fn timeline(player: &Player, width: usize) -> String {
    let (sheet, now) = (player.sprite.sheet(), player.animator.step());
    let Ok(mut probe) = celplay::Playhead::new(sheet, Play::new(player.animator.clip().id())) else {
        return String::new();
    };
    let mut step_at = |column: usize| {
        probe.seek_share(sheet, (column as f64 + 0.5) / width as f64);
        (probe.step(sheet), !probe.pose(sheet).data().is_empty())
    };
    let columns: Vec<(u64, bool)> = (0..width).map(&mut step_at).collect();
    let bars = columns.chunk_by(|a, b| a == b).map(|run| {
        let (step, has_marker) = run[0];
        let bar = format!(
            "{}{}",
            if has_marker { '◆' } else { '┝' },
            if step == now { "█" } else { "━" }.repeat(run.len() - 1)
        );
        if step == now { bar.cyan() } else { bar.dim() }.to_string()
    });
    bars.collect()
}

fn status(player: &Player) -> String {
    let (animator, clip) = (&player.animator, player.animator.clip());
    let flags = [
        (animator.is_paused(), "  paused"),
        (animator.is_holding(), "  held"),
        (animator.is_finished(), "  finished"),
        (animator.flip_x(), "  flipped"),
        (player.shows_boxes, "  boxes"),
    ];
    format!(
        "{}{}  step {}/{}  frame {}  {:4.0}/{} ms  speed {}{}",
        animator.state().map(|state| format!("state {state}  ")).unwrap_or_default(),
        clip.name(),
        animator.step() + 1,
        clip.step_count(),
        animator.pose().frame(),
        animator.time().as_ms().floor(),
        clip.duration_ms(),
        animator.speed(),
        flags.iter().filter_map(|&(is_on, word)| is_on.then_some(word)).collect::<String>(),
    )
}

fn events(player: &Player, width: usize) -> String {
    let latest: Vec<String> = player.events.iter().map(ToString::to_string).collect();
    cut(&latest.join(" ‹ "), width).yellow().to_string()
}
