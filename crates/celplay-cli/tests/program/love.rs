//! The LÖVE library in real LÖVE. The suites themselves are in `lua/test`, and the tests that draw need a display.

mod packs;

use crate::support::*;

fn game() -> Project {
    let project = Project::new();
    project.copy_folder(&repository("lua/test"), "");
    project.run("install-love .").ok();
    project.run("pack --lua knight.aseprite knight.json").ok();
    project
}

/// Copies the conformance cases in, packs those that can be read, and lists them in `cases.txt`.
fn add_conformance(project: &Project) {
    project.copy_folder(&repository("tests/conformance"), "conformance/");
    let files = celplay::find_sprites(&[project.path("conformance")]).unwrap();
    let readable = files.iter().filter(|file| celplay::load(file).is_ok());
    let names: Vec<_> = readable.map(|file| file.strip_prefix(project.path("")).unwrap().to_str().unwrap()).collect();
    project.run(&format!("pack --lua {}", names.join(" "))).ok();
    project.write("cases.txt", names.join("\n"));
}

fn run_suite(project: &Project, game: &str, suite: &str, has_window: bool) {
    for way in ["pack"] {
        let mut love = project.command("love");
        love.args([game, suite, way]).env("CELPLAY", PROGRAM).envs(has_window.then_some(("CELPLAY_WINDOW", "1")));
        let run = Run::from(love.output().unwrap());
        assert_eq!(run.status, 0, "{suite}, by {way}:\n{}", run.err.chars().take(4000).collect::<String>());
    }
}

#[test]
#[ignore = "needs LÖVE"]
fn games_can_rely_on_it_without_a_window_and_inside_an_archive() {
    let project = game();
    add_conformance(&project);
    project.write_odd_sprite("odd.json", "\"]]\n--\\\0é");
    project.run("names odd.json --lang lua -o odd_names.lua").ok();
    let tags: Vec<_> =
        (0..40_000).map(|clip| serde_json::json!({"name": format!("clip {clip}"), "from": 0, "to": 0})).collect();
    let entry = serde_json::json!({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 1});
    project.write(
        "huge.json",
        serde_json::json!({"frames": [entry], "meta": {"image": "knight.png", "frameTags": tags}}).to_string(),
    );
    project.copy_knight("shipped/", &["aseprite"]);
    project.copy_knight("stale/", &["json", "png"]);
    project.copy_knight("crlf/", &["json", "png"]);
    project.run("pack --lua odd.json huge.json shipped stale crlf").ok();
    std::fs::remove_file(project.path("shipped/knight.aseprite")).unwrap();
    project.write("stale/knight.png", [project.read("knight.png"), vec![0]].concat());
    project.replace("crlf/knight.json", "\n", "\r\n");
    project.write("unpacked.json", &project.read("knight.json")[..500]);

    let sheet = celplay::load(project.path("knight.json")).unwrap().sheet().clone();
    let mistakes = ["atack", "IDLE", "rnu", "swim", "", "a\"\n\x01é"]
        .map(|clip| format!("{clip}|{}|", sheet.clip(clip).unwrap_err().in_file("knight.json")));
    project.write("mistakes.txt", mistakes.concat());
    project.copy_folder(&repository("tests/formats"), "formats/");
    project.copy_knight("skinned/", &["json", "png"]);
    project.run("pack --lua skinned --image knight.png").ok();
    project.copy_knight("fewer/", &["aseprite"]);
    project.run("pack --lua fewer --skip-tags idle --skip-tags run").ok();
    project.copy_knight("mixed/", &["aseprite"]);
    project.run("pack --lua mixed --skip-layers shadow").ok();
    let other_page = project.read("mixed/knight.celplay.png");
    project.run("pack --lua mixed/knight.aseprite").ok();
    project.write("mixed/knight.celplay.png", other_page);
    run_suite(&project, ".", "behaviour", false);

    Run::from(project.command("zip").args(["-qr", "game.love", "."]).output().unwrap()).ok();
    run_suite(&project, "game.love", "behaviour", false);
}

#[test]
#[ignore = "needs LÖVE and a display"]
fn real_pixels_equal_the_expected_pictures() {
    let project = game();
    add_conformance(&project);
    project.copy_knight("pages/", &["aseprite"]);
    project.copy_knight("parts/", &["aseprite"]);
    project.copy_knight("optimised/", &["aseprite"]);
    project.copy_knight("damaged/", &["aseprite"]);
    for words in [
        "pack --lua pages --max-size 70",
        "pack --lua parts --part weapon",
        "pack --lua optimised damaged",
        "pack knight.aseprite --max-size 70 -o atlas/all.json",
        "pack --lua atlas",
        "render knight.aseprite --frames frames",
        "render knight.aseprite --frames unarmed --skip-layers weapon",
    ] {
        project.run(words).ok();
    }
    // As an optimiser leaves it: the same pixels, without celplay's comment.
    let page = celplay::Image::from_png(&project.read("optimised/knight.celplay.png"), &Default::default()).unwrap();
    project.write("optimised/knight.celplay.png", page.to_png().unwrap());
    project.write("damaged/knight.celplay.png", &project.read("damaged/knight.celplay.png")[..500]);
    run_suite(&project, ".", "drawing", true);
}

#[test]
#[ignore = "needs LÖVE"]
fn saves_reach_a_running_game() {
    run_suite(&game(), ".", "reloading", false);
}

#[test]
#[ignore = "needs LÖVE and a display"]
fn the_example_passes_its_test_mode_and_draws() {
    let project = Project::new();
    project.copy_folder(&repository("examples/love"), "");
    project.copy_knight("assets/", &["aseprite"]);
    project.run("install-love .").ok();
    project.run("pack --lua assets").ok();
    for arguments in [&["--test"][..], &["--screenshot", "shot.png"]] {
        Run::from(project.command("love").arg(".").args(arguments).output().unwrap()).ok();
    }
    let shot = celplay::Image::from_png(&project.read("shot.png"), &Default::default()).unwrap();
    let trail = celplay::load(project.path("knight.aseprite")).unwrap().frame_image(12).unwrap().pixel(45, 20);
    assert!(shot.pixels().contains(&trail), "the sword's trail is on the screen");
}

#[test]
#[ignore = "needs lua-language-server"]
fn a_renamed_tag_fails_luas_type_check() {
    let project = Project::new();
    project.write("game/main.lua", "return require('knight').clips.IDLE\n");
    let problems = || {
        project.run("names knight.json --lang lua -o game/knight.lua").ok();
        Run::from(
            project
                .command("lua-language-server")
                .args(["--check=game", "--checklevel=Warning", "--logpath=log"])
                .output()
                .unwrap(),
        )
    };
    problems().ok();
    project.replace("knight.json", "\"idle\"", "\"rest\"");
    problems().fails(1, &["Undefined field `IDLE`"]);
}
