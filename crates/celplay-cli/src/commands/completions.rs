use crate::report::Outcome;
use clap::CommandFactory;
use std::io::Write;

/// Print a script that completes celplay's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  celplay completions bash > ~/.local/share/bash-completion/completions/celplay")]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Arguments::command(), "celplay", &mut script);
    Ok(out.write_all(&script)?)
}
