// What a clip holds, row by row. The timeline shows each lane along the clip, and the legend at one moment.

/// <reference lib="es2024.collection" />

import { colourOf, PIVOT_COLOUR } from "./colours.js";
import { itemAt } from "./dom.js";
import { rangeAt } from "./tables.js";

/** @import { Moment } from "./player.js" */
/** @import { Range, Shape, Step, Track } from "./tables.js" */

/**
 * @typedef {object} Reading One side of a lane.
 * @property {"step" | "markers" | "tag" | "box" | "point" | "pivot" | "cels"} kind
 * @property {string} name
 * @property {string} [colour]
 * @property {boolean} [isSteady] Whether it is known to say the same on every step.
 * @property {(step: Step) => string} text It is empty where the thing is absent.
 * @property {(step: Step) => string} [brief] For the timeline.
 */
/** @typedef {Reading & {sides: (Reading | undefined)[], hasChanged: boolean}} Lane */

/** @param {Reading} reading Whether it belongs to one step, and does not last from step to step. */
export const isPerStep = ({ kind }) => kind === "step" || kind === "markers";

/**
 * @param {Track["shapes"]} shapes Those of one name.
 * @returns {Reading}
 */
function shapeReading(shapes) {
  const { name, isPoint } = itemAt(shapes, 0);
  const isSteady = shapes.every((shape) => shape.isSteady);
  const describe = (/** @type {Shape} */ shape, /** @type {Step} */ step) => {
    const span = rangeAt(shape.spans, step);
    if (!span) return [];
    const [x, y, w, h] = span.rect;
    return `${isPoint ? "" : `${w}×${h} at `}${x}, ${y}${span.data ? ` · ${span.data}` : ""}`;
  };
  // Sorted, because Aseprite turns the order of slices round on each save.
  const text = (/** @type {Step} */ step) =>
    shapes
      .flatMap((shape) => describe(shape, step))
      .sort()
      .join("; ");
  return { kind: isPoint ? "point" : "box", name, colour: colourOf(name), isSteady, text };
}

/**
 * @param {[name: string, tags: Range[]]} group
 * @returns {Reading}
 */
function tagReading([name, tags]) {
  return { kind: "tag", name, text: (step) => (rangeAt(tags, step) ? "within this tag" : ""), brief: () => name };
}

/** @param {Track} track */
function readingsOf(track) {
  const markers = (/** @type {Step} */ step) => step.frame.markers?.join(", ") ?? "";
  /** @type {Reading[]} */
  const readings = [
    {
      kind: "step",
      name: "frames",
      text: ({ index, number, start, end }) => `step ${index} · frame ${number} · ${start}–${end} ms`,
      brief: ({ number, start, end }) => `${number}\n${end - start} ms`,
    },
    {
      kind: "markers",
      name: "markers",
      text: (step) => markers(step) && `${markers(step)} at ${step.start} ms`,
      brief: markers,
    },
    ...[...Map.groupBy(track.clip.tags ?? [], (tag) => tag.name)].map(tagReading),
    ...[...Map.groupBy(track.shapes, (shape) => `${shape.isPoint} ${shape.name}`).values()].map(shapeReading),
    { kind: "pivot", name: "pivot", colour: PIVOT_COLOUR, text: ({ frame }) => frame.pivot?.join(", ") ?? "" },
    { kind: "cels", name: "cel data", text: ({ frame }) => frame.cels?.map((cel) => cel.join(": ")).join("; ") ?? "" },
  ];
  return readings.filter((reading) => track.steps.some(reading.text));
}

/**
 * Whether old and new differ in this lane at this moment.
 * @param {Pick<Lane, "kind" | "sides">} lane
 * @param {Moment} moment
 */
export function differs({ kind, sides }, { steps }) {
  if (sides.length < 2) return false;
  const [before, after] = steps.map((step, side) => (step && sides[side]?.text(step)) ?? "");
  // That one side is longer shows in its frames, and need not be said again of every box.
  if (!steps.every(Boolean) && sides.every(Boolean) && kind !== "markers") return false;
  return before !== after;
}

/**
 * The frames come first. In a diff, then what is gone, what has changed, and the rest.
 * @param {(Track | undefined)[]} tracks
 * @param {Moment[]} moments
 * @returns {Lane[]}
 */
export function lanesOf(tracks, moments) {
  const all = tracks.flatMap((track, side) => (track ? readingsOf(track) : []).map((reading) => ({ reading, side })));
  const lanes = [...Map.groupBy(all, ({ reading }) => `${reading.kind} ${reading.name}`).values()].map((group) => {
    const sides = tracks.map((_, side) => group.find((found) => found.side === side)?.reading);
    const lane = { ...itemAt(group, 0).reading, sides };
    const telling = sides.every((side) => side?.isSteady) ? moments.slice(0, 1) : moments;
    return { ...lane, hasChanged: tracks.every(Boolean) && telling.some((moment) => differs(lane, moment)) };
  });
  const rank = (/** @type {Lane} */ lane) => (lane.kind === "step" ? 0 : !lane.hasChanged ? 3 : lane.sides[1] ? 2 : 1);
  return lanes.sort((a, b) => rank(a) - rank(b));
}
