use crate::support::*;
use serde_json::{Value, json};
use std::process::Stdio;

#[test]
fn inspect_prints_tables_and_json() {
    let project = Project::new();
    assert!(project.run("inspect knight.json").ok().lines().any(|line| {
        line.split_whitespace().collect::<Vec<_>>().join(" ")
            == "attack 10 11 12 13 14 forward 1 600 ms hit@12 melee damage=12"
    }));
    let report = project.json("inspect knight.aseprite --json");
    let (frame, jump) = (&report["frames"][12], &report["clips"][3]);
    assert_eq!(
        json!([frame["duration_ms"], frame["slices"]["blade"], frame["pivot"], frame["data"]]),
        json!([40, {"x": 35, "y": 16, "w": 21, "h": 24}, {"x": 26, "y": 44}, ["hit"]])
    );
    assert_eq!(
        json!([jump["name"], jump["repeat"], jump["data"], jump["frames"]]),
        json!(["jump", 2, null, [15, 16, 17, 16, 15]])
    );
}

#[test]
fn trace_plays_the_queue_with_mirrored_boxes() {
    let out = Project::new().run("trace knight.json attack appear --dt 330.5 --steps 4 --flip").ok();
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let places: Value = lines.iter().map(|line| json!([line["clip"], line["frame"], line["finished"]])).collect();
    assert_eq!(
        places,
        json!([["attack", 12, false], ["appear", 23, false], ["appear", 23, false], ["appear", 20, true]])
    );
    assert_eq!(lines[0]["boxes"]["blade"], json!({"x": -30, "y": -28, "w": 21, "h": 24}));
    assert_eq!(lines[0]["events"].as_array().unwrap().last(), Some(&json!({"kind": "marker", "name": "hit"})));
}

#[test]
fn play_without_a_terminal_lists_the_clips_and_ends() {
    let out = Project::new().run("play knight.aseprite run").ok();
    assert!(out.contains("24 frames, 7 clips") && out.contains("appear") && out.lines().count() < 15, "{out}");
}

#[test]
fn bad_input_is_status_1_and_wrong_usage_status_2() {
    let project = Project::new();
    project.run("play knight.json atack").fails(1, &["error: knight.json: ", "did you mean \"attack\"", "\"appear\""]);
    project.run("trace knight.json idle swim --dt 1 --steps 1").fails(1, &["\"swim\""]);
    project.run("inspect nowhere.json").fails(1, &["nowhere.json: cannot read it"]);
    project.run("inspect knight.json --limits frames=5").fails(1, &["knight.json", "the limit is 5"]);
    std::fs::remove_file(project.path("knight.png")).unwrap();
    project.run("play knight.json").fails(1, &["image is missing", "knight.png", "help:"]);
    project.run("render knight.json --frames out").fails(1, &["image is missing"]);
    assert!(project.run("inspect knight.json").ok().contains("warning: its image is missing"));
    for usage in [
        "",
        "inspect",
        "trace knight.json idle --dt nan --steps 1",
        "pack knight.json",
        "diff knight.json",
        "inspect a --limits x=1",
    ] {
        project.run(usage).fails(2, &[]);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project = Project::new();
    let mut command = project.command(PROGRAM);
    let mut child = command
        .args("trace knight.json run --dt 16 --steps 999999999".split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.status, &*run.err), (0, ""));
}

#[test]
fn names_never_reach_a_terminal_as_commands() {
    let project = Project::new();
    project.write_odd_sprite("odd.json", "\x1b[2J\u{9b}\r\n::error::x");
    project.run("check --init odd.json").ok();
    project.write("celplay.toml", project.text("celplay.toml").replace("frames = 1", "frames = 2"));
    for words in [
        "inspect odd.json",
        "play odd.json",
        "play odd.json x",
        "diff knight.json odd.json",
        "check",
        "check --format github",
    ] {
        let run = project.run(words);
        let said = run.out + &run.err;
        assert!(
            said.contains("[2J") && !said.contains(['\x1b', '\u{9b}', '\r']) && !said.contains("\n::error::x"),
            "{words}: {said:?}"
        );
    }
}

#[test]
fn check_starts_from_todays_art_and_reports_in_three_forms() {
    let project = Project::new();
    project.write("package.json", "{}");
    assert!(project.run("check --init .").ok().contains("2 sprites"));
    project.run("check --init .").fails(1, &["celplay.toml: it exists already", "--force"]);
    project.run("check --init . --force").ok();
    project.run("check").ok();
    project.replace("knight.json", "\"idle\"", "\"Idle\"");
    project
        .run("check")
        .fails(1, &["error: knight.json: clip \"idle\" is gone; \"Idle\" has its frames", "it is stale", "2 problems"]);
    project
        .run("check --format github")
        .fails(1, &["::error file=knight.json,title=celplay missing-clip::clip \"idle\" is gone", "%0Ahelp: "]);
    let report: Value = serde_json::from_str(&project.run("check --json").out).unwrap();
    assert_eq!(
        json!([report["ok"], report["breaches"][0]["clip"], report["breaches"][1]["code"]]),
        json!([false, "idle", "stale"])
    );
}

#[test]
fn a_contract_keeps_the_options_that_it_was_started_with() {
    let project = Project::new();
    project.run("check --init knight.aseprite --skip-tags app* --pivot head --limits side=99").ok();
    assert!(project.text("celplay.toml").contains("app*") && !project.text("celplay.toml").contains("appear"));
    project.run("check").ok();
}

#[test]
fn diff_compares_across_kinds_of_file() {
    let project = Project::new();
    assert_eq!(project.run("diff knight.aseprite knight.json --exit-code").ok(), "no changes\n");
    project.replace("knight.json", "\"idle\"", "\"rest\"");
    assert_eq!(project.json("diff knight.aseprite knight.json --json")["changes"][0]["kind"], "renamed");
    project.run("diff knight.aseprite knight.json --exit-code").fails(1, &["clip \"rest\": renamed from \"idle\""]);
}

#[test]
#[ignore = "needs git"]
fn diff_works_as_gits_driver() {
    let project = Project::new();
    let git = |words: &[&str]| {
        Run::from(
            project
                .command("git")
                .args(["-c", "user.name=a", "-c", "user.email=a@example.org"])
                .args(words)
                .output()
                .unwrap(),
        )
        .ok()
    };
    project.write(".gitattributes", "*.aseprite diff=celplay\n");
    git(&["init"]);
    git(&["config", "diff.celplay.command", &format!("'{PROGRAM}' diff --")]);
    git(&["add", "."]);
    assert!(git(&["diff", "--cached", "knight.aseprite"]).contains("a new sprite, with 7 clips"));
    git(&["commit", "-m", "Add the knight"]);
    let mut bytes = project.read("knight.aseprite");
    bytes[136] = 250;
    project.write("knight.aseprite", &bytes);
    assert!(git(&["diff"]).starts_with("diff knight.aseprite\nclip \"idle\": duration 800 ms -> 810 ms\n"));
    project.write("knight.aseprite", &bytes[..999]);
    assert!(git(&["diff"]).contains("cannot compare"));
}

#[test]
fn names_are_printed_or_written_but_never_over_the_sprite() {
    let project = Project::new();
    assert!(project.run("names knight.json --lang rust").ok().contains("pub const FOOTSTEP: &str = \"footstep\";"));
    project.run("names knight.json --lang lua -o names.lua").ok();
    assert!(project.text("names.lua").contains("---@enum knight.Clip"));
    project.run("names knight.json --lang lua -o knight.png").fails(1, &["one of the inputs"]);
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let project = Project::new();
    let (help, script) = (project.run("--help").ok(), project.run("completions bash").ok());
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert_eq!(commands.len(), 11);
    for command in commands {
        assert!(project.run(&format!("{command} --help")).ok().contains(&format!("  celplay {command} ")), "{command}");
        assert!(script.contains(command));
    }
}

#[test]
fn wrong_usage_that_only_a_command_can_see_has_status_2() {
    let project = Project::new();
    project.run("check --hitbox body").fails(2, &["only with --init"]);
    project.run("render knight.json -o knight.jpg").fails(2, &["must end in .png"]);
    project.run("trace knight.json idle --dt 1 --steps 1 --speed nan").fails(2, &["give a number"]);
    project.run(&format!("diff --exit-code {}", ["knight.json"; 7].join(" "))).fails(2, &["two files"]);
}

#[test]
fn json_output_holds_nothing_that_a_terminal_obeys() {
    let (project, name) = (Project::new(), "é\u{9b}2J\u{202e}");
    project.write_odd_sprite("odd.json", name);
    assert!(!project.run("inspect odd.json --json").ok().contains(['\u{9b}', '\u{202e}']));
    assert_eq!(project.json("inspect odd.json --json")["clips"][0]["name"], name);
}
