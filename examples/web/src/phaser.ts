import "celplay/phaser";
import Phaser from "phaser";
import knightFile from "../../../assets/knight.aseprite?url";
import type { Names } from "./knight.js";
import { loadMachine, Rules, STAGE, START } from "./rules.js";

class Yard extends Phaser.Scene {
  preload(): void {
    this.load.celplay("knight", knightFile);
  }

  async create(): Promise<void> {
    const machine = await loadMachine(this.cache.custom.celplay.get("knight"));
    const target = this.add.celplay<Names>(START.target, STAGE.ground, "knight").setScale(STAGE.scale);
    const player = this.add.celplay<Names>(START.player, STAGE.ground, "knight").setScale(STAGE.scale);
    const outlines = this.add.graphics({ lineStyle: { width: 1, color: STAGE.boxColour } });
    const rules = new Rules(player, target, machine);

    const arrows = this.input.keyboard?.createCursorKeys();
    this.input.keyboard?.on("keydown", ({ code, repeat }: KeyboardEvent) => repeat || rules.press(code));

    this.events.on(Phaser.Scenes.Events.UPDATE, (_time: number, ms: number) => {
      rules.update(ms / 1000, Number(arrows?.right.isDown) - Number(arrows?.left.isDown));
      outlines.clear();
      for (const { x, y, w, h } of rules.outlines) outlines.strokeRect(x, y, w, h);
    });
  }
}

new Phaser.Game({
  parent: "game",
  width: STAGE.width,
  height: STAGE.height,
  backgroundColor: STAGE.colour,
  scene: Yard,
});
