//! Every command that writes, against files that are not its own, against itself, and against being killed.

use crate::support::*;
use std::collections::BTreeMap;
use std::process::Stdio;

/// Each command, and one of the files that it writes.
const WRITERS: [(&str, &str); 11] = [
    ("pack knight.aseprite -o out/a.json", "out/a.json"),
    ("pack knight.aseprite -o out/a.json", "out/a.png"),
    ("pack knight.aseprite -o out/a.json --max-size 70", "out/a.1.png"),
    ("pack --lua knight.aseprite", "knight.celplay.lua"),
    ("pack --lua knight.aseprite", "knight.celplay.png"),
    ("render knight.aseprite -o out/a.png", "out/a.png"),
    ("render knight.aseprite -o out/a.gif", "out/a.gif"),
    ("render knight.aseprite --frames out", "out/3.png"),
    ("names knight.aseprite --lang csharp -o out/a.cs", "out/a.cs"),
    ("gallery knight.aseprite -o out/a.html", "out/a.html"),
    ("diff knight.json knight.aseprite --html out/a.html", "out/a.html"),
];

fn files(project: &Project, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = std::fs::read_dir(project.path(folder)).into_iter().flatten().map(Result::unwrap);
    entries
        .filter_map(|entry| Some((entry.file_name().into_string().ok()?, std::fs::read(entry.path()).ok()?)))
        .collect()
}

#[test]
fn someone_elses_file_is_refused_by_name_before_anything_is_written_unless_forced() {
    for (words, output) in WRITERS.into_iter().chain([("install-love game", "game/celplay/init.lua")]) {
        let project = Project::new();
        project.write(output, if output.ends_with(".png") { project.read("knight.png") } else { "-- mine".into() });
        let all = || ["", "out", "game/celplay"].map(|folder| files(&project, folder));
        let before = all();
        project.run(words).fails(1, &[output, "celplay did not write", "--force"]);
        assert!(all() == before, "{words}");
        let theirs = project.read(output);
        project.run(&format!("{words} --force")).ok();
        assert!(project.read(output) != theirs, "{words}");
    }
}

#[test]
fn a_command_replaces_what_it_wrote_for_other_art() {
    for (words, output) in WRITERS {
        let project = Project::new();
        project.write(
            "knight.aseprite",
            std::fs::read(repository("tests/conformance/directions/directions.aseprite")).unwrap(),
        );
        project.run(&words.replace("70", "30")).ok();
        let before = project.read(output);
        project.copy_knight("", &["aseprite"]);
        project.run(words).ok();
        assert!(project.read(output) != before, "{words}");
    }
}

#[test]
fn a_file_that_another_command_wrote_or_that_was_painted_on_is_kept() {
    let project = Project::new();
    project.run("pack knight.aseprite -o a.json").ok();
    project.run("render knight.aseprite -o a.png").fails(1, &["a.png", "written by `celplay pack`"]);
    project.run("pack --lua knight.aseprite").ok();
    project.run("names knight.aseprite --lang lua -o knight.celplay.lua").fails(1, &["`celplay pack --lua`"]);
    // An editor that keeps the comments of the image that it saves.
    let (page, painted) = (project.read("a.png"), project.read("knight.png"));
    let pixels_at = |png: &[u8]| png.windows(4).position(|kind| kind == b"IDAT").unwrap() - 4;
    project.write("a.png", [&page[..pixels_at(&page)], &painted[pixels_at(&painted)..]].concat());
    project.run("pack knight.aseprite -o a.json").fails(1, &["a.png", "edited since"]);
}

#[test]
fn force_never_replaces_an_input() {
    let project = Project::new();
    project.run("render knight.json -o knight.png --force").fails(1, &["one of the inputs"]);
    project.run("pack . -o knight.json --force").fails(1, &["one of the inputs"]);
}

#[test]
fn the_released_packs_are_celplays_own_and_pages_that_are_left_over_go() {
    let project = Project::new();
    project.copy_folder(&repository("tests/formats/1"), "out/");
    project.write("out/stored.aseprite", project.read("knight.aseprite"));
    project.write("out/copy.json", project.read("out/pack.json"));
    project.run("pack knight.aseprite -o out/copy.json").ok();
    assert!(project.path("out/pack.1.png").exists());
    project.run("pack knight.aseprite -o out/pack.json").ok();
    assert!(!project.path("out/pack.1.png").exists());
    project.run("pack --lua out/stored.aseprite").ok();

    project.copy_folder(&repository("tests/formats/1"), "out/");
    project.write("out/pack.png", project.read("knight.png"));
    project.run("pack knight.aseprite -o out/pack.json").fails(1, &["pack.png", "celplay did not write"]);
}

#[test]
fn files_of_celplays_stay_its_own_through_a_checkout_a_formatter_or_a_merge_conflict() {
    let project = Project::new();
    let commands = ["pack knight.json -o a.json", "names knight.json --lang rust -o a.rs", "install-love game"];
    commands.iter().for_each(|words| _ = project.run(words).ok());
    let pack: serde_json::Value = serde_json::from_slice(&project.read("a.json")).unwrap();
    project.write("a.json", format!("{pack:#}").replacen('\n', "\n<<<<<<< HEAD\n", 1));
    let utf16 = format!("\u{feff}{}", project.text("a.rs"));
    project.write("a.rs", Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    for file in ["game/celplay/init.lua", "game/celplay/installed.txt"] {
        project.replace(file, "\n", "\r\n");
    }
    commands.iter().for_each(|words| _ = project.run(words).ok());
    project.replace("game/celplay/init.lua", "return", "return --[[ mine ]]");
    project.run("install-love game").fails(1, &["init.lua", "edited since"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_case_are_refused() {
    let project = Project::new();
    project.run("pack knight.aseprite -o Knight.json").fails(1, &["Knight.png", "only in case", "knight.png"]);
    project.run("render knight.json -o KNIGHT.png --force").fails(1, &["only in case"]);
    project.write("Knight.aseprite", project.read("knight.aseprite"));
    project.run("pack --lua .").fails(1, &["Knight.celplay.", "only in case"]);
    assert!(!project.path("Knight.celplay.lua").exists());
}

/// Two sprites whose packs have pages of the same sizes and other colours, so that only a mark tells a mixture.
fn rivals() -> Project {
    let project = Project::new();
    for (name, ms) in [("red", 10_u8), ("blue", 20)] {
        let rgba = Vec::from_iter((0..32).flat_map(|shade| [[ms, shade, 0, 255]; 4]).flatten());
        let image = celplay::Image::from_rgba(celplay::Size::new(2, 64), &rgba).unwrap();
        project.write(&format!("{name}.png"), image.to_png().unwrap());
        let frames =
            (0..32).map(|row| serde_json::json!({"frame": {"x": 0, "y": 2 * row, "w": 2, "h": 2}, "duration": ms}));
        project.write(&format!("{name}.json"), serde_json::json!({"frames": Vec::from_iter(frames)}).to_string());
    }
    project
}

fn start(project: &Project, rival: &str) -> Stopped {
    let words = ["pack", rival, "-o", "out/a.json", "--max-size", "4"];
    Stopped(project.command(PROGRAM).args(words).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
}

/// Whether the pack loads. If it does, its times and all its pages are of one sprite.
fn is_whole(project: &Project) -> bool {
    let Ok(pack) = celplay::load(project.path("out/a.json")) else { return false };
    for (index, frame) in pack.sheet().frames().iter().enumerate() {
        assert_eq!(u32::from(pack.frame_image(index).unwrap().pixel(0, 0)[0]), frame.duration_ms);
    }
    true
}

#[test]
fn racing_runs_leave_the_pack_of_one_of_them() {
    let project = rivals();
    for _ in 0..25 {
        for mut run in ["red.json", "blue.json", "red.json"].map(|rival| start(&project, rival)) {
            assert!(run.0.wait().unwrap().success());
        }
        assert!(is_whole(&project));
        assert_eq!(files(&project, "out").len(), 33);
    }
}

#[test]
fn a_killed_run_leaves_a_pack_that_is_whole_or_refused_and_the_next_clears_up() {
    let project = rivals();
    for round in 0..25 {
        assert!(start(&project, "red.json").0.wait().unwrap().success());
        assert!(is_whole(&project));
        assert_eq!(files(&project, "out").len(), 33);
        // Killed as it begins to write, or once some page is in place.
        let (page, mut run) = (format!("out/a.{}.png", 1 + round), start(&project, "blue.json"));
        let before = project.read(&page);
        let is_time = || {
            if round % 3 == 0 { project.path("out/.celplay-writing").exists() } else { project.read(&page) != before }
        };
        while run.0.try_wait().unwrap().is_none() && !is_time() {}
        drop(run);
        is_whole(&project);
    }
}

#[test]
fn a_page_of_another_run_is_refused() {
    let project = rivals();
    project.run("pack red.json -o out/a.json").ok();
    project.run("check --init out/a.json").ok();
    project.run("pack blue.json -o other/a.json").ok();
    project.write("out/a.png", project.read("other/a.png"));
    project.run("inspect out/a.json").fails(1, &["a.png", "another run"]);
    project.run("check").fails(1, &["another run"]);
}
