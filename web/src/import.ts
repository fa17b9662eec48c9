/** Drives the module's import, and reads the files that it asks for. */

import * as wasm from "../module/celplay.js";
import { refusal } from "./error.js";
import { beside, nameOf, read, readIfPresent, type SizeCheck, type Source, urlOf } from "./files.js";
import { start } from "./module.js";
import { importJson, type LoadOptions } from "./options.js";
import { Page } from "./page.js";

/** @internal What one import gave. A reload gives a sprite another. */
export interface Version {
  readonly handle: wasm.Sprite;
  readonly pages: readonly Page[];
  readonly maps: ReadonlyMap<string, readonly Page[]>;
  /** Of every file that was read or sought. */
  readonly urls: readonly string[];
}

/** @internal */
export const pagesOf = ({ pages, maps }: Version): Page[] => [pages, ...maps.values()].flat();

/** @internal */
export function freeVersion(version: Version): void {
  for (const page of pagesOf(version)) page.free();
  version.handle.free();
}

/** @internal */
export async function importVersion(source: Source, options: LoadOptions, cache?: RequestCache): Promise<Version> {
  await start();
  const sought = [source];
  const handle = await importSprite(source, options, sought, cache).catch((error: unknown) => {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    const cause = `the module could not import it, most likely for want of memory (${error.message})`;
    throw refusal("limit", nameOf(source), cause, "make the sprite smaller, or free sprites that are done with");
  });
  const pages = (map?: string) => handle.pages(map).map((page) => new Page(page));
  const maps = new Map(handle.map_names().map((name) => [name, pages(name)]));
  const version = { handle, pages: pages(), maps, urls: sought.flatMap((each) => urlOf(each)?.href ?? []) };
  if ("createImageBitmap" in globalThis && !options.premultiply) {
    // A map holds numbers, such as normals, that its alpha must not scale.
    const pictures = new Set(version.pages);
    const decode = (page: Page) => page.decode(pictures.has(page) ? "premultiply" : "none");
    await Promise.all(pagesOf(version).map(decode)).catch((error: unknown) => {
      freeVersion(version);
      throw error;
    });
  }
  return version;
}

async function importSprite(
  source: Source,
  { files = [], ...options }: LoadOptions,
  sought: Source[],
  cache?: RequestCache,
) {
  // The module knows files only by name, so those that options give are put under one.
  const given = new Map<string, Source>();
  for (const option of ["image", "palette"] as const) {
    const file = options[option];
    if (file === undefined) continue;
    options[option] = nameOf(file) || option;
    given.set(options[option], file);
  }

  const choices = new wasm.Options(importJson(options));
  const checkSize: SizeCheck = (name, bytes) => choices.check_size(name, bytes);
  let handles: { free(): void }[] = [choices];
  try {
    const steps = new wasm.Import(nameOf(source), await read(source, checkSize, cache), choices);
    handles.push(steps);
    for (let name = steps.wanted(); name !== undefined; name = steps.wanted()) {
      const file = given.get(name) ?? beside(source, name, files);
      if (file !== undefined) sought.push(file);
      const reader = given.has(name) ? read : readIfPresent;
      const bytes = file === undefined ? undefined : await reader(file, checkSize, cache);
      steps.supply(bytes instanceof Error ? undefined : bytes);
    }
    return steps.finish();
  } catch (error) {
    // A call that trapped never gave its handles back.
    if (error instanceof WebAssembly.RuntimeError) handles = [];
    throw error;
  } finally {
    for (const handle of handles) handle.free();
  }
}
