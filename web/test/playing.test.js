import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Animator, Crowd, load, Machine, overlaps, Selector } from "celplay";
import init from "../module/celplay.js";
import { assertNear, at, KNIGHT } from "./support.js";

const knight = await load(KNIGHT);
const { memory } = await init();
const rect = ({ x, y, w, h }) => [x, y, w, h];

test("events are an array, however long the advance", () => {
  const [whole, inSteps] = [new Animator(knight).play("run"), new Animator(knight).play("run")];
  const events = whole.advance(500);
  whole.play("idle").advance(1);
  const expected = Array.from({ length: 500 }, () => inSteps.advance(1)).flat();
  assert.ok(expected.length > 4096 && Array.isArray(events));
  assert.deepEqual([...events], expected);
  assert.deepEqual(new Animator(knight).play("run").advance(500).filter(Boolean), expected);
});

test("events cost only as they are iterated", () => {
  const [first] = new Animator(knight).play("run").advance(1e9);
  assert.deepEqual(first, { kind: "started", name: "run" });
});

test("a wrong name or option is an error that lists the right ones, and changes nothing", () => {
  const hero = new Animator(knight).play("run");
  assert.throws(() => hero.play("atack"), { kind: "unknown-name", message: /did you mean "attack"/ });
  assert.throws(() => hero.play(3), /no clip is named "3"/);
  assert.throws(() => hero.play("idle", { sped: 2 }), /sped.*speed/);
  assert.throws(() => hero.showPart("weapon"), /parts/);
  assert.throws(() => hero.trigger("jump"), /no state machine/);
  assert.throws(() => hero.restore(new Uint8Array(3)), /snapshot/);
  assert.throws(() => new Animator(load(KNIGHT)), /await load/);
  for (const seconds of [Number.NaN, -1, Number.POSITIVE_INFINITY]) hero.advance(seconds);
  assert.deepEqual([hero.clip, hero.time], ["run", 0]);
});

test("a fade and a fit are in seconds", () => {
  const hero = new Animator(knight).play("idle").play("attack", { fade: 0.4, fit: 1.2 });
  hero.advance(0.1);
  const alphas = hero.quads().map(({ alpha }) => alpha);
  assertNear([alphas, hero.timeLeft], [[1, 0.5], 1.1]);
});

test("a blade that a hitch skipped still hits", () => {
  const hero = new Animator(knight).play("attack");
  const target = new Animator(knight).hitbox("hitbox", { x: 130, scaleX: -1 });
  hero.advance(0.5);
  assert.equal(overlaps(hero.hitbox("blade", { x: 100 }), target), false);
  assert.ok(hero.hitBoxes({ x: 100 }).some((box) => box.name === "blade" && overlaps(box, target)));
});

test("a machine may be an object, and a selector works by itself", () => {
  const definition = {
    default: "idle",
    parameters: { strike: "trigger" },
    transitions: [{ from: "idle", to: "attack", when: "strike" }],
  };
  const hero = new Animator(knight);
  hero.setMachine(Machine.from(definition, knight));
  hero.trigger("strike");
  hero.advance(0.1);
  assertNear([hero.state, hero.timeInState], ["attack", 0.1]);
  assert.throws(() => Machine.from({ ...definition, default: "idel" }, knight), /idel/);

  const walker = new Animator(knight);
  walker.select(Selector.byNumber(knight, { idle: 0, run: 1 }), 2);
  assert.equal(walker.clip, "run");
  walker.select(Selector.byVector(knight, { jump: [0, -1], run: [1, 0] }), 0.1, -3);
  assert.equal(walker.clip, "jump");
});

test("an animator plays the clips of several sprites", async () => {
  const duelist = await load(at("assets/duel/duelist.aseprite"));
  const hero = new Animator(knight).addSprite(duelist).play("slash");
  assert.equal(hero.quads()[0].page, duelist.pages[0]);
  assert.equal(hero.play("idle").sprite, knight);
  assert.equal(hero.play("idle", { on: duelist }).sprite, duelist);
});

test("a crowd gives what as many animators would", () => {
  const crowd = new Crowd(knight);
  const heroes = ["run", "attack", "idle"].map((clip, index) => {
    const place = { x: 10 * index, y: 5, scaleX: index === 1 ? -2 : 1, scaleY: 3 };
    crowd.place(crowd.add(clip, { startShare: index / 4 }), ...Object.values(place));
    return Object.assign(new Animator(knight).play(clip, { startShare: index / 4 }), { place });
  });
  for (let update = 0; update < 20; update++) {
    crowd.advance(0.07);
    const events = heroes.flatMap((hero, member) => hero.advance(0.07).map((event) => ({ ...event, member })));
    assert.deepEqual(crowd.events(), events);
    const quads = heroes.flatMap((hero, member) =>
      hero.quads(hero.place).flatMap((quad) => [...rect(quad.source), ...rect(quad.target), +quad.flipX, 0, 0, member]),
    );
    assert.deepEqual([...crowd.quads()], quads);
    assert.deepEqual(crowd.boxes(1), heroes[1].boxes(heroes[1].place));
  }
  crowd.remove(0);
  assert.deepEqual([crowd.size, crowd.clip(0), crowd.finished(1), crowd.quads()[4] > 0], [2, "idle", true, true]);
  assert.throws(() => crowd.place(2, 0, 0), /no member 2/);
});

test("a reload reaches animators and crowds, and a damaged one changes nothing", async () => {
  const sprite = await load(KNIGHT);
  const [hero, crowd] = [new Animator(sprite).play("idle"), new Crowd(sprite)];
  crowd.add("idle");
  for (const each of [hero, crowd]) each.advance(0.1);
  let reloads = 0;
  sprite.onReload(() => reloads++);

  const quicker = readFileSync(KNIGHT);
  quicker.writeUInt16LE(60, 128 + 8);
  await assert.rejects(sprite.reload(quicker.subarray(0, 200)));
  assert.deepEqual([hero.frame, crowd.frame(0), reloads], [0, 0, 0]);
  await sprite.reload(quicker);
  assertNear([hero.frame, hero.time, crowd.frame(0), sprite.frames[0].duration, reloads], [1, 0.1, 1, 0.06, 1]);
});

test("what has been freed says so", async () => {
  const sprite = await load(KNIGHT);
  const hero = new Animator(sprite).play("run");
  sprite.free();
  assert.equal(hero.advance(0)[0].kind, "started");
  hero.free();
  hero.free();
  assert.throws(() => hero.advance(0), /the animator has been freed/);
  assert.throws(() => new Animator(sprite), /the sprite has been freed/);
});

test("animators and sprites that are forgotten give their memory back", async () => {
  const forget = async () => {
    for (let count = 0; count < 20_000; count++) new Animator(knight).play("run");
    for (let count = 0; count < 50; count++) await load(KNIGHT);
    for (let turn = 0; turn < 20; turn++) {
      globalThis.gc();
      await setImmediate();
    }
  };
  await forget();
  const size = memory.buffer.byteLength;
  for (let round = 0; round < 6; round++) await forget();
  assert.ok(memory.buffer.byteLength < 2 * size, `it grew from ${size} to ${memory.buffer.byteLength}`);
});

test("no array dies when the memory grows", () => {
  const crowd = new Crowd(knight);
  crowd.add("run");
  const take = () => [
    crowd.quads(),
    knight.pages[0].pixels(),
    knight.framePixels(0).data,
    new Animator(knight).snapshot(),
  ];
  const held = take();
  const copies = held.map((array) => array.slice());
  memory.grow(1);
  assert.deepEqual(held, copies);
  assert.deepEqual(take(), copies);
});

test("a misspelt box, point or inner tag is an error, and one that is only absent now is not", async () => {
  const hero = new Animator(knight).play("idle");
  const kind = "unknown-name";
  assert.throws(() => hero.hitbox("blad"), { kind, message: /did you mean "blade"/ });
  assert.throws(() => hero.point("hitbx"), { kind, message: /did you mean "hitbox"/ });
  assert.throws(() => hero.mount("hitbx"), { kind });
  assert.throws(() => hero.mount("hitbox", "tip"), { kind });
  assert.throws(() => hero.inTag(undefined), { kind });
  assert.throws(() => hero.inTag("charged"), { kind });
  assert.deepEqual([hero.hitbox("blade"), hero.point("blade")], [undefined, undefined]);
  assert.deepEqual(hero.mount("hitbox", null), hero.mount("hitbox"));

  hero.addSprite(await load(at("assets/duel/duelist.aseprite")));
  assert.equal(hero.inTag("cancel"), false);
  assert.equal(new Animator(await load(at("tests/conformance/blends/blends.aseprite"))).hitbox(), undefined);
});

test("what is no number is refused, and does not pass for 0", () => {
  const [hero, crowd] = [new Animator(knight).play("run"), new Crowd(knight)];
  crowd.add("run");
  hero.advance(0.15);
  for (const wrong of [undefined, null, { deltaMS: 16 }]) {
    const calls = [
      ...["advance", "freeze", "stepBy"].map((method) => () => hero[method](wrong)),
      ...["time", "step", "progress", "speed"].map((key) => () => Object.assign(hero, { [key]: wrong })),
      ...["origin", "anchor"].map((key) => () => Object.assign(hero, { [key]: { x: 1, y: wrong } })),
      ...["setSpeed", "setTime", "place"].map((method) => () => crowd[method](0, wrong)),
      () => crowd.advance(wrong),
      () => Selector.byNumber(knight, { run: wrong }),
      () => Selector.byVector(knight, { run: [1, wrong] }),
    ];
    for (const call of calls) assert.throws(call, { name: "TypeError", message: /must be a number/ });
  }
  for (const wrong of [undefined, null, Number.NaN, 0.5, -1, 2 ** 32]) {
    for (const method of ["remove", "frame", "boxes"]) assert.throws(() => crowd[method](wrong), /no member/);
    assert.throws(() => hero.addMarker("run", wrong, "dust"), /no step/);
  }
  assert.throws(() => hero.play("jump", { repeat: Number.POSITIVE_INFINITY }), /`repeat` cannot be Infinity/);
  assert.throws(() => hero.play("jump", { fade: Number.NaN }), /`fade` cannot be NaN/);
  assert.throws(() => overlaps(hero.hitbox(), { x: 0, y: -9, width: 9, height: 9 }), /`w` must be a number/);
  assert.equal(overlaps(null, hero.hitbox()), false);
  assertNear([hero.clip, hero.time, hero.origin, crowd.size], ["run", 0.15, undefined, 1]);
});

test("a reload is not lost to a later one that is refused, and calls no listener that has been removed", async () => {
  const sprite = await load(KNIGHT);
  const heard = [];
  sprite.onReload(() => heard.push("first") && removeSecond());
  const removeSecond = sprite.onReload(() => heard.push("second"));
  const quicker = readFileSync(KNIGHT);
  quicker.writeUInt16LE(60, 128 + 8);
  await Promise.all([sprite.reload(quicker), assert.rejects(sprite.reload(quicker.subarray(0, 200)))]);
  assert.deepEqual([sprite.frames[0].duration, heard], [0.06, ["first"]]);
});

test("a crowd's events outlast a reload, and come with no later advance", async () => {
  const crowd = new Crowd(await load(KNIGHT));
  crowd.add("attack");
  crowd.advance(0.35);
  await crowd.sprite.reload();
  assert.equal(crowd.frame(0), 12);
  assert.deepEqual(crowd.events().at(-1), { kind: "marker", name: "hit", member: 0 });
  crowd.advance(0);
  assert.deepEqual(crowd.events(), []);
});
