//! The program's commands, each from the start of its process to the end.

use celplay_bench::Outcome;
use celplay_bench::inputs::{natives, retimed_knight, small_and_large, write_sprites};
use celplay_bench::measure::{Row, median, nanos_since};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const OF_ONE: [&str; 7] = [
    "inspect one.aseprite --json",
    "trace one.aseprite CLIP --dt 16.667 --steps 1000",
    "render one.aseprite -o out/clip.png",
    "render one.aseprite -o out/clip.gif",
    "render one.aseprite --frames out",
    "diff one.aseprite one.aseprite",
    "names one.aseprite --lang rust",
];
const OF_MANY: [&str; 5] =
    ["pack art -o out/atlas.json", "gallery art -o out/sprites.html", "check --init art", "check", "pack --lua art"];

pub fn run(files: &[PathBuf]) -> Outcome<Vec<Row>> {
    let program = beside_this()?;
    let (natives, mut rows) = (natives(files)?, Vec::new());
    for (note, bytes) in small_and_large(&natives) {
        let project = tempfile::tempdir()?;
        std::fs::write(project.path().join("one.aseprite"), &bytes)?;
        let clip = celplay::from_bytes(&bytes)?.sheet().clip_by_id(Default::default()).name().to_owned();
        for words in OF_ONE {
            let arguments: Vec<&str> = words.split(' ').map(|word| if word == "CLIP" { &clip } else { word }).collect();
            rows.push(Row::new(words.replace(" one.aseprite", ""), time(&program, project.path(), &arguments)?, &note));
        }
    }

    let [own, made_up] = [tempfile::tempdir()?, tempfile::tempdir()?];
    std::fs::create_dir(own.path().join("art"))?;
    for (index, bytes) in natives.iter().enumerate() {
        std::fs::write(own.path().join(format!("art/{index}.aseprite")), bytes)?;
    }
    write_sprites(&made_up.path().join("art"), 1_000)?;
    let projects = [(format!("{} native files", natives.len()), &own), ("1000 exports".to_owned(), &made_up)];
    for (note, project) in projects.iter().skip(natives.is_empty().into()) {
        for words in OF_MANY {
            rows.push(Row::new(words, time(&program, project.path(), &Vec::from_iter(words.split(' ')))?, note));
        }
    }

    // `script` gives the player a terminal. Its status line has the length of `idle`, whose other frames take 560 ms.
    let mut play = Command::new("script");
    play.args(["-qfc", "\"$CELPLAY\" play knight.aseprite", "/dev/null"]).env("CELPLAY", &program);
    let shown = after_saves(play, b'm', |ms| format!("/{} m", 560 + u32::from(ms)))?;
    rows.push(Row::new("play", shown, "from saving the knight to the change on the terminal"));
    let mut watch = Command::new(&program);
    watch.args(["pack", "--lua", "--watch", "."]);
    rows.push(Row::new(
        "pack --lua --watch",
        after_saves(watch, b'\n', |_| "Packed".into())?,
        "from saving him to his pack",
    ));
    Ok(rows)
}

pub fn beside_this() -> Outcome<PathBuf> {
    let program = std::env::current_exe()?.with_file_name(format!("celplay{}", std::env::consts::EXE_SUFFIX));
    if !program.is_file() {
        return Err("there is no `celplay` beside this program: build it with `cargo build --release`".into());
    }
    Ok(program)
}

pub fn time(program: &Path, project: &Path, arguments: &[&str]) -> Outcome<f64> {
    let once = |_| {
        // An output that would not change is not written, which would flatter every run but the first.
        _ = std::fs::remove_dir_all(project.join("out"));
        if arguments.contains(&"--init") {
            _ = std::fs::remove_file(project.join("celplay.toml"));
        }
        for file in std::fs::read_dir(project.join("art")).into_iter().flatten().flatten() {
            if file.file_name().to_string_lossy().contains(".celplay.") {
                std::fs::remove_file(file.path())?;
            }
        }
        let start = Instant::now();
        let run = Command::new(program).args(arguments).current_dir(project).output()?;
        if !run.status.success() {
            return Err(format!("{arguments:?} failed: {}", String::from_utf8_lossy(&run.stderr)).into());
        }
        Ok(nanos_since(start))
    };
    Ok(median((0..5).map(once).collect::<Outcome<_>>()?))
}

/// The time from a save of the knight until the command prints its `sign`. Its output is read up to each `end`.
fn after_saves(mut command: Command, end: u8, sign: impl Fn(u8) -> String) -> Outcome<f64> {
    let project = tempfile::tempdir()?;
    let path = project.path().join("knight.aseprite");
    std::fs::write(&path, retimed_knight(1))?;
    let mut child = command.current_dir(project.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut output = BufReader::new(child.stdout.take().ok_or("it has no output")?).split(end);
    let mut wait_for = |ms: u8| {
        let is_sign = |piece: &Vec<u8>| String::from_utf8_lossy(&[piece, &[end][..]].concat()).contains(&sign(ms));
        output.by_ref().map_while(Result::ok).find(is_sign).ok_or("it ended early")
    };
    wait_for(1)?;
    let mut times = Vec::new();
    for ms in 2..=10 {
        // Each save then comes at another moment of the command's own polling.
        std::thread::sleep(Duration::from_millis(ms.into()));
        let saved = Instant::now();
        std::fs::write(&path, retimed_knight(ms))?;
        wait_for(ms)?;
        times.push(nanos_since(saved));
    }
    child.kill()?;
    child.wait()?;
    Ok(median(times))
}
