import { Crowd } from "celplay";
import { CelplaySprite } from "celplay/pixi";
import { AnimatedSprite, Assets, autoDetectRenderer, Container, Ticker } from "pixi.js";
import { COUNT, compare, DT_MS, startShare } from "./compare.js";

export async function measure() {
  const renderer = await autoDetectRenderer({ width: 16, height: 16, preference: "webgl" });
  const [knight, sheet] = await Promise.all([Assets.load("knight.aseprite"), Assets.load("knight.json")]);
  const { from, to } = sheet.data.meta.frameTags.find(({ name }) => name === "run");
  const frames = Object.entries(sheet.data.frames).slice(from, to + 1);
  const textures = frames.map(([name, { duration }]) => ({ texture: sheet.textures[name], time: duration }));

  const side = (ticker, make) => {
    const stage = new Container({ x: 100, y: 100 });
    const sprites = Array.from({ length: COUNT }, (_, index) => stage.addChild(make(startShare(index), ticker)));
    ticker.stop();
    ticker.lastTime = 0;
    return { sprites, update: () => ticker.update(ticker.lastTime + DT_MS), render: () => renderer.render(stage) };
  };
  const ours = side(new Ticker(), (startShare, ticker) =>
    new CelplaySprite(knight, { ticker }).play("run", { startShare }),
  );
  const theirs = side(Ticker.shared, (share) => {
    const sprite = new AnimatedSprite(textures);
    sprite.gotoAndPlay(0);
    sprite.update({ deltaTime: (share * textures.reduce((sum, { time }) => sum + time, 0) * 60) / 1000 });
    return sprite;
  });
  const listen = (count) => {
    for (const sprite of ours.sprites) sprite.on("looped", count);
    for (const sprite of theirs.sprites) sprite.onLoop = count;
  };
  return compare("PixiJS's AnimatedSprite", ours, theirs, listen, new Crowd(knight));
}
