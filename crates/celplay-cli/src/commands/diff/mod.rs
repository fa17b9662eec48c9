mod comparison;

use super::gallery::page_options;
use crate::batch;
use crate::import_args::ImportArgs;
use crate::report::{Failure, JsonOut, Outcome, counted, plain, plain_lines, say};
use crate::write_args::WriteArgs;
use celplay::Error;
use celplay::internal::{Exhibit, outputs};
use comparison::{Comparison, Pair};
use serde_json::json;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Say what changed between two versions of a sprite, or of a folder of sprites
///
/// Two files may be of different kinds. Given the arguments that git passes to a diff driver, it acts as one.
#[derive(clap::Args)]
#[command(
    override_usage = "celplay diff [OPTIONS] <OLD> <NEW>",
    after_help = "Examples:\n  celplay diff knight.json knight.aseprite\n  celplay diff old/assets assets --html changes.html\n  git config diff.celplay.command 'celplay diff --'"
)]
pub struct Args {
    /// The old file or folder, and the new one
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also write one self-contained page, on which old and new play side by side
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the changes as JSON
    #[arg(long)]
    json: bool,
    /// Exit with status 1 if anything changed
    #[arg(long)]
    exit_code: bool,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    import: ImportArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    match (&args.paths[..], &args.html) {
        ([old, new], _) => compare(old, new, args, out),
        // git gives the path, then the file, hash and mode of each side. For a rename it adds two more.
        ([path, old, _, old_mode, new, _, new_mode, rename @ ..], None)
            if matches!(rename.len(), 0 | 2) && is_mode(old_mode) =>
        {
            let renamed = rename.first().map(|new| format!(" -> {}", plain(new.display()))).unwrap_or_default();
            writeln!(out, "diff {}{renamed}", plain(path.display()))?;
            // The file of a side that is not there is /dev/null, which on Windows may arrive as `nul`.
            let files = [(old, old_mode), (new, new_mode)].map(|(file, mode)| (mode != NO_MODE).then(|| file.clone()));
            let found = Pair { name: path.clone(), files }.compare(&args.import.options(), false);
            match found.errors.first() {
                // Failing would make git drop the rest of its diff.
                Some(error) => Ok(writeln!(out, "cannot compare: {}", plain_lines(error))?),
                None => report(&[found], false, args, out),
            }
        }
        // For a file with a merge conflict, git gives the path alone.
        ([path], None) if std::env::var_os("GIT_DIFF_PATH_COUNTER").is_some() => {
            Ok(writeln!(out, "diff {}\nunmerged", plain(path.display()))?)
        }
        _ => Err(Failure::Usage(Error::invalid("diff takes two files or two folders: OLD NEW"))),
    }
}

/// The mode that git gives a side that is not there.
const NO_MODE: &str = ".";

/// Such as 100644.
fn is_mode(word: &Path) -> bool {
    word.to_str().is_some_and(|word| word == NO_MODE || word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn compare(old: &Path, new: &Path, args: &Args, out: &mut dyn Write) -> Outcome {
    let is_folder = |path: &Path| path.metadata().map(|it| it.is_dir()).map_err(|cause| Error::io("read", path, cause));
    let are_folders = is_folder(old)?;
    if are_folders != is_folder(new)? {
        return Err(Failure::Usage(Error::invalid("diff takes two files or two folders, and not one of each")));
    }
    let pairs = if are_folders {
        Pair::all_in(old, new)?
    } else {
        vec![Pair { name: new.into(), files: [Some(old.into()), Some(new.into())] }]
    };
    let options = if args.html.is_some() { page_options(&args.import) } else { args.import.options() };
    let found = batch::each("Comparing", &pairs, |pair| Ok(pair.compare(&options, args.html.is_some())))?;
    found.iter().flat_map(|sprite| &sprite.errors).for_each(|error| say("error", error));
    if let Some(path) = &args.html {
        let page = Exhibit::diff_page(found.iter().flat_map(|sprite| &sprite.exhibit));
        args.write.write(outputs::file(path, page), found.iter().flat_map(|sprite| &sprite.inputs))?;
        say("note", format_args!("wrote {}", plain(path.display())));
    }
    report(&found, are_folders, args, out)
}

fn report(found: &[Comparison], are_folders: bool, args: &Args, out: &mut dyn Write) -> Outcome {
    for file in found.iter().flat_map(|sprite| &sprite.without_image) {
        say("note", format_args!("pictures are not compared, because {} has no image", file.display()));
    }
    let has_errors = found.iter().any(|sprite| !sprite.errors.is_empty());
    let changed: Vec<&Comparison> = found.iter().filter(|sprite| !sprite.changes.is_empty()).collect();
    let printed = match (changed.is_empty(), args.json) {
        (true, _) if has_errors => Ok(()),
        (_, true) => print_json(&changed, are_folders, out),
        (true, false) if are_folders => writeln!(out, "no changes in {}", counted(found.len(), "sprite")),
        (true, false) => writeln!(out, "no changes"),
        (false, false) => changed.iter().try_for_each(|sprite| print_text(sprite, are_folders, out)),
    };
    // A closed pipe must not hide the changes.
    if has_errors || (args.exit_code && !changed.is_empty()) { Err(Failure::Reported) } else { Ok(printed?) }
}

fn print_text(sprite: &Comparison, is_named: bool, out: &mut dyn Write) -> io::Result<()> {
    if is_named {
        writeln!(out, "diff {}", plain(sprite.name.display()))?;
    }
    sprite.changes.iter().try_for_each(|change| writeln!(out, "{}", plain(change)))
}

fn print_json(changed: &[&Comparison], are_named: bool, out: &mut dyn Write) -> io::Result<()> {
    let changes = changed.iter().flat_map(|sprite| {
        sprite.changes.iter().map(move |change| {
            let mut change = json!(change);
            if are_named {
                change["sprite"] = sprite.name.to_string_lossy().into();
            }
            change
        })
    });
    writeln!(JsonOut(out), "{}", json!({"changes": Vec::from_iter(changes)}))
}
