import type { Sprite } from "celplay";
import { CelplaySprite } from "celplay/pixi";
import { Application, Assets, Graphics } from "pixi.js";
import knightFile from "../../../assets/knight.aseprite?url";
import type { Names } from "./knight.js";
import { loadMachine, Rules, STAGE, START } from "./rules.js";

async function start(): Promise<void> {
  const app = new Application();
  await app.init({ width: STAGE.width, height: STAGE.height, background: STAGE.colour });
  const knight = await Assets.load<Sprite<Names>>(knightFile);
  const machine = await loadMachine(knight);

  const standing = { y: STAGE.ground, scale: STAGE.scale, ticker: app.ticker, parent: app.stage };
  const target = new CelplaySprite(knight, { x: START.target, ...standing });
  const player = new CelplaySprite(knight, { x: START.player, ...standing });
  const outlines = app.stage.addChild(new Graphics());
  const rules = new Rules(player, target, machine);

  const held = new Set<string>();
  addEventListener("keydown", ({ code, repeat }) => {
    held.add(code);
    if (!repeat) rules.press(code);
  });
  addEventListener("keyup", ({ code }) => held.delete(code));
  addEventListener("blur", () => held.clear());

  app.ticker.add(({ deltaMS }) => {
    rules.update(deltaMS / 1000, Number(held.has("ArrowRight")) - Number(held.has("ArrowLeft")));
    outlines.clear();
    for (const { x, y, w, h } of rules.outlines) outlines.rect(x, y, w, h).stroke(STAGE.boxColour);
  });
  document.querySelector("#game")?.append(app.canvas);
}

void start();
