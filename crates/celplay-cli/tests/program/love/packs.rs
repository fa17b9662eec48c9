//! `pack --lua` and `install-love`, and what `check` makes of their files. These need no LÖVE.

use crate::support::*;
use celplay::Image;

fn image(project: &Project, name: &str) -> Image {
    Image::from_png(&project.read(name), &Default::default()).unwrap()
}

fn sheets(project: &Project) -> usize {
    project.text("knight.celplay.lua").matches("sheet = {").count()
}

#[test]
fn a_stale_export_is_not_passed_off_as_its_native_twin() {
    let project = Project::new();
    project.run("pack --lua .").ok();
    assert!(["knight.json", "knight.aseprite"].iter().all(|name| project.text("knight.celplay.lua").contains(name)));
    assert_eq!(sheets(&project), 1);
    project.replace("knight.json", "\"idle\"", "\"rest\"");
    assert!(project.run("pack --lua .").err.contains("knight.json: it differs from"));
    assert_eq!(sheets(&project), 2);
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
fn packing_a_folder_keeps_each_lua_packs_options_and_check_compares_them() {
    let project = Project::new();
    project.run("check --init knight.aseprite --part weapon").ok();
    assert!(project.text("celplay.toml").contains("options = { parts = [\"weapon\"] }\n"));
    project.run("pack --lua knight.aseprite --part weapon").ok();
    project.run("pack --lua .").ok();
    project.run("check").ok();
    std::fs::remove_file(project.path("knight.celplay.lua")).unwrap();
    project.run("pack --lua knight.aseprite").ok();
    project.run("check").fails(1, &["other options"]);
}

#[test]
fn check_finds_a_lua_pack_that_is_not_whole() {
    let project = Project::new();
    project.run("check --init knight.aseprite").ok();
    project.run("pack --lua knight.aseprite").ok();
    project.write("knight.celplay.png", project.read("knight.png"));
    project.run("check").fails(1, &["knight.celplay.png has changed"]);
    std::fs::remove_file(project.path("knight.celplay.png")).unwrap();
    project.run("check").fails(1, &["knight.celplay.png is gone"]);
    project.write("knight.celplay.lua", &project.read("knight.celplay.lua")[..1200]);
    project.run("check").fails(1, &["cut off"]);
}

#[test]
fn packing_a_folder_keeps_a_lua_packs_image_and_page_size() {
    let project = Project::new();
    project.copy_knight("art/", &["json", "png"]);
    project.write("skins/blue.png", project.read("knight.png"));
    project.write("art/squire.aseprite", project.read("knight.aseprite"));
    project.run("pack --lua art/knight.json --image skins/blue.png").ok();
    project.run("pack --lua art/squire.aseprite --max-size 70").ok();
    let packs = || ["art/knight.celplay.lua", "art/squire.celplay.lua"].map(|name| project.text(name));
    let before = packs();
    project.run("pack --lua art").ok();
    assert_eq!(before, packs());
    project.run("pack --lua art --padding 2").ok();
    assert!(packs()[1].contains("squire.celplay.1.png"));
    project.run("pack --lua art --max-size 4096").ok();
    assert!(!packs()[1].contains("squire.celplay.1.png"));
}

#[test]
fn an_export_that_lacks_only_properties_shares_its_native_files_lua_pack() {
    let project = Project::new();
    project.replace("knight.json", "\"damage\"", "\"unsupported\"");
    assert_eq!(project.run("pack --lua .").err, "");
    assert!(["knight.json", "damage"].iter().all(|part| project.text("knight.celplay.lua").contains(part)));
}

#[test]
fn check_holds_the_contract_against_what_a_lua_pack_leaves_in() {
    let project = Project::new();
    project.run("check --init knight.aseprite").ok();
    project.run("pack --lua knight.aseprite --skip-tags attack").ok();
    project.run("check").fails(1, &["knight.celplay.lua: clip \"attack\" is gone"]);
}

#[test]
fn two_native_files_cannot_share_a_lua_pack() {
    let project = Project::new();
    project.write("knight.ase", project.read("knight.aseprite"));
    project.run("pack --lua .").fails(1, &["knight.ase and", "rename or delete one"]);
}

#[test]
fn a_pack_keeps_each_set_of_options_and_shares_equal_pages() {
    let project = Project::new();
    for flags in ["", "--skip-tags idle", "--hitbox head", "--skip-tags idle"] {
        project.run(&format!("pack --lua knight.aseprite {flags}")).ok();
    }
    assert_eq!(sheets(&project), 3);
    assert!(!project.path("knight.celplay.1.png").exists());
    project.run("pack --lua knight.aseprite --skip-layers weapon").ok();
    assert_ne!(project.read("knight.celplay.png"), project.read("knight.celplay.1.png"));
}

#[test]
fn a_set_of_options_that_no_longer_loads_goes_when_another_is_asked_for() {
    let project = Project::new();
    project.run("pack --lua knight.json --slice head").ok();
    project.replace("knight.json", "\"head\"", "\"face\"");
    project.run("pack --lua .").fails(1, &["head"]);
    assert!(project.run("pack --lua knight.json --slice face").err.contains("no longer has the options"));
    assert_eq!(sheets(&project), 1);
}

#[test]
fn pages_are_plain_pngs_whatever_the_export_has() {
    let project = Project::new();
    let (pixels, size) = (image(&project, "knight.png"), image(&project, "knight.png").size());
    let [w, h] = [size.w, size.h].map(|side| (side as u16).to_le_bytes());
    let bgra = pixels.pixels().iter().flat_map(|&[r, g, b, a]| [b, g, r, a]);
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, w[0], w[1], h[0], h[1], 32, 0x28];
    project.write("knight.tga", header.into_iter().chain(bgra).collect::<Vec<u8>>());
    project.replace("knight.json", "knight.png", "knight.tga");
    project.run("pack --lua knight.json").ok();
    assert_eq!(image(&project, "knight.celplay.png"), pixels);

    let mut ordinary = Vec::new();
    let mut encoder = png::Encoder::new(&mut ordinary, size.w, size.h);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.rgba()).unwrap();
    assert!(project.read("knight.celplay.png").len() <= ordinary.len());
}

#[test]
fn an_export_is_laid_out_anew_on_pages_of_the_size_asked_for() {
    let project = Project::new();
    project.run("pack --lua knight.json --max-size 70").ok();
    for page in ["knight.celplay.png", "knight.celplay.1.png"] {
        let size = image(&project, page).size();
        assert!(size.w.max(size.h) <= 70);
    }
    project.run("pack --lua knight.json --max-size 8").fails(1, &["does not fit", "--max-size"]);
}

#[test]
fn files_that_are_not_its_own_are_replaced_only_by_force() {
    for (words, file) in [
        ("pack --lua knight.aseprite", "knight.celplay.lua"),
        ("pack --lua knight.aseprite", "knight.celplay.png"),
        ("install-love .", "celplay/art.lua"),
    ] {
        let project = Project::new();
        project.run(words).ok();
        let written = project.read(file);
        project.write(file, "-- mine");
        project.run(words).fails(1, &[file, "--force"]);
        assert_eq!(project.text(file), "-- mine");
        project.run(&format!("{words} --force")).ok();
        assert_eq!(project.read(file), written);
    }
}

#[test]
fn check_sees_an_image_that_has_come_in_front_of_the_packed_one() {
    let project = Project::new();
    project.replace("knight.json", "knight.png", "sheets/knight.png");
    project.run("check --init knight.json").ok();
    project.run("pack --lua knight.json").ok();
    project.run("check").ok();
    project.write("sheets/knight.png", project.read("knight.png"));
    project.run("check").fails(1, &["knight.png has changed"]);
}

#[test]
fn stored_packs_are_checked_and_packed_again_with_their_options() {
    for version in [1, 2] {
        let project = Project::new();
        project.copy_folder(&repository(&format!("tests/formats/{version}")), "stored/");
        for name in ["stored.celplay.lua", "stored.celplay.png"] {
            project.write(&format!("art/{name}"), project.read(&format!("stored/{name}")));
        }
        project.write("art/stored.aseprite", project.read("knight.aseprite"));
        project.run("check --init art/stored.aseprite --part weapon").ok();
        project.run("check").ok();
        project.write("art/stored.aseprite", [project.read("knight.aseprite"), vec![0]].concat());
        project.run("check").fails(1, &["stored.aseprite has changed"]);
        project.run("pack --lua art").ok();
        project.run("check").ok();
        assert!(project.text("art/stored.celplay.lua").contains("options = { parts = { \"weapon\" } }"));

        project.replace("art/stored.celplay.lua", "\"version\":2", "\"version\":3");
        project.run("check").fails(1, &["format version 3"]);
    }
}
