import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { load } from "celplay";
import celplay from "celplay/vite";
import { createServer } from "vite";
import { assertNear, at, KNIGHT, launchChromium, open, scratch } from "./support.js";

const SIDE = 256;
const BACKGROUND = [0x20, 0x40, 0x60];
const PIVOT = [26, 44];

const served = scratch();
for (const file of ["knight.aseprite", "knight.json", "knight.png"])
  copyFileSync(at(`assets/${file}`), join(served, file));
copyFileSync(at("tests/conformance/blends/blends.aseprite"), join(served, "blends.aseprite"));
// A knight whose pivot moves on every third frame.
const swaying = JSON.parse(readFileSync(at("assets/knight.json"), "utf8"));
swaying.meta.slices.find(({ name }) => name === "hitbox").keys = Array.from({ length: 8 }, (_, key) => {
  return { frame: 3 * key, bounds: { x: 20, y: 20, w: 10, h: 24 }, pivot: { x: key, y: 24 } };
});
writeFileSync(join(served, "swaying.json"), JSON.stringify(swaying));
// Vite finds these names only if their signs are not escaped.
mkdirSync(join(served, "cut+dried"));
copyFileSync(at("assets/knight.png"), join(served, "cut+dried/knight@2x.png"));
const renamed = readFileSync(at("assets/knight.json"), "utf8").replace("knight.png", "knight@2x.png");
writeFileSync(join(served, "cut+dried/knight.json"), renamed);
// A knight whose weapon is a half-clear map. A group's opacity comes 4 bytes before the length of its name, and
// counts only with the header's flag 2.
const mapped = readFileSync(KNIGHT);
const weapon = mapped.indexOf("\x06\x00weapon");
mapped.write("\x05\x00map:x", weapon, "latin1");
mapped[weapon - 4] = 128;
mapped[14] |= 2;
writeFileSync(join(served, "mapped.aseprite"), mapped);
const knight = await load(KNIGHT);
const browser = await launchChromium();
after(() => browser.close());

/** What frames look like, one over another, with their origin in the middle, at twice the size. */
function expectedPicture(layers, { flipX = false, flipY = false, origin = PIVOT } = {}) {
  const picture = new Float32Array(3 * SIDE * SIDE).map((_, index) => BACKGROUND[index % 3]);
  const onCanvas = (place, flip, from) => Math.floor(from + ((flip ? -1 : 1) * (place + 0.5 - SIDE / 2)) / 2);
  for (const { width, height, data, alpha = 1 } of layers) {
    for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
      const [x, y] = [onCanvas(pixel % SIDE, flipX, origin[0]), onCanvas(Math.floor(pixel / SIDE), flipY, origin[1])];
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      const from = 4 * (y * width + x);
      const cover = (alpha * data[from + 3]) / 255;
      for (const channel of [0, 1, 2]) {
        picture[3 * pixel + channel] += cover * (data[from + channel] - picture[3 * pixel + channel]);
      }
    }
  }
  return picture;
}

async function assertShows(page, layers, placing) {
  const text = await page.evaluate((side) => {
    const context = new OffscreenCanvas(side, side).getContext("2d");
    context.drawImage(game.draw(), 0, 0);
    return new Uint8Array(context.getImageData(0, 0, side, side).data).toBase64();
  }, SIDE);
  const drawn = Buffer.from(text, "base64");
  const expected = expectedPicture(layers, placing);
  const wrong = expected.filter((value, index) => Math.abs(value - drawn[index + Math.floor(index / 3)]) > 3);
  assert.equal(wrong.length, 0, `values differ with ${JSON.stringify(placing)}`);
}

const engines = [
  ["PixiJS", "pixi&renderer=webgl"],
  ["Phaser 4", "renderer=webgl"],
  ["Phaser 4 on a canvas", "renderer=canvas"],
  ["Phaser 3", "renderer=webgl", { phaser: "phaser3" }],
];

for (const [engine, query, alias] of engines) {
  describe(engine, () => {
    let server;
    let page;
    /** Puts a new `hero` in the middle, at twice the size. */
    const add = (url, options) =>
      page.evaluate(
        async ([url, options]) => {
          game.clear();
          window.hero = game.add(await game.load(url, options), 128, 128, 2);
        },
        [url, options],
      );

    before(async () => {
      copyFileSync(KNIGHT, join(served, `${engine}.aseprite`));
      const settings = { root: at("web/test/pages"), publicDir: served, cacheDir: scratch(), resolve: { alias } };
      server = await createServer({ ...settings, plugins: [celplay()], logLevel: "error", server: { port: 0 } });
      page = await open(browser, `${(await server.listen()).resolvedUrls.local[0]}?${query}`);
      await page.waitForFunction(() => window.game);
    });
    afterEach(() => assert.deepEqual(page.faults.splice(0), []));
    after(() => Promise.all([page.close(), server.close()]));

    for (const file of ["knight.aseprite", "knight.json", "cut+dried/knight.json"]) {
      test(`draws ${file} facing each way`, async () => {
        await add(file);
        for (const [flipX, flipY] of [
          [false, false],
          [true, false],
          [false, true],
          [true, true],
        ]) {
          await page.evaluate((flips) => game.flip(hero.play("idle").play("attack"), ...flips) && 0, [flipX, flipY]);
          await assertShows(page, [knight.framePixels(10)], { flipX, flipY });
          await page.evaluate(() => game.tick(330));
          await assertShows(page, [knight.framePixels(12)], { flipX, flipY });
        }
      });
    }

    test("draws half-clear pixels, about the engine's usual anchor where there is no pivot", async () => {
      const picture = (await load(join(served, "blends.aseprite"))).framePixels(0);
      assert.ok(picture.data.some((alpha, index) => index % 4 === 3 && alpha > 20 && alpha < 230));
      await add("blends.aseprite");
      await assertShows(page, [picture], {
        origin: engine === "PixiJS" ? [0, 0] : [picture.width / 2, picture.height / 2],
      });
    });

    test("takes the caller's origin over the pivot, for picture and boxes", async () => {
      await add("knight.aseprite");
      const blade = await page.evaluate(() => {
        game.setOrigin(hero, 0.25, 0.5);
        game.flip(hero.play("attack"), true, false);
        game.tick(330);
        return hero.world.hitbox("blade");
      });
      await assertShows(page, [knight.framePixels(12)], { flipX: true, origin: [16, 24] });
      assertNear([blade.x, blade.y, blade.w, blade.h], [128 - 2 * 40, 128 - 2 * 8, 42, 48]);
    });

    test("shows and hides parts", async () => {
      await add("knight.aseprite", { parts: ["weapon"] });
      await page.evaluate(() => game.flip(hero.play("attack"), true, false) && game.tick(330));
      await assertShows(page, [knight.framePixels(12)], { flipX: true });
      await page.evaluate(() => hero.animator.showPart("weapon", false));
      await assertShows(page, [(await load(KNIGHT, { skipLayers: ["weapon"] })).framePixels(12)], { flipX: true });
    });

    test("fades from clip to clip, and hides at the end", async () => {
      await add("knight.aseprite");
      await page.evaluate(() => hero.play("idle").play("attack", { fade: 0.04, ending: "hide" }) && game.tick(10));
      await assertShows(page, [knight.framePixels(0), { ...knight.framePixels(10), alpha: 0.5 }]);
      await page.evaluate(() => game.tick(40));
      await assertShows(page, [knight.framePixels(10)]);
      await page.evaluate(() => game.tick(900));
      await assertShows(page, []);
    });

    test("gives boxes and mounts in the world, through a turned parent", async () => {
      await add("knight.aseprite");
      const [blade, window, mount] = await page.evaluate(() => {
        game.nest(hero.play("attack"), 1000, 0, Math.PI / 2);
        game.tick(330);
        hero.x = 100;
        return [hero.world.hitbox("blade"), hero.world.hitBoxes(), hero.world.mount("hitbox")];
      });
      assertNear([blade.x, blade.y, blade.w, blade.h], [1000 - (128 - 8), 118, 48, 42]);
      assertNear(
        window.findLast(({ name }) => name === "blade"),
        { ...blade, swing: 1 },
      );
      assertNear(mount, { x: 872, y: 100, angle: Math.PI / 2, flipX: false, flipY: false });
    });

    test("emits events, and a listener may play or destroy", async () => {
      const heard = await page.evaluate(async () => {
        const sprite = await game.load("knight.aseprite");
        const [first, second, third] = [0, 1, 2].map(() => game.add(sprite, 0, 0, 1).play("attack"));
        const heard = [];
        first.once("marker", () => second.destroy()).on("finished", () => first.play("idle"));
        second.on("marker", () => heard.push("too late"));
        third.on("marker", ({ name }) => name === "hit" && heard.push(name) && third.destroy());
        third.on("finished", () => heard.push("too late"));
        first.on("frame", ({ frame }) => heard.push(frame)).on("started", ({ name }) => heard.push(name));
        for (const ms of [700, 1]) game.tick(ms);
        return heard;
      });
      assert.deepEqual(heard, ["attack", 10, 11, 12, 13, 14, "hit", "idle", 0]);
    });

    test("sprites that sleep between their steps answer as plain animators do", async () => {
      const [actual, expected] = await page.evaluate(async () => {
        const sprites = [await game.load("knight.aseprite"), await game.load("swaying.json")];
        const pairs = ["idle", "run", "attack", "jump"].map((clip, index) => {
          const hero = game.add(sprites[index % 2], 0, 0, 1).play(clip);
          const plain = new hero.animator.constructor(hero.animator.sprite).play(clip);
          const logs = [[], []];
          for (const kind of ["frame", "marker", "looped", "finished"]) hero.on(kind, (event) => logs[0].push(event));
          return { hero, plain, logs };
        });
        const changes = [
          (animator) => animator.freeze(0.05),
          (animator) => animator.play("attack").queue("run", { fade: 0.05 }),
          (animator) => Object.assign(animator, { speed: animator.speed === 1 ? 2.5 : 1 }),
          (animator) => Object.assign(animator, { paused: !animator.paused }),
        ];
        for (let update = 0; update < 600; update++) {
          // Pixi skips an update of no time at all, so this one only rounds to none.
          const ms = [16, 7, 1e-5, 33, 16][update % 5];
          game.tick(ms);
          for (const { hero, plain, logs } of pairs) {
            logs[1].push(...plain.advance(ms / 1000).filter(({ kind }) => !["started", "interrupted"].includes(kind)));
            const [{ source, target }, fading] = plain.quads();
            if (fading) continue;
            logs[0].push(game.cutOf(hero));
            logs[1].push([source.x, source.y, target.x]);
          }
          const { hero, plain, logs } = pairs[update % 4];
          [hero.animator, plain].forEach((animator, side) => {
            if (update % 7 === 0) logs[side].push([animator.time, animator.frame, animator.hitBoxes()]);
            if (update % 23 === 0) changes[Math.floor(update / 92) % 4](animator);
          });
        }
        return [0, 1].map((side) => JSON.stringify(pairs.flatMap(({ logs }) => logs[side])));
      });
      assertNear(JSON.parse(actual), JSON.parse(expected));
    });

    // It comes before the tests that route requests, which turns the cache off.
    test("a reload passes the browser's cache by", async (t) => {
      const body = readFileSync(KNIGHT);
      const headers = { "cache-control": "max-age=3600", "access-control-allow-origin": "*" };
      const host = createHttpServer((_, response) => response.writeHead(200, headers).end(body));
      await once(host.listen(0, "127.0.0.1"), "listening");
      t.after(() => host.close().closeAllConnections());
      await add(`http://127.0.0.1:${host.address().port}/knight.aseprite`);
      body.writeUInt16LE(60, 128 + 8);
      const duration = await page.evaluate(async () => {
        await hero.animator.sprite.reload();
        return hero.animator.sprite.frames[0].duration;
      });
      assert.equal(duration, 0.06);
    });

    test("names a file that the dev server lacks, and an export whose image is missing or damaged", async () => {
      const failure = (url) => page.evaluate((url) => game.load(url).catch((error) => error.message), url);
      assert.match(await failure("none.aseprite"), /none\.aseprite: the server sent an HTML page/);
      const json = readFileSync(join(served, "knight.json"), "utf8");
      await page.route("**/lone.json*", (route) => route.fulfill({ body: json.replace("knight.png", "lone.png") }));
      assert.match(await failure("lone.json"), /lone\.json: its image is missing/);
      const body = readFileSync(join(served, "knight.png")).subarray(0, 40);
      await page.route("**/lone.png*", (route) => route.fulfill({ body }));
      assert.match(await failure("lone.json"), /lone\.png: the browser cannot decode it/);
      page.faults.length = 0;
    });

    test("shows a saved sprite at once, with its clip and time, and outlives a damaged one", async () => {
      const file = join(served, `${engine}.aseprite`);
      await add(`${engine}.aseprite`);
      await page.evaluate(() => hero.play("attack") && game.tick(330));

      const complaint = page.waitForEvent("console", (message) => message.text().includes(".aseprite: "));
      writeFileSync(file, readFileSync(KNIGHT).subarray(0, 300));
      await complaint;
      page.faults.length = 0;
      await assertShows(page, [knight.framePixels(12)]);

      // A layer's flags come 16 bytes before the length of its name, and the first says whether it shows.
      const unarmed = readFileSync(KNIGHT);
      unarmed[unarmed.indexOf("\x06\x00weapon") - 16] &= ~1;
      await page.evaluate(() => hero.animator.sprite.onReload(() => Object.assign(hero, { reloaded: true })) && 0);
      writeFileSync(`${file}.tmp`, unarmed);
      renameSync(`${file}.tmp`, file);
      await page.waitForFunction(() => hero.reloaded);
      await assertShows(page, [(await load(KNIGHT, { skipLayers: ["weapon"] })).framePixels(12)]);
      assertNear(await page.evaluate(() => [hero.animator.clip, hero.animator.time]), ["attack", 0.33]);
    });

    test("sprites on one image share a texture, until the last of them goes", async () => {
      const isShared = await page.evaluate(async () => {
        game.clear();
        const sprites = [];
        for (const hitbox of ["head", "blade"]) sprites.push(await game.load("knight.json", { hitbox }));
        const [first, second] = sprites.map((sprite) => game.add(sprite, 128, 128, 2));
        const [source, other] = [first, second].map(({ texture }) => texture.source);
        first.destroy();
        game.unload(sprites[0]);
        return source === other;
      });
      assert.ok(isShared);
      await assertShows(page, [knight.framePixels(0)]);
    });

    test("a map reaches WebGL as it was painted", async () => {
      const [painted, uploaded] = await page.evaluate(async () => {
        const [map] = game.spriteOf(await game.load("mapped.aseprite")).maps.get("x");
        const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
        const [texture, pixels] = [gl.createTexture(), new Uint8Array(4 * map.width * map.height)];
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, map.image);
        gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
        gl.readPixels(0, 0, map.width, map.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return [[...map.pixels()], [...pixels]];
      });
      assert.ok(painted.some((alpha, index) => index % 4 === 3 && alpha === 128));
      assert.ok(uploaded.every((value, index) => value === painted[index]));
    });

    test("what shows a freed sprite goes blank, and the others play on", async () => {
      const heard = await page.evaluate(async () => {
        game.clear();
        const heard = [];
        for (const options of [{ defaultClip: "freed" }, { parts: ["weap*"] }]) {
          const sprite = await game.load("knight.aseprite", options);
          game.add(sprite, 60, 60, 1).play("run");
          game.tick(100);
          game.unload(sprite);
          game.draw();
        }
        const sprite = await game.load("knight.aseprite");
        const gone = game.add(sprite, 60, 60, 1).play("run");
        for (const kind of ["destroy", "destroyed"]) gone.on(kind, () => heard.push(gone.animator.clip));
        gone.animator.free();
        const hero = game.add(sprite, 128, 128, 2).play("attack");
        hero.on("marker", ({ name }) => name === "hit" && heard.push(name));
        game.tick(330);
        await hero.animator.sprite.reload();
        return heard;
      });
      assert.deepEqual(heard, ["run", "hit"]);
      await assertShows(page, [knight.framePixels(12)]);
    });

    test("a clip that has hidden shows again as soon as its speed turns round", async () => {
      await add("knight.aseprite");
      const frame = await page.evaluate(() => {
        hero.play("attack", { ending: "hide" });
        game.tick(900);
        hero.animator.speed = -1;
        hero.setActive?.(false);
        return hero.animator.visible && hero.animator.frame;
      });
      assert.equal(frame, 14);
      await assertShows(page, [knight.framePixels(14)]);
    });

    if (engine === "PixiJS") return;
    test("follows Phaser's `active`, time scale and scenes", async () => {
      await add("knight.aseprite");
      const seen = await page.evaluate(() => {
        hero.play("attack").setActive(false);
        game.tick(100);
        hero.setActive(true).scene.anims.globalTimeScale = 0.5;
        game.tick(100);
        const { time } = hero.animator;
        game.scene.scene.restart();
        game.tick(0);
        const next = game.add("knight.aseprite undefined", 0, 0, 1).play("attack");
        game.tick(20);
        return [time, hero.scene === undefined, next.animator.time];
      });
      assertNear(seen, [0.05, true, 0.01]);
    });
  });
}
