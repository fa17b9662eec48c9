/** Plays every clip of the files that an artist drops, on plain canvases. They never leave the browser. */

import { Animator, type Clip, load, type Source, type Sprite } from "celplay";
import knightFile from "../../../assets/knight.aseprite?url";

const [WIDTH, HEIGHT] = [200, 160];
/** A finite clip holds its last frame this long before it plays again. */
const REST = 0.6;

const main = document.querySelector("#sprites") as HTMLElement;
const chooser = document.querySelector("#files") as HTMLInputElement;
const boxes = document.querySelector("#boxes") as HTMLInputElement;
const players = new WeakMap<Element, (seconds: number) => void>();

/** Every name reaches the page through here, as text. */
function add<Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag, textContent = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent, className }));
}

function addClip(parent: Element, sprite: Sprite, clip: Clip): void {
  const figure = add(parent, "figure");
  const canvas = Object.assign(add(figure, "canvas"), { width: WIDTH, height: HEIGHT });
  const caption = add(figure, "figcaption", clip.name);
  add(caption, "small", `${clip.steps} steps, ${clip.duration} s, ${clip.repeat ? "then ends" : "endless"}`);
  const lastMarker = add(caption, "small");

  const animator = new Animator(sprite).play(clip.name);
  const { w, h } = sprite.frames[animator.frame].canvas;
  const fit = Math.min(WIDTH / w, HEIGHT / h);
  const scale = fit < 1 ? fit : Math.floor(fit);
  const place = { x: WIDTH >> 1, y: HEIGHT >> 1, scaleX: scale, scaleY: scale };
  animator.origin = { x: w >> 1, y: h >> 1 };

  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  Object.assign(context, { imageSmoothingEnabled: scale < 1, strokeStyle: "#4de680" });
  let rested = 0;
  players.set(canvas, (seconds) => {
    rested = animator.finished ? rested + seconds : 0;
    if (rested > REST) animator.restart(clip.name);
    for (const event of animator.advance(seconds)) {
      if (event.kind === "marker") lastMarker.textContent = `marker: ${event.name}`;
    }
    context.clearRect(0, 0, WIDTH, HEIGHT);
    for (const { page, source, target } of animator.quads(place)) {
      context.drawImage(page.image, source.x, source.y, source.w, source.h, target.x, target.y, target.w, target.h);
    }
    for (const { x, y, w, h } of boxes.checked ? animator.boxes(place) : []) {
      context.strokeRect(x + 0.5, y + 0.5, w - 1, h - 1);
    }
  });
}

async function show(name: string, source: Source, files: File[] = []): Promise<void> {
  const section = add(main, "section");
  add(section, "h2", name);
  try {
    const sprite = await load(source, { files });
    // This throws if an export came without its image.
    for (const page of sprite.pages) void page.image;
    for (const { message } of sprite.warnings) add(section, "p", message, "warning");
    for (const clip of sprite.clips) addClip(section, sprite, clip);
  } catch (error) {
    add(section, "p", (error as Error).message, "error");
  }
}

function showAll(files: File[]): void {
  if (!files.length) return;
  main.replaceChildren();
  // Images alone are loaded too, for the message that says what to drop instead.
  const sprites = files.filter((file) => /\.(ase|aseprite|json)$/i.test(file.name));
  for (const file of sprites.length ? sprites : files) void show(file.name, file, files);
}

chooser.addEventListener("change", () => {
  showAll([...(chooser.files ?? [])]);
  // So that choosing the same file again, after a save, is a change.
  chooser.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  showAll([...(event.dataTransfer?.files ?? [])]);
});

let before = performance.now();
requestAnimationFrame(function update(now) {
  for (const canvas of main.querySelectorAll("canvas")) players.get(canvas)?.(Math.min(now - before, 100) / 1000);
  before = now;
  requestAnimationFrame(update);
});
void show("knight.aseprite", knightFile);
