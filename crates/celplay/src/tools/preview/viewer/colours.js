import { entries } from "./contents.js";
import { itemAt } from "./dom.js";

export const PIVOT_COLOUR = "#ff3cc8";
export const CHANGE_COLOUR = "#ff2d55";

/** Middle tones, which show on light and dark alike. */
const PALETTE = ["#2f9bff", "#f5821f", "#1fb866", "#a673ff", "#10b9c9", "#d9b300", "#f25555", "#8fbf1a", "#b98862"];

/** @param {string} name */
const hash = (name) => [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 65521, 0);

/**
 * A name's colour follows from its letters, unless another name in the first sprite that has it got there first.
 * @type {Map<string, string>}
 */
const colours = new Map();
for (const { shapes } of entries) {
  const taken = new Set(shapes.map((name) => colours.get(name)));
  for (const name of shapes.filter((name) => !colours.has(name))) {
    const first = hash(name) % PALETTE.length;
    const free = [...PALETTE.slice(first), ...PALETTE].find((colour) => !taken.has(colour)) ?? itemAt(PALETTE, first);
    colours.set(name, free);
    taken.add(free);
  }
}

/** @param {string} name A box or point. It has this colour on the whole page. */
export const colourOf = (name) => colours.get(name) ?? PIVOT_COLOUR;
