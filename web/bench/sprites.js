// Usage: node bench/sprites.js. Times 10,000 running knights in Chromium, beside each engine's own animated sprite.

import { build, preview } from "vite";
import { at, launchChromium, open, scratch } from "../test/support.js";
import { printRow } from "./race.js";

const settings = {
  root: at("web/bench/page"),
  publicDir: at("assets"),
  logLevel: "error",
  build: { outDir: scratch() },
};
await build(settings);
// These make the page's clock exact to 5 microseconds.
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const server = await preview({ ...settings, preview: { port: 0, headers } });
const browser = await launchChromium();
try {
  for (const engine of ["pixi", "phaser"]) {
    const page = await open(browser, `${server.resolvedUrls.local[0]}?${engine}`);
    for (const row of await page.evaluate(() => window.measure())) printRow(...row);
    if (page.faults.length) throw new Error(page.faults.join("\n"));
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
