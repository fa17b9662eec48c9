import { CelplayError } from "./error.js";
import { nameOf, type Source } from "./files.js";
import { watch } from "./hot.js";
import { freeVersion, importVersion, pagesOf, type Version } from "./import.js";
import { live } from "./module.js";
import type { LoadOptions } from "./options.js";
import type { Page } from "./page.js";
import type { Direction, Names, Point, Size, UserData } from "./types.js";

/** A tag, as it plays. */
export interface Clip<N extends Names = Names> {
  readonly name: N["clip"];
  readonly direction: Direction;
  /** 0 is endless. */
  readonly repeat: number;
  /** The frame of each step of one cycle. */
  readonly cycle: readonly number[];
  /** How many steps the whole run of a finite clip has, or one cycle of an endless one. */
  readonly steps: number;
  /** How long those take. */
  readonly duration: number;
  readonly data: UserData;
}

/** A column of the timeline. */
export interface Frame {
  readonly duration: number;
  readonly canvas: Readonly<Size>;
  readonly pivot: Readonly<Point> | null;
  /** Its texts. Each fires as a marker. */
  readonly markers: readonly string[];
}

/** Something that loaded, but perhaps not as the artist meant it. */
export interface Warning {
  readonly code: string;
  readonly message: string;
}

/** The module's account of a sprite. */
interface Description {
  clips: {
    name: string;
    tag: { direction: Direction; repeat: number; user_data: UserData };
    cycle: number[];
    steps: number;
    duration_ms: number;
  }[];
  frames: { duration_ms: number; canvas: Size; pivot: Point | null; data: string[] }[];
  layers: { name: string; user_data: UserData }[];
  parts: { name: string }[];
  warnings: Warning[];
  user_data: UserData;
}

function describe({ clips, frames, layers, parts, warnings, user_data }: Description) {
  return {
    clips: clips.map(({ tag: { direction, repeat, user_data }, name, cycle, steps, duration_ms }) => {
      return { name, direction, repeat, cycle, steps, duration: duration_ms / 1000, data: user_data };
    }),
    frames: frames.map(({ duration_ms, canvas, pivot, data }) => {
      return { duration: duration_ms / 1000, canvas, pivot, markers: data };
    }),
    layers: layers.map(({ name, user_data }) => ({ name, data: user_data })),
    parts: parts.map(({ name }) => name),
    warnings,
    data: user_data,
  };
}

/** @internal Counts each time that any sprite is reloaded or freed, so that an animator sees at a glance that it missed none. */
export const reloads = { count: 0, listeners: new Set<(sprite: Sprite) => void>() };

function announce(sprite: Sprite): void {
  reloads.count++;
  for (const listener of reloads.listeners) listener(sprite);
}

/** Clips, boxes and pixels. Any number of animators share one. */
export class Sprite<N extends Names = Names> {
  /** The name of the file that it was loaded from. It is empty for bytes. */
  readonly file: string;
  #version: Version | undefined;
  #described: ReturnType<typeof describe> | undefined;
  /** Bytes are not kept. */
  #source: Source | undefined;
  readonly #options: LoadOptions;
  readonly #listeners = new Set<() => void>();
  #reloadsBegun = 0;
  /** Which of those gave the present version. One that began before it is out of date. */
  #reloadTaken = 0;

  /** @internal */
  constructor(version: Version, source: Source, options: LoadOptions) {
    this.file = nameOf(source);
    this.#version = version;
    this.#source = this.file ? source : undefined;
    this.#options = options;
  }

  /** The clips, in the file's order. */
  get clips(): readonly Clip<N>[] {
    return this.#description.clips;
  }

  /** Whatever speaks of a frame gives an index into these. */
  get frames(): readonly Frame[] {
    return this.#description.frames;
  }

  /** The artist's layers, bottom first. */
  get layers(): readonly { readonly name: string; readonly data: UserData }[] {
    return this.#description.layers;
  }

  /** The layers that the option `parts` kept apart. */
  get parts(): readonly N["part"][] {
    return this.#description.parts;
  }

  /** What the artist attached to the sprite itself. */
  get data(): UserData {
    return this.#description.data;
  }

  get warnings(): readonly Warning[] {
    return this.#description.warnings;
  }

  get pages(): readonly Page[] {
    return this.version.pages;
  }

  /** For each layer named `map:NAME`, a second set of pages with the same layout. */
  get maps(): ReadonlyMap<string, readonly Page[]> {
    return this.version.maps;
  }

  /** A frame on its full canvas, as RGBA rows from the top. */
  framePixels(frame: number): { width: number; height: number; data: Uint8ClampedArray<ArrayBuffer> } {
    const canvas = this.frames[frame]?.canvas;
    if (!canvas) throw new CelplayError("invalid", `there is no frame ${frame}: the sprite has ${this.frames.length}`);
    return { width: canvas.w, height: canvas.h, data: this.version.handle.frame_pixels(frame) };
  }

  /**
   * Reads its file again, or takes another, with the same options. Its animators, crowds and display objects keep their
   * clips and times. If the file is refused, nothing changes.
   */
  async reload(source: Source | undefined = this.#source): Promise<void> {
    if (source === undefined) throw new CelplayError("invalid", "a sprite from bytes needs new ones to reload from");
    live(this.#version, "sprite");
    const turn = ++this.#reloadsBegun;
    const version = await importVersion(source, this.#options, "no-cache");
    const old = this.#version;
    if (!old || turn < this.#reloadTaken) return freeVersion(version);
    // What could be drawn stays so: this throws if an export has lost its image.
    if (!old.pages.some((page) => page.missing)) version.pages.find((page) => page.missing)?.pixels();

    [this.#version, this.#described, this.#source] = [version, undefined, nameOf(source) ? source : undefined];
    this.#reloadTaken = turn;
    announce(this);
    for (const page of pagesOf(old)) page.retire();
    old.handle.free();
    for (const listener of [...this.#listeners]) if (this.#listeners.has(listener)) listener();
  }

  /** Calls `listener` after each reload, until the function that this returns is called. */
  onReload(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Gives up its memory and textures, which the garbage collector would do later. What shows it goes blank. */
  free(): void {
    if (!this.#version) return;
    freeVersion(this.#version);
    this.#version = this.#described = undefined;
    announce(this);
  }

  /** @internal */
  get version(): Version {
    return live(this.#version, "sprite");
  }

  /** @internal The present version, unless that is `known` or the sprite has been freed. */
  versionAfter(known: Version | undefined): Version | undefined {
    return this.#version === known ? undefined : this.#version;
  }

  /** @internal */
  get urls(): readonly string[] {
    return this.#version?.urls ?? [];
  }

  get #description() {
    this.#described ??= describe(this.version.handle.describe());
    return this.#described;
  }
}

/** Loads an Aseprite file or a JSON export. It rejects with an error that names the file and the cause. */
export async function load<N extends Names = Names>(source: Source, options: LoadOptions = {}): Promise<Sprite<N>> {
  const kept = { ...options, files: [...(options.files ?? [])] };
  const sprite = new Sprite<N>(await importVersion(source, kept), source, kept);
  watch(sprite);
  return sprite;
}

/** @internal Like `load`, but it also rejects an export whose image is missing. */
export async function loadDrawable(source: Source, options?: LoadOptions): Promise<Sprite> {
  const sprite = await load(source, options);
  for (const page of sprite.pages) void page.image;
  return sprite;
}

/** @internal Makes the reload of an animator or a crowd. That is done even where it names clips that were lost. */
export function takeReload(reload: () => void): void {
  try {
    reload();
  } catch (error) {
    if (!(error instanceof CelplayError)) throw error;
    if (lastLoss !== `${reloads.count} ${error.message}`) console.warn(`celplay: after a reload, ${error.message}`);
    lastLoss = `${reloads.count} ${error.message}`;
  }
}

/** A thousand animators that lose one clip say so once. */
let lastLoss = "";
