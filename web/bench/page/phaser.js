import { Crowd } from "celplay";
import "celplay/phaser";
import Phaser from "phaser";
import { COUNT, compare, DT_MS, startShare } from "./compare.js";

function start() {
  return new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.celplay("knight", "knight.aseprite").aseprite("knight", "knight.png", "knight.json");
      },
      create() {
        resolve(this);
      },
    };
    new Phaser.Game({ type: Phaser.WEBGL, width: 16, height: 16, banner: false, scene });
  });
}

async function side(prepare) {
  const scene = await start();
  const { game } = scene;
  game.loop.raf.stop();
  const make = prepare(scene);
  const render = () => {
    game.renderer.preRender();
    game.scene.render(game.renderer);
    game.renderer.postRender();
  };
  const sprites = Array.from({ length: COUNT }, (_, index) => make(startShare(index)));
  return { scene, sprites, update: () => game.scene.update(0, DT_MS), render };
}

export async function measure() {
  const ours = await side((scene) => (startShare) => scene.add.celplay(100, 100, "knight").play("run", { startShare }));
  const theirs = await side((scene) => {
    const { frames, meta } = scene.cache.json.get("knight");
    const { from, to } = meta.frameTags.find(({ name }) => name === "run");
    const steps = Object.entries(frames).map(([frame, { duration }]) => ({ key: "knight", frame, duration }));
    const run = steps.slice(from, to + 1);
    const duration = run.reduce((sum, step) => sum + step.duration, 0);
    scene.anims.create({ key: "run", frames: run, duration, repeat: -1 });
    return (share) => {
      const sprite = scene.add.sprite(100, 100, "knight").play("run");
      sprite.anims.update(0, share * duration);
      return sprite;
    };
  });
  const listen = (count) => {
    for (const sprite of ours.sprites) sprite.on("looped", count);
    for (const sprite of theirs.sprites) sprite.on("animationrepeat", count);
  };
  return compare("Phaser's animations", ours, theirs, listen, new Crowd(ours.scene.cache.custom.celplay.get("knight")));
}
