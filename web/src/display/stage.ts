/** Advances the animators of many display objects in one call, and touches only the objects that change. */

import * as wasm from "../../module/celplay.js";
import type { Animator } from "../animator.js";
import { reloads, type Sprite } from "../sprite.js";
import type { AnimationEvent, Events, Names } from "../types.js";

/** The bits of a look, as `look.rs` sets them. One that is not `STACKED` always means the same picture. */
export const FLIP_X = 1;
export const FLIP_Y = 2;
export const STACKED = 4;
/** In a stage's report, in place of a look: more has changed than the frame. */
const ASK = -1;

/** @internal An engine's display object. */
export interface Actor {
  readonly animator: Animator;
  /** The engine's picture for each plain look that has been shown so far. */
  readonly pictures: readonly unknown[];
  /** Shows one of those, and leaves the flips, the origin and the size as they are. */
  showPicture(picture: unknown): void;
  /** The origin is a share of the canvas, before any flip. */
  showLook(look: number, originX: number, originY: number): void;
  /** Drops what it knows of the art, which has been reloaded or freed, and shows itself again. */
  refresh(): void;
  emit(kind: string, event: AnimationEvent): unknown;
}

/** @internal Shows how an actor's animator looks now, if that has changed or `always` is set. */
export function show(actor: Actor, always = false): void {
  if (actor.animator.handle.review() || always) showWhole(actor);
}

function showWhole(actor: Actor): void {
  const { handle } = actor.animator;
  actor.showLook(handle.look(), handle.origin_x(), handle.origin_y());
}

/** Adds a listener for one kind of an animator's events. */
export type Listen<N extends Names, This> = <Kind extends keyof Events>(
  kind: Kind,
  listener: (event: Events<N>[Kind]) => void,
  context?: unknown,
) => This;

/** @internal Events are made only for an actor that has asked for some. Its emitter tells nobody of that by itself. */
export function noticeListeners(prototype: object): void {
  for (const method of ["on", "once", "addListener"]) {
    const add = Reflect.get(prototype, method) as (...parts: unknown[]) => unknown;
    Reflect.set(prototype, method, function (this: Actor, kind: string, ...rest: unknown[]) {
      // The engine's constructor adds listeners of its own, before there is an animator.
      if (typeof kind === "string") this.animator?.listen(kind);
      return add.call(this, kind, ...rest);
    });
  }
}

/** @internal */
export class Stage {
  readonly #handle = new wasm.Stage();
  readonly #actors: (Actor | undefined)[] = [];
  /** Those of each actor, kept here because reading them from it would cost another miss of the cache. */
  readonly #pictures: (readonly unknown[] | undefined)[] = [];
  readonly #slots = new Map<Actor, number>();
  readonly #vacant: number[] = [];

  get actors(): Actor[] {
    return [...this.#slots.keys()];
  }

  get empty(): boolean {
    return this.#slots.size === 0;
  }

  /** Takes an actor on, or changes whether it advances. One that does not still follows reloads. */
  add(actor: Actor, advances = true): void {
    const slot = this.#slots.get(actor) ?? this.#vacant.pop() ?? this.#actors.length;
    this.#slots.set(actor, slot);
    this.#actors[slot] = actor;
    this.#pictures[slot] = actor.pictures;
    if (advances) this.#handle.fill(slot, actor.animator.handle);
    else this.#handle.vacate(slot);
    reloads.listeners.add(this.#refresh);
  }

  remove(actor: Actor): void {
    const slot = this.#slots.get(actor);
    if (slot === undefined) return;
    this.#slots.delete(actor);
    this.#actors[slot] = this.#pictures[slot] = undefined;
    this.#vacant.push(slot);
    this.#handle.vacate(slot);
    if (this.empty) reloads.listeners.delete(this.#refresh);
  }

  advance(seconds: number): void {
    const actors = this.#actors;
    const events: (AnimationEvent | number)[] = [];
    const report = this.#handle.advance(seconds, events);
    for (let at = 0; at < report.length; at += 2) {
      const slot = report[at] as number;
      const look = report[at + 1] as number;
      const picture = look !== ASK && this.#pictures[slot]?.[look];
      if (picture) actors[slot]?.showPicture(picture);
      else showWhole(actors[slot] as Actor);
    }

    // Only now, because a listener may change or destroy any actor, or put a new one in its slot.
    const owners: Actor[] = [];
    for (let at = 1; at < events.length; at += 2) owners.push(actors[events[at] as number] as Actor);
    owners.forEach((actor, index) => {
      const event = events[2 * index] as AnimationEvent;
      if (actors[events[2 * index + 1] as number] === actor) actor.emit(event.kind, event);
    });
  }

  readonly #refresh = (sprite: Sprite) => {
    for (const [actor, slot] of this.#slots) {
      if (!actor.animator.has(sprite)) continue;
      actor.refresh();
      this.#pictures[slot] = actor.pictures;
    }
  };
}
