import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { Animator, load } from "celplay";
import { at } from "./support.js";

const corpus = process.env.CELPLAY_CORPUS ?? at("tests/conformance");
const lists = readdirSync(corpus, { recursive: true }).filter((file) => file.endsWith("expected.json"));
assert.ok(lists.length > 0);

/** The frame on show, as the corpus states one. */
function stated(hero, withPicture) {
  const { duration, pivot, markers } = hero.sprite.frames[hero.frame];
  const picture = withPicture && hero.sprite.framePixels(hero.frame);
  return {
    duration_ms: Math.round(duration * 1000),
    picture: picture && `${picture.width}x${picture.height}:${crc32(picture.data).toString(16).padStart(8, "0")}`,
    slices: Object.fromEntries(
      hero
        .boxes()
        .reverse()
        .map(({ name, x, y, w, h }) => [name, [x, y, w, h]]),
    ),
    pivot: pivot && [pivot.x, pivot.y],
    data: markers,
  };
}

async function check(path, { frames, clips }, { ambiguous, warns, only_clips, without_frames = [] }) {
  if (ambiguous) return assert.rejects(load(path), { name: "CelplayError", file: path });
  const sprite = await load(path);
  assert.ok(!warns || sprite.warnings.length > 0);
  const wanted = clips.filter(({ name }) => only_clips?.includes(name) ?? true);
  if (wanted[0].name !== "default") assert.equal(sprite.clips.length, wanted.length);

  const hero = Object.assign(new Animator(sprite), { origin: { x: 0, y: 0 } });
  for (const [index, { name, repeat, data, frames: order }] of wanted.entries()) {
    const clip = sprite.clips[index];
    if (name && wanted.findIndex((each) => each.name === name) === index) assert.equal(clip.name, name);
    assert.deepEqual([clip.repeat, clip.data.text], [repeat, data]);
    if (!order) continue;
    const steps = order.filter((frame) => !without_frames.includes(frame));
    assert.equal(clip.steps, steps.length);
    hero.restart(clip.name);
    for (const [step, frame] of steps.entries()) {
      hero.step = step;
      const actual = stated(hero, frames[frame].picture);
      assert.deepEqual(actual, { ...actual, ...frames[frame] });
    }
  }
  hero.free();
  sprite.free();
}

for (const list of lists) {
  const expected = JSON.parse(readFileSync(join(corpus, list), "utf8"));
  for (const each of expected.cases) {
    const file = join(dirname(list), each.file);
    test(`${file} is as Aseprite shows it`, () => check(join(corpus, file), expected, each));
  }
}
