//! From `celplay-love.zip` alone to a shipped game. The `celplay` program has no part in it.

use super::{play, unpacked_game};
use crate::support::*;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

/// Has the game pack itself, and then zips it as `game.love` without the native library and most of the sources.
fn shipped_game() -> Project {
    let project = unpacked_game();
    project.copy_knight("art/", &["aseprite"]);
    project.copy_knight("small/", &["aseprite"]);
    std::fs::remove_file(project.path("knight.aseprite")).unwrap();
    play(&project, "love", &[".", "developed", "native"], true);
    project.write("old/stored.aseprite", project.read("art/knight.aseprite"));
    let left_out = ["celplay/native/*", "art/*.aseprite", "duel/*.aseprite", "duel/*.gpl", ".saves/*"];
    Run::from(project.command("zip").args(["-qr", "game.love", ".", "-x"]).args(left_out).output().unwrap()).ok();
    project
}

#[cfg(unix)]
#[test]
#[ignore = "needs LÖVE and a display"]
fn a_game_packs_itself_and_runs_fused() {
    let project = shipped_game();
    let fuse = r#"cat "$(command -v love)" game.love >fused && chmod +x fused"#;
    Run::from(project.command("sh").args(["-c", fuse]).output().unwrap()).ok();
    play(&project, project.path("fused").to_str().unwrap(), &[], true);
}

#[test]
#[ignore = "needs LÖVE, a display, love.js and Chromium"]
fn a_game_packs_itself_and_runs_in_love_js() {
    let project = shipped_game();
    let build = ["--compatibility", "--title", "game", "--memory", "134217728", "game.love", "web"];
    Run::from(project.command("love.js").args(build).output().unwrap()).ok();

    let serve = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", "web"];
    let mut python = project.command("python3");
    let mut server = Stopped(python.args(serve).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let greeting = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let address = greeting.split(['(', ')']).nth(1).unwrap();

    // `timeout` only bounds a failure.
    let mut chromium = project.command("timeout");
    chromium.args(["240", "chromium", "--headless", "--enable-logging=stderr", "--enable-unsafe-swiftshader"]);
    chromium.args(["--no-first-run", "--disable-background-networking", "--disable-component-update"]);
    let is_root = Run::from(project.command("id").arg("-u").output().unwrap()).ok().trim() == "0";
    chromium.args(is_root.then_some("--no-sandbox")).args(["--disable-sync", "--user-data-dir=profile", address]);
    let mut browser = chromium.stderr(Stdio::piped()).spawn().unwrap();

    let mut console = String::new();
    for line in BufReader::new(browser.stderr.take().unwrap()).lines().map_while(Result::ok) {
        console.extend((!line.contains("dbus")).then(|| line + "\n"));
        if console.contains("The suite has") || console.contains("Uncaught") {
            break;
        }
    }
    // It hands the signal on to Chromium.
    project.command("kill").arg(browser.id().to_string()).output().unwrap();
    browser.wait().unwrap();
    assert!(console.contains("The suite has passed."), "{console}");
}

#[test]
#[ignore = "needs LuaJIT"]
fn luajit_alone_loads_the_knight() {
    let project = unpacked_game();
    assert_eq!(
        Run::from(project.command("luajit").arg("without_love.lua").output().unwrap()).ok(),
        "hit on frame 12\n"
    );
}
