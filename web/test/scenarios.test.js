import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Animator, load, Machine } from "celplay";
import { assertNear, at } from "./support.js";

const files = readdirSync(at("tests/scenarios")).filter((file) => file.endsWith(".json"));
assert.ok(files.length > 0);

function wording({ kind, name, frame, entered }) {
  return `${kind} ${name ?? frame}${entered === undefined ? "" : entered ? " entered" : " left"}`;
}

async function replay(scenario) {
  const sprite = await load(at(scenario.sprite), scenario.options);
  const hero = new Animator(sprite);
  const [expected, place] = [{}, {}];
  let events = [];
  let saved;

  const box = ({ name, x, y, w, h, data }) => [name, x, y, w, h, data.text ?? ""];
  const answers = {
    clip: () => hero.clip,
    finished: () => hero.finished,
    frame: () => (hero.visible ? hero.frame : -1),
    time: () => hero.time,
    state: () => hero.state,
    events: () => events.map(wording),
    boxes: () => hero.boxes(place).map(box),
    window: () => hero.hitBoxes(place).map((each) => [...box(each), each.swing]),
    points: () =>
      scenario.points.flatMap((name) => {
        const point = hero.point(name, place);
        return point ? [[name, point.x, point.y]] : [];
      }),
    tags: () => scenario.tags.filter((tag) => hero.inTag(tag)),
    mounts: () =>
      scenario.mounts.flatMap(([point, aim]) => {
        const mount = hero.mount(point, aim, place);
        return mount ? [[point, mount.x, mount.y, mount.angle, mount.flipX]] : [];
      }),
    motion: () => Object.values(hero.motion()),
    quads: () => hero.quads(place).map(({ target, flipX, flipY }) => [...Object.values(target), flipX, flipY]),
  };
  const calls = {
    advance: (seconds) => (events = hero.advance(seconds)),
    seek_time: (time) => Object.assign(hero, { time }),
    seek_step: (step) => Object.assign(hero, { step }),
    pause: (paused) => Object.assign(hero, { paused }),
    speed: (speed) => Object.assign(hero, { speed }),
    flip: (flipX, flipY) => Object.assign(hero, { flipX, flipY }),
    show_part: (part, visible) => hero.showPart(part, visible),
    place: (x, y, scaleX, scaleY) => Object.assign(place, { x, y, scaleX, scaleY }),
    reload: (file) => sprite.reload(at(file)),
    machine: async (file) => hero.setMachine(await Machine.load(at(file), sprite)),
    set_bool: (name, value) => hero.setBool(name, value),
    set_number: (name, value) => hero.setNumber(name, value),
    snapshot: () => (saved = hero.snapshot()),
    restore() {
      hero.restore(saved);
      events = hero.events();
    },
  };

  for (const [index, [call, ...parts]] of scenario.calls.entries()) {
    if (call !== "expect") {
      await (calls[call] ?? hero[call].bind(hero))(...parts);
      continue;
    }
    Object.assign(expected, parts[0]);
    const actual = Object.fromEntries(Object.keys(expected).map((key) => [key, answers[key]()]));
    assertNear(actual, expected, `call ${index}`);
  }
}

for (const file of files) {
  test(`the scenario ${file} gives Rust's answers`, (t) => {
    t.mock.method(console, "warn", () => {});
    return replay(JSON.parse(readFileSync(at(`tests/scenarios/${file}`), "utf8")));
  });
}
