/** The WebAssembly module. Nothing can be played without a sprite, so the first `load` starts it. */

import init from "../module/celplay.js";
import { CelplayError } from "./error.js";
import { read } from "./files.js";

let started: Promise<unknown> | undefined;

function location(): URL {
  const url = new URL("../module/celplay_bg.wasm", import.meta.url);
  // Before version 8, Vite's dev server moves this script into node_modules/.vite/deps and leaves the module behind.
  url.pathname = url.pathname.replace("/.vite/module/", "/celplay/module/");
  return url;
}

/** @internal */
export function start(): Promise<unknown> {
  started ??= read(location(), () => {})
    .then((bytes) => init({ module_or_path: bytes }))
    .catch((error: unknown) => {
      started = undefined;
      throw error;
    });
  return started;
}

/** @internal A handle into the module, unless its owner has been freed. */
export function live<T>(handle: T | undefined, owner: string): T {
  if (!handle) throw new CelplayError("invalid", `the ${owner} has been freed`);
  return handle;
}
