// Times a gallery of 4,000 knights in Chromium. Usage: CELPLAY=target/release/celplay node web/viewer/bench.js

import { statSync } from "node:fs";
import { asset, launch, Project } from "./test/support.js";

const project = new Project();
const knight = asset("knight.aseprite");
for (let index = 0; index < 4000; index++) project.write(`art/${index}.aseprite`, knight);
const start = performance.now();
project.run("gallery art -o page.html");
const megabytes = statSync(`${project.folder}/page.html`).size / 1e6;
console.log(`written in ${Math.round(performance.now() - start)} ms, ${megabytes.toFixed(1)} MB`);

/** Notes the first frame after a card has drawn a picture. */
function watchForFirstPicture() {
  const { drawImage } = CanvasRenderingContext2D.prototype;
  window.firstPicture = new Promise((done) => {
    CanvasRenderingContext2D.prototype.drawImage = function (...values) {
      CanvasRenderingContext2D.prototype.drawImage = drawImage;
      requestAnimationFrame(() => done(performance.now()));
      drawImage.apply(this, values);
    };
  });
}

async function measure() {
  const frame = () => new Promise(requestAnimationFrame);
  const playing = await window.firstPicture;
  const loaded = performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd;
  const gaps = [];
  for (let last = await frame(); gaps.length < 300; ) {
    scrollBy(0, 30);
    const now = await frame();
    gaps.push(now - last);
    last = now;
  }
  gaps.sort((a, b) => a - b);
  const canvases = document.querySelectorAll("canvas").length;
  const typed = performance.now();
  Object.assign(document.getElementById("filter"), { value: "3999 attack" }).dispatchEvent(new Event("input"));
  while (!document.querySelector("canvas")?.width) await frame();
  const filter = performance.now() - typed;
  return { playing, loaded, filter, "scroll frame, median": gaps[150], "95th percentile": gaps[285], canvases };
}

const browser = await launch();
const runs = [];
for (let run = 0; run < 5; run++) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.addInitScript(watchForFirstPicture);
  await page.goto(project.url("page.html"));
  runs.push(
    Object.fromEntries(Object.entries(await page.evaluate(measure)).map(([name, ms]) => [name, Math.round(ms)])),
  );
  await page.close();
}
await browser.close();
console.table(runs);
