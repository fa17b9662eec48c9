// Shows what the address asks for, and keeps time.

import { address, amend, go } from "./address.js";
import { showAlone } from "./alone.js";
import { fitCardGrid } from "./card.js";
import { entries, entryNamed, isDiff, whenArrived } from "./contents.js";
import { showPauseButton } from "./controls.js";
import { byId } from "./dom.js";
import { showList } from "./list.js";
import { advanceAll, refresh, sweep } from "./player.js";
import { matching, showTriage } from "./triage.js";

const filterBox = /** @type {HTMLInputElement} */ (byId("filter"));
/** The list as the reader left it. */
const left = { query: "", isEmpty: false, scroll: 0, focus: /** @type {Element | null} */ (null) };

function route() {
  const { sprite, clip, filter = "", show } = address();
  const entry = sprite === undefined ? undefined : entryNamed.get(sprite);
  const listing = entry?.clips.find(({ name }) => clip === undefined || name === clip);
  const [list, alone] = [byId("list"), byId("alone")];
  const wasAlone = list.hidden;
  if (entry && !wasAlone) Object.assign(left, { scroll: scrollY, focus: document.activeElement });
  [list.hidden, alone.hidden] = [Boolean(entry), !entry];
  document.body.classList.toggle("alone", Boolean(entry));
  alone.replaceChildren();
  sweep();
  if (filterBox.value !== filter) filterBox.value = filter;
  showTriage();

  const query = JSON.stringify([filter, show]);
  if (entry) {
    const asked = location.hash;
    whenArrived(entry, () => location.hash === asked && !alone.firstChild && showAlone(entry, listing));
    alone.focus({ preventScroll: true });
    if (!wasAlone) scrollTo(0, 0);
  } else if (query !== left.query) {
    const matches = matching(filter, show);
    Object.assign(left, { query, isEmpty: !matches.length });
    showList(matches);
    scrollTo(0, 0);
  } else if (wasAlone) {
    refresh();
    scrollTo(0, left.scroll);
    if (left.focus instanceof HTMLElement) left.focus.focus({ preventScroll: true });
  }

  let status = "";
  if (sprite !== undefined && !entry) status = `This page has no sprite named “${sprite}”.`;
  else if (entry && !listing && clip !== undefined) status = `This sprite has no clip named “${clip}”.`;
  else if (isDiff && !entries.length) status = "No changes.";
  else if (!entry && left.isEmpty) status = "Nothing passes the filter.";
  byId("status").textContent = status;
}

filterBox.oninput = () => {
  const filter = filterBox.value || undefined;
  // Back undoes a whole filter, and not each letter of it.
  if (!filter || !address().filter) return go({ filter });
  amend({ filter });
  route();
};
filterBox.onkeydown = ({ key }) => {
  if (key === "Enter") byId("list").querySelector("a")?.focus();
};

let lastTime = 0;
let lastScreen = "";

/** @param {number} time */
function tick(time) {
  requestAnimationFrame(tick);
  // No event tells of a move to a screen of another density.
  const screen = `${innerWidth} ${innerHeight} ${devicePixelRatio}`;
  if (screen !== lastScreen) {
    fitCardGrid();
    refresh();
  }
  // A hidden tab gets no frames, and should not race to catch up.
  advanceAll(Math.min(time - lastTime, 250));
  showPauseButton();
  [lastTime, lastScreen] = [time, screen];
}

byId("title").textContent = document.title;
document.body.classList.toggle("diff", isDiff);
history.scrollRestoration = "manual";
addEventListener("popstate", route);
fitCardGrid();
route();
requestAnimationFrame(tick);
