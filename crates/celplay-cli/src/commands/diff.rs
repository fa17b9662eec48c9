use crate::import_args::ImportArgs;
use crate::report::{Failure, JsonOut, Outcome, counted, plain, plain_lines, say};
use celplay::{Error, Options, Result, Sprite};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Say what changed between two versions of a sprite
///
/// The two may be of different kinds. Given the arguments that git passes to a diff driver, it acts as one.
#[derive(clap::Args)]
#[command(
    override_usage = "celplay diff [OPTIONS] <OLD> <NEW>",
    after_help = "Examples:\n  celplay diff knight.json knight.aseprite\n  git config diff.celplay.command 'celplay diff --'"
)]
pub struct Args {
    /// The old file and the new one
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the changes as JSON
    #[arg(long)]
    json: bool,
    /// Exit with status 1 if anything changed
    #[arg(long)]
    exit_code: bool,
    #[command(flatten)]
    import: ImportArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    let options = args.import.options();
    match &args.files[..] {
        [old, new] => compare(&options.load(old)?, &options.load(new)?, args, out),
        // git gives the path, then the file, hash and mode of each side. For a rename it adds two more.
        [path, old, _, mode, new, _, _, rest @ ..] if matches!(rest.len(), 0 | 2) && is_mode(mode) => {
            let renamed = rest.first().map(|new| format!(" -> {}", plain(new.display()))).unwrap_or_default();
            writeln!(out, "diff {}{renamed}", plain(path.display()))?;
            // Failing would make git drop the rest of its diff.
            match drive(old, new, &options, args, out) {
                Err(Failure::Input(error)) => Ok(writeln!(out, "cannot compare: {}", plain_lines(error))?),
                outcome => outcome,
            }
        }
        // For a file with a merge conflict, git gives the path alone.
        [path] if std::env::var_os("GIT_DIFF_PATH_COUNTER").is_some() => {
            Ok(writeln!(out, "diff {}\nunmerged", plain(path.display()))?)
        }
        _ => Err(Failure::Usage(Error::invalid("diff takes two files: OLD NEW"))),
    }
}

/// Such as 100644, or a dot for a file that is not there.
fn is_mode(word: &Path) -> bool {
    word.to_str().is_some_and(|word| word == "." || word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn drive(old: &Path, new: &Path, options: &Options, args: &Args, out: &mut dyn Write) -> Outcome {
    let side = |file: &Path| -> Result<_> { (file != Path::new("/dev/null")).then(|| options.load(file)).transpose() };
    let clips = |sprite: Sprite| counted(sprite.sheet().clips().len(), "clip");
    match (side(old)?, side(new)?) {
        (Some(old), Some(new)) => compare(&old, &new, args, out),
        (None, new) => Ok(writeln!(out, "a new sprite, with {}", new.map(clips).unwrap_or_default())?),
        (Some(old), None) => Ok(writeln!(out, "removed, with its {}", clips(old))?),
    }
}

fn compare(old: &Sprite, new: &Sprite, args: &Args, out: &mut dyn Write) -> Outcome {
    let changes = celplay::diff(old, new)?;
    if let Some(sprite) = [old, new].iter().find(|sprite| !sprite.has_pixels()) {
        say("note", format_args!("pictures are not compared, because {} has no PNG image", sprite.path().display()));
    }
    let printed = if args.json {
        writeln!(JsonOut(out), "{}", serde_json::json!({"changes": changes}))
    } else if changes.is_empty() {
        writeln!(out, "no changes")
    } else {
        changes.iter().try_for_each(|change| writeln!(out, "{}", plain(change)))
    };
    // A closed pipe must not hide the changes.
    if args.exit_code && !changes.is_empty() { Err(Failure::Reported) } else { Ok(printed?) }
}
