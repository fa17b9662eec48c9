// Walks through the baked steps of what is on screen.

import { itemAt } from "./dom.js";
import { view } from "./view.js";

/** @import { Step, Track } from "./tables.js" */

/** @typedef {{start: number, end: number, steps: (Step | undefined)[]}} Moment A while in which no side changes. */

/** A finite clip shows its end this long before it is shown again. */
const REST_MS = 600;

/**
 * Lays the sides' steps against each other. A side that has ended has no step.
 * @param {(Track | undefined)[]} tracks
 */
export function momentsOf(tracks) {
  /** @type {Moment[]} */
  const moments = [];
  let steps = tracks.map((track) => track?.steps[0]);
  while (steps.some(Boolean)) {
    const start = moments.at(-1)?.end ?? 0;
    const running = steps.filter((step) => step !== undefined);
    const end = view.byStep
      ? start + Math.max(...running.map((step) => step.end - step.start))
      : Math.min(...running.map((step) => step.end));
    moments.push({ start, end, steps });
    steps = steps.map((step, side) =>
      step && (view.byStep || step.end === end) ? tracks[side]?.steps[step.index + 1] : step,
    );
  }
  return moments;
}

/** @type {Map<Element, Player>} */
const players = new Map();
/** @type {Set<Player>} */
const onScreen = new Set();

const screenWatcher = new IntersectionObserver((sightings) => {
  for (const { target, isIntersecting } of sightings) {
    const player = players.get(target);
    if (!player) continue;
    if (isIntersecting) onScreen.add(player);
    else onScreen.delete(player);
    player.redraw();
  }
});

export class Player {
  index = 0;
  time = 0;
  playing = !view.paused;
  /** Called when the reader starts, stops or steps it. */
  onHandled = () => {};

  /**
   * @param {HTMLElement} element
   * @param {(Track | undefined)[]} tracks
   */
  constructor(element, tracks) {
    this.element = element;
    this.tracks = tracks;
    this.present = tracks.filter((track) => track !== undefined);
    this.moments = momentsOf(tracks);
    players.set(element, this);
    screenWatcher.observe(element);
    Promise.all(this.present.map((track) => track.sprite.ready)).then(
      () => this.redraw(),
      () => element.classList.add("undecoded"),
    );
  }

  get moment() {
    return itemAt(this.moments, this.index);
  }

  /** Fits it to the view and the window. */
  layOut() {}

  draw() {}

  /** For one that opens in view, and must obey a key that comes before the next frame. */
  appear() {
    onScreen.add(this);
    this.draw();
  }

  redraw() {
    if (onScreen.has(this)) this.draw();
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    this.redraw();
    this.onHandled();
  }

  /** @param {number} index It wraps round, by at most once backwards. */
  stopAt(index) {
    this.index = (index + this.moments.length) % this.moments.length;
    this.time = this.moment.start;
    this.setPlaying(false);
  }

  /** @param {number} ms */
  advance(ms) {
    const [before, last] = [this.index, this.moments.length - 1];
    const rest = this.present.some((track) => track.clip.repeat) ? REST_MS : 0;
    this.time = (this.time + ms) % (itemAt(this.moments, last).end + rest);
    if (this.time < this.moment.start) this.index = 0;
    while (this.index < last && this.time >= this.moment.end) this.index++;
    if (this.index !== before) this.draw();
  }
}

/** Forgets the players whose elements have left the page. */
export function sweep() {
  for (const [element, player] of players) {
    if (element.isConnected) continue;
    screenWatcher.unobserve(element);
    players.delete(element);
    onScreen.delete(player);
  }
}

export function refresh() {
  for (const player of players.values()) player.layOut();
  for (const player of onScreen) player.draw();
}

export const isAnyPlaying = () => (onScreen.size ? [...onScreen].some((player) => player.playing) : !view.paused);

/** @param {boolean} paused */
export function pauseAll(paused) {
  view.paused = paused;
  for (const player of players.values()) player.setPlaying(!paused);
}

/** @param {number} by Steps the study that has the focus, or else all on screen. */
export function stepBy(by) {
  const focused = [...onScreen].filter(({ element }) => element.closest("article")?.contains(document.activeElement));
  for (const player of focused.length ? focused : onScreen) player.stopAt(player.index + by);
}

/** @param {number} ms */
export function advanceAll(ms) {
  for (const player of onScreen) if (player.playing) player.advance(ms * view.speed);
}
