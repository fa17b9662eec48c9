//! What users stored with each released format version opens whole. The files in `tests/formats` are never edited:
//! a new version gets a new folder.

use crate::support::*;
use celplay::*;

fn fighter() -> Animator {
    let (sprite, mut hero) = (knight(), Animator::new(knight().sheet()));
    hero.set_machine(&load_machine("tests/formats/1/machine.toml", [sprite.sheet()]).unwrap()).unwrap();
    hero
}

/// An animator with something in every field of its snapshot.
fn busy_fighter() -> Animator {
    let mut hero = fighter();
    hero.add_marker("hurt", 1, "flash").unwrap();
    hero.set_number("speed", 2.0).unwrap();
    hero.set_speed(0.7);
    hero.set_flip_x(true);
    hero.advance(0.123);
    hero.trigger("attack").unwrap();
    hero.advance(0.031);
    hero.queue(Play::new("hurt").repeat(1).direction(Direction::Reverse).fade(0.05).ending(Ending::Hide)).unwrap();
    hero
}

#[test]
fn a_version_1_snapshot_replays_alike() {
    let (mut original, mut restored) = (busy_fighter(), fighter());
    restored.restore(&serde_json::from_value(json("tests/formats/1/snapshot.json")).unwrap()).unwrap();
    let weights = |hero: &Animator| hero.blend().map(|blend| (blend.pose.frame(), blend.weight)).collect::<Vec<_>>();
    assert_eq!((restored.playhead(), weights(&restored)), (original.playhead(), weights(&original)));
    assert_eq!((restored.speed(), restored.flip_x(), restored.time_in_state()), (0.7, true, Ticks::from_ms(31)));
    assert!(restored.advance(2.0).eq(original.advance(2.0)));
}

#[test]
fn a_snapshot_survives_serde_and_one_from_the_future_is_refused() {
    let mut saved = serde_json::to_value(busy_fighter().snapshot()).unwrap();
    assert_eq!(serde_json::from_str::<Snapshot>(&saved.to_string()).unwrap(), busy_fighter().snapshot());
    saved["version"] = 3.into();
    assert_mentions(fighter().restore(&serde_json::from_value(saved).unwrap()).unwrap_err(), &["format version 3"]);
}

#[test]
fn a_version_1_pack_opens_whole() {
    let pack = load("tests/formats/1/pack.json").unwrap();
    assert_eq!((pack.pages().len(), pack.unpack("knight").unwrap().sheet().parts().len()), (2, 1));
    assert_same(&pack.unpack("knight").unwrap(), &Options::new().part("cape").load("assets/knight.aseprite").unwrap());
    assert_same(&pack.unpack("ignore-empty").unwrap(), &load(case("gaps/ignore-empty.json")).unwrap());
}

#[test]
fn a_version_2_pack_opens_whole_and_keeps_its_contract() {
    let (pack, options) = (load("tests/formats/2/pack.json").unwrap(), Options::new().part("body").origin("hand"));
    let fighter = pack.unpack("fighter").unwrap();
    assert_same(&fighter, &options.load("tests/formats/2/art/fighter.aseprite").unwrap());
    let (sheet, normal) = (fighter.sheet(), fighter.map("normal").unwrap());
    assert_eq!((sheet.source().pixel_ratio, sheet.user_data().text.as_deref()), (Some(Size::new(2, 1)), Some("text")));
    assert_eq!((sheet.origin(0), pixels(&normal, 0)[0]), (Some(Vec2::new(1.0, 0.0)), [0, 0, 255, 255]));
    check("tests/formats/2/celplay.toml").unwrap().assert_ok();
}

#[test]
fn a_version_1_pack_with_a_part_in_a_group_is_fresh() {
    let (folder, options) = (Folder::new(), Options::new().part("sword"));
    let source = folder.copy("assets/knight.aseprite", "knight.aseprite");
    folder.pack(&[options.load(source).unwrap()], Packing::default(), &options);
    folder.edit("pack.json", |pack| {
        let own = &mut pack["meta"]["celplay"];
        own["version"] = 1.into();
        assert_eq!(own["parts"][0].as_array_mut().unwrap().pop().unwrap(), "weapon/sword");
    });
    check(folder.write("celplay.toml", "[sprites.'pack.json']")).unwrap().assert_ok();
}

#[test]
fn a_version_1_contract_holds() {
    check("tests/formats/1/celplay.toml").unwrap().assert_ok();
}

#[test]
fn files_from_the_future_are_refused_by_their_version() {
    let folder = Folder::new();
    folder.pack(&[knight()], Packing::default(), &Options::new());
    assert_mentions(
        load(folder.edit("pack.json", |pack| pack["meta"]["celplay"]["version"] = 99.into())).unwrap_err(),
        &["format version 99"],
    );
    assert_mentions(check(folder.write("celplay.toml", "version = 2")).unwrap_err(), &["format version 2"]);
    let machine = folder.write("machine.toml", "version = 2\ndefault = 'idle'");
    assert_mentions(load_machine(machine, [knight().sheet()]).unwrap_err(), &["machine.toml", "format version 2"]);
}

#[test]
fn a_mistake_in_a_machine_file_names_its_line() {
    let refusal = |toml: &str| machine_from_toml(format!("default = 'idle'\n{toml}")).unwrap_err();
    assert_mentions(refusal("[[transitions]]\nto = 'run'\nplay = { fade = 80 }"), &["line 4", "`fade`", "fade_ms"]);
    assert_mentions(refusal("[parameters]\njump = 'triger'"), &["line 3", "\"trigger\""]);
}
