//! Work on many files at once.

use celplay::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

/// Does `work` on each item, on all cores, with a progress bar if standard error is a terminal. Results keep their
/// order, and the error is that of the first item that fails.
pub fn each<I: Sync, T: Send>(
    doing: &'static str,
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(items.len() as u64)
        .with_style(style)
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear);
    let results: Vec<Result<T>> = items.par_iter().map(|item| (work(item), bar.inc(1)).0).collect();
    results.into_iter().collect()
}

/// Does one long piece of work, with a spinner if standard error is a terminal.
pub fn one<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(doing).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(std::time::Duration::from_millis(100));
    work()
}
