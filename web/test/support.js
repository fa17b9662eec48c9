import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** A path from the repository's root. */
export const at = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const KNIGHT = at("assets/knight.aseprite");

/** A folder outside the checkout, which goes when the process does. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "celplay-web-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Like `deepEqual`, but numbers may differ by 0.001. */
export function assertNear(actual, expected, message) {
  const snap = (got, wanted) => {
    if (typeof got === "number") return Math.abs(got - wanted) <= 0.001 ? wanted : got;
    if (Array.isArray(got)) return got.map((each, index) => snap(each, wanted?.[index]));
    if (got?.constructor !== Object) return got;
    return Object.fromEntries(Object.entries(got).map(([key, each]) => [key, snap(each, wanted?.[key])]));
  };
  try {
    assert.deepEqual(snap(actual, expected), expected);
  } catch (error) {
    throw message ? new Error(`${message}: ${error.message}`) : error;
  }
}

export function launchChromium() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
}

/** A new tab. `faults` gathers what it throws or logs as an error. */
export async function open(browser, url) {
  const page = await browser.newPage({ viewport: { width: 900, height: 640 } });
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(url);
  return Object.assign(page, { faults });
}
