// The table of contents, as contents.rs writes it. It comes before the script, and the sprites' tables after.

import { byId } from "./dom.js";

/** @typedef {"error" | "breaks" | "plays" | "looks" | "warning"} Level */
/** @typedef {{level: Level, text: string, side?: number}} Notice */
/**
 * @typedef {object} Listing A clip.
 * @property {string} name
 * @property {(number | null)[]} sides Its index in each side's tables.
 * @property {Notice[]} [notices]
 */
/**
 * @typedef {object} Entry A sprite. It has one side in a gallery, and two in a diff: old and new.
 * @property {string} name
 * @property {number} place Its index in the contents.
 * @property {boolean[]} loaded
 * @property {Notice[]} notices
 * @property {string[]} shapes The names of its boxes and points.
 * @property {Listing[]} clips
 */

/** @type {{isDiff: boolean, entries: Entry[]}} */
export const { isDiff, entries } = JSON.parse(byId("contents").textContent ?? "");

export const SIDES = ["Old", "New"];

/** @type {Map<string, Entry>} */
export const entryNamed = new Map();
for (const [place, entry] of entries.entries()) {
  entry.place = place;
  // An address must tell apart sprites that were made in code, or loaded twice.
  if (entryNamed.has(entry.name)) entry.name += ` (${place + 1})`;
  entryNamed.set(entry.name, entry);
}

/**
 * Calls `use` once the browser has read this far, so that the top of a long page works before its end has come.
 * @param {Entry} entry
 * @param {() => void} use
 */
export function whenArrived(entry, use) {
  if (document.readyState !== "loading" || document.getElementById(`tables-${entry.place + 1}`)) use();
  else setTimeout(whenArrived, 30, entry, use);
}
