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
fn atlases_in_a_folder_are_not_packed_again() {
    let project = Project::new();
    for output in ["one", "two", "one"] {
        assert!(project.run(&format!("pack . -o {output}.json")).ok().starts_with("Packed 1 sprite "));
    }
}

#[test]
fn an_export_that_is_empty_or_not_fetched_is_not_dropped_from_a_folder() {
    for (content, cause) in [("", "empty"), ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull")] {
        let project = Project::new();
        project.copy_knight("art/", &["png"]);
        project.write("art/knight.json", content);
        project.write("art/save.json", content);
        project.write("art/squire.aseprite", project.read("knight.aseprite"));
        project.run("pack art -o atlas.json").fails(1, &["knight.json", cause]);
        std::fs::remove_file(project.path("art/knight.json")).unwrap();
        project.run("pack art -o atlas.json").ok();
    }
}

#[test]
fn a_broken_export_beside_its_native_file_does_not_stop_an_atlas() {
    let project = Project::new();
    project.replace("knight.json", "\"to\": 23", "\"to\": 999");
    project.run("pack . -o out/atlas.json").ok();
}

#[test]
fn titles_do_not_depend_on_how_the_folder_is_typed() {
    let project = Project::new();
    ["art/", "art/hero/"].into_iter().for_each(|folder| project.copy_knight(folder, &["aseprite"]));
    for (from, input) in [("", "art"), ("art", ".")] {
        let mut pack = project.command(PROGRAM);
        pack.current_dir(project.path(from)).args(["pack", input, "-o"]).arg(project.path("atlas.json"));
        Run::from(pack.output().unwrap()).ok();
        assert!(celplay::load(project.path("atlas.json")).unwrap().titles().eq(["hero/knight", "knight"]));
    }
}

#[test]
fn a_watched_sprite_that_cannot_be_packed_holds_up_no_other_and_its_folder_may_come_later() {
    let project = Project::new();
    project.copy_knight("art/", &["json"]);
    project.write("art/squire.aseprite", project.read("knight.aseprite"));
    let mut watch = project.command(PROGRAM);
    watch.args(["pack", "--lua", "--watch", "art", "late/knight.aseprite"]).stdout(Stdio::null()).stderr(Stdio::null());
    let _watcher = Stopped(watch.spawn().unwrap());
    eventually("the squire's pack", || project.path("art/squire.celplay.lua").exists());
    project.copy_knight("late/", &["aseprite"]);
    eventually("the late pack", || project.path("late/knight.celplay.lua").exists());
}

#[cfg(unix)]
#[test]
fn a_pack_behind_a_link_is_still_checked_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new();
    project.write("game/data/assets/atlas.json", "");
    symlink("game/data/assets", project.path("assets")).unwrap();
    std::fs::set_permissions(project.path("assets/atlas.json"), PermissionsExt::from_mode(0o600)).unwrap();
    project.run("pack knight.json -o assets/atlas.json").ok();
    assert_eq!(project.path("assets/atlas.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    project.run("check --init assets/atlas.json").ok();
    project.replace("knight.json", "\"duration\": 80", "\"duration\": 90");
    project.run("check").fails(1, &["stale"]);
}
