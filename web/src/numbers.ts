/** On its way into the module, whatever is not a number would silently become NaN, or index 0. */

import { CelplayError } from "./error.js";

/** @internal */
export function number(value: number, what: string): number {
  if (typeof value !== "number") throw new TypeError(`${what} must be a number, and not ${String(value)}`);
  return value;
}

/** @internal */
export function index(value: number, what: string): number {
  if (value >>> 0 !== value) throw new CelplayError("invalid", `there is no ${what} ${String(value)}`);
  return value;
}

/** @internal JSON has only null for NaN and infinity, and that would count as a value left out. */
export function finite<T>(key: string, value: T): T {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  throw new CelplayError("invalid", `\`${key}\` cannot be ${value}`);
}
