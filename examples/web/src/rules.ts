/** The game's rules, which are the same in both engines. They draw nothing. */

import { type Animator, type Box, type HitBox, Machine, overlaps, type Sprite } from "celplay";
import machineFile from "../../../assets/knight.machine.toml?url";
import type { Names } from "./knight.js";

export const STAGE = { width: 800, height: 400, ground: 340, scale: 5, colour: 0x2b303b, boxColour: 0x4de680 };
export const START = { player: 260, target: 560 };
const RUN_SPEED = 300;
const HIT_STOP = 0.08;

/** What the rules need of either engine's `CelplaySprite`. */
export interface Fighter {
  x: number;
  animator: Animator<Names>;
  world: { boxes(): Box<Names>[]; hitbox(): Box<Names> | undefined; hitBoxes(): HitBox<Names>[] };
}

export const loadMachine = (knight: Sprite<Names>): Promise<Machine> => Machine.load(machineFile, knight);

export class Rules {
  showsBoxes = true;
  #hits = 0;
  #lastSwing = 0;

  constructor(
    readonly player: Fighter,
    readonly target: Fighter,
    machine: Machine,
  ) {
    player.animator.setMachine(machine);
    target.animator.setMachine(machine);
    target.animator.flipX = true;
  }

  /** `code` is that of a `KeyboardEvent`. */
  press(code: string): void {
    if (code === "Space") this.player.animator.trigger("attack");
    if (code === "ArrowUp") this.player.animator.trigger("jump");
    if (code === "KeyB") this.showsBoxes = !this.showsBoxes;
  }

  /** `way` is -1, 0 or 1. */
  update(seconds: number, way: number): void {
    const { player, target } = this;
    player.animator.setNumber("speed", Math.abs(way));
    if (way !== 0 && player.animator.state !== "attack") {
      player.animator.flipX = way < 0;
      player.x = Math.min(Math.max(player.x + way * RUN_SPEED * seconds, 0), STAGE.width);
    }

    // These are the blades of every frame that this update crossed, so a slow frame cannot skip one.
    for (const box of player.world.hitBoxes()) {
      if (box.name !== "blade" || box.swing === this.#lastSwing || !overlaps(box, target.world.hitbox())) continue;
      this.#lastSwing = box.swing;
      target.animator.trigger("hurt");
      for (const { animator } of [player, target]) animator.freeze(HIT_STOP);
      this.#hits++;
    }
    (document.querySelector("#hits") as HTMLOutputElement).value = `${this.#hits}`;
  }

  get outlines(): Box<Names>[] {
    return this.showsBoxes ? [...this.player.world.boxes(), ...this.target.world.boxes()] : [];
  }
}
