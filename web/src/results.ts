/** The module builds its results through these. None may throw or call back into it. */

import type { Version } from "./import.js";
import type { UserData } from "./types.js";

export function addFrameEvent(list: unknown[], frame: number): void {
  list.push({ kind: "frame", frame });
}

export function addNamedEvent(list: unknown[], kind: string, name: string, entered?: boolean): void {
  list.push(entered === undefined ? { kind, name } : { kind, name, entered });
}

export function addNumber(list: unknown[], number: number): void {
  list.push(number);
}

export function markMember(list: { member?: number }[], member: number): void {
  const last = list.at(-1);
  if (last) last.member = member;
}

export function addBox(
  list: unknown[],
  name: string,
  x: number,
  y: number,
  w: number,
  h: number,
  data: UserData,
  swing?: number,
): void {
  list.push(swing === undefined ? { name, x, y, w, h, data } : { name, x, y, w, h, data, swing });
}

export function addPoint(list: unknown[], x: number, y: number): void {
  list.push({ x, y });
}

export function addMount(list: unknown[], x: number, y: number, angle: number, flipX: boolean, flipY: boolean): void {
  list.push({ x, y, angle, flipX, flipY });
}

export function addRect(list: unknown[], x: number, y: number, w: number, h: number): void {
  list.push({ x, y, w, h });
}

/** @internal */
export function addQuad(
  list: unknown[],
  sprites: readonly Version[],
  sprite: number,
  page: number,
  flipX: boolean,
  flipY: boolean,
  alpha: number,
): void {
  const target = list.pop();
  const source = list.pop();
  list.push({ page: sprites[sprite]?.pages[page], source, target, flipX, flipY, alpha });
}

/** Frozen, because every caller gets the same object. */
export function parseFrozen(json: string): unknown {
  return JSON.parse(json, (_, value: unknown) => Object.freeze(value));
}

export function copyOf(pixels: Uint8ClampedArray): Uint8ClampedArray {
  return pixels.slice();
}
