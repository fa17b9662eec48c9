// A sprite's tables, as tables.rs bakes them, and look-ups in them.

import { byId, itemAt } from "./dom.js";

/** @import { Entry, Listing } from "./contents.js" */

/** @typedef {[x: number, y: number]} Pair */
/** @typedef {[x: number, y: number, w: number, h: number]} Rect */
/** @typedef {[page: number, source: Rect, at: Pair, part?: number]} Piece */
/** @typedef {[owner: string, data: string]} Attachment */
/** @typedef {{canvas: Pair, pieces: Piece[], pivot?: Pair, markers?: string[], cels?: Attachment[]}} Frame */
/** @typedef {{from: number, until: number}} Range Frames, without the one at `until`. */
/** @typedef {Range & {rect: Rect, data?: string}} Span */
/** @typedef {{name: string, isPoint: boolean, spans: Span[]}} Shape A box, or a point as a box of no size. */
/**
 * @typedef {object} Clip
 * @property {number[]} frames The frame of each step. A very long run is cut short.
 * @property {number[]} ends When each of those steps ends, in milliseconds.
 * @property {number} stepCount
 * @property {number} ms
 * @property {string} direction
 * @property {number} repeat
 * @property {string} [data]
 * @property {(Range & {name: string, data?: string})[]} [tags]
 */
/**
 * @typedef {object} Tables
 * @property {Pair} ratio
 * @property {{map: string | null, pages: string[]}[]} pictures
 * @property {Frame[]} frames
 * @property {Shape[]} shapes
 * @property {Clip[]} clips
 * @property {{path: string, visible: boolean, needs: number[]}[]} parts Each shows when all that it needs are on.
 * @property {Attachment[]} layers
 * @property {string} [data]
 */
/** @typedef {{map: string | null, parts: Map<string, boolean>}} Choices What the reader has switched. */
/** @typedef {{index: number, number: number, frame: Frame, start: number, end: number}} Step */

export class Sprite {
  /**
   * @param {Tables} tables
   * @param {Choices} choices
   */
  constructor(tables, choices) {
    this.tables = tables;
    this.choices = choices;
    const toImage = (/** @type {string} */ src) => Object.assign(new Image(), { src });
    this.images = new Map(tables.pictures.map(({ map, pages }) => [map, pages.map(toImage)]));
    const load = (/** @type {HTMLImageElement} */ image) =>
      new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    this.ready = Promise.all([...this.images.values()].flat().map(load));
  }

  /** @param {number} part */
  isOn(part) {
    const { path, visible } = itemAt(this.tables.parts, part);
    return this.choices.parts.get(path) ?? visible;
  }

  /**
   * Draws a frame in the pixels of its canvas.
   * @param {CanvasRenderingContext2D} pen
   * @param {Frame} frame
   */
  paint(pen, frame) {
    for (const [page, [x, y, w, h], [left, top], part] of frame.pieces) {
      const image = this.images.get(this.choices.map)?.[page];
      const shows = part === undefined || itemAt(this.tables.parts, part).needs.every((part) => this.isOn(part));
      if (shows && image?.naturalWidth) pen.drawImage(image, x, y, w, h, left, top, w, h);
    }
  }
}

/** One side of a clip, with the boxes and points that lie on its frames. */
export class Track {
  /**
   * @param {Sprite} sprite
   * @param {Clip} clip
   */
  constructor(sprite, clip) {
    this.sprite = sprite;
    this.clip = clip;
    /** @type {Step[]} */
    this.steps = clip.frames.map((number, index) => ({
      index,
      number,
      frame: itemAt(sprite.tables.frames, number),
      start: clip.ends[index - 1] ?? 0,
      end: itemAt(clip.ends, index),
    }));
    const first = clip.frames.reduce((a, b) => Math.min(a, b));
    const last = clip.frames.reduce((a, b) => Math.max(a, b));
    const isNear = (/** @type {Span} */ span) => span.from <= last && first < span.until;
    this.shapes = sprite.tables.shapes
      .filter((shape) => shape.spans.some(isNear))
      .map((shape) => ({
        ...shape,
        spans: shape.spans.filter(isNear),
        isSteady: shape.spans.some((span) => span.from <= first && last < span.until),
      }));
  }
}

/**
 * @template {Range} Found
 * @param {Found[]} ranges
 * @param {Step} step
 */
export const rangeAt = (ranges, step) => ranges.find(({ from, until }) => from <= step.number && step.number < until);

/** @type {Map<Entry, {choices: Choices, sprites: (WeakRef<Sprite> | undefined)[]}>} */
const opened = new Map();

/**
 * Tables and images are read when a clip comes near the screen, and are let go when none uses them.
 * @param {Entry} entry
 * @param {number} side
 */
function spriteOf(entry, side) {
  const known = opened.get(entry) ?? { choices: { map: null, parts: new Map() }, sprites: [] };
  opened.set(entry, known);
  const read = () => new Sprite(JSON.parse(byId(`tables-${entry.place}`).textContent ?? "")[side], known.choices);
  const sprite = known.sprites[side]?.deref() ?? read();
  known.sprites[side] = new WeakRef(sprite);
  return sprite;
}

/**
 * A track for each side that has the clip.
 * @param {Entry} entry
 * @param {Listing} listing
 */
export function tracksOf(entry, listing) {
  return listing.sides.map((clip, side) => {
    if (clip === null) return undefined;
    const sprite = spriteOf(entry, side);
    return new Track(sprite, itemAt(sprite.tables.clips, clip));
  });
}
