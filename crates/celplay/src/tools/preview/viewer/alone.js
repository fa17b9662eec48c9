// One clip by itself, in place of the list.

import { address, amend, go, linkTo, THE_LIST } from "./address.js";
import { add, addButton, byId } from "./dom.js";
import { Study } from "./study.js";
import { tracksOf } from "./tables.js";
import { addNotices, matching } from "./triage.js";

/** @import { Entry, Listing } from "./contents.js" */

/** How many of the sprite's clips are offered on each side of this one. */
const NEIGHBOURS = 20;

/** @param {number} by Goes on to the next clip that passes the filter, or back to the one before. */
export function goToNeighbour(by) {
  const { sprite, clip, filter = "", show } = address();
  const all = matching(filter, show).flatMap(({ entry, clips }) =>
    clips.map(({ name }) => ({ sprite: entry.name, clip: name, step: undefined })),
  );
  const here = all.findIndex((place) => place.sprite === sprite && place.clip === clip);
  const next = all.at(here < 0 ? Math.min(by, 0) : (here + by) % all.length);
  if (next) go(next);
}

/**
 * @param {Entry} entry
 * @param {Listing | undefined} clip
 */
export function showAlone(entry, clip) {
  const element = byId("alone");
  const bar = add(element, "div", "bar");
  addButton(bar, "← All sprites", () => go(THE_LIST));
  addButton(bar, "↑", () => goToNeighbour(-1), "Previous clip");
  addButton(bar, "↓", () => goToNeighbour(1), "Next clip");
  add(bar, "h2", "", entry.name);
  addNotices(element, entry.notices);
  if (!clip) return;

  const tabs = Object.assign(add(element, "nav", "tabs"), { ariaLabel: "Clips" });
  const place = entry.clips.indexOf(clip);
  for (const { name } of entry.clips.slice(Math.max(0, place - NEIGHBOURS), place + NEIGHBOURS + 1)) {
    const tab = Object.assign(add(tabs, "a", "", name), { href: linkTo({ clip: name, step: undefined }) });
    if (name === clip.name) tab.ariaCurrent = "page";
  }
  const current = /** @type {HTMLElement} */ (tabs.querySelector("[aria-current]"));
  tabs.scrollLeft = current.offsetLeft - (tabs.clientWidth - current.offsetWidth) / 2;

  const panel = add(element, "article", "panel");
  addNotices(panel, clip.notices);
  const study = new Study(panel, tracksOf(entry, clip), clip.name);
  const { step = "" } = address();
  if (/^\d+$/.test(step)) study.stopAtStep(Number(step));
  study.appear();
  study.onHandled = () => amend({ step: study.heldStep });
  amend({ clip: clip.name });
}
