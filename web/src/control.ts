/** What picks clips: state machines and selectors. */

import * as wasm from "../module/celplay.js";
import { nameOf, read, type Source } from "./files.js";
import { finite, number } from "./numbers.js";
import { importJson, playJson } from "./options.js";
import type { Sprite } from "./sprite.js";
import type { Direction, Ending, Names, PlayOptions } from "./types.js";

type Pair = readonly [number, number];

/** The options of a play, as a state machine's file spells them. */
export interface MachinePlay {
  speed?: number;
  reversed?: boolean;
  start_step?: number;
  start_share?: number;
  repeat?: number;
  direction?: Direction;
  ending?: Ending;
  fit_ms?: number;
  keep_phase?: boolean;
  fade_ms?: number;
  hold?: string;
}

/** A state machine, with the keys of its file. */
export interface MachineDefinition<N extends Names = Names> {
  default: string;
  parameters?: Record<string, number | boolean | "trigger" | { buffer_ms: number }>;
  states?: Record<
    string,
    {
      clip?: N["clip"];
      by?: string | readonly [string, string];
      thresholds?: Partial<Record<N["clip"], number>>;
      points?: Partial<Record<N["clip"], Pair>>;
      facing?: string;
      play?: MachinePlay;
      forced?: boolean;
    }
  >;
  transitions?: readonly {
    from?: string | readonly string[];
    to: string;
    when?: string | readonly string[];
    finished?: boolean;
    during?: N["tag"];
    on?: N["marker"];
    after_ms?: number;
    priority?: number;
    play?: MachinePlay;
  }[];
}

const share = (sprites: Sprite[]) => sprites.map((sprite) => sprite.version.handle.share());

/** The game sets its parameters, and it picks the clips. Any number of animators share one. */
export class Machine {
  /** @internal */
  private constructor(
    /** @internal */
    readonly handle: wasm.Machine,
  ) {}

  /** Builds one, and checks it against the sprites whose clips it plays. */
  static from<N extends Names>(
    definition: MachineDefinition<NoInfer<N>>,
    sprite: Sprite<N>,
    ...more: Sprite<N>[]
  ): Machine {
    return new Machine(wasm.Machine.from_json(JSON.stringify(definition ?? null, finite), share([sprite, ...more])));
  }

  /** Like `from`, for a `.machine.toml` file. */
  static async load(source: Source, sprite: Sprite, ...more: Sprite[]): Promise<Machine> {
    const limits = new wasm.Options(importJson({}));
    const bytes = await read(source, (name, size) => limits.check_size(name, size));
    return new Machine(wasm.Machine.from_toml(nameOf(source), bytes, share([sprite, ...more])));
  }

  get states(): string[] {
    return this.handle.states();
  }
}

/** Picks one of several clips for `Animator.select`, and keeps the phase when the pick changes. */
export class Selector {
  /** @internal */
  private constructor(
    /** @internal */
    readonly handle: wasm.Selector,
  ) {}

  /** Picks the clip with the highest threshold that the number has reached. */
  static byNumber<N extends Names>(
    sprite: Sprite<N>,
    thresholds: Partial<Record<N["clip"], number>>,
    play?: PlayOptions,
  ): Selector {
    const numbers = Float32Array.from(Object.values(thresholds), (each) => number(each as number, "a threshold"));
    return new Selector(
      wasm.Selector.by_number(sprite.version.handle, Object.keys(thresholds), numbers, playJson(play)),
    );
  }

  /** Picks the clip whose point is nearest to the vector. */
  static byVector<N extends Names>(
    sprite: Sprite<N>,
    points: Partial<Record<N["clip"], Pair>>,
    play?: PlayOptions,
  ): Selector {
    const numbers = Float32Array.from(
      (Object.values(points) as Pair[]).flatMap((point) => [point[0], point[1]]),
      (each) => number(each, "each of a point's [x, y]"),
    );
    return new Selector(wasm.Selector.by_vector(sprite.version.handle, Object.keys(points), numbers, playJson(play)));
  }

  /** Picks among clips such as `walk_left` and `walk_up`. A side that the artist did not draw is the other mirrored. */
  static facing(sprite: Sprite, prefix: string, play?: PlayOptions): Selector {
    return new Selector(wasm.Selector.facing(sprite.version.handle, String(prefix), playJson(play)));
  }
}
