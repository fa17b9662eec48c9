// Scratch projects, and their pages in Chromium. CELPLAY names the program, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const repository = (path) => resolve(import.meta.dirname, "../../..", path);
export const asset = (path) => readFileSync(repository(`assets/${path}`));

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

export const HOSTILE = '</script><img src=x onerror=document.body.remove()><!-- & #%41 "é"+';
export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

export class Project {
  folder = mkdtempSync(join(tmpdir(), "celplay-"));

  constructor() {
    process.on("exit", () => rmSync(this.folder, { recursive: true }));
  }

  write(name, bytes) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), bytes);
  }

  /** The knight's export under another name, after `edit` has had its frames and its meta. */
  writeKnight(stem, edit = () => {}) {
    const knight = JSON.parse(asset("knight.json"));
    knight.meta.image = `${stem.split("/").at(-1)}.png`;
    const named = (list) => (name) => list.find((item) => item.name === name);
    const { meta } = knight;
    const [tag, slice, layer] = [meta.frameTags, meta.slices, meta.layers].map(named);
    edit({ frames: Object.values(knight.frames), meta, tag, slice, layer });
    this.write(`${stem}.json`, JSON.stringify(knight));
    this.write(`${stem}.png`, asset("knight.png"));
  }

  run(words, status = 0) {
    const program = process.env.CELPLAY ?? repository("target/debug/celplay");
    const run = spawnSync(program, words.split(" "), { cwd: this.folder, encoding: "utf8", maxBuffer: 1 << 30 });
    assert.equal(run.status, status, run.error ?? run.stderr);
  }

  url(name) {
    return pathToFileURL(join(this.folder, name)).href;
  }
}

/** An artist's rework of the knight: a later hit with a larger blade, a clip renamed, one removed, and a taller hop. */
export function rework({ frames, meta, tag, slice, layer }) {
  frames[11].duration += 80;
  frames[12].spriteSourceSize.x += 2;
  slice("blade").keys[0].bounds = { x: 37, y: 12, w: 30, h: 28 };
  slice("blade").keys[1].bounds.w = 0;
  layer("body").cels = layer("body").cels.filter((cel) => cel.data !== "hit");
  layer("body").cels.push({ frame: 12, data: "strike" });
  frames[1].spriteSourceSize.y -= 1;
  frames[5].duration += 20;
  tag("vanish").name = "warp";
  meta.frameTags = meta.frameTags.filter(({ name }) => name !== "appear");
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** Opens a page for one test, which fails if the page throws, logs an error or asks for any other file. */
export async function visit(test, browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => !/^data:|\.html$/.test(request.url()) && faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Waits until `read` gives what is expected. The time only bounds a failure. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((done) => setTimeout(done, 25));
  }
}

export const shows = (locator, expected) => eventually(() => locator.allTextContents(), expected);
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const address = (page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

/** The cells of the legend's row of this name. */
export const row = (within, name) => within.locator(`.legend tr:has(th :text-is("${name}"), th:text-is("${name}")) td`);

export const afterFrames = (page, count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

/** A PNG as rows of colours such as "ff3cc8ff". */
export function decode(page, png) {
  return page
    .evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const bytes = new DataView(pen.getImageData(0, 0, image.width, image.height).data.buffer);
      const colour = (x, y) =>
        bytes
          .getUint32(4 * (y * image.width + x))
          .toString(16)
          .padStart(8, "0");
      const rows = Array.from({ length: image.height }, (_, y) =>
        Array.from({ length: image.width }, (_, x) => colour(x, y)),
      );
      return JSON.stringify(rows);
    }, png.toString("base64"))
    .then(JSON.parse);
}

export async function pixelsOf(canvas) {
  const url = await canvas.evaluate((canvas) => canvas.toDataURL());
  return decode(canvas.page(), Buffer.from(url.split(",")[1], "base64"));
}

/** The rectangle [x, y, w, h] that holds every pixel of a colour. */
export function boundsOf(rows, colour) {
  const found = rows.filter((row) => row.includes(colour));
  const left = Math.min(...found.map((row) => row.indexOf(colour)));
  const right = Math.max(...found.map((row) => row.lastIndexOf(colour)));
  return [left, rows.indexOf(found[0]), right + 1 - left, rows.indexOf(found.at(-1)) + 1 - rows.indexOf(found[0])];
}

/** Nothing sticks out sideways, and every target is as large as a finger needs. */
export async function assertFitsPhone(page) {
  const found = await page.evaluate(() => ({
    width: document.documentElement.scrollWidth,
    small: [...document.querySelectorAll("a, button, select, input")]
      .filter((target) => target.checkVisibility() && Math.min(target.offsetWidth, target.offsetHeight) < 44)
      .map((target) => target.outerHTML),
  }));
  assert.deepEqual(found, { width: PHONE.viewport.width, small: [] });
}

/** The page is light or dark as asked, and its texts stand out from it by WCAG's 4.5 to 1. */
export async function assertScheme(page, scheme) {
  const [background, ...texts] = await page.evaluate(() => [
    getComputedStyle(document.body).backgroundColor,
    ...[...document.querySelectorAll("h2, h3, .muted, .notices b, th, td")].map((text) => getComputedStyle(text).color),
  ]);
  const linear = (value) => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce(
      (sum, weight, channel) => sum + weight * linear(+colour.match(/\d+/g)[channel]),
      0.05,
    );
  assert.equal(luminance(background) > 0.5 ? "light" : "dark", scheme);
  const contrast = (text) => Math.max(luminance(text) / luminance(background), luminance(background) / luminance(text));
  assert.deepEqual([texts.length > 3, texts.filter((text) => contrast(text) < 4.5)], [true, []]);
}
