use crate::support::*;
use std::process::Stdio;

#[test]
fn a_folder_is_packed_without_twins_strangers_or_the_last_pack() {
    let project = Project::new();
    project.copy_knight("art/enemies/", &["json", "png"]);
    project.copy_knight("art/heroes/", &["aseprite", "json", "png"]);
    project.write("art/settings.json", "{\"frames\": 60}");
    project.write("art/._knight.aseprite", "a resource fork");
    for _ in 0..2 {
        assert!(project.run("pack art -o art/atlas.json --padding 0").ok().starts_with("Packed 2 sprites"));
    }
    let clips = project.json("inspect art/atlas.json --json")["clips"].clone();
    assert_eq!([&clips[0]["name"], &clips[7]["name"]], ["enemies/knight/idle", "heroes/knight/idle"]);
    assert_eq!(project.run("diff art/atlas.json art/atlas.json --sprite heroes/knight").ok(), "no changes\n");
}

#[test]
fn pack_never_replaces_an_input_or_its_image() {
    let project = Project::new();
    project.write("other.json", project.read("knight.json"));
    let before = ["knight.json", "knight.png"].map(|name| project.read(name));
    for words in ["pack knight.json -o knight.json", "pack other.json -o knight.json", "pack . -o ./knight.json"] {
        project.run(words).fails(1, &["one of the inputs"]);
    }
    project.run("pack knight.json -o knight.aseprite").fails(1, &["must end in .json"]);
    assert!(before == ["knight.json", "knight.png"].map(|name| project.read(name)));
}

#[test]
fn a_failed_pack_leaves_the_old_one_whole() {
    let project = Project::new();
    project.run("pack knight.aseprite -o out/atlas.json").ok();
    let before = ["out/atlas.json", "out/atlas.png"].map(|name| project.read(name));
    project.write("broken.aseprite", &project.read("knight.aseprite")[..3000]);
    project.run("pack knight.aseprite broken.aseprite -o out/atlas.json").fails(1, &["broken.aseprite: frame"]);
    project.run("pack knight.aseprite --max-size 16 -o out/atlas.json").fails(1, &["does not fit"]);
    assert!(before == ["out/atlas.json", "out/atlas.png"].map(|name| project.read(name)));
}

#[test]
fn a_stale_export_is_not_passed_off_as_its_native_twin() {
    let project = Project::new();
    project.run("pack --lua .").ok();
    assert!(["knight.json", "knight.aseprite"].iter().all(|name| project.text("knight.celplay.lua").contains(name)));
    project.replace("knight.json", "\"idle\"", "\"rest\"");
    assert!(project.run("pack --lua .").err.contains("knight.json is not packed"));
    assert!(!project.text("knight.celplay.lua").contains("knight.json"));
}

#[test]
fn watching_packs_again_after_saves_new_files_and_breakage() {
    for (flags, output) in [("-o atlas.json", "atlas.json"), ("--lua", "art/knight.celplay.lua")] {
        let project = Project::new();
        project.copy_knight("art/", &["json", "png"]);
        let log = std::fs::File::create(project.path("log")).unwrap();
        let words = format!("pack art --watch {flags}");
        let _watcher =
            Stopped(project.command(PROGRAM).args(words.split(' ')).stdout(Stdio::null()).stderr(log).spawn().unwrap());
        let holds =
            |file: &str, text: &str| std::fs::read_to_string(project.path(file)).is_ok_and(|pack| pack.contains(text));
        eventually("the first pack", || holds(output, "idle"));

        let whole = project.text("art/knight.json");
        project.write("art/knight.json", &whole[..900]);
        eventually("the error", || holds("log", "cut off"));
        assert!(holds(output, "idle"));
        project.write("art/knight.json", whole.replace("\"idle\"", "\"rest\""));
        eventually("the mended pack", || holds(output, "rest"));

        project.write("art/squire.aseprite", project.read("knight.aseprite"));
        eventually("the new sprite", || holds("atlas.json", "squire/idle") || holds("art/squire.celplay.lua", "idle"));
        assert_eq!(project.text("log").matches("error:").count(), 1);
    }
}

#[test]
fn install_love_writes_the_whole_library() {
    let project = Project::new();
    project.run("install-love game").ok();
    for file in std::fs::read_dir(repository("lua/celplay")).unwrap().map(Result::unwrap) {
        assert!(
            project.read(&format!("game/celplay/{}", file.file_name().display()))
                == std::fs::read(file.path()).unwrap()
        );
    }
}

#[test]
fn atlases_in_a_folder_are_not_packed_again() {
    let project = Project::new();
    for output in ["one", "two", "one"] {
        assert!(project.run(&format!("pack . -o {output}.json")).ok().starts_with("Packed 1 sprite "));
    }
}

#[test]
fn packing_a_folder_keeps_each_lua_packs_options_and_check_compares_them() {
    let project = Project::new();
    project.run("check --init knight.aseprite --part weapon").ok();
    assert!(project.text("celplay.toml").contains("options = { parts = [\"weapon\"] }\n"));
    project.run("pack --lua knight.aseprite --part weapon").ok();
    project.run("pack --lua .").ok();
    project.run("check").ok();
    project.run("pack --lua knight.aseprite").ok();
    project.run("check").fails(1, &["other options"]);
}

#[test]
fn check_finds_a_lua_pack_that_is_not_whole() {
    let project = Project::new();
    project.run("check --init knight.aseprite").ok();
    project.run("pack --lua knight.aseprite").ok();
    std::fs::remove_file(project.path("knight.celplay.png")).unwrap();
    project.run("check").fails(1, &["knight.celplay.png is gone"]);
    project.write("knight.celplay.lua", &project.read("knight.celplay.lua")[..1200]);
    project.run("check").fails(1, &["cut off"]);
}
