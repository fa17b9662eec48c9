use celplay::{Outputs, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

/// What every command that writes files has.
#[derive(clap::Args)]
pub struct WriteArgs {
    /// Replace files that celplay did not write, or that were edited since; an input is never replaced
    #[arg(long)]
    pub force: bool,
}

/// Whether a signal may end the program at once, and the last one that came.
static SIGNALS: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
    let (may_end, last) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for signal in [SIGINT, SIGTERM] {
        _ = flag::register_conditional_default(signal, Arc::clone(&may_end));
        _ = flag::register_usize(signal, Arc::clone(&last), signal as usize);
    }
    (may_end, last)
});

impl WriteArgs {
    /// Ctrl-C waits until the files are in place, so that it leaves no pack in halves.
    pub fn write<'a>(&self, outputs: Outputs, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        let (may_end, last) = &*SIGNALS;
        may_end.store(false, SeqCst);
        let written = outputs.force(self.force).write(inputs);
        may_end.store(true, SeqCst);
        if let signal @ 1.. = last.load(SeqCst) {
            _ = low_level::emulate_default_handler(signal as i32);
        }
        written
    }
}
