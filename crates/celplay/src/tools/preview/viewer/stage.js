// Draws frames, with a whole number of the screen's own pixels to each of the sprite's.

import { colourOf, PIVOT_COLOUR } from "./colours.js";
import { add, penOf } from "./dom.js";
import { rangeAt } from "./tables.js";
import { view } from "./view.js";

/** @import { Pair, Rect, Step, Track } from "./tables.js" */

/** @typedef {{track: Track, step: Step}} Shot */

export const BACKDROPS = new Map([
  ["checker", "#80808024"],
  ["dark", "#14161b"],
  ["light", "#ffffff"],
  ["green", "#3f8f5a"],
]);
/** The reach of a point's cross, in CSS pixels. */
const ARM = 5;
/** Phones refuse a larger canvas. */
const LONGEST_SIDE = 4096;

/**
 * What holds every canvas, box, point and pivot of these tracks.
 * @param {Track[]} tracks
 * @returns {Rect}
 */
function boundsOf(tracks) {
  let [left, top, right, bottom] = [0, 0, 1, 1];
  const hold = (/** @type {Rect} */ [x, y, w, h]) => {
    [left, top] = [Math.min(left, Math.floor(x)), Math.min(top, Math.floor(y))];
    [right, bottom] = [Math.max(right, Math.ceil(x + w)), Math.max(bottom, Math.ceil(y + h))];
  };
  for (const { frame } of tracks.flatMap((track) => track.steps)) {
    hold([0, 0, ...frame.canvas]);
    if (frame.pivot) hold([...frame.pivot, 0, 0]);
  }
  for (const span of tracks.flatMap((track) => track.shapes).flatMap((shape) => shape.spans)) hold(span.rect);
  return [left, top, right - left, bottom - top];
}

/** The fewest pixels of the screen that are whole CSS pixels too. A browser may stretch a canvas of any other size. */
function commonLength() {
  const lengths = Array.from({ length: 20 }, (_, index) => (index + 1) * devicePixelRatio);
  return Math.round(lengths.find((length) => Math.abs(length - Math.round(length)) < 0.001) ?? 1);
}

/** @type {Map<number, HTMLCanvasElement>} */
const checkers = new Map();

/** @param {number} side */
function checker(side) {
  const tile = checkers.get(side) ?? document.createElement("canvas");
  if (!checkers.has(side)) {
    checkers.set(side, Object.assign(tile, { width: 2 * side, height: 2 * side }));
    const pen = Object.assign(penOf(tile), { fillStyle: "#80808024" });
    pen.fillRect(0, 0, side, side);
    pen.fillRect(side, side, side, side);
  }
  return tile;
}

export class Stage {
  /** Pixels of the screen to one of the sprite. */
  scale = 1;
  /** @type {Pair} */
  size = [0, 0];

  /**
   * @param {Element} parent
   * @param {Track[]} tracks All that it must have room for. The stages of old and new so come out alike.
   * @param {string} label
   */
  constructor(parent, tracks, label) {
    this.element = add(parent, "div", "stage");
    this.canvas = Object.assign(add(this.element, "canvas"), { width: 0, height: 0, role: "img", ariaLabel: label });
    this.bounds = boundsOf(tracks);
    const longest = (/** @type {0 | 1} */ axis) => Math.max(...tracks.map(({ sprite }) => sprite.tables.ratio[axis]));
    /** @type {Pair} */
    this.ratio = [longest(0), longest(1)];
  }

  /**
   * @param {Pair} room What to fit, in CSS pixels, when no zoom is chosen.
   * @param {Pair} most What not to outgrow when one is.
   */
  layOut(room, most = [Infinity, Infinity]) {
    const [w, h] = [this.bounds[2] * this.ratio[0], this.bounds[3] * this.ratio[1]];
    const margins = 2 * Math.ceil((ARM + 1) * devicePixelRatio);
    const unit = commonLength();
    const [width, height] = view.zoom ? most : room;
    const inner = (/** @type {number} */ side) =>
      Math.max(1, Math.floor(Math.min(side * devicePixelRatio, LONGEST_SIDE) / unit) * unit - margins);
    const fit = Math.min(inner(width) / w, inner(height) / h);
    const wanted = view.zoom ? Math.max(1, Math.round(view.zoom * devicePixelRatio)) : Infinity;
    this.scale = fit < 1 ? fit : Math.min(wanted, Math.floor(fit));
    const outer = (/** @type {number} */ side) => Math.ceil((Math.round(side * this.scale) + margins) / unit) * unit;
    this.size = [outer(w), outer(h)];
    this.canvas.style.width = `${this.size[0] / devicePixelRatio}px`;
    this.canvas.style.height = `${this.size[1] / devicePixelRatio}px`;
  }

  /**
   * @param {Shot[]} shots One, or old and new to overlay.
   * @param {HTMLCanvasElement} [mask] Pixels to mark.
   */
  draw(shots, mask) {
    const [width, height] = this.size;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const pen = penOf(this.canvas);
    pen.clearRect(0, 0, width, height);
    pen.imageSmoothingEnabled = this.scale < 1;
    const [first] = shots;
    if (!first) return;
    this.drawBackdrop(pen, first);
    for (const shot of shots) {
      pen.globalAlpha = (shots.length > 1 ? 0.6 : 1) * (mask ? 0.5 : 1);
      pen.setTransform(this.transformOf(shot));
      shot.track.sprite.paint(pen, shot.step.frame);
    }
    pen.globalAlpha = 1;
    if (mask) pen.drawImage(mask, 0, 0);
    pen.resetTransform();
    if (view.boxes) for (const shot of shots) this.drawShapes(pen, shot, shot !== shots.at(-1));
  }

  /** @param {Shot} shot */
  transformOf({ track }) {
    const [x, y] = track.sprite.tables.ratio;
    const [left, top, w, h] = this.bounds;
    const offset = (/** @type {0 | 1} */ axis, /** @type {number} */ middle) =>
      Math.floor(this.size[axis] / 2 - middle * this.ratio[axis] * this.scale);
    const mirror = new DOMMatrix(view.flip ? [-1, 0, 0, 1, this.size[0], 0] : undefined);
    return mirror.translate(offset(0, left + w / 2), offset(1, top + h / 2)).scale(x * this.scale, y * this.scale);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Shot} shot
   */
  drawBackdrop(pen, shot) {
    const area = placed([0, 0, ...shot.step.frame.canvas], this.transformOf(shot));
    pen.fillStyle = BACKDROPS.get(view.backdrop) ?? "";
    pen.fillRect(...area);
    if (view.backdrop !== "checker") return;
    // Its squares lie on the sprite's own grid.
    const side = Math.round(this.scale * Math.ceil((12 * devicePixelRatio) / this.scale));
    const pattern = /** @type {CanvasPattern} */ (pen.createPattern(checker(side), "repeat"));
    pattern.setTransform({ e: area[0], f: area[1] });
    pen.fillStyle = pattern;
    pen.fillRect(...area);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Shot} shot
   * @param {boolean} isUnderneath
   */
  drawShapes(pen, shot, isUnderneath) {
    const transform = this.transformOf(shot);
    // Lighter on a small picture, which they would hide.
    const weight = devicePixelRatio * (this.scale < 4 * devicePixelRatio ? 0.6 : 1);
    const [line, arm] = [Math.max(1, Math.round(2 * weight)), Math.round(ARM * weight)];
    const half = Math.ceil(line / 2);
    const cross = (/** @type {Rect} */ rect) => {
      const [x, y] = placed(rect, transform);
      pen.fillRect(x - arm, y - half, 2 * arm, 2 * half);
      pen.fillRect(x - half, y - arm, 2 * half, 2 * arm);
    };
    pen.lineWidth = line;
    pen.globalAlpha = isUnderneath ? 0.7 : 1;
    pen.setLineDash(isUnderneath ? [3 * line, 3 * line] : []);
    for (const { name, isPoint, spans } of shot.track.shapes) {
      const rect = rangeAt(spans, shot.step)?.rect;
      if (!rect) continue;
      pen.fillStyle = pen.strokeStyle = colourOf(name);
      const [x, y, w, h] = placed(rect, transform);
      if (isPoint) cross(rect);
      else pen.strokeRect(x + line / 2, y + line / 2, w - line, h - line);
    }
    pen.fillStyle = PIVOT_COLOUR;
    if (shot.step.frame.pivot) cross([...shot.step.frame.pivot, 0, 0]);
  }
}

/**
 * A rectangle of the sprite in whole pixels of the screen.
 * @param {Rect} rect
 * @param {DOMMatrix} transform
 * @returns {Rect}
 */
function placed([x, y, w, h], { a, d, e, f }) {
  const left = Math.min(a * x, a * (x + w)) + e;
  return [Math.round(left), Math.round(d * y + f), Math.round(Math.abs(a * w)), Math.round(d * h)];
}
