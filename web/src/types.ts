/** The plain values that cross the API. Positions are in pixels with y down, and times are in seconds. */

import type { Page } from "./page.js";

/** A sprite's names. Give `load` the `Names` that `celplay names --lang typescript` writes, and a wrong one is a type error. */
export interface Names {
  clip: string;
  /** Of an inner tag. */
  tag: string;
  marker: string;
  box: string;
  point: string;
  part: string;
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  w: number;
  h: number;
}

export interface Rect extends Point, Size {}

/** Where the origin is in the game, and the scale about it. A negative scale mirrors. */
export interface Place {
  x?: number;
  y?: number;
  scaleX?: number;
  scaleY?: number;
}

/** The value of a typed property. */
export type Property = boolean | number | string | null | readonly Property[] | { readonly [name: string]: Property };

/** What the artist attached to a sprite, tag, layer, cel or slice. */
export interface UserData {
  readonly text: string | null;
  /** RGBA, each from 0 to 255. It is never a tint. */
  readonly color: readonly [number, number, number, number] | null;
  readonly properties: { readonly [name: string]: Property };
}

/** A slice or painted box on one frame. */
export interface Box<N extends Names = Names> extends Rect {
  name: N["box"];
  data: UserData;
}

/** A box of a step that showed during the last advance. */
export interface HitBox<N extends Names = Names> extends Box<N> {
  /** The same through one unbroken run of steps that have a box of this name, so that each target is struck once. */
  swing: number;
}

/** Where to put a sprite that another carries. Flip it, and then turn it clockwise by `angle` radians. */
export interface Mount extends Point {
  angle: number;
  flipX: boolean;
  flipY: boolean;
}

/** One rectangle to draw. */
export interface Quad {
  page: Page;
  /** The pixels on that page. */
  source: Rect;
  /** Where they go. */
  target: Rect;
  /** Whether to mirror them within `target`. */
  flipX: boolean;
  flipY: boolean;
  /** Below 1 only in a fade. */
  alpha: number;
}

/** Each kind of event, with what it tells. */
export interface Events<N extends Names = Names> {
  /** A clip began. */
  started: { kind: "started"; name: N["clip"] };
  /** A step was entered, even one that the advance jumped over. */
  frame: { kind: "frame"; frame: number };
  /** The same, for each text of the frame's data. */
  marker: { kind: "marker"; name: N["marker"] };
  /** The frames of an inner tag were entered or left. */
  tag: { kind: "tag"; name: N["tag"]; entered: boolean };
  /** An endless clip began its cycle again. */
  looped: { kind: "looped"; name: N["clip"] };
  /** A finite clip ended. */
  finished: { kind: "finished"; name: N["clip"] };
  /** A clip was stopped or replaced before it finished. */
  interrupted: { kind: "interrupted"; name: N["clip"] };
  /** The state machine entered or left a state. */
  state: { kind: "state"; name: string; entered: boolean };
}

/** Something that happened during an advance. */
export type AnimationEvent<N extends Names = Names> = Events<N>[keyof Events];

export type Direction = "forward" | "reverse" | "pingpong" | "pingpong_reverse";

export type Ending = "hold_last" | "hold_first" | "hide";

/** How to play a clip this once. */
export interface PlayOptions<N extends Names = Names> {
  /** Multiplies time. A negative speed plays backwards from the far end. */
  speed?: number;
  reversed?: boolean;
  /** Sets the speed so that the run, or an endless clip's cycle, takes this long. */
  fit?: number;
  startStep?: number;
  /** Starts at this share of the run, from 0 to 1. */
  startShare?: number;
  /** Starts as far through as the clip before it was, as from a walk into a run. */
  keepPhase?: boolean;
  /** In place of the tag's own. 0 is endless. */
  repeat?: number;
  direction?: Direction;
  ending?: Ending;
  /** Cross-fades from the clip before it over this time. */
  fade?: number;
  /** An inner tag that goes round until `release`. */
  hold?: N["tag"];
}
