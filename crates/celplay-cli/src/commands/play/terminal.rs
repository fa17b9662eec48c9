use crossterm::event::{self, Event};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// The terminal in raw mode, on its alternate screen. It is put back on return, on a panic and on a signal to stop.
pub struct Terminal {
    stop: Arc<AtomicBool>,
    events: Receiver<io::Result<Event>>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let (sender, events) = mpsc::sync_channel(0);
        let terminal = Self { stop: Arc::default(), events };
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, terminal.stop.clone())?;
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, terminal.stop.clone())?;
        }
        // Before the message is printed, or it would vanish with the alternate screen.
        let print_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            print_panic(panic);
        }));
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
        // Once the terminal has been closed, crossterm's read never returns. On this thread it cannot hold up the exit.
        std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
        Ok(terminal)
    }

    pub fn next_event(&self, within: Duration) -> io::Result<Option<Event>> {
        self.events.recv_timeout(within).ok().transpose()
    }

    pub fn is_asked_to_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            restore();
        }
    }
}

/// The terminal may be gone, and then there is nothing to restore.
fn restore() {
    _ = execute!(io::stdout(), style::ResetColor, cursor::Show, EnableLineWrap, LeaveAlternateScreen);
    _ = terminal::disable_raw_mode();
}
