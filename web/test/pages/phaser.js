// The few calls through which the tests drive Phaser. Time moves only in `tick`.

import "celplay/phaser";
import Phaser from "phaser";

export async function start(renderer) {
  const type = Phaser[renderer.toUpperCase()];
  const scene = await new Promise((resolve) => {
    function create() {
      resolve(this);
    }
    new Phaser.Game({ type, width: 256, height: 256, backgroundColor: 0x204060, banner: false, scene: { create } });
  });
  const { game } = scene;
  game.loop.raf.stop();
  return {
    scene,
    load(url, options) {
      const key = `${url} ${JSON.stringify(options)}`;
      return new Promise((resolve, reject) => {
        scene.load.once("loaderror", (file) => reject(file.error));
        scene.load.once("complete", () => resolve(key));
        scene.load.celplay(key, url, options).start();
      });
    },
    add: (key, x, y, scale) => scene.add.celplay(x, y, key).setScale(scale),
    clear() {
      for (const child of [...scene.children.list]) child.destroy();
    },
    setOrigin: (hero, x, y) => hero.setOrigin(x, y),
    flip: (hero, x, y) => hero.setFlip(x, y),
    nest: (hero, x, y, rotation) => scene.add.container(x, y, hero).setRotation(rotation),
    spriteOf: (key) => scene.cache.custom.celplay.get(key),
    unload: (key) => scene.cache.custom.celplay.remove(key),
    cutOf: ({ frame, displayOriginX }) => [frame.cutX, frame.cutY, frame.x - displayOriginX],
    tick: (ms) => game.step(0, ms),
    draw() {
      game.step(0, 0);
      return game.canvas;
    },
  };
}
