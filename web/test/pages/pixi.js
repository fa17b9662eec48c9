// The few calls through which the tests drive PixiJS. Time moves only in `tick`.

import { CelplaySprite } from "celplay/pixi";
import { Application, Assets, Container, Ticker } from "pixi.js";

export async function start(preference) {
  const app = new Application();
  await app.init({ width: 256, height: 256, background: 0x204060, autoStart: false, preference });
  const ticker = Object.assign(new Ticker(), { lastTime: 0, minFPS: 0 });
  return {
    load(src, data) {
      return Assets.load({
        src: `${src}?${JSON.stringify(data)}`,
        data,
        parser: src.endsWith("json") ? "celplay" : "",
      });
    },
    add: (sprite, x, y, scale) => new CelplaySprite(sprite, { x, y, scale, ticker, parent: app.stage }),
    clear() {
      for (const child of [...app.stage.children]) child.destroy(true);
    },
    setOrigin: (hero, x, y) => hero.anchor.set(x, y),
    flip: (hero, flipX, flipY) => Object.assign(hero.animator, { flipX, flipY }),
    nest: (hero, x, y, rotation) => new Container({ x, y, rotation, children: [hero], parent: app.stage }),
    spriteOf: (sprite) => sprite,
    unload: (sprite) => sprite.free(),
    cutOf: ({ texture, visualBounds }) => [texture.frame.x, texture.frame.y, visualBounds.minX],
    tick: (ms) => ticker.update(ticker.lastTime + ms),
    draw() {
      app.render();
      return app.canvas;
    },
  };
}
