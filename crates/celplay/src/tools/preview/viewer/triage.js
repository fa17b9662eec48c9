// Counts the sprites by what they have to say, and finds those that the reader asks for.

import { address, go } from "./address.js";
import { entries, isDiff, SIDES } from "./contents.js";
import { add, addButton, byId } from "./dom.js";

/** @import { Entry, Level, Listing, Notice } from "./contents.js" */

/** @typedef {{entry: Entry, clips: Listing[]}} Match */

/** @type {Record<Level, {one: string, all: string}>} */
const LEVELS = {
  error: { one: "Error", all: "Errors" },
  breaks: { one: "Breaks", all: "Break the game" },
  plays: { one: "Plays", all: "Play differently" },
  looks: { one: "Looks", all: "Look different" },
  warning: { one: "Warning", all: "Warnings" },
};

/**
 * @param {Element} parent
 * @param {Notice[]} notices
 */
export function addNotices(parent, notices = []) {
  if (!notices.length) return;
  const list = add(parent, "ul", "notices");
  for (const { level, text, side } of notices) {
    const item = add(list, "li", level);
    add(item, "b", "", LEVELS[level].one);
    add(item, "span", "", isDiff && side !== undefined ? `${SIDES[side]}: ${text}` : text);
  }
}

/**
 * @param {string} filter Words that must all be in the names of a sprite and its clip.
 * @param {string} [show] A level.
 * @returns {Match[]}
 */
export function matching(filter, show) {
  const plain = (/** @type {string} */ text) => text.normalize().toLowerCase();
  const words = plain(filter).split(/\s+/).filter(Boolean);
  const fits = (/** @type {string} */ text) => words.every((word) => plain(text).includes(word));
  const has = (/** @type {Entry | Listing} */ { notices }) => !show || notices?.some(({ level }) => level === show);
  return entries.flatMap((entry) => {
    const clips = entry.clips.filter((clip) => (has(entry) || has(clip)) && fits(`${entry.name} ${clip.name}`));
    return clips.length || (has(entry) && fits(entry.name)) ? { entry, clips } : [];
  });
}

/** @type {(Level | undefined)[]} */
const offered = isDiff ? [undefined, "error", "breaks", "plays", "looks"] : [undefined, "error", "warning"];
const triageButtons = offered.map((show) => {
  const count = matching("", show).length;
  const button = addButton(byId("triage"), show ? LEVELS[show].all : "All", () => go({ show }));
  add(button, "b", "", String(count));
  return Object.assign(button, { className: show ?? "", disabled: Boolean(show) && !count });
});

export function showTriage() {
  for (const [index, button] of triageButtons.entries()) button.ariaPressed = String(offered[index] === address().show);
}
