// Uses the tarball as users do: in new projects outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { createServer, preview } from "vite";
import { at, KNIGHT, launchChromium, open, scratch } from "./support.js";

const { CELPLAY_TARBALL, CELPLAY_PROGRAM } = process.env;
assert.ok(CELPLAY_TARBALL && CELPLAY_PROGRAM, "set CELPLAY_TARBALL and CELPLAY_PROGRAM, as .ci/stages/web does");

const browser = await launchChromium();
after(() => browser.close());

const run = (cwd, program, ...parts) => execFileSync(program, parts, { cwd, encoding: "utf8" });
const install = (cwd, ...more) =>
  run(cwd, "npm", "install", "--no-audit", "--prefer-offline", CELPLAY_TARBALL, ...more);

/** Serves a project, as it is or as it was built, and opens one of its pages. */
async function visit(t, root, how, path = "") {
  const settings = { root, logLevel: "error", server: { port: 0 }, preview: { port: 0 } };
  const server = how === "built" ? await preview(settings) : await (await createServer(settings)).listen();
  const page = await open(browser, server.resolvedUrls.local[0] + path);
  t.after(() => page.close().then(() => server.close()));
  return page;
}

describe("a new project with no configuration", () => {
  const root = scratch();
  const files = {
    "package.json": `{ "type": "module" }`,
    "index.html": `<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>`,
    "main.js": `
      import { Animator, load } from "celplay";
      new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = async ({ data }) => {
        const hero = new Animator(await load("knight.aseprite")).play("run");
        document.title = \`\${hero.clip} \${hero.quads()[0].page.image.width > 0}, \${data}\`;
      };`,
    "worker.js": `
      import { load } from "celplay";
      load("/knight.aseprite").then(({ clips }) => postMessage(\`\${clips.length} clips in a worker\`));`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  mkdirSync(join(root, "public"));
  cpSync(KNIGHT, join(root, "public/knight.aseprite"));
  cpSync(at("examples/web/first.mjs"), join(root, "first.mjs"));
  install(root);
  const installed = join(root, "node_modules/celplay");

  test("gets only the library, with a module that has not grown past 840 kB gzipped", (t) => {
    assert.deepEqual(
      readdirSync(join(root, "node_modules")).filter((name) => name[0] !== "."),
      ["celplay"],
    );
    assert.deepEqual(
      readdirSync(installed).sort(),
      "LICENSE-APACHE LICENSE-MIT README.md dist module package.json".split(" "),
    );
    const { length } = gzipSync(readFileSync(join(installed, "module/celplay_bg.wasm")));
    t.diagnostic(`${length} bytes`);
    assert.ok(length <= 840_000, `${length} bytes`);
  });

  test("runs the first program", () => {
    assert.equal(run(root, "node", "first.mjs", KNIGHT), "hit on frame 12\n");
  });

  for (const how of ["served", "built"]) {
    test(`plays in a page and a worker, ${how} by Vite`, async (t) => {
      if (how === "built") run(root, at("web/node_modules/.bin/vite"), "build");
      const page = await visit(t, root, how);
      await page.waitForFunction(() => document.title);
      assert.deepEqual([await page.title(), page.faults], ["run true, 7 clips in a worker", []]);
    });
  }

  test("fails the type check on a misspelt name, and only there", () => {
    writeFileSync(join(root, "knight.ts"), run(root, CELPLAY_PROGRAM, "names", KNIGHT, "--lang", "typescript"));
    const lines = [
      `import { Animator, load } from "celplay"; import { clips, type Names } from "./knight.js";`,
      `const hero = new Animator(await load<Names>("knight.aseprite")).play("attack").queue(clips.IDLE);`,
      `hero.play("atack");`,
      `hero.play(clips.ATACK);`,
      `hero.hitbox("bland");`,
      `hero.advance(1).some((event) => event.kind === "marker" && event.name === "hti");`,
      `hero.advance(1).some((event) => event.kind === "marker" && event.name === "hit" && hero.hitbox("blade"));`,
    ];
    writeFileSync(join(root, "game.ts"), lines.join("\n"));
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "game.ts"];
    const { stdout } = spawnSync(at("web/node_modules/.bin/tsc"), flags, { cwd: root, encoding: "utf8" });
    assert.deepEqual(
      stdout.match(/^\S+\(\d+/gm),
      [3, 4, 5, 6].map((line) => `game.ts(${line}`),
      stdout,
    );
  });
});

describe("the examples", () => {
  const copy = scratch();
  const root = join(copy, "examples/web");
  cpSync(at("examples/web"), root, { recursive: true, filter: (path) => !/node_modules|package-lock/.test(path) });
  cpSync(at("assets"), join(copy, "assets"), { recursive: true });
  const { packages } = JSON.parse(readFileSync(at("web/package-lock.json"), "utf8"));
  install(
    root,
    ...["pixi.js", "phaser", "vite", "typescript"].map((name) => `${name}@${packages[`node_modules/${name}`].version}`),
  );
  run(root, "npm", "run", "build");

  test("have the knight's present names", () => {
    const names = run(root, CELPLAY_PROGRAM, "names", KNIGHT, "--lang", "typescript");
    assert.equal(readFileSync(join(root, "src/knight.ts"), "utf8"), names);
  });

  for (const engine of ["pixi", "phaser"]) {
    test(`in ${engine}, the knight runs up to the target and strikes it`, async (t) => {
      const page = await visit(t, root, "built", `${engine}.html`);
      // The test moves the page's clock, so that no load on the machine carries him past the target.
      await page.clock.install();
      await page.reload();
      await page.locator("#hits", { hasText: "0" }).waitFor();
      await page.clock.pauseAt(Date.now() + 600_000);
      await page.keyboard.down("ArrowRight");
      await page.clock.runFor(650);
      await page.keyboard.up("ArrowRight");
      await page.keyboard.down("Space");
      await page.clock.runFor(480);
      assert.equal(await page.locator("#hits").textContent(), "1");
      assert.deepEqual(page.faults, []);
    });
  }

  test("a dropped file plays, with its names as text, and nothing is uploaded", async (t) => {
    const page = await visit(t, root, "built");
    await page.waitForSelector("figure");
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    const name = "<img src=x>";
    const files = {
      "a.json": Buffer.from(readFileSync(at("assets/knight.json"), "utf8").replace('"idle"', `"${name}"`)),
      "knight.png": readFileSync(at("assets/knight.png")),
      [`${name}.aseprite`]: readFileSync(KNIGHT).subarray(0, 200),
    };
    await page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of Object.entries(files)) dataTransfer.items.add(new File([bytes], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, new Uint8Array(bytes)])),
    );

    await page.getByText("marker: hit").waitFor();
    assert.ok((await page.locator("figcaption").first().textContent()).startsWith(name));
    assert.ok((await page.locator(".error").textContent()).startsWith(`${name}.aseprite: `));
    const isPainted = (canvas) => canvas.getContext("2d").getImageData(100, 100, 1, 1).data[3] > 0;
    assert.ok(await page.locator("canvas").first().evaluate(isPainted));
    assert.deepEqual([await page.locator("img").count(), requests, page.faults], [0, [], []]);
  });

  test("under the dev server, saving the knight reloads him and not the page", async (t) => {
    const page = await visit(t, root, "served", "pixi.html");
    await page.waitForSelector("canvas");
    await page.evaluate(() => Object.assign(window, { isSamePage: true }) && 0);
    const refetched = page.waitForResponse(/knight\.aseprite$/);
    const quicker = readFileSync(KNIGHT);
    quicker.writeUInt16LE(60, 128 + 8);
    writeFileSync(join(copy, "assets/knight.aseprite"), quicker);
    assert.deepEqual(await (await refetched).body(), quicker);
    assert.deepEqual([await page.evaluate(() => window.isSamePage), page.faults], [true, []]);
  });
});
