import * as wasm from "../module/celplay.js";
import type { Version } from "./import.js";
import { live } from "./module.js";
import { index, number } from "./numbers.js";
import { playJson } from "./options.js";
import { type Sprite, takeReload } from "./sprite.js";
import type { AnimationEvent, Box, Names, PlayOptions, Point } from "./types.js";

/** How a crowd's member plays a clip. It has no queue, fade or hold. */
export type MemberOptions = Omit<PlayOptions, "fade" | "hold" | "keepPhase">;

type MemberEvent<N extends Names> = AnimationEvent<N> & { member: number };

function eventsOf<N extends Names>(handle: wasm.Crowd): MemberEvent<N>[] {
  const events: MemberEvent<N>[] = [];
  handle.events(events);
  return events;
}

/** Thousands of plain playheads on one sprite, advanced in one call. A member is its index. */
export class Crowd<N extends Names = Names> {
  /** How many numbers each quad of `quads` takes. */
  static readonly STRIDE = 12;

  readonly sprite: Sprite<N>;
  #handle: wasm.Crowd | undefined;
  #version: Version;
  #quads = new Float32Array();
  /** The module forgets the last advance in a reload, so its events are kept here. */
  #eventsBeforeReload: MemberEvent<N>[] | undefined;

  /** `anchor` is the share of the canvas that is the origin of a frame without a pivot. */
  constructor(sprite: Sprite<N>, { anchor = { x: 0, y: 0 } }: { anchor?: Point } = {}) {
    this.sprite = sprite;
    this.#version = sprite.version;
    this.#handle = new wasm.Crowd(sprite.version.handle);
    this.#handle.set_anchor(number(anchor.x, "x"), number(anchor.y, "y"));
  }

  get size(): number {
    return this.#live.size();
  }

  /** Adds a member, and gives its index. */
  add(clip: N["clip"], options?: MemberOptions): number {
    return this.#live.add(String(clip), playJson(options));
  }

  /** Takes a member out. The last one gets its index. */
  remove(member: number): void {
    this.#live.remove(index(member, "member"));
    this.#eventsBeforeReload = undefined;
  }

  /** Starts a clip on a member, whatever it was playing. */
  restart(member: number, clip: N["clip"], options?: MemberOptions): void {
    this.#live.restart(index(member, "member"), String(clip), playJson(options));
  }

  /** Puts a member's origin somewhere, for its quads and boxes. A negative scale mirrors. */
  place(member: number, x: number, y: number, scaleX = 1, scaleY = 1): void {
    this.#live.place(index(member, "member"), number(x, "x"), number(y, "y"), scaleX, scaleY);
  }

  setSpeed(member: number, speed: number): void {
    this.#live.set_speed(index(member, "member"), number(speed, "the speed"));
  }

  setPaused(member: number, paused: boolean): void {
    this.#live.set_paused(index(member, "member"), Boolean(paused));
  }

  setTime(member: number, seconds: number): void {
    this.#live.seek_time(index(member, "member"), number(seconds, "the time"));
  }

  clip(member: number): N["clip"] {
    return this.#live.clip(index(member, "member"));
  }

  frame(member: number): number {
    return this.#live.frame(index(member, "member"));
  }

  finished(member: number): boolean {
    return this.#live.is_finished(index(member, "member"));
  }

  boxes(member: number): Box<N>[] {
    const boxes: Box<N>[] = [];
    this.#live.boxes(index(member, "member"), boxes);
    return boxes;
  }

  advance(seconds: number): void {
    this.#live.advance(number(seconds, "the time"));
    this.#eventsBeforeReload = undefined;
  }

  /** The events of the last advance, by rising member. Read them before you remove one. */
  events(): MemberEvent<N>[] {
    const handle = this.#live;
    return this.#eventsBeforeReload?.slice() ?? eventsOf(handle);
  }

  /**
   * All that there is to draw. Each quad is `STRIDE` numbers: the source's x, y, w and h; the target's; 1 or 0 for each
   * of flipX and flipY; the index of the page; and the member. The next call writes over them.
   */
  quads(): Float32Array {
    const length = this.#live.fill_quads();
    if (length > this.#quads.length) this.#quads = new Float32Array(length + (length >> 1));
    this.#live.copy_quads(this.#quads);
    return this.#quads.subarray(0, length);
  }

  /** Gives up its memory, which the garbage collector would do later. */
  free(): void {
    this.#handle?.free();
    this.#handle = undefined;
  }

  get #live(): wasm.Crowd {
    const handle = live(this.#handle, "crowd");
    const version = this.sprite.versionAfter(this.#version);
    if (version) {
      this.#version = version;
      try {
        this.#eventsBeforeReload ??= eventsOf(handle);
      } catch {
        // There are too many to list, and that must not stop the reload.
      }
      takeReload(() => handle.reload(version.handle));
    }
    return handle;
  }
}
