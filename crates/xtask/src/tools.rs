//! Finding and running other programs.

use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Where the stages of `.ci/run` install the programs of one toolbox, such as `cross`.
pub fn toolbox(name: &str) -> PathBuf {
    let usual = || std::env::home_dir().unwrap_or_default().join(".cache/celplay-tools");
    std::env::var_os("CELPLAY_TOOLS").map_or_else(usual, PathBuf::from).join(name)
}

/// A program on the PATH, or else in the `bin` of a toolbox that the CI stage `stage` installs.
pub fn find(program: &str, toolbox_name: &str, stage: &str) -> Result<PathBuf> {
    let folder = toolbox(toolbox_name).join("bin");
    which::which(program).or_else(|_| which::which(folder.join(program))).ok().with_context(|| {
        format!("{program} is neither on the PATH nor in {}: install it, or run `.ci/run {stage}`", folder.display())
    })
}

/// Runs a command to its end, and gives what it printed. Its error output goes to the user.
pub fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {program}"))?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    // Some tools print their errors here, while cargo prints only its records of JSON.
    let said: String = printed.split_inclusive('\n').filter(|line| !line.starts_with('{')).collect();
    ensure!(output.status.success(), "{said}{program} failed with {}", output.status);
    Ok(printed)
}
