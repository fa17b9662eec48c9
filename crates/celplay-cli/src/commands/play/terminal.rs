use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The terminal in raw mode, on its alternate screen. It is put back on return, on a panic and on a signal to stop.
pub struct Terminal {
    stop: Arc<AtomicBool>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let terminal = Self { stop: Arc::default() };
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
        Ok(terminal)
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
