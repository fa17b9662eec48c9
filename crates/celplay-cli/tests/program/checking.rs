//! `check` passes only where the game would load its art.

use crate::support::*;
use std::fs;

const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";

/// Art in a folder, its atlas, and a contract for that.
fn packed(inputs: &str) -> Project {
    let project = Project::new();
    for name in ["art/hero.aseprite", "art/foes/squire.aseprite"] {
        project.write(name, project.read("knight.aseprite"));
    }
    project.run(&format!("pack {inputs} -o assets/atlas.json")).ok();
    project.write("celplay.toml", "[sprites.'assets/atlas.json']");
    project.run("check").ok();
    project
}

fn rename(project: &Project, from: &str, to: &str) {
    fs::create_dir_all(project.path(to).parent().unwrap()).unwrap();
    fs::rename(project.path(from), project.path(to)).unwrap();
}

#[test]
fn an_image_that_does_not_decode_fails() {
    for (sprite, image) in [("knight.json", "knight.png"), ("assets/atlas.json", "assets/atlas.png")] {
        let project = packed("art");
        project.write("celplay.toml", format!("[sprites.'{sprite}']\nsource = false"));
        let whole = project.read(image);
        for damaged in [&[][..], &whole[..whole.len() / 2], &whole[..40], LFS_POINTER.as_bytes(), b"<html>"] {
            project.write(image, damaged);
            project.run("check").fails(1, &[image, "help:"]);
        }
        fs::remove_file(project.path(image)).unwrap();
        project.run("check").fails(1, &["image is missing"]);
        project.write("celplay.toml", format!("[sprites.'{sprite}']\nsource = false\nimage = false"));
        project.run("check").ok();
    }
}

#[test]
fn a_source_that_was_added_renamed_or_deleted_fails() {
    let project = packed("art");
    project.write("art/foes/page.aseprite", project.read("knight.aseprite"));
    project.run("check").fails(1, &["assets/atlas.json", "lacks art/foes/page.aseprite", "celplay pack"]);
    fs::remove_dir_all(project.path("art/foes")).unwrap();
    project.run("check").fails(1, &["art/foes/squire.aseprite, which is not there"]);

    for inputs in ["art", "art/hero.aseprite"] {
        let project = packed(inputs);
        rename(&project, "art/hero.aseprite", "art/king.aseprite");
        project.run("check").fails(1, &["art/hero.aseprite, which is not there"]);
    }
}

#[test]
fn a_sprite_beside_the_files_that_were_packed_by_name_is_no_breach() {
    let project = packed("art/hero.aseprite");
    project.write("art/sketch.aseprite", project.read("knight.aseprite"));
    project.run("check").ok();
}

#[test]
fn an_atlas_or_art_that_has_moved_fails() {
    let project = packed("art");
    rename(&project, "assets", "game/data");
    project.write("celplay.toml", "[sprites.'game/data/atlas.json']");
    project.run("check").fails(1, &["has moved", "squire.aseprite"]);

    let project = packed("art");
    rename(&project, "art", "drawings");
    project.run("check").fails(1, &["has moved", "drawings"]);
}

#[test]
fn an_atlas_that_has_moved_away_from_art_outside_the_contracts_folder_fails() {
    let project = packed("art");
    rename(&project, "assets", "game/data");
    project.write("game/celplay.toml", "[sprites.'data/atlas.json']");
    project.run("check game").fails(1, &["has moved", "squire.aseprite"]);
    // What lies beyond its repository is not the project's.
    project.write("game/.git/HEAD", "");
    project.run("check game").ok();
}

#[test]
fn a_checkout_with_the_packs_and_no_art_passes() {
    let project = packed("art");
    project.copy_folder(&project.path("assets"), "checkout/assets/");
    project.write("checkout/celplay.toml", project.read("celplay.toml"));
    project.run("check checkout").ok();
    project.write("checkout/art/README.md", "The art is in another repository.");
    project.run("check checkout").ok();
}

#[test]
fn a_part_or_slice_that_the_game_names_must_be_there() {
    let project = Project::new();
    let check = |keys: &str| {
        project.write("celplay.toml", format!("[sprites.'knight.aseprite']\n{keys}"));
        project.run("check")
    };
    check("options = { parts = ['cape', 'we*'], pivot = 'head' }\nparts = ['weapon']").ok();
    check("options = { parts = ['cloak'] }").fails(1, &["`parts` names \"cloak\""]);
    check("options = { parts = ['we*'] }\nparts = ['weapons']").fails(1, &["part \"weapons\" is gone", "\"weapon\""]);
    check("options = { rules = { hitbox = 'body' } }").fails(1, &["`hitbox` names \"body\""]);
    check("maps = ['normal']").fails(1, &["map \"normal\" is gone"]);
}

#[test]
fn a_first_contract_passes_where_the_options_suit_only_some_sprites() {
    let project = Project::new();
    project.write("still.aseprite", fs::read(repository("tests/conformance/still/still.aseprite")).unwrap());
    let words = "knight.aseprite still.aseprite --part cape --pivot head";
    project.run(&format!("pack --lua {words}")).ok();
    project.run(&format!("check --init {words}")).ok();
    assert!(project.text("celplay.toml").contains("\nparts = [\"cape\"]"));
    project.run("check").ok();
}

#[test]
fn a_lua_pack_that_was_deleted_or_never_made_fails() {
    let project = Project::new();
    project.run("pack --lua knight.aseprite").ok();
    project.run("check --init knight.aseprite").ok();
    fs::remove_file(project.path("knight.celplay.lua")).unwrap();
    project.write("by-hand.toml", "[sprites.'knight.aseprite']");
    project.run("check by-hand.toml").fails(1, &["knight.celplay.lua", "is missing", "pack --lua"]);
    fs::remove_file(project.path("knight.celplay.png")).unwrap();
    project.run("check").fails(1, &["knight.celplay.lua", "is missing"]);
    project.run("check by-hand.toml").ok();
    project.write("main.lua", "");
    project.run("install-love .").ok();
    project.run("check by-hand.toml").fails(1, &["is missing"]);
}

#[test]
fn a_machine_must_build_with_its_sprite() {
    let project = Project::new();
    project.copy_knight("", &["machine.toml"]);
    project.run("check --init knight.json").ok();
    assert!(project.text("celplay.toml").contains("machines = [\"knight.machine.toml\"]"));
    project.write("celplay.toml", "[sprites.'knight.json']\nsource = false\nmachines = ['.\\knight.machine.toml']");
    project.run("check").ok();
    project.replace("knight.json", "\"run\"", "\"jog\"");
    project.run("check").fails(1, &["knight.machine.toml: with knight.json", "\"run\""]);
    fs::remove_file(project.path("knight.machine.toml")).unwrap();
    project.run("check").fails(1, &["knight.machine.toml", "cannot read"]);
}

#[cfg(unix)]
#[test]
fn a_first_contract_passes_whatever_the_names() {
    let project = Project::new();
    project.write_odd_sprite("a\\b \"c\" 'é'.json", "back\\slash \"\"\" \n \u{7f}");
    project.run("check --init .").ok();
    project.run("check").ok();
}

#[test]
fn annotations_name_files_from_the_root_of_the_repository() {
    let project = Project::new();
    project.write(".git/HEAD", "");
    project.copy_knight("art/", &["aseprite"]);
    project.write("game/celplay.toml", "[sprites.'../art/knight.aseprite'.clips]\nswim = {}");
    let from_game = |contract: &std::path::Path| {
        let mut check = project.command(PROGRAM);
        Run::from(
            check
                .current_dir(project.path("game"))
                .args(["check", "--format", "github"])
                .arg(contract)
                .output()
                .unwrap(),
        )
    };
    for contract in [".".into(), project.path("game/celplay.toml")] {
        from_game(&contract).fails(1, &["::error file=art/knight.aseprite,"]);
    }
    project.write("game/celplay.toml", "sprite = 1");
    from_game(".".as_ref()).fails(1, &["::error file=game/celplay.toml,"]);
}

#[test]
fn a_checkout_with_only_lua_packs_is_held_to_the_contract() {
    let project = Project::new();
    for name in ["directions", "subtags", "slices", "texts", "names"] {
        let art = fs::read(repository(&format!("tests/conformance/{name}/{name}.aseprite"))).unwrap();
        project.write(&format!("game/{name}.aseprite"), art);
    }
    project.copy_knight("game/", &["aseprite"]);
    project.run("pack --lua game").ok();
    project.run("check game/celplay.toml --init game").ok();
    rename(&project, "game/knight.aseprite", "game/king.aseprite");
    project.run("check game").fails(1, &["knight.aseprite: cannot read"]);
    for name in ["directions", "subtags", "slices", "texts", "names", "king"] {
        fs::remove_file(project.path(&format!("game/{name}.aseprite"))).unwrap();
    }
    project.run("check game").ok();
    project.replace("game/celplay.toml", "time_ms = 320", "time_ms = 321");
    fs::remove_file(project.path("game/texts.celplay.png")).unwrap();
    project.run("check game").fails(1, &["knight.celplay.lua: in clip \"attack\"", "texts.celplay.png is gone"]);
}

#[test]
fn a_lua_pack_has_the_contracts_options_but_for_names_that_pick_nothing() {
    let project = Project::new();
    project.copy_knight("game/", &["aseprite"]);
    project.run("pack --lua game --pivot blade --part weapon").ok();
    project.write("game/celplay.toml", "[sprites.'knight.aseprite']\noptions = { pivot = 'blade' }");
    project.run("check game").fails(1, &["other options than the contract gives"]);

    let options = "--hitbox blade --part wings --origin tail --only-layers weapon --only-layers horn";
    project.run(&format!("pack --lua game {options}")).ok();
    project.run("pack --lua game --skip-tags idle").ok();
    project.run(&format!("check game --init game --force {options}")).ok();
    project.run("check game").ok();
    fs::remove_file(project.path("game/knight.aseprite")).unwrap();
    project.run("check game").ok();

    // Another set of the pack has the clip, but the game does not play that one.
    project.write("game/celplay.toml", "[sprites.'knight.aseprite']\noptions.skip_tags = ['idle']\nclips.idle = {}");
    project.run("check game").fails(1, &["clip \"idle\" is gone"]);
}

#[test]
fn no_contract_is_written_for_a_sprite_that_only_layers_leaves_blank() {
    let project = Project::new();
    project.run("check --init knight.aseprite --only-layers horn").fails(1, &["knight.aseprite", "none of its layers"]);
    assert!(!project.path("celplay.toml").exists());
}

#[test]
fn one_slice_of_an_export_or_a_pack_is_stale_only_when_its_source_changes() {
    let project = Project::new();
    project.run("pack knight.aseprite -o pack.json").ok();
    project.run("check --init knight.json pack.json --slice hitbox").ok();
    project.run("check").ok();
    project.write("knight.aseprite", fs::read(repository("tests/conformance/slices/slices.aseprite")).unwrap());
    project.run("check").fails(1, &["knight.json: it is stale", "pack.json: it is stale"]);
}

#[test]
fn a_damaged_pack_and_a_merged_export_are_each_given_their_own_cure() {
    let project = Project::new();
    project.run("pack knight.aseprite -o pack.json").ok();
    project.replace("pack.json", "\"meta\"", "<<<<<<< HEAD\n\"meta\"");
    project.run("inspect pack.json").fails(1, &["not valid JSON", "run `celplay pack` again"]);
    project.write("celplay.toml", "[sprites.'knight.json']\noptions.skip_layers = ['shadow']");
    project.run("check").fails(1, &["its layers are merged", "Split Layers"]);
}

#[test]
fn a_forced_contract_replaces_no_file_that_it_was_made_from() {
    let project = Project::new();
    project.copy_knight("", &["machine.toml"]);
    for input in ["knight.json", "knight.png", "knight.machine.toml"] {
        project.run(&format!("check {input} --init knight.json --force")).fails(1, &["one of the inputs"]);
    }
}
