//! Times celplay's plugin beside its two peers, in headless Bevy apps. Given a folder, it loads the largest sprite too.

mod apps;
mod loading;
mod playing;

use celplay_bench::Outcome;
use celplay_bench::inputs::small_and_large_of_arguments;

fn main() -> Outcome<()> {
    for (note, bytes) in small_and_large_of_arguments()? {
        loading::run(&note, &bytes)?.iter().for_each(|row| println!("{row}"));
    }
    for (count, is_serial) in [(1_000, false), (1_000, true), (100_000, false)] {
        playing::run(count, is_serial)?.iter().for_each(|row| println!("{row}"));
    }
    Ok(())
}
