import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  address,
  assertFitsPhone,
  assertScheme,
  asset,
  button,
  decode,
  eventually,
  HOSTILE,
  launch,
  PHONE,
  Project,
  pixelsOf,
  rework,
  row,
  shows,
  visit,
} from "./support.js";

const project = new Project();
for (const name of ["a-redrawn", "knight", "same", "spoilt"]) project.writeKnight(`old/${name}`);
project.writeKnight("new/a-redrawn", ({ frames }) => frames[1].spriteSourceSize.y--);
project.writeKnight("new/knight", rework);
project.writeKnight("new/same");
project.writeKnight("new/spoilt");
project.write("new/spoilt.png", "");
project.write("old/mended.ase", "not a sprite");
for (const name of ["new/mended.ase", "new/fresh.ase", "old/retired.ase"])
  project.write(name, asset("knight.aseprite"));
project.run("diff old new --html folders.html", 1);
project.run("diff old/knight.json new/knight.json --html files.html");
for (const side of ["old", "new"]) project.run(`render ${side}/knight.json --frames frames/${side}`);

const browser = await launch();
after(() => browser.close());
const open = (t, name, options) => visit(t, browser, project.url(name), { reducedMotion: "reduce", ...options });
const attack = (page) => page.locator("article", { has: page.locator("h3", { hasText: "attack" }) });
const TALL = { viewport: { width: 1280, height: 4000 } };

test("what would break the game comes first", async (t) => {
  const page = await open(t, "files.html", TALL);
  await shows(page.locator("h3"), ["attack", "warp", "appear", "run", "idle"]);
  await shows(attack(page).locator(".notices li").first(), ['Breaksmarker "hit" removed']);
  await page.getByRole("button", { name: "Look different" }).click();
  await shows(page.locator("h3"), ["attack", "idle"]);
});

test("two folders show each changed sprite, and an error on its own side", async (t) => {
  const page = await open(t, "folders.html", TALL);
  await shows(page.locator("h2"), [
    "mended.ase",
    "spoilt.json",
    "knight.json",
    "retired.ase",
    "a-redrawn.json",
    "fresh.ase",
  ]);
  const side = (sprite, name) => page.locator("section", { hasText: sprite }).getByRole("group", { name });
  const counts = (column) => Promise.all([".error", ".card"].map((part) => column.locator(part).count()));
  assert.deepEqual(
    [await counts(side("mended.ase", "Old")), await counts(side("mended.ase", "New"))],
    [
      [1, 0],
      [0, 7],
    ],
  );
  assert.deepEqual(
    [await counts(side("spoilt.json", "Old")), await counts(side("spoilt.json", "New"))],
    [
      [0, 7],
      [1, 0],
    ],
  );
  await side("retired.ase", "Old").getByRole("link", { name: "run" }).click();
  await shows(row(page.locator("#alone"), "now"), ["step 0 · frame 4 · 0–80 ms"]);
});

test("old and new keep to one clock, and the timeline marks what differs", async (t) => {
  const clip = attack(await open(t, "files.html"));
  await button(clip, "Go to 320 ms").click();
  await shows(row(clip, "now"), ["step 2 · frame 12 · 320–360 ms", "step 1 · frame 11 · 120–400 ms"]);
  await shows(clip.locator(".block.step.changed"), ["11\n200 ms", "11\n280 ms"]);
  await shows(clip.locator(".block.markers.changed"), ["hit", "strike"]);
  await shows(clip.locator(".grid .name bdi"), ["frames", "frames", "markers", "markers", "blade", "blade"]);
  await clip.locator(".timeline button").last().click();
  await shows(row(clip, "now").first(), ["ended"]);
  await button(clip, "Play").click();
  await shows(row(clip, "now"), ["step 1 · frame 11 · 120–320 ms", "step 1 · frame 11 · 120–400 ms"]);
});

test("a keyboard pairs by step, overlays, and marks exactly the pixels that changed", async (t) => {
  const page = await open(t, "files.html");
  const clip = attack(page);
  await clip.getByRole("link").focus();
  for (const key of ["s", "c", "b", "+", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await shows(row(clip, "markers"), ["hit at 320 ms", "strike at 400 ms"]);
  const frame = (side) => decode(page, readFileSync(`${project.folder}/frames/${side}/12.png`));
  const [before, now] = [(await frame("old")).flat(), (await frame("new")).flat()];
  const changed = before.filter((pixel, at) => pixel !== now[at]).length;
  await shows(clip.locator(".note"), [`${changed} pixels changed`]);
  await page.keyboard.press("o");
  await shows(clip.locator("figcaption:visible"), ["New over old (dashed) ×1"]);
  const marked = (await pixelsOf(clip.locator("canvas:visible"))).flat().filter((pixel) => pixel === "ff2d55ff");
  assert.deepEqual([marked.length, changed > 100], [changed, true]);
  await page.keyboard.press("Enter");
  await eventually(() => address(page), { sprite: "new/knight.json", clip: "attack", step: "2" });
  await page.reload();
  await shows(row(page.locator("#alone"), "now").last(), ["step 2 · frame 12 · 400–440 ms"]);
});

test("a page with no changes says so, and names stay text", async (t) => {
  project.writeKnight("odd", ({ tag }) => Object.assign(tag("idle"), { name: HOSTILE }));
  project.run("diff old/same.json new/same.json --html same.html");
  project.run("diff old/same.json odd.json --html odd.html");
  await shows((await open(t, "same.html")).getByRole("status"), ["No changes."]);
  const page = await open(t, "odd.html");
  await shows(page.locator("h3, img"), [HOSTILE]);
});

for (const colorScheme of ["light", "dark"]) {
  test(`a finger can work it on a phone, in ${colorScheme}`, async (t) => {
    const page = await open(t, "files.html", { ...PHONE, colorScheme });
    await button(attack(page), "Next step").tap();
    await shows(row(attack(page), "now"), ["step 1 · frame 11 · 120–320 ms", "step 1 · frame 11 · 120–400 ms"]);
    await assertFitsPhone(page);
    await assertScheme(page, colorScheme);
  });
}
