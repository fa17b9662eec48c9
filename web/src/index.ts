/** Plays Aseprite files and exports exactly as the artist saw them. `celplay/pixi` and `celplay/phaser` build on this. */

import * as wasm from "../module/celplay.js";
import { number } from "./numbers.js";
import type { Rect } from "./types.js";

export { Animator, type ClipOptions } from "./animator.js";
export { Machine, type MachineDefinition, type MachinePlay, Selector } from "./control.js";
export { Crowd, type MemberOptions } from "./crowd.js";
export { CelplayError, type ErrorKind } from "./error.js";
export type { Source } from "./files.js";
export type { Limits, LoadOptions } from "./options.js";
export type { Page } from "./page.js";
export { type Clip, type Frame, load, Sprite, type Warning } from "./sprite.js";
export type * from "./types.js";

/** Whether two boxes share any area. One that is absent overlaps nothing. */
export function overlaps(a: Rect | undefined, b: Rect | undefined): boolean {
  if (!a || !b) return false;
  // An engine's own rectangle has `width` instead.
  return wasm.overlaps(a.x, a.y, number(a.w, "a box's `w`"), a.h, b.x, b.y, number(b.w, "a box's `w`"), b.h);
}
