// A clip's lanes along its time. There is a column for each moment, so old and new line up.

import { SIDES } from "./contents.js";
import { add, addButton, itemAt } from "./dom.js";
import { differs, isPerStep } from "./lanes.js";
import { view } from "./view.js";

/** @import { Lane } from "./lanes.js" */
/** @import { Moment, Player } from "./player.js" */
/** @import { Step } from "./tables.js" */

/** A longer clip is shown a stretch at a time. */
const COLUMNS = 200;

/**
 * @param {Element} parent
 * @param {"th" | "div"} tag
 * @param {Lane} lane
 */
export function addLaneName(parent, tag, lane) {
  const name = Object.assign(add(parent, tag, `name ${lane.kind}`), { title: lane.name });
  if (lane.colour) name.style.setProperty("--colour", lane.colour);
  add(name, "i", "swatch");
  add(name, "bdi", "", lane.name);
  return name;
}

export class Timeline {
  first = -1;
  /** @type {HTMLButtonElement[]} */
  columns = [];

  /**
   * @param {Element} parent
   * @param {Player} player
   * @param {Lane[]} lanes
   */
  constructor(parent, player, lanes) {
    this.element = Object.assign(add(parent, "div", "timeline"), { role: "group", ariaLabel: "Timeline" });
    this.player = player;
    this.isPaired = player.present.length > 1;
    this.lanes = lanes.filter((lane) => !this.isPaired || lane.kind === "step" || lane.hasChanged);
    this.build(0);
  }

  /** @param {number} first */
  build(first) {
    this.first = first;
    this.element.replaceChildren();
    const moments = this.player.moments.slice(first, first + COLUMNS);
    const grid = add(this.element, "div", "grid");
    const widths = moments.map(({ start, end }) => `minmax(var(--column), ${end - start}fr)`);
    grid.style.gridTemplateColumns = ["var(--names)", ...widths].join(" ");
    const isByStep = this.isPaired && view.byStep;
    add(grid, "div", "name", isByStep ? "step" : "ms").style.gridArea = "1 / 1";
    let row = 2;
    for (const lane of this.lanes) {
      for (const [side, track] of this.player.tracks.entries()) {
        if (!track) continue;
        const name = addLaneName(grid, "div", lane);
        if (this.isPaired) add(name, "small", "", itemAt(SIDES, side).toLowerCase());
        name.style.gridArea = `${row} / 1`;
        this.addBlocks(grid, row++, lane, side, moments);
      }
    }
    this.columns = moments.map((moment, column) => {
      const index = first + column;
      const stop = () => this.player.stopAt(index);
      const button = addButton(grid, String(isByStep ? index : moment.start), stop, `Go to ${moment.start} ms`);
      button.style.gridArea = `1 / ${column + 2} / ${row}`;
      // The arrow keys step, so Tab need not pass through every column.
      return Object.assign(button, { tabIndex: -1 });
    });
  }

  /**
   * A block for each run of moments in which the lane says the same.
   * @param {Element} grid
   * @param {number} row
   * @param {Lane} lane
   * @param {number} side
   * @param {Moment[]} moments
   */
  addBlocks(grid, row, lane, side, moments) {
    const reading = lane.sides[side];
    if (!reading) {
      add(grid, "div", "block absent", side ? "gone" : "not there").style.gridArea = `${row} / 2 / auto / -1`;
      return;
    }
    /** @type {{key: string | Step, block: HTMLElement} | undefined} */
    let run;
    for (const [column, moment] of moments.entries()) {
      const step = moment.steps[side];
      const text = step && reading.text(step);
      if (!step || !text) {
        run = undefined;
        continue;
      }
      const key = isPerStep(reading) ? step : text;
      if (run?.key !== key) {
        run = { key, block: add(grid, "div", `block ${lane.kind}`, reading.brief?.(step) ?? text) };
        run.block.style.gridArea = `${row} / ${column + 2}`;
        if (lane.colour) run.block.style.setProperty("--colour", lane.colour);
      }
      run.block.style.gridColumnEnd = String(column + 3);
      if (this.isPaired && (lane.kind === "step" ? this.isRetimed(step, side) : differs(lane, moment))) {
        run.block.classList.add("changed");
      }
    }
  }

  /**
   * @param {Step} step
   * @param {number} side
   */
  isRetimed(step, side) {
    const other = this.player.tracks[1 - side]?.steps[step.index];
    return !other || other.end - other.start !== step.end - step.start;
  }

  draw() {
    const { index, playing } = this.player;
    if (index < this.first || index >= this.first + COLUMNS) this.build(index - (index % COLUMNS));
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = Object.assign(itemAt(this.columns, index - this.first), { ariaCurrent: "step" });
    // While it plays, the columns stay where the reader's finger is heading.
    if (playing) return;
    const { scrollLeft, clientWidth } = this.element;
    const leftmost = current.offsetLeft + current.offsetWidth - clientWidth;
    const rightmost = current.offsetLeft - itemAt(this.columns, 0).offsetLeft;
    this.element.scrollLeft = Math.min(Math.max(scrollLeft, leftmost), rightmost);
  }
}
