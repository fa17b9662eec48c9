//! Game feel, through `celplay trace`. Each value is worked out by the rules from `assets/scripts/rig.py`:
//!
//! | Clip | Frames | Milliseconds | The root's x | Inner tag |
//! | --- | --- | --- | --- | --- |
//! | walk, endless | 3-6 | 70 60 90 110 | 6 8 13 16 | |
//! | slash | 7-12 | 90 40 30 70 110 60 | 6 9 14 16 17 17 | cancel, 10-11 |
//! | flurry | 13-18 | 80 20 50 70 130 100 | 6 8 11 12 none 15 | jabs, 14-15 three times; cancel, 17 |
//! | sway, endless ping-pong | 19-21 | 50 130 70 | 7 10 15 | |
//! | retreat, reversed twice | 22-24 | 60 140 30 | 8 12 19 | |
//! | bow | 25-29 | 100 60 90 40 130 | 8 7 6 12 13 | drawn, 26-27 |

use crate::support::*;
use serde_json::{Value, json};

const MACHINE: &str = "--machine rig.machine.toml";

fn run(words: &str) -> Run {
    let project = Project::new();
    project.copy_folder(&repository("tests/scenarios/art"), "");
    project.run(&format!("trace rig.aseprite --origin root {words}"))
}

fn trace(words: &str) -> Vec<Value> {
    run(words).ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What stands at this path on each line.
fn column(words: &str, path: &str) -> Value {
    trace(words).iter().map(|line| line.pointer(path).unwrap().clone()).collect()
}

/// The state and the frame on each line.
fn places(words: &str) -> String {
    let place = |line: &Value| format!("{} {}", line["state"].as_str().unwrap(), line["frame"]);
    trace(&format!("{MACHINE} {words}")).iter().map(place).collect::<Vec<_>>().join(", ")
}

fn all<'a>(lines: &'a [Value], key: &'a str) -> impl Iterator<Item = &'a Value> {
    lines.iter().flat_map(move |line| line[key].as_array().unwrap())
}

fn blade_swings(words: &str) -> Vec<u64> {
    let lines = trace(words);
    all(&lines, "window")
        .filter(|found| found["name"] == "blade")
        .map(|found| found["swing"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_cancel_window_opens_at_its_first_instant_even_inside_a_long_advance() {
    // The window is from 160 to 340 ms. Flurry then has 40 ms at 200, and 140 at 300.
    assert_eq!(places("--set 1:strike --set 2:strike --dt 100 --steps 3"), "slash 8, flurry 13, flurry 15");
    assert_eq!(places("--set 1:strike --set 2:strike --dt 80 --steps 3"), "slash 7, flurry 13, flurry 14");
    assert_eq!(places("--set 1:strike --set 2:strike --dt 339 --steps 2"), "slash 11, flurry 16");
    // Pressed as it closes, the strike waits for the clip's end at 400, and begins another slash.
    assert_eq!(places("--set 1:strike --set 2:strike --dt 340 --steps 2"), "slash 12, slash 11");
}

#[test]
fn a_buffered_trigger_is_forgotten_unless_it_is_set_again() {
    let last_state =
        |sets: &str| column(&format!("{MACHINE} --set 1:strike {sets} --dt 5 --steps 40"), "/state")[39].clone();
    // Set at 5 ms it lasts until 155, and at 15 until 165. The window opens at 160.
    assert_eq!(last_state("--set 2:strike"), "slash");
    assert_eq!(last_state("--set 4:strike"), "flurry");
    assert_eq!(last_state("--set 2:strike --set 4:strike"), "flurry");
}

#[test]
fn a_transition_on_a_marker_is_taken_after_the_marker_and_only_at_that_instant() {
    let lines = trace(&format!("{MACHINE} --set 1:strike --set 1:timid=true --dt 145 --steps 1"));
    let place = |name: &str| all(&lines, "events").position(|event| event["name"] == name).unwrap();
    assert!(place("hit") < place("sway"));
    assert_eq!(lines[0]["frame"], 20, "sway begins at 90 ms, and has 55");
    assert_eq!(places("--set 1:strike --set 2:timid=true --dt 100 --steps 2"), "slash 8, slash 10");
}

#[test]
fn a_machine_counts_the_animators_time() {
    // Sway begins at 90 ms of the animator's time, and gives way at 290.
    let sway = "--set 1:strike --set 1:timid=true --dt 100";
    assert_eq!(places(&format!("{sway} --steps 3")), "sway 19, sway 20, move 0");
    assert_eq!(places(&format!("{sway} --steps 2 --speed 2")), "sway 20, move 0");
    assert_eq!(places(&format!("{sway} --steps 4 --freeze 2:100")), "sway 19, sway 19, sway 20, move 0");
    // The buffer of 150 ms outlasts a long freeze, and 240 ms at a quarter of the speed.
    assert_eq!(
        places("--set 1:strike --set 2:strike --freeze 2:200 --dt 100 --steps 4"),
        "slash 8, slash 8, slash 8, flurry 13"
    );
    assert_eq!(places("--set 1:strike --set 2:strike --speed 0.25 --dt 400 --steps 2"), "slash 8, flurry 13");
}

#[test]
fn a_held_tag_goes_round_and_ends_its_pass_when_it_is_released() {
    // Its rounds begin at 100, 250 and 400 ms. Released at 420, it ends at 550, and the clip at 720.
    let held = "bow --hold drawn --release 8 --dt 60 --steps 12";
    assert_eq!(column(held, "/frame"), json!([25, 26, 27, 27, 26, 27, 26, 27, 27, 29, 29, 29]));
    assert_eq!(column(held, "/finished").as_array().unwrap()[10..], [false, true]);
    let lines = trace(held);
    let count = |name: &str| all(&lines, "events").filter(|event| event["name"] == name).count();
    assert_eq!((count("creak"), count("drawn")), (3, 2), "a marker in each round; the tag entered and left once");
    assert_eq!(column("bow --hold drawn --release 1 --dt 420 --steps 1", "/finished"), json!([true]));
    assert_eq!(column("bow idle --hold drawn --dt 15160 --steps 1", "/frame"), json!([27]));
    assert_eq!(places("--set 1:draw --release 3 --dt 260 --steps 3"), "bow 26, bow 27, move 0");
}

#[test]
fn a_freeze_spends_the_callers_time_and_the_longer_one_holds() {
    assert_eq!(column("slash --freeze 2:130 --dt 100 --steps 4", "/frame"), json!([8, 8, 10, 11]));
    assert_eq!(column("slash --freeze 1:250 --freeze 2:10 --dt 100 --steps 4", "/frame"), json!([7, 7, 7, 9]));
    assert_eq!(column("slash --freeze 1:110 --freeze 2:110 --dt 100 --steps 3", "/frame"), json!([7, 7, 8]));
    assert_eq!(column("slash --freeze 1:50 --speed 2 --dt 100 --steps 1", "/frame"), json!([8]));
}

#[test]
fn the_window_holds_every_box_of_every_step_with_its_data() {
    let lines = trace("slash --flip --dt 200 --steps 1");
    let blades: Vec<_> = all(&lines, "window").filter(|found| found["name"] == "blade").cloned().collect();
    let blade = |[x, y, w, h]: [i32; 4], data| json!({"name": "blade", "x": x, "y": y, "w": w, "h": h, "data": data, "swing": 1});
    let expected = [
        blade([-11, -16, 6, 5], "sharp"),
        blade([-12, -16, 4, 3], "blunt"),
        blade([-13, -9, 8, 4], "blunt"),
        blade([-18, -9, 2, 2], "blunt"),
    ];
    assert_eq!(blades, expected);
    let data = |name: &str| {
        all(&lines, "window")
            .filter(|found| found["name"] == name)
            .map(|found| found["data"].clone())
            .collect::<Value>()
    };
    assert_eq!(data("hitbox"), json!([null, null, null, null]));
    assert_eq!(lines[0]["state"], Value::Null);
}

#[test]
fn a_swing_is_one_unbroken_run_of_steps() {
    assert_eq!(blade_swings("flurry --dt 1000 --steps 1"), [1, 2, 3, 4]);
    assert_eq!(blade_swings("slash slash --dt 1000 --steps 1"), [1, 1, 1, 1, 2, 2, 2, 2]);
    assert!(blade_swings("sway --dt 100 --steps 10").iter().all(|&swing| swing == 1));
}

#[test]
fn motion_is_the_roots_move_on_each_step_entered() {
    let total = |words: &str| column(&format!("{words} --steps 1"), "/motion/x")[0].clone();
    assert_eq!(column("walk --dt 70 --steps 2", "/motion"), json!([{"x": 2, "y": -1}, {"x": 5, "y": 1}]));
    assert_eq!(column("walk --flip --dt 70 --steps 1", "/motion"), json!([{"x": -2, "y": -1}]));
    assert_eq!(total("walk --dt 330"), 2 + 5 + 3 + 3, "starting again repeats the move before");
    assert_eq!(total("retreat --dt 1000"), -7 - 4 - 4 - 7 - 4);
    assert_eq!(total("sway --dt 380"), 3 + 5 - 5 - 3, "ping-pong only turns round");
    assert_eq!(total("flurry --dt 1000"), 2 + 3 + 2 * (3 + 3) + 1, "the steps beside an absent root add nothing");
    assert_eq!(total("slash bow --dt 400"), 17 - 6, "a clip's first step adds nothing");
    assert_eq!(total("bow --hold drawn --dt 400"), -5, "five steps entered, each adding -1");
    assert_eq!(column("walk --dt 70 --steps 2", "/points/root"), json!([{"x": 0, "y": 0}, {"x": 0, "y": 0}]));
}

#[test]
fn any_split_of_the_time_gives_the_same_events_swings_and_motion() {
    let outcome = |dt: usize| {
        let at = |ms: usize| ms / dt + 1;
        let script = format!(
            "--set 1:strike --set 1:speed=1 --set {}:strike --freeze {}:77 --set {}:draw --release {}",
            at(300),
            at(300),
            at(600),
            at(1800)
        );
        let lines = trace(&format!("{MACHINE} {script} --dt {dt} --steps {}", 3000 / dt));
        let mut swings: Vec<_> = all(&lines, "window")
            .filter(|found| found["name"] == "blade")
            .map(|found| found["swing"].clone())
            .collect();
        swings.dedup();
        let travel: f64 = lines.iter().map(|line| line["motion"]["x"].as_f64().unwrap()).sum();
        (all(&lines, "events").cloned().collect::<Vec<_>>(), swings, travel)
    };
    let whole = outcome(300);
    assert_eq!(whole.1, [1, 2, 3, 4, 5, 6]);
    for dt in [1, 10, 75] {
        assert_eq!(outcome(dt), whole, "at {dt} ms");
    }
}

#[test]
fn clips_play_within_a_machines_first_state() {
    assert_eq!(places("retreat --dt 400 --steps 2"), "move 22, move 2");
}

#[test]
fn a_wrong_name_is_refused_before_any_output_and_a_wrong_form_is_wrong_usage() {
    let refused = |words: &str, status, parts: &[&str]| {
        let run = run(&format!("{words} --dt 1 --steps 5"));
        assert_eq!(run.out, "");
        run.fails(status, parts);
    };
    refused("bow --hold drwan", 1, &["rig.aseprite", "\"drwan\"", "\"drawn\""]);
    refused(&format!("{MACHINE} --set 4:strik"), 1, &["rig.machine.toml", "\"strik\"", "\"strike\""]);
    refused(&format!("{MACHINE} --set 4:speed"), 1, &["\"speed\"", "number"]);
    refused("--machine nowhere.toml", 1, &["nowhere.toml"]);
    refused("", 2, &["CLIP"]);
    refused("bow --set 1:strike", 2, &["--machine"]);
    refused("bow --release 0", 2, &["counted from 1"]);
    refused(&format!("{MACHINE} --set strike"), 2, &["3:strike"]);
    refused(&format!("{MACHINE} --set 1:speed=nan"), 2, &["true, false or a number"]);
    for freeze in ["1:nan", "1:-5", "80"] {
        refused(&format!("bow --freeze {freeze}"), 2, &["milliseconds"]);
    }
}
