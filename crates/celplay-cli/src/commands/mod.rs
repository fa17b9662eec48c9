//! One file for each command.

mod check;
mod completions;
mod diff;
mod gallery;
mod inspect;
mod install_love;
mod names;
mod pack;
mod play;
mod render;
mod trace;

use crate::report::Outcome;
use celplay::{Clip, Result, Sprite};
use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Inspect(inspect::Args),
    Trace(trace::Args),
    Render(render::Args),
    Gallery(gallery::Args),
    Pack(pack::Args),
    InstallLove(install_love::Args),
    Check(check::Args),
    Diff(diff::Args),
    Names(names::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        match self {
            Self::Play(args) => play::run(&args, out),
            Self::Inspect(args) => inspect::run(&args, out),
            Self::Trace(args) => trace::run(&args, out),
            Self::Render(args) => render::run(&args, out),
            Self::Gallery(args) => gallery::run(&args, out),
            Self::Pack(args) => pack::run(&args, out),
            Self::InstallLove(args) => install_love::run(&args, out),
            Self::Check(args) => check::run(&args, out),
            Self::Diff(args) => diff::run(&args, out),
            Self::Names(args) => names::run(&args, out),
            Self::Completions(args) => completions::run(&args, out),
        }
    }
}

/// The clip of this name, or the first if none is given.
fn clip<'a>(sprite: &'a Sprite, name: Option<&str>) -> Result<Clip<'a>> {
    let named = name.map(|name| sprite.sheet().clip(name).map_err(|error| error.in_file(sprite.path())));
    named.unwrap_or_else(|| Ok(sprite.sheet().clip_by_id(Default::default())))
}
