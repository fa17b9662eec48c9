import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  address,
  afterFrames,
  assertFitsPhone,
  assertScheme,
  asset,
  boundsOf,
  button,
  decode,
  eventually,
  HOSTILE,
  launch,
  PHONE,
  Project,
  pixelsOf,
  row,
  shows,
  visit,
} from "./support.js";

const project = new Project();
project.write("art/a-knight.aseprite", asset("knight.aseprite"));
project.write("art/broken.ase", "not a sprite");
project.writeKnight("art/cut");
project.write("art/cut.png", asset("knight.png").subarray(0, 2000));
project.write("art/duelist.aseprite", asset("duel/duelist.aseprite"));
project.writeKnight("art/odd", ({ frames, meta, tag, slice }) => {
  frames[0].duration = 0;
  Object.assign(tag("idle"), { name: HOSTILE, data: HOSTILE });
  Object.assign(tag("hurt"), { repeat: "60000" });
  slice("head").name = "__proto__";
  slice("blade").keys[0].bounds = { x: -20, y: -9, w: 100, h: 70 };
  meta.slices.reverse();
});
// The header's pixel width and height.
project.write("art/wide.aseprite", asset("knight.aseprite").fill(Buffer.from([2, 1]), 34, 36));
project.run("gallery art -o page.html", 1);
project.run("gallery art/a-knight.aseprite -o parts.html --part sword --part cape");
project.run("render art/a-knight.aseprite --frames frames --background ffffff");

const browser = await launch();
after(() => browser.close());
const open = (t, fields = {}, options = {}) =>
  visit(t, browser, `${project.url("page.html")}#${new URLSearchParams(fields)}`, options);
const KNIGHT = "art/a-knight.aseprite";
const HIT = { sprite: KNIGHT, clip: "attack", step: "2" };
const stage = (page) => page.locator("#alone canvas");
const swatch = async (page, name) => {
  const colour = await page
    .locator(`.legend th[title="${name}"] i`)
    .evaluate((i) => getComputedStyle(i).backgroundColor);
  return `${Buffer.from(colour.match(/\d+/g)).toString("hex")}ff`;
};

test("errors and warnings are counted, shown in place and filtered for", async (t) => {
  const page = await open(t);
  await shows(page.locator("#triage button"), ["All6", "Errors2", "Warnings2"]);
  await page.getByRole("button", { name: "Errors" }).click();
  await shows(page.locator("h2"), ["art/broken.ase", "art/cut.json"]);
  assert.match(await page.locator("section .error").last().textContent(), /cut\.png.*PNG/);
  assert.equal(await page.locator("canvas").count(), 0);
  await page.getByRole("button", { name: "Warnings" }).click();
  await page.getByRole("searchbox").fill("ODD att");
  await shows(page.locator("h2, h3"), ["art/odd.json", "attack"]);
  assert.deepEqual(address(page), { show: "warning", filter: "ODD att" });
  await page.getByRole("searchbox").fill("no such thing");
  await shows(page.getByRole("status"), ["Nothing passes the filter."]);
});

test("a mouse opens a clip and steps it, and Back returns", async (t) => {
  const page = await open(t, { filter: "a-knight" });
  await page.getByRole("link", { name: "attack" }).click();
  await button(page, "Go to 120 ms").click();
  await button(page, "Next step").click();
  await shows(row(page, "now"), ["step 2 · frame 12 · 320–360 ms"]);
  await shows(row(page, "markers"), ["hit at 320 ms"]);
  await shows(row(page, "blade"), ["21×24 at 35, 16 · sharp"]);
  await shows(row(page, "clip data"), ["melee · damage = 12"]);
  assert.deepEqual(address(page), { filter: "a-knight", ...HIT });
  await page.getByRole("link", { name: "jump" }).click();
  const frames = await page.locator(".block.step").allTextContents();
  assert.deepEqual(frames, ["15\n90 ms", "16\n90 ms", "17\n140 ms", "16\n90 ms", "15\n90 ms"]);
  await page.goBack();
  await shows(row(page, "now"), ["step 2 · frame 12 · 320–360 ms"]);
  await page.goBack();
  await eventually(() => page.locator(".card:visible").count(), 7);
  assert.equal(await page.getByRole("searchbox").inputValue(), "a-knight");
});

test("a keyboard does it all, and the keys are shown", async (t) => {
  const page = await open(t, {}, { reducedMotion: "reduce" });
  await page.keyboard.press("/");
  await page.keyboard.type("a-knight run");
  await shows(page.locator("h3"), ["run"]);
  for (const key of ["Enter", "Enter", "ArrowLeft"]) await page.keyboard.press(key);
  await shows(row(page, "now"), ["step 5 · frame 9 · 400–480 ms"]);
  for (const key of "+++-,gfb") await page.keyboard.press(key);
  await shows(page.locator("option:checked"), ["×2", "50%", "dark"]);
  await shows(page.locator("#settings [aria-pressed=true]"), ["Flip"]);
  await page.keyboard.press(" ");
  await eventually(() => address(page).step, undefined);
  await page.keyboard.press("Escape");
  await shows(page.locator(":focus h3"), ["run"]);
  await page.goto(`${project.url("page.html")}#sprite=${KNIGHT}&clip=appear`);
  await page.keyboard.press("n");
  await eventually(() => address(page), { sprite: "art/duelist.aseprite", clip: "idle" });
  assert.match(await page.locator("footer").innerText(), /space\s*pause\s+←\s*→\s*step/);
});

test("clips play until all are paused, and start still where motion is unwelcome", async (t) => {
  const progress = (page) => page.locator(".progress i").evaluateAll((bars) => bars.map((bar) => bar.style.transform));
  const staysStill = async (page) => {
    await button(page, "Play all").waitFor();
    await eventually(async () => (await progress(page)).filter(Boolean).length, 7);
    const before = await progress(page);
    await afterFrames(page, 20);
    assert.deepEqual(await progress(page), before);
  };
  const page = await open(t, { filter: "a-knight" }, { reducedMotion: "reduce" });
  await staysStill(page);
  const [, run] = await progress(page);
  await button(page, "Play all").click();
  await eventually(async () => (await progress(page))[1] === run, false);
  await button(page, "Pause all").click();
  await staysStill(page);
});

for (const deviceScaleFactor of [1, 1.25, 2.625]) {
  test(`pixels are whole squares on a screen of density ${deviceScaleFactor}`, async (t) => {
    const page = await open(t, HIT, { deviceScaleFactor, viewport: { width: 1001, height: 700 } });
    await page.getByLabel("zoom").selectOption("×3");
    await page.getByLabel("backdrop").selectOption("light");
    await button(page, "Boxes").click();
    await page.emulateMedia({ colorScheme: "dark" });
    const frame = await decode(page, readFileSync(`${project.folder}/frames/12.png`));
    const scale = Math.round(3 * deviceScaleFactor);
    // The shadow is half clear, and a browser rounds its blend in its own way.
    const isSame = (a, b) =>
      Buffer.from(a, "hex").every((value, at) => Math.abs(value - Buffer.from(b, "hex")[at]) < 3);
    const wrongPixels = async (isFlipped) => {
      const screen = await decode(page, await stage(page).screenshot());
      const [left, top, w, h] = boundsOf(screen, "ffffffff");
      const expected = (x, y) => frame[Math.floor(y / scale)].at(isFlipped ? ~Math.floor(x / scale) : x / scale);
      const rows = screen.slice(top, top + h).map((row) => row.slice(left, left + w));
      const wrong = rows.flatMap((row, y) =>
        row.filter((is, x) => is !== expected(x, y) && !isSame(is, expected(x, y))),
      );
      return [w, h, wrong.length];
    };
    await eventually(() => wrongPixels(false), [64 * scale, 48 * scale, 0]);
    await button(page, "Flip").click();
    await eventually(() => wrongPixels(true), [64 * scale, 48 * scale, 0]);
  });
}

test("a box beyond the canvas is whole, in the colour that its name has everywhere", async (t) => {
  const page = await open(t, HIT);
  const colours = await Promise.all(["blade", "hitbox", "head"].map((name) => swatch(page, name)));
  assert.equal(new Set(colours).size, 3);
  await page.goto(`${project.url("page.html")}#sprite=art/odd.json&clip=attack&step=2`);
  await page.getByLabel("zoom").selectOption("×2");
  await eventually(async () => boundsOf(await pixelsOf(stage(page)), colours[0]).slice(2), [200, 140]);
  assert.equal(await swatch(page, "blade"), colours[0]);
});

test("nothing moves as the steps go by", async (t) => {
  const page = await open(t, { filter: "a-knight" }, { reducedMotion: "reduce" });
  const places = () =>
    page
      .locator(".card, .transport button, .timeline, .legend tr")
      .evaluateAll((all) => JSON.stringify(all.map((each) => each.getBoundingClientRect())));
  for (const ready of [".card", ".study"]) {
    await page.locator(ready).first().waitFor();
    await afterFrames(page, 2);
    const before = await places();
    for (let step = 0; step < 5; step++) {
      await page.keyboard.press("ArrowRight");
      assert.equal(await places(), before);
    }
    await page.getByRole("link", { name: "attack" }).click();
  }
});

test("inner tags, box data, parts, maps and the pixel ratio show", async (t) => {
  const page = await open(t, { sprite: "art/duelist.aseprite", clip: "slash", step: "2" });
  await shows(page.locator(".block.tag"), ["cancel"]);
  assert.match((await page.locator(".block.box").allTextContents()).join(), /light · damage = \d/);

  const switchesPicture = async (name) => {
    const colours = async () => new Set((await pixelsOf(stage(page))).flat());
    await eventually(async () => (await colours()).size > 16, true);
    const before = await colours();
    await button(page, name).click();
    await eventually(async () => (await colours()).size === before.size, false);
  };
  await switchesPicture("normal");
  await page.goto(`${project.url("parts.html")}#${new URLSearchParams(HIT)}`);
  await shows(page.locator(".switches [aria-pressed=true]"), ["cape", "weapon/sword"]);
  await switchesPicture("cape");

  await page.goto(`${project.url("page.html")}#sprite=art/wide.aseprite&clip=attack&step=2`);
  await page.getByLabel("zoom").selectOption("×2");
  await shows(row(page, "pixel ratio"), ["2:1"]);
  const blade = await swatch(page, "blade");
  await eventually(async () => boundsOf(await pixelsOf(stage(page)), blade).slice(2), [21 * 4, 24 * 2]);
});

test("a long repeat is shown a stretch at a time", async (t) => {
  const page = await open(t, { sprite: "art/odd.json", clip: "hurt", step: "401" });
  await eventually(async () => /^step 401 · frame 19/.test(await row(page, "now").textContent()), true);
  await shows(row(page, "shown"), ["the first 512 steps"]);
  assert.equal(await page.locator(".timeline button").count(), 112);
});

test("names and user text stay text, in the page and in the address", async (t) => {
  const page = await open(t, { filter: HOSTILE });
  await shows(page.locator("h3"), [HOSTILE]);
  await page.locator(".card").click();
  await page.reload();
  await shows(row(page, "clip data"), [HOSTILE]);
  assert.equal(await row(page, "__proto__").count(), 1);
  assert.deepEqual(address(page), { filter: HOSTILE, sprite: "art/odd.json", clip: HOSTILE });
  await page.goto(`${project.url("page.html")}#sprite=<img src=x>%E0%A4%A&step=-1`);
  await eventually(async () => (await page.getByRole("status").textContent()).includes("named “<img src=x>"), true);
  assert.equal(await page.locator("img").count(), 0);
});

for (const colorScheme of ["light", "dark"]) {
  test(`a finger can work it on a phone, in ${colorScheme}`, async (t) => {
    const page = await open(t, {}, { ...PHONE, colorScheme, reducedMotion: "reduce" });
    await page.locator(".card").first().waitFor();
    await assertFitsPhone(page);
    await assertScheme(page, colorScheme);
    await page.getByRole("link", { name: "attack" }).first().tap();
    await button(page, "Previous step").tap();
    await eventually(() => address(page), { ...HIT, step: "4" });
    await assertFitsPhone(page);
    await assertScheme(page, colorScheme);
  });
}

test("of many sprites only those near the screen are built, and Back finds the place again", async (t) => {
  const crowd = new Project();
  for (let index = 100; index < 300; index++) crowd.write(`art/${index}.aseprite`, asset("knight.aseprite"));
  crowd.run("gallery art -o page.html");
  const page = await visit(t, browser, crowd.url("page.html"));
  const last = page.locator("section", { hasText: "art/299.aseprite" });
  await eventually(async () => {
    await page.evaluate(() => scrollTo(0, 1e9));
    await afterFrames(page, 3);
    return last.count();
  }, 1);
  assert.ok((await page.locator("canvas").count()) < 200);
  const link = last.getByRole("link", { name: "appear" });
  await link.hover();
  const place = await link.boundingBox();
  await link.click();
  await button(page, "Next step").waitFor();
  await page.goBack();
  await eventually(() => link.boundingBox(), place);
});
