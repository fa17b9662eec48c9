// A small clip that plays, and leads to its study. Nothing on it changes size as it plays.

import { add, byId, itemAt } from "./dom.js";
import { factsOf } from "./legend.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";

/** @import { Pair, Track } from "./tables.js" */

/** A card's border and the gap beside it, as list.css has them. */
const [BORDERS, GAP] = [2, 8];

/** How many cards stand abreast, and each one's stage in CSS pixels. */
export const cardGrid = { columns: 1, room: /** @type {Pair} */ ([0, 0]) };

/** Makes the cards fill the page's width. */
export function fitCardGrid() {
  const width = byId("status").clientWidth + GAP;
  cardGrid.columns = Math.max(2, Math.floor(width / 220));
  const side = Math.floor(width / cardGrid.columns) - GAP - BORDERS;
  cardGrid.room = [side, Math.min(160, Math.round(0.8 * side))];
}

/** However far the reader zooms, a card stays this small. */
const LARGEST_CARD = 640;

export class Card extends Player {
  /**
   * @param {HTMLAnchorElement} link
   * @param {Track} track
   * @param {string} name
   */
  constructor(link, track, name) {
    super(link, [track]);
    this.track = track;
    this.stage = new Stage(link, [track], name);
    this.progress = add(add(link, "div", "progress"), "i");
    const caption = add(link, "div", "caption");
    add(caption, "h3", "", name).title = name;
    this.marker = add(caption, "span", "marker");
    add(caption, "p", "muted", factsOf(track));
    this.layOut();
  }

  /** @override */
  layOut() {
    const [w, h] = cardGrid.room;
    this.stage.layOut([w, h], [Math.min(LARGEST_CARD, innerWidth - 28), LARGEST_CARD]);
    Object.assign(this.stage.element.style, { minWidth: `${w}px`, minHeight: `${h}px` });
  }

  /** @override */
  draw() {
    const { steps } = this.track;
    const [step, ms] = [itemAt(steps, this.index), itemAt(steps, steps.length - 1).end];
    this.stage.draw([{ track: this.track, step }]);
    this.progress.style.transform = `translateX(${(100 * step.start) / ms}%) scaleX(${(step.end - step.start) / ms})`;
    const markers = step.frame.markers?.join(", ") ?? "";
    if (this.marker.textContent !== markers) this.marker.textContent = markers;
  }
}
