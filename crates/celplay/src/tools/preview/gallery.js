// @ts-check
"use strict";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {w: number, h: number}} Rect
 * @typedef {{ms: number, canvas: {w: number, h: number}, pieces: {page: number, source: Rect, at: Point}[],
 *   boxes: {name: string, rect: Rect, colour: string}[], points: {name: string, at: Point, colour: string}[],
 *   pivot: Point | null, markers: string[]}} Frame
 * @typedef {{name: string, direction: string, repeat: number, data: string | null, cycle: number[], steps: number,
 *   ms: number}} Clip
 * @typedef {{name: string, error?: string, warnings: string[], pages: string[], clips: Clip[], frames: Frame[]}} Sprite
 */

const STAGE = { w: 256, h: 200 };
const PIVOT_COLOUR = "#ff3cc8";
/** A finite clip holds its last frame this long before it plays again. */
const REST_MS = 600;
const LONGEST_TIMELINE = 250;

/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Every name reaches the page through here, as text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
function add(parent, tag, className = "", text = "") {
  const element = document.createElement(tag);
  element.className = className;
  element.textContent = text;
  return parent.appendChild(element);
}

class Player {
  /**
   * @param {HTMLElement} card
   * @param {Sprite} sprite
   * @param {Clip} clip
   * @param {HTMLImageElement[]} pages
   */
  constructor(card, sprite, clip, pages) {
    this.frames = clip.cycle.map((frame) => sprite.frames[frame]);
    this.clip = clip;
    this.pages = pages;
    this.step = 0;
    this.startMs = 0;
    this.intoStepMs = 0;
    this.playing = true;

    this.canvas = add(add(card, "div", "stage"), "canvas");
    const timeline = add(card, "div", "timeline");
    this.ticks = Array.from({ length: Math.min(clip.steps, LONGEST_TIMELINE) }, (_, step) => {
      const frame = this.frameAt(step);
      const tick = add(timeline, "button", frame.markers.length ? "marked" : "");
      tick.style.flex = String(frame.ms);
      tick.title = [`step ${step}`, `${frame.ms} ms`, ...frame.markers].join(" · ");
      tick.onclick = () => this.stopAt(step);
      return tick;
    });
    const controls = add(card, "div", "controls");
    const [previous, toggle, next] = [["previous", "‹"], ["toggle", "Pause"], ["next", "›"]]
      .map(([name, label]) => add(controls, "button", name, label));
    previous.ariaLabel = "Previous step";
    next.ariaLabel = "Next step";
    previous.onclick = () => this.stopAt(this.step + clip.steps - 1);
    next.onclick = () => this.stopAt(this.step + 1);
    toggle.onclick = () => {
      this.playing = !this.playing;
      this.show();
    };
    this.toggle = toggle;
    this.position = add(card, "p", "position");
    this.details = add(card, "div", "details");
    this.show();
  }

  /** @param {number} step */
  frameAt(step) {
    return this.frames[step % this.frames.length];
  }

  /** @param {number} step */
  stopAt(step) {
    this.playing = false;
    this.step = step % this.clip.steps;
    this.intoStepMs = 0;
    const sum = (/** @type {number} */ count) => this.frames.slice(0, count).reduce((ms, frame) => ms + frame.ms, 0);
    const count = this.frames.length;
    this.startMs = Math.floor(this.step / count) * sum(count) + sum(this.step % count);
    this.show();
  }

  /** @param {number} ms */
  advance(ms) {
    const before = this.step;
    this.intoStepMs += this.playing ? ms : 0;
    for (;;) {
      const isLast = this.step === this.clip.steps - 1;
      const length = this.frameAt(this.step).ms + (isLast && this.clip.repeat ? REST_MS : 0);
      if (this.intoStepMs < length) break;
      this.intoStepMs -= length;
      this.startMs = isLast ? 0 : this.startMs + length;
      this.step = isLast ? 0 : this.step + 1;
    }
    if (this.step !== before) this.show();
  }

  show() {
    const frame = this.frameAt(this.step);
    this.draw(frame);
    this.ticks.forEach((tick, step) => tick.classList.toggle("current", step === this.step));
    this.toggle.textContent = this.playing ? "Pause" : "Play";
    this.position.textContent = `step ${this.step} · starts at ${this.startMs} ms · lasts ${frame.ms} ms`;
    this.details.replaceChildren();
    for (const marker of frame.markers) add(this.details, "p", "marker", `marker ${marker}`);
    for (const { name, rect, colour } of frame.boxes) {
      add(this.details, "p", "box", `${name} ${rect.w}×${rect.h} at ${rect.x}, ${rect.y}`).style.color = colour;
    }
    for (const { name, at, colour } of frame.points) {
      add(this.details, "p", "point", `${name} at ${at.x}, ${at.y}`).style.color = colour;
    }
    if (frame.pivot) add(this.details, "p", "pivot", `pivot at ${frame.pivot.x}, ${frame.pivot.y}`);
  }

  /** @param {Frame} frame */
  draw(frame) {
    const fit = Math.min(STAGE.w / frame.canvas.w, STAGE.h / frame.canvas.h);
    const scale = fit >= 1 ? Math.floor(fit) : fit;
    this.canvas.width = frame.canvas.w * scale;
    this.canvas.height = frame.canvas.h * scale;
    const pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    pen.imageSmoothingEnabled = scale < 1;
    for (const { page, source: { x, y, w, h }, at } of frame.pieces) {
      const image = this.pages[page];
      if (image?.naturalWidth) pen.drawImage(image, x, y, w, h, at.x * scale, at.y * scale, w * scale, h * scale);
    }
    if (!control("boxes").checked) return;
    for (const { rect, colour } of frame.boxes) {
      pen.strokeStyle = colour;
      pen.strokeRect(rect.x * scale + 0.5, rect.y * scale + 0.5, rect.w * scale - 1, rect.h * scale - 1);
    }
    for (const { at, colour } of [...frame.points, ...(frame.pivot ? [{ at: frame.pivot, colour: PIVOT_COLOUR }] : [])]) {
      pen.fillStyle = colour;
      pen.fillRect(at.x * scale - 4, at.y * scale - 1, 8, 2);
      pen.fillRect(at.x * scale - 1, at.y * scale - 4, 2, 8);
    }
  }
}

/** The players that are on screen. Others do not run, and are not built until they first come into view. */
const visible = /** @type {Set<Player>} */ (new Set());
const playerOf = /** @type {Map<Element, () => Player>} */ (new Map());
const showAll = () => visible.forEach((player) => player.show());

const viewport = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting && !target.querySelector("canvas")) continue;
    const player = /** @type {() => Player} */ (playerOf.get(target))();
    if (isIntersecting) visible.add(player);
    else visible.delete(player);
    player.show();
  }
}, { rootMargin: "300px" });

/** @param {Sprite} sprite */
function addSprite(sprite) {
  const section = add(document.getElementsByTagName("main")[0], "section");
  add(section, "h2", "", sprite.name);
  if (sprite.error) {
    add(section, "p", "error", sprite.error);
    return;
  }
  for (const warning of sprite.warnings) add(section, "p", "warning", warning);
  const pages = sprite.pages.map((src) => Object.assign(new Image(), { onload: showAll, src }));
  const cards = add(section, "div", "clips");
  for (const clip of sprite.clips) {
    const card = add(cards, "article", "clip");
    add(card, "h3", "", clip.name);
    const repeat = clip.repeat ? `${clip.repeat}×` : "loops";
    add(card, "p", "", [`${clip.steps} steps`, `${clip.ms} ms`, clip.direction, repeat].join(" · "));
    if (clip.data) add(card, "p", "data", clip.data);
    /** @type {Player | undefined} */
    let player;
    playerOf.set(card, () => (player ??= new Player(card, sprite, clip, pages)));
    viewport.observe(card);
  }
}

function filter() {
  const wanted = control("filter").value.toLowerCase();
  const fits = (/** @type {Element} */ part) => part.firstElementChild?.textContent?.toLowerCase().includes(wanted);
  for (const section of document.querySelectorAll("section")) {
    const cards = [...section.querySelectorAll("article")];
    for (const card of cards) card.hidden = !fits(section) && !fits(card);
    section.hidden = !fits(section) && cards.every((card) => card.hidden);
  }
}

let lastTime = performance.now();
/** @param {number} time */
function tick(time) {
  // A hidden tab gets no frames, and should not race to catch up.
  const ms = Math.min(Math.max(time - lastTime, 0), 250) * Number(control("speed").value);
  lastTime = time;
  visible.forEach((player) => player.advance(ms));
  requestAnimationFrame(tick);
}

JSON.parse(control("sprites").textContent ?? "[]").forEach(addSprite);
control("filter").oninput = filter;
control("boxes").onchange = showAll;
control("light").onchange = () => document.body.classList.toggle("light", control("light").checked);
requestAnimationFrame(tick);
