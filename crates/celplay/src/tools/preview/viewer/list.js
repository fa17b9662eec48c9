// The long list. It is cut into blocks, and a block has elements only while it is near the screen.

import { linkTo } from "./address.js";
import { Card, cardGrid } from "./card.js";
import { isDiff, SIDES, whenArrived } from "./contents.js";
import { add, byId, itemAt } from "./dom.js";
import { sweep } from "./player.js";
import { Study } from "./study.js";
import { tracksOf } from "./tables.js";
import { addNotices } from "./triage.js";

/** @import { Entry, Listing } from "./contents.js" */
/** @import { Match } from "./triage.js" */

/** @typedef {Match & {isFirst: boolean}} Section A sprite's clips, or a share of them if they are many. */

const CARDS_IN_A_BLOCK = 36;
const CARDS_IN_A_STUDY = 12;

/** @param {Entry} entry Whether its clips show as studies of old beside new, and not as cards. */
const isCompared = (entry) => isDiff && entry.loaded.every(Boolean);

/** @param {Entry} entry */
const clipWeight = (entry) => (isCompared(entry) ? CARDS_IN_A_STUDY : 1);

/**
 * @param {Element} parent
 * @param {Entry} entry
 * @param {Listing[]} clips
 */
function addCards(parent, entry, clips) {
  const cards = add(parent, "div", "cards");
  for (const clip of clips) {
    const link = add(cards, "a", "card");
    link.href = linkTo({ sprite: entry.name, clip: clip.name, step: undefined });
    for (const track of tracksOf(entry, clip)) if (track) new Card(link, track, clip.name);
  }
}

/**
 * @param {Element} parent
 * @param {Entry} entry
 * @param {Listing} clip
 */
function addComparison(parent, entry, clip) {
  const article = add(parent, "article", "panel");
  const link = add(add(article, "h3"), "a", "", clip.name);
  addNotices(article, clip.notices);
  const study = new Study(article, tracksOf(entry, clip), clip.name);
  study.onHandled = () => {
    link.href = linkTo({ sprite: entry.name, clip: clip.name, step: study.heldStep });
  };
  study.onHandled();
}

/**
 * A sprite of which one side, or both, is absent or does not load.
 * @param {Element} parent
 * @param {Section} section
 */
function addUnpaired(parent, { entry, clips, isFirst }) {
  const columns = add(parent, "div", "unpaired");
  for (const [side, name] of SIDES.entries()) {
    const column = Object.assign(add(columns, "div", "panel"), { role: "group", ariaLabel: name });
    const own = entry.notices.filter((notice) => notice.side === side).map(({ level, text }) => ({ level, text }));
    add(column, "h3", "", name);
    if (isFirst) addNotices(column, own);
    if (entry.loaded[side]) addCards(column, entry, clips);
    else if (!own.length) add(column, "p", "muted", "There is no such file.");
  }
}

/**
 * One line, on which the folder gives way before the file's name does.
 * @param {Element} parent
 * @param {string} path
 */
function addHeading(parent, path) {
  const [heading, split] = [Object.assign(add(parent, "h2"), { title: path }), path.lastIndexOf("/") + 1];
  add(add(heading, "span", "folder"), "bdi", "", path.slice(0, split)).dir = "ltr";
  add(heading, "span", "", path.slice(split));
}

/**
 * @param {Element} parent
 * @param {Section} section
 */
function addSection(parent, section) {
  const { entry, clips, isFirst } = section;
  const element = add(parent, "section");
  const isUnpaired = isDiff && !isCompared(entry);
  if (isFirst) {
    addHeading(element, entry.name);
    addNotices(
      element,
      entry.notices.filter(({ side }) => !isUnpaired || side === undefined),
    );
  }
  if (isUnpaired) addUnpaired(element, section);
  else if (isDiff) for (const clip of clips) addComparison(element, entry, clip);
  else addCards(element, entry, clips);
}

/** @type {Map<Element, {sections: Section[], isNear: boolean}>} */
const blocks = new Map();

/** @param {HTMLElement} element */
function fill(element) {
  const block = blocks.get(element);
  if (!block?.isNear || element.firstChild) return;
  for (const section of block.sections) addSection(element, section);
  element.style.height = "";
}

const nearWatcher = new IntersectionObserver(
  (sightings) => {
    for (const { target, isIntersecting, boundingClientRect } of sightings) {
      const [element, block] = [/** @type {HTMLElement} */ (target), blocks.get(target)];
      // A list that is hidden behind a study stays as it is, for the way back.
      if (!block || !boundingClientRect.height) continue;
      block.isNear = isIntersecting;
      if (isIntersecting) {
        whenArrived(itemAt(block.sections, block.sections.length - 1).entry, () => fill(element));
      } else if (element.firstChild && !element.contains(document.activeElement)) {
        element.style.height = `${boundingClientRect.height}px`;
        element.replaceChildren();
      }
    }
    sweep();
  },
  { rootMargin: "100% 0px" },
);

/** @param {Match[]} matches */
export function showList(matches) {
  const list = byId("list");
  nearWatcher.disconnect();
  blocks.clear();
  list.replaceChildren();
  sweep();

  // A guess, with captions and headings, that serves until a block has been seen.
  const heightOfACard = (cardGrid.room[1] + 120) / cardGrid.columns;
  /** @type {Section[]} */
  let sections = [];
  let weight = 0;
  const endBlock = () => {
    const element = add(list, "div", "block-of-list");
    element.style.height = `${Math.ceil(weight * heightOfACard)}px`;
    blocks.set(element, { sections, isNear: false });
    nearWatcher.observe(element);
    [sections, weight] = [[], 0];
  };
  for (const { entry, clips } of matches) {
    const share = CARDS_IN_A_BLOCK / clipWeight(entry);
    for (let first = 0; first === 0 || first < clips.length; first += share) {
      const some = clips.slice(first, first + share);
      sections.push({ entry, clips: some, isFirst: first === 0 });
      weight += Math.max(1, some.length) * clipWeight(entry);
      if (weight >= CARDS_IN_A_BLOCK) endBlock();
    }
  }
  if (sections.length) endBlock();
}
