//! The scenarios: what each plays, and which answers it asks for.

use super::random::{EDITED_RIG, RIG, Random};
use super::replay::load;
use serde_json::{Value, json};

const KNIGHT: &str = "assets/knight.aseprite";
const DUELIST: &str = "assets/duel/duelist.aseprite";
const DIRECTIONS: &str = "tests/conformance/directions/directions.aseprite";
const INNER_TAGS: &str = "tests/conformance/subtags/subtags.aseprite";

const TIMING: &str = "clip frame finished time events";
const CHOOSING: &str = "play set restart queue queue queue stop";
const TRANSPORT: &str = "play restart queue speed speed pause seek_step seek_time";
const PLACING: &str = "play restart flip flip place place";

pub struct Scenario {
    pub name: &'static str,
    pub header: Value,
    /// Their keys, with spaces between.
    pub answers: &'static str,
    pub calls: Vec<Value>,
    is_wanted: fn(&str) -> bool,
    random: Random,
}

impl Scenario {
    fn new(name: &'static str, sprite: &str, answers: &'static str) -> Self {
        let header = json!({"sprite": sprite, "options": {}, "needs": [], "points": [], "tags": [], "mounts": []});
        Self { name, header, answers, calls: Vec::new(), is_wanted: |_| true, random: Random::new(name) }
    }

    fn with(mut self, key: &str, value: Value) -> Self {
        self.header[key] = value;
        self
    }

    fn among(self, is_wanted: fn(&str) -> bool) -> Self {
        Self { is_wanted, ..self }
    }

    fn clips(&self) -> Vec<String> {
        let sheet = load(&self.header["sprite"], &self.header);
        sheet.clips().map(|clip| clip.name().to_owned()).filter(|clip| (self.is_wanted)(clip)).collect()
    }

    fn then(mut self, calls: Value) -> Self {
        self.calls.extend_from_slice(calls.as_array().unwrap());
        self
    }

    /// Plays each clip, for a few short advances and then past its end.
    fn each_clip(mut self) -> Self {
        for clip in self.clips() {
            self.calls.push(json!(["play", clip, {}]));
            self.calls.extend([self.random.advance(), self.random.advance(), json!(["advance", 2.5])]);
        }
        self
    }

    /// So many advances, with the calls of `menu` at random between them.
    fn turns(mut self, count: usize, menu: &str) -> Self {
        let clips = self.clips();
        if self.calls.is_empty() {
            self.calls.push(json!(["play", clips[0], {}]));
        }
        self.calls.extend((0..count).flat_map(|_| self.random.turn(menu, &clips)));
        self
    }
}

pub fn all() -> Vec<Scenario> {
    playing()
        .into_iter()
        .chain(geometry())
        .chain(reloading())
        .chain(game_feel())
        .chain(rollback())
        .chain(machines())
        .collect()
}

fn playing() -> Vec<Scenario> {
    let is_outer = |clip: &str| !clip.starts_with("inner");
    vec![
        Scenario::new("directions", DIRECTIONS, TIMING).among(|clip| !clip.ends_with("x4")).each_clip(),
        Scenario::new("directions-transport", DIRECTIONS, TIMING).turns(150, TRANSPORT),
        Scenario::new("inner-tags", INNER_TAGS, TIMING).among(is_outer).each_clip(),
        Scenario::new("inner-tags-transport", INNER_TAGS, TIMING).among(is_outer).turns(150, TRANSPORT),
        Scenario::new("default-clip", "tests/conformance/layers/layers.aseprite", TIMING)
            .with("options", json!({"default_clip": "all"}))
            .each_clip(),
        Scenario::new("inner-tags-off", RIG, TIMING).with("options", json!({"inner_tags": false})).each_clip(),
        Scenario::new("queue", RIG, TIMING).turns(200, CHOOSING),
        Scenario::new("transport", KNIGHT, TIMING).turns(200, TRANSPORT),
        Scenario::new("texts", "tests/conformance/texts/texts.aseprite", TIMING).each_clip(),
        Scenario::new("missing-frames", "tests/conformance/gaps/ignore-empty.json", "clip time boxes")
            .turns(40, CHOOSING),
    ]
}

fn geometry() -> Vec<Scenario> {
    let parts = json!({"parts": ["cape", "armour", "helmet", "plume"]});
    vec![
        Scenario::new("boxes", RIG, "frame boxes").turns(60, PLACING),
        Scenario::new("export", "assets/knight.json", "clip frame events boxes").turns(60, PLACING),
        Scenario::new("slices", "tests/conformance/slices/slices.aseprite", "frame boxes points quads")
            .with("options", json!({"pivot": "hand"}))
            .with("points", json!(["hitbox", "hand", "panel"]))
            .turns(40, PLACING),
        // Two layers are named `point:hand`.
        Scenario::new("points", RIG, "frame points")
            .with("points", json!(["hand", "aim", "root", "hitbox"]))
            .turns(80, PLACING),
        Scenario::new("no-pivot", "tests/conformance/gaps/gaps.aseprite", "frame boxes quads").turns(40, PLACING),
        Scenario::new("parts", RIG, "frame quads")
            .with("options", parts)
            .turns(90, "play flip place show_part show_part show_part show_part"),
    ]
}

fn reloading() -> Vec<Scenario> {
    let is_in_both = |clip: &str| ["idle", "walk", "slash", "flurry", "retreat", "bow"].contains(&clip);
    vec![
        Scenario::new("reload", RIG, TIMING).among(is_in_both).turns(120, "play queue speed reload reload"),
        Scenario::new("reload-parts", RIG, "frame boxes quads")
            .with("options", json!({"parts": ["cape", "armour", "helmet", "plume"]}))
            .among(is_in_both)
            .turns(40, "play flip show_part reload"),
        // The edited sprite has no `sway`.
        Scenario::new("reload-lost-clip", RIG, TIMING).then(json!([
            ["play", "sway", {}],
            ["advance", 0.1],
            ["reload", EDITED_RIG],
            ["advance", 0.1],
            ["reload", RIG],
            ["play", "sway", {}],
            ["queue", "sway", {}],
            ["queue", "bow", {}],
            ["advance", 0.1],
            ["reload", EDITED_RIG],
            ["advance", 0.1],
            ["advance", 1]
        ])),
    ]
}

/// The sprite is drawn in place about its point `root`.
fn rooted(name: &'static str, sprite: &str, answers: &'static str) -> Scenario {
    Scenario::new(name, sprite, answers)
        .with("options", json!({"origin": "root"}))
        .with("tags", json!(["cancel", "drawn", "jabs"]))
}

fn game_feel() -> Vec<Scenario> {
    let has_blade = |clip: &str| ["slash", "flurry", "sway", "bow"].contains(&clip);
    let held = "clip frame finished events tags motion";
    vec![
        rooted("hold", RIG, held).turns(160, "hold hold hold release release queue"),
        rooted("hold-transport", RIG, held).turns(160, "hold hold hold release speed seek_step pause"),
        rooted("freeze", RIG, "clip frame time events").turns(100, "play queue freeze freeze freeze speed pause"),
        rooted("motion", RIG, "clip frame motion").each_clip().turns(160, "play queue speed flip seek_step freeze"),
        rooted("window", RIG, "frame window").among(has_blade).turns(45, "play play queue flip place hold release"),
        rooted("swings", DUELIST, "frame window").turns(100, "play restart queue queue stop speed freeze seek_step"),
        rooted("mounts", RIG, "frame mounts points")
            .with("points", json!(["root"]))
            .with("mounts", json!([["hand", "aim"], ["aim", "root"]]))
            .turns(80, PLACING),
    ]
}

fn rollback() -> Vec<Scenario> {
    vec![
        rooted("snapshot", RIG, "clip frame finished events tags motion")
            .with("needs", json!(["snapshot"]))
            .then(json!([["play", "walk", {}], ["snapshot"]]))
            .turns(120, "play queue hold release freeze speed flip snapshot snapshot restore restore"),
        rooted("snapshot-machine", DUELIST, "state frame events motion window")
            .with("needs", json!(["machine", "snapshot"]))
            .then(json!([["machine", "assets/duel/duelist.machine.toml"], ["snapshot"]]))
            .turns(90, "trigger:strike trigger:strike trigger:strike trigger:charge release snapshot snapshot restore"),
    ]
}

fn machines() -> Vec<Scenario> {
    vec![
        Scenario::new("machine", KNIGHT, "state clip frame events")
            .with("needs", json!(["machine"]))
            .then(json!([["machine", "assets/knight.machine.toml"]]))
            .turns(120, "set_number:speed set_number:speed set_number:speed trigger:attack trigger:jump trigger:hurt"),
        rooted("machine-feel", RIG, "state clip frame events tags motion")
            .with("needs", json!(["machine"]))
            .then(json!([["machine", "tests/scenarios/art/rig.machine.toml"]]))
            .turns(
                200,
                "trigger:strike trigger:strike trigger:strike trigger:draw set_bool:timid release release freeze",
            ),
    ]
}
