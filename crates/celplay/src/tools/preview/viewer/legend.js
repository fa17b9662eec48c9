// What each lane says at this moment, and the user data. Its rows never come or go, so nothing near it moves.

import { SIDES } from "./contents.js";
import { add, counted } from "./dom.js";
import { differs } from "./lanes.js";
import { addLaneName } from "./timeline.js";

/** @import { Lane } from "./lanes.js" */
/** @import { Player } from "./player.js" */
/** @import { Attachment, Track } from "./tables.js" */

/**
 * Such as "5 steps · 540 ms · once".
 * @param {Track} track
 */
export function factsOf({ clip: { stepCount, ms, repeat } }) {
  return `${counted(stepCount, "step")} · ${ms} ms · ${["loops", "once"][repeat] ?? `${repeat}×`}`;
}

/**
 * What holds for the whole clip.
 * @param {Track} track
 */
function attachmentsOf(track) {
  const { clip, steps } = track;
  const { data, layers, ratio } = track.sprite.tables;
  /** @type {[string, string | undefined][]} */
  const all = [
    ["plays", `${factsOf(track)} · ${clip.direction}`],
    ["shown", steps.length < clip.stepCount ? `the first ${steps.length} steps` : ""],
    ["canvas", steps[0]?.frame.canvas.join("×")],
    ["pixel ratio", ratio[0] === ratio[1] ? "" : ratio.join(":")],
    ["clip data", clip.data],
    ...(clip.tags ?? []).map(({ name, data }) => /** @satisfies {Attachment} */ ([`tag ${name}`, data ?? ""])),
    ["sprite data", data],
    ...layers.map(([path, data]) => /** @satisfies {Attachment} */ ([`layer ${path}`, data])),
  ];
  /** @type {Map<string, string>} */
  const byOwner = new Map();
  for (const [owner, text] of all) {
    if (text) byOwner.set(owner, byOwner.has(owner) ? `${byOwner.get(owner)}; ${text}` : text);
  }
  return byOwner;
}

export class Legend {
  /**
   * @param {Element} parent
   * @param {Player} player
   * @param {Lane[]} lanes
   * @param {number} rowLimit
   */
  constructor(parent, player, lanes, rowLimit) {
    this.player = player;
    this.element = add(parent, "div", "legend");
    const table = Object.assign(add(this.element, "table"), { ariaLabel: "Legend" });
    const sides = [...player.tracks.keys()].filter((side) => player.tracks[side]);
    if (sides.length > 1) {
      const head = add(table, "tr", "sides");
      for (const text of ["", ...SIDES]) add(head, "th", "", text);
    }
    this.rows = lanes.slice(0, rowLimit).map((lane) => {
      const row = add(table, "tr", "lane");
      addLaneName(row, "th", lane.kind === "step" ? { ...lane, name: "now" } : lane);
      return { lane, row, cells: sides.map((side) => ({ side, cell: add(row, "td") })) };
    });

    const attachments = player.present.map(attachmentsOf);
    const owners = [...new Set(attachments.flatMap((side) => [...side.keys()]))];
    for (const owner of owners.slice(0, rowLimit)) {
      const texts = attachments.map((side) => side.get(owner) ?? "–");
      const row = add(table, "tr", new Set(texts).size > 1 ? "whole changed" : "whole");
      add(row, "th", "", owner);
      for (const text of texts) add(row, "td", "", text);
    }
    const more = Math.max(0, lanes.length - rowLimit) + Math.max(0, owners.length - rowLimit);
    if (more) add(this.element, "p", "muted", `and ${counted(more, "more row")}`);
  }

  draw() {
    const { moment } = this.player;
    for (const { lane, row, cells } of this.rows) {
      row.classList.toggle("changed", lane.hasChanged && lane.kind !== "step" && differs(lane, moment));
      for (const { side, cell } of cells) {
        const step = moment.steps[side];
        const text = step ? lane.sides[side]?.text(step) : lane.kind === "step" && "ended";
        cell.title = cell.textContent = text || "–";
      }
    }
  }
}
