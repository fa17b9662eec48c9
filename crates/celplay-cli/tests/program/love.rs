//! The LÖVE library in real LÖVE, loaded both ways. The suites themselves are in `lua/test`.
//! `CELPLAY_LOVE_ZIP` must lead to a fresh `celplay-love.zip`, and the tests that draw need a display.

mod packs;
mod shipping;

use crate::support::*;

fn unzip_library(project: &Project, folder: &str) {
    let zip = std::env::var("CELPLAY_LOVE_ZIP").expect("run `cargo xtask release OUT --host --only love`");
    Run::from(project.command("unzip").args(["-q", &zip, "-d", folder]).output().unwrap()).ok();
}

/// The suites, the sample art and a stored pack, with the library as users download it.
fn unpacked_game() -> Project {
    let project = Project::new();
    project.copy_folder(&repository("lua/test"), "");
    project.copy_folder(&repository("assets/duel"), "duel/");
    for name in ["stored.celplay.lua", "stored.celplay.png"] {
        project.write(&format!("old/{name}"), std::fs::read(repository("tests/formats/1").join(name)).unwrap());
    }
    unzip_library(&project, ".");
    project
}

fn game() -> Project {
    let project = unpacked_game();
    project.run("install-love .").ok();
    project.run("pack --lua knight.aseprite knight.json duel").ok();
    project
}

/// Copies the conformance cases in, packs those that can be read, and lists them in `cases.txt`.
fn add_conformance(project: &Project) {
    project.copy_folder(&repository("tests/conformance"), "conformance/");
    let files = celplay::internal::find_sprites(&[project.path("conformance")]).unwrap();
    let readable = files.iter().filter(|file| celplay::load(file).is_ok());
    let names: Vec<_> = readable.map(|file| file.strip_prefix(project.path("")).unwrap().to_str().unwrap()).collect();
    project.run(&format!("pack --lua {}", names.join(" "))).ok();
    project.write("cases.txt", names.join("\n"));
}

/// Runs a game, with its save folder inside the project.
#[track_caller]
fn play(project: &Project, program: &str, arguments: &[&str], has_window: bool) {
    // After an error LÖVE waits in its window. The time only bounds a failure.
    let mut love = project.command("timeout");
    love.args(["--signal=KILL", "300", program])
        .args(arguments)
        .env("CELPLAY", PROGRAM)
        .env("XDG_DATA_HOME", project.path(".saves"));
    let run = Run::from(love.envs((!has_window).then_some(("CELPLAY_NO_WINDOW", "1"))).output().unwrap());
    assert_eq!(run.status, 0, "{arguments:?}:\n{}", (run.out + &run.err).chars().take(6000).collect::<String>());
}

#[track_caller]
fn run_suite(project: &Project, game: &str, suite: &str, has_window: bool) {
    for way in ["native", "pack"] {
        play(project, "love", &[game, suite, way], has_window);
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
    project.copy_knight("edited/", &["json", "png"]);
    project.replace("edited/knight.json", "\"hit\"", "\"finished\"");
    project.run("pack --lua edited").ok();
    unzip_library(&project, "lib");
    run_suite(&project, ".", "behaviour", false);
    run_suite(&project, ".", "feel", false);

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
    project.copy_knight("blank/", &["aseprite"]);
    project.copy_knight("damaged/", &["aseprite"]);
    project.copy_knight("small/", &["json", "png"]);
    add_panel(&project);
    for words in [
        "pack --lua pages --max-size 70",
        "pack --lua blank --skip-layers *",
        "pack --lua parts",
        "pack --lua parts --part weapon",
        "pack --lua small --max-size 70",
        "pack --lua panel.json",
        "render duel/duelist.aseprite --frames normals --map normal",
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
    run_suite(&project, ".", "batching", true);
}

/// A nine-patch of which each pixel has a colour of its own.
fn add_panel(project: &Project) {
    let rgba: Vec<u8> = (0..36).flat_map(|index| [7 * index, 255 - index, 0, 255]).collect();
    let image = celplay::Image::from_rgba(celplay::Size::new(6, 6), &rgba).unwrap();
    project.write("panel.png", image.to_png().unwrap());
    let rect = |x, y, side| serde_json::json!({"x": x, "y": y, "w": side, "h": side});
    let key = serde_json::json!({"frame": 0, "bounds": rect(1, 1, 4), "center": rect(1, 2, 1)});
    let meta = serde_json::json!({"slices": [{"name": "panel", "keys": [key]}]});
    let frames = serde_json::json!([{"frame": rect(0, 0, 6), "duration": 100}]);
    project.write("panel.json", serde_json::json!({"frames": frames, "meta": meta}).to_string());
}

#[test]
#[ignore = "needs LÖVE"]
fn the_command_that_an_error_advises_mends_it() {
    play(&game(), "love", &[".", "advice", "pack"], false);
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
    _ = ["celplay", "assets"].map(|folder| std::fs::remove_dir_all(project.path(folder)));
    project.copy_folder(&repository("assets/duel"), "assets/");
    unzip_library(&project, ".");
    for mode in ["--test", "--pack"] {
        play(&project, "love", &[".", mode], true);
    }
    play(&project, "love", &[".", "--screenshot", "native.png"], true);
    std::fs::remove_dir_all(project.path("celplay/native")).unwrap();
    play(&project, "love", &[".", "--test"], true);
    let shot = celplay::Image::from_png(&project.read("native.png"), &Default::default()).unwrap();
    let flame = celplay::load(project.path("assets/effects.aseprite")).unwrap().frame_image(0).unwrap();
    assert!(flame.pixels().iter().any(|pixel| pixel[3] == 255 && shot.pixels().contains(pixel)), "the flame shows");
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
