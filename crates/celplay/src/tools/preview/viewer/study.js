// A clip at close range: its pictures, the step buttons, the legend and the timeline.

import { SIDES } from "./contents.js";
import { add, addButton, counted, itemAt } from "./dom.js";
import { lanesOf } from "./lanes.js";
import { Legend } from "./legend.js";
import { changedPixels } from "./pixels.js";
import { momentsOf, Player, refresh } from "./player.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { view } from "./view.js";

/** @import { Track } from "./tables.js" */

const ROW_LIMIT = 60;

export class Study extends Player {
  /** @type {{button: HTMLButtonElement, isOn: () => boolean}[]} */
  switches = [];

  /**
   * @param {HTMLElement} parent
   * @param {(Track | undefined)[]} tracks
   * @param {string} name
   */
  constructor(parent, tracks, name) {
    super(add(parent, "div", "study"), tracks);
    const theatre = add(this.element, "div", "theatre");
    const figures = add(theatre, "div", "figures");
    this.panes = this.present.map((track) => {
      const figure = add(figures, "figure");
      const side = tracks.length > 1 ? itemAt(SIDES, tracks.indexOf(track)) : "";
      const stage = new Stage(figure, this.present, `${side} ${name}`.trim());
      return { figure, side, stage, caption: add(figure, "figcaption") };
    });
    const transport = add(theatre, "div", "transport");
    addButton(transport, "‹", () => this.stopAt(this.index - 1), "Previous step");
    this.toggle = addButton(transport, "", () => this.setPlaying(!this.playing));
    this.toggle.className = "toggle";
    addButton(transport, "›", () => this.stopAt(this.index + 1), "Next step");
    this.addSwitches(transport);
    this.note = add(figures, "span", "note");
    this.readouts = this.addReadouts();
    this.layOut();
  }

  addReadouts() {
    const lanes = lanesOf(this.tracks, this.moments);
    const timeline = new Timeline(this.element, this, lanes.slice(0, ROW_LIMIT));
    return { timeline, legend: new Legend(this.element, this, lanes, ROW_LIMIT), byStep: view.byStep };
  }

  /**
   * Buttons for the parts that this clip draws, and for the maps.
   * @param {Element} parent
   */
  addSwitches(parent) {
    const { choices } = itemAt(this.present, 0).sprite;
    /** @type {Map<string, () => boolean>} */
    const parts = new Map();
    for (const { sprite, steps } of this.present) {
      const drawn = new Set(steps.flatMap((step) => step.frame.pieces).map(([, , , part]) => part ?? -1));
      const needed = new Set([...drawn].flatMap((part) => sprite.tables.parts[part]?.needs ?? []));
      for (const part of [...needed].sort((a, b) => a - b)) {
        parts.set(itemAt(sprite.tables.parts, part).path, () => sprite.isOn(part));
      }
    }
    const maps = new Set(this.present.flatMap(({ sprite }) => [...sprite.images.keys()]).filter((map) => map !== null));
    this.addGroup(parent, "Parts", parts, (path, on) => choices.parts.set(path, on));
    this.addGroup(parent, "Maps", new Map([...maps].map((map) => [map, () => choices.map === map])), (map, on) => {
      choices.map = on ? map : null;
    });
  }

  /**
   * @param {Element} parent
   * @param {string} title
   * @param {Map<string, () => boolean>} states
   * @param {(name: string, on: boolean) => void} set
   */
  addGroup(parent, title, states, set) {
    if (!states.size) return;
    const group = Object.assign(add(parent, "div", "switches"), { role: "group", ariaLabel: title });
    add(group, "span", "muted", title);
    for (const [name, isOn] of states) {
      const button = addButton(group, name, () => {
        set(name, !isOn());
        refresh();
      });
      this.switches.push({ button, isOn });
    }
  }

  /** The step at which it has stopped, for the address. It is the new side's, unless that has ended. */
  get heldStep() {
    return this.playing ? undefined : String((this.moment.steps[1] ?? this.moment.steps[0])?.index);
  }

  /** @param {number} index A step past the end stops it at the end. */
  stopAtStep(index) {
    const places = [1, 0].map((side) => this.moments.findIndex(({ steps }) => steps[side]?.index === index));
    this.stopAt(places.find((place) => place >= 0) ?? -1);
  }

  get isOverlaid() {
    return view.overlay && this.panes.length > 1;
  }

  /** @override */
  layOut() {
    if (this.readouts.byStep !== view.byStep) {
      this.readouts.timeline.element.remove();
      this.readouts.legend.element.remove();
      const { heldStep } = this;
      Object.assign(this, { moments: momentsOf(this.tracks), index: 0, time: 0 });
      this.readouts = this.addReadouts();
      if (heldStep) this.stopAtStep(Number(heldStep));
    }
    itemAt(this.panes, 0).figure.hidden = this.isOverlaid;
    for (const { stage, caption, side } of this.panes) {
      // The outer size, which scroll bars do not change.
      stage.layOut([stage.element.offsetWidth, stage.element.offsetHeight]);
      const zoom = `×${Number(stage.scale.toFixed(2))}${devicePixelRatio === 1 ? "" : " screen px"}`;
      caption.textContent = `${this.isOverlaid ? "New over old (dashed)" : side} ${zoom}`;
    }
  }

  /** @override */
  draw() {
    const shots = this.present.map((track) => {
      const step = this.moment.steps[this.tracks.indexOf(track)];
      return { track, step: step ?? itemAt(track.steps, track.steps.length - 1) };
    });
    const changed = view.changedPixels && shots.length > 1 ? changedPixels(shots) : undefined;
    for (const [side, { figure, stage }] of this.panes.entries()) {
      if (!figure.hidden) stage.draw(this.isOverlaid ? shots : [itemAt(shots, side)], changed?.mask);
    }
    this.note.textContent = changed ? `${counted(changed.count, "pixel")} changed` : "";
    this.toggle.textContent = this.playing ? "Pause" : "Play";
    for (const { button, isOn } of this.switches) button.ariaPressed = String(isOn());
    this.readouts.legend.draw();
    this.readouts.timeline.draw();
  }
}
