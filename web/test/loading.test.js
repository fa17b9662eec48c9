import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Animator, CelplayError, load } from "celplay";
import { at, KNIGHT, scratch } from "./support.js";

const bytes = readFileSync(KNIGHT);
const EXPORT = at("assets/knight.json");
const picture = (sprite) => sprite.framePixels(12).data;
const expected = picture(await load(KNIGHT));

const folder = join(scratch(), "art #1 é%");
mkdirSync(folder);
for (const file of ["knight.json", "knight.png"]) copyFileSync(at(`assets/${file}`), join(folder, file));

// Under /spa it answers as a dev server does, with its page in place of what it lacks.
const server = createServer((request, response) => {
  const [, kind, ...path] = decodeURIComponent(new URL(request.url, "http://localhost").pathname).split("/");
  const file = join(folder, "..", ...path);
  if (kind === "broken") response.writeHead(500).end();
  else if (existsSync(file)) response.end(readFileSync(file));
  else if (kind === "spa") response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html>");
  else response.writeHead(404).end();
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());
const url = (kind, file) => `http://127.0.0.1:${server.address().port}/${kind}/art%20%231%20%C3%A9%25/${file}`;

test("every sort of source gives the same sprite", async () => {
  const padded = new Uint8Array([0, 0, ...bytes, 0]);
  const sources = [
    pathToFileURL(KNIGHT),
    pathToFileURL(KNIGHT).href,
    padded.subarray(2, -1),
    padded.buffer.slice(2, -1),
    new File([bytes], "knight.aseprite"),
    new Blob([bytes]),
    `data:application/octet-stream;base64,${bytes.toString("base64")}`,
    join(folder, "knight.json"),
    pathToFileURL(join(folder, "knight.json")),
    url("plain", "knight.json?v=2#top"),
  ];
  for (const source of sources) assert.deepEqual(picture(await load(source)), expected, String(source).slice(0, 80));
});

test("an export's image is sought past a dev server's HTML", async () => {
  writeFileSync(join(folder, "knight.json"), readFileSync(EXPORT, "utf8").replace('"knight.png"', '"gone/old.png"'));
  assert.deepEqual(picture(await load(url("spa", "knight.json"))), expected);
});

test("an export's image may be given, or be among dropped files", async () => {
  const [json, png] = ["knight.json", "knight.png"].map((name) => new File([readFileSync(at(`assets/${name}`))], name));
  for (const options of [{ files: new Set([json, png]) }, { image: png }, { image: await png.arrayBuffer() }]) {
    assert.deepEqual(picture(await load(json, options)), expected);
  }
  const alone = await load(json);
  assert.equal(alone.clips.length, 7);
  assert.throws(() => alone.pages[0].image, /knight\.json: its image is missing: there is no knight\.png/);
  await assert.rejects(load(json, { image: url("plain", "other.png") }), /other\.png: .* 404/);
});

test("options reach the import, and a wrong one is named", async () => {
  const sprite = await load(KNIGHT, { skipTags: ["a*"], parts: ["weapon"], hitbox: "head", innerTags: undefined });
  assert.ok(!sprite.clips.some(({ name }) => name === "attack"));
  assert.deepEqual(sprite.parts, ["weapon"]);
  assert.equal(new Animator(sprite).hitbox().name, "head");
  await assert.rejects(load(KNIGHT, { skipTag: ["a*"] }), /skip_tag\b.*skip_tags/s);
});

test("the types list the very options that the import has", async () => {
  const declared = readFileSync(at("web/src/options.ts"), "utf8").match(/interface LoadOptions \{(.*?)\n\}/s)[1];
  const typed = [...declared.matchAll(/^ {2}(\w+)\?/gm)].map(([, name]) => name.replace(/[A-Z]/g, "_$&").toLowerCase());
  const { message } = await load(KNIGHT, { none: 1 }).catch((error) => error);
  const known = [...message.matchAll(/"(\w+)"/g)].map(([, name]) => name);
  assert.deepEqual(new Set([...typed, "none"]), new Set([...known, "files"]));
});

test("a palette recolours the pages, and maps have pages of their own", async () => {
  const duelist = at("assets/duel/duelist.aseprite");
  const [plain, red] = await Promise.all([load(duelist), load(duelist, { palette: at("assets/duel/red.gpl") })]);
  assert.notDeepEqual(red.pages[0].pixels(), plain.pages[0].pixels());
  const [normals] = plain.maps.get("normal");
  assert.equal(normals.pixels().length, plain.pages[0].pixels().length);
  assert.notDeepEqual(normals.pixels(), plain.pages[0].pixels());
});

test("a refusal names the file and the cause, and the module works on", async () => {
  writeFileSync(join(folder, "cut.aseprite"), bytes.subarray(0, 5000));
  writeFileSync(join(folder, "empty.aseprite"), "");
  writeFileSync(join(folder, "huge.aseprite"), bytes);
  truncateSync(join(folder, "huge.aseprite"), 129 * 2 ** 20);
  const refusals = [
    [join(folder, "cut.aseprite"), "invalid", /é%\/cut\.aseprite: .*(cut off|ends)/],
    [join(folder, "empty.aseprite"), "invalid", /empty\.aseprite: the file is empty/],
    [join(folder, "huge.aseprite"), "limit", /huge\.aseprite: .*file_bytes/s],
    [join(folder, "none.aseprite"), "io", /none\.aseprite: .*no such file/],
    [folder, "io", /é%: .*not a file/],
    [url("plain", "none.aseprite"), "io", /é%\/none\.aseprite: .*404 Not Found/],
    [url("spa", "none.aseprite"), "io", /none\.aseprite: .*HTML page/],
    [url("broken", "knight.json"), "io", /knight\.json: .*500/],
    [new File(["<!doctype html>"], "page.json"), "invalid", /^page\.json: /],
  ];
  for (const [source, kind, message] of refusals) {
    await assert.rejects(load(source), (error) => error instanceof CelplayError);
    await assert.rejects(load(source), { kind, message });
  }
  await assert.rejects(load(undefined), { name: "TypeError", message: /a File or bytes, and not undefined/ });
  assert.deepEqual(picture(await load(KNIGHT)), expected);
});

test("damage anywhere in a file never brings the module down", async () => {
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  for (let round = 0; round < 1500; round++) {
    const damaged = Uint8Array.from(bytes);
    const from = random(round % 2 ? damaged.length : 900);
    damaged.fill([0xff, 0x7f, 0x80, random(256)][random(4)], from, from + 1 + random(4));
    const outcome = await load(damaged).catch((error) => error);
    if (outcome instanceof Error) assert.doesNotMatch(`${outcome.name} ${outcome.message}`, /^(?!Celplay)|the module/);
    else outcome.free();
  }
  assert.deepEqual(picture(await load(KNIGHT)), expected);
});

test("the limit on pixels suits a 32-bit memory", async () => {
  const vast = Buffer.from(bytes);
  vast.writeUInt16LE(16384, 8);
  vast.writeUInt16LE(16384, 10);
  const draw = async () => (await load(vast)).framePixels(0);
  await assert.rejects(draw, { kind: "limit", message: /the limit is 268435456/ });
});

test("an export's image is sought in its folder as the caller spelt that", async (t) => {
  const asked = [];
  const json = readFileSync(EXPORT, "utf8").replace("knight.png", "why? #1@2x.png");
  t.mock.method(globalThis, "fetch", async ({ pathname }) => {
    asked.push(pathname);
    return new Response(pathname.endsWith(".json") ? json : readFileSync(at("assets/knight.png")));
  });
  await load("http://localhost/a%2Bb/c+d/knight.json");
  assert.equal(asked[1], "/a%2Bb/c+d/why%3F%20%231@2x.png");
});
