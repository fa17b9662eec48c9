// Usage: node bench/native.js FOLDER... Times loading each native file there, from its bytes, beside ase-parser.
//
// celplay composes every frame, packs them onto pages and copies those out. ase-parser stops at the inflated cels, so it
// is timed both alone and with the least that its caller must add to get pictures.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Aseprite from "ase-parser";
import { load } from "celplay";
import { printRow, race } from "./race.js";

async function ours(bytes) {
  const sprite = await load(bytes);
  for (const page of sprite.pages) page.pixels();
  sprite.free();
}

function parse(bytes) {
  const file = new Aseprite(bytes, "sprite");
  file.parse();
  return file;
}

/** Lays each visible cel over its frame's canvas. It skips tilemaps, and blends nothing, so it is quicker than right. */
function parseAndCompose(bytes) {
  const { width, height, frames, layers, colorDepth, palette, paletteIndex } = parse(bytes);
  const pack = ({ red, green, blue, alpha }) => red | (green << 8) | (blue << 16) | (alpha << 24);
  const colours = Int32Array.from(palette?.colors ?? [], (colour, index) =>
    index === paletteIndex ? 0 : pack(colour),
  );
  return frames.map(({ cels }) => {
    const canvas = new Int32Array(width * height);
    for (const { layerIndex, xpos, ypos, w, h, rawCelData: data, tilemapMetadata } of cels) {
      if (!layers[layerIndex].flags.visible || tilemapMetadata) continue;
      const pixels = new DataView(data.buffer, data.byteOffset, data.length);
      const [left, right] = [Math.max(0, -xpos), Math.min(w, width - xpos)];
      for (let y = Math.max(0, -ypos); y < Math.min(h, height - ypos); y++) {
        for (let x = left, from = y * w + left, to = (y + ypos) * width + xpos + left; x < right; x++, from++, to++) {
          let colour = 0;
          if (colorDepth === 32) colour = pixels.getInt32(4 * from, true);
          else if (colorDepth === 8) colour = colours[data[from]];
          else colour = (data[2 * from] * 0x010101) | (data[2 * from + 1] << 24);
          if (colour >>> 24) canvas[to] = colour;
        }
      }
    }
    return canvas;
  });
}

const files = [];
let leftOut = 0;
for (const folder of process.argv.slice(2)) {
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => /\.ase(prite)?$/.test(name))) {
    const bytes = readFileSync(join(folder, name));
    try {
      parseAndCompose(bytes);
      await ours(bytes);
      files.push({ name, bytes });
    } catch {
      leftOut++;
    }
  }
}

for (const file of files) {
  const calls = Math.ceil(50_000 / file.bytes.length / 4);
  const rivals = [ours, parseAndCompose, parse].map((rival) => () => rival(file.bytes));
  [file.ours, file.theirs, file.parsing] = await race(rivals, { rounds: 7, calls });
}

function printMean(name, some, peer = "theirs") {
  const mean = (side) => Math.exp(some.reduce((sum, file) => sum + Math.log(file[side]), 0) / some.length);
  if (some.length) printRow(`${name}, geometric mean of ${some.length}`, mean("ours"), mean(peer));
}

console.log(`One or the other cannot read ${leftOut} files, which are left out.`);
printMean("all, beside parsing alone", files, "parsing");
printMean("all", files);
for (const [least, most] of [
  [0, 2],
  [2, 20],
  [20, 200],
  [200, Number.POSITIVE_INFINITY],
]) {
  printMean(
    `${least} to ${most} kB`,
    files.filter(({ bytes }) => bytes.length >= 1000 * least && bytes.length < 1000 * most),
  );
}
files.sort((a, b) => a.theirs / a.ours - b.theirs / b.ours);
console.log(
  `celplay is slower on ${files.filter((file) => file.ours > file.theirs).length}. Its worst, and the knight:`,
);
for (const file of files.filter(({ name }, index) => index < 5 || name === "knight.aseprite")) {
  printRow(`${file.name.slice(-48)}, ${file.bytes.length} B`, file.ours, file.theirs);
}
