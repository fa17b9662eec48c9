// The settings in the header, and the keys, which the footer lists.

import { go, THE_LIST } from "./address.js";
import { goToNeighbour } from "./alone.js";
import { isDiff } from "./contents.js";
import { add, addButton, byId } from "./dom.js";
import { isAnyPlaying, pauseAll, refresh, stepBy } from "./player.js";
import { BACKDROPS } from "./stage.js";
import { view } from "./view.js";

/** @type {Map<string, () => void>} */
const actions = new Map();
const KEY_CAPS = new Map([
  [" ", "space"],
  ["ArrowLeft", "←"],
  ["ArrowRight", "→"],
  ["Escape", "esc"],
]);

/**
 * @param {string} purpose
 * @param {Record<string, () => void>} keys
 */
function bind(purpose, keys) {
  const hint = add(byId("keys"), "span");
  for (const [key, action] of Object.entries(keys)) {
    actions.set(key, action);
    add(hint, "kbd", "", KEY_CAPS.get(key) ?? key);
  }
  hint.append(purpose);
}

/**
 * @template {"zoom" | "speed" | "backdrop"} Setting
 * @param {Setting} setting
 * @param {(typeof view)[Setting][]} values
 * @param {(value: (typeof view)[Setting]) => string} describe
 * @returns {(by: number, wraps?: boolean) => void} Moves along the values.
 */
function addChoice(setting, values, describe) {
  const label = add(byId("settings"), "label");
  add(label, "span", "", setting);
  const select = Object.assign(add(label, "select"), { ariaLabel: setting });
  for (const value of values) add(select, "option", "", describe(value));
  const choose = (/** @type {number} */ index) => {
    view[setting] = values[index] ?? view[setting];
    select.selectedIndex = values.indexOf(view[setting]);
    refresh();
  };
  choose(-1);
  select.onchange = () => choose(select.selectedIndex);
  return (by, wraps) => choose((select.selectedIndex + by) % (wraps ? values.length : Infinity));
}

/**
 * @param {"flip" | "boxes" | "overlay" | "changedPixels" | "byStep"} setting
 * @param {string} text
 * @param {string} key
 */
function addToggle(setting, text, key) {
  const toggle = () => {
    view[setting] = !view[setting];
    button.ariaPressed = String(view[setting]);
    refresh();
  };
  const button = Object.assign(addButton(byId("settings"), text, toggle), { ariaPressed: String(view[setting]) });
  bind(text.toLowerCase(), { [key]: toggle });
}

const toggleAll = () => pauseAll(isAnyPlaying());
const pauseButton = Object.assign(addButton(byId("settings"), "", toggleAll), { className: "toggle" });

export function showPauseButton() {
  const text = isAnyPlaying() ? "Pause all" : "Play all";
  if (pauseButton.textContent !== text) pauseButton.textContent = text;
}

const moveZoom = addChoice("zoom", [0, 1, 2, 3, 4, 6, 8, 12, 16, 24], (zoom) => (zoom ? `×${zoom}` : "fit"));
const moveSpeed = addChoice("speed", [0.1, 0.25, 0.5, 1, 2, 4], (speed) => `${speed * 100}%`);
const moveBackdrop = addChoice("backdrop", [...BACKDROPS.keys()], String);

bind("pause", { " ": toggleAll });
bind("step", { ArrowLeft: () => stepBy(-1), ArrowRight: () => stepBy(1) });
bind("clip", { p: () => goToNeighbour(-1), n: () => goToNeighbour(1) });
bind("zoom", { "-": () => moveZoom(-1), "+": () => moveZoom(1) });
actions.set("=", () => moveZoom(1));
bind("speed", { ",": () => moveSpeed(-1), ".": () => moveSpeed(1) });
bind("backdrop", { g: () => moveBackdrop(1, true) });
addToggle("flip", "Flip", "f");
addToggle("boxes", "Boxes", "b");
if (isDiff) {
  addToggle("overlay", "Overlay", "o");
  addToggle("changedPixels", "Changed pixels", "c");
  addToggle("byStep", "Pair by step", "s");
}
bind("filter", {
  "/": () => {
    go(THE_LIST);
    byId("filter").focus();
  },
});
bind("back", { Escape: () => go(THE_LIST) });

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const isTheirs =
    target instanceof HTMLInputElement ||
    (target instanceof HTMLSelectElement && /^( |Arrow.*|Escape)$/.test(key)) ||
    (target instanceof HTMLButtonElement && key === " " && target.tabIndex >= 0);
  const action = actions.get(key.length === 1 ? key.toLowerCase() : key);
  if (!action || isTheirs || ctrlKey || metaKey || altKey) return;
  event.preventDefault();
  action();
});
matchMedia("(prefers-reduced-motion: reduce)").onchange = ({ matches }) => pauseAll(matches);
