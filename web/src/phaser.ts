/** celplay for Phaser. Importing this, before the game is made, adds `this.load.celplay` and `this.add.celplay`. */

import Phaser from "phaser";
import { Animator, type ClipOptions } from "./animator.js";
import { canvasOf, Pictures } from "./display/pictures.js";
import { Space } from "./display/space.js";
import { FLIP_X, FLIP_Y, type Listen, noticeListeners, STACKED, Stage, show } from "./display/stage.js";
import { CelplayError } from "./error.js";
import type { LoadOptions } from "./options.js";
import { loadDrawable, type Sprite } from "./sprite.js";
import type { Names, Point, Quad } from "./types.js";

export type { Space };

type Frame = Phaser.Textures.Frame;
type Texture = Phaser.Textures.Texture;

declare global {
  namespace Phaser.Loader {
    interface LoaderPlugin {
      /** Loads an Aseprite file or a JSON export into `cache.custom.celplay`. The URL is `KEY.aseprite` unless given. */
      celplay(key: string, url?: string, options?: LoadOptions): this;
    }
  }
  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      /** Adds a `CelplaySprite` of the sprite that was loaded under this key. */
      celplay<N extends Names = Names>(
        x: number,
        y: number,
        sprite: string | import("./sprite.js").Sprite<N>,
      ): CelplaySprite<N>;
    }
  }
}

function cacheOf({ cache }: Phaser.Scene): Phaser.Cache.BaseCache {
  const known = (cache.custom as Record<string, Phaser.Cache.BaseCache | undefined>).celplay;
  if (known) return known;
  const sprites = cache.addCustom("celplay");
  // Phaser 3 gives a listener for REMOVE the entry's `data`, and not the entry.
  const added = new Map<string, Sprite>();
  sprites.events.on(Phaser.Cache.Events.ADD, (_cache: unknown, key: string, sprite: Sprite) => added.set(key, sprite));
  sprites.events.on(Phaser.Cache.Events.REMOVE, (_cache: unknown, key: string) => {
    added.get(key)?.free();
    added.delete(key);
  });
  return sprites;
}

/** A file in a scene's loader. A `loaderror` listener finds the cause in its `error`. */
export class CelplayFile extends Phaser.Loader.File {
  error: unknown;
  readonly #options: LoadOptions | undefined;

  constructor(loader: Phaser.Loader.LoaderPlugin, key: string, url?: string, options?: LoadOptions) {
    super(loader, { type: "celplay", cache: cacheOf(loader.scene), extension: "aseprite", key, url });
    this.#options = options;
  }

  override load(): void {
    this.state = Phaser.Loader.FILE_LOADING;
    this.src = Phaser.Loader.GetURL(this, this.loader.baseURL);
    void loadDrawable(this.src, this.#options).then(
      (sprite) => {
        this.data = sprite;
        this.#settle(true);
      },
      (error: unknown) => {
        this.error = error;
        console.error(error);
        this.#settle(false);
      },
    );
  }

  #settle(loaded: boolean): void {
    this.state = loaded ? Phaser.Loader.FILE_LOADED : Phaser.Loader.FILE_FAILED;
    // The scene may have stopped meanwhile.
    if (this.loader?.isLoading()) this.loader.nextFile(this, loaded);
  }
}

const picturesOfGames = new WeakMap<Phaser.Textures.TextureManager, Pictures<Texture, Frame>>();

function picturesOf({ textures }: Phaser.Scene): Pictures<Texture, Frame> {
  const known = picturesOfGames.get(textures);
  if (known) return known;
  const pictures = new Pictures<Texture, Frame>({
    upload({ image, width, height }) {
      // Phaser 4 has WebGL turn each texture over, which that does for a canvas but not for a bitmap.
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      canvas.getContext("2d")?.drawImage(image, 0, 0);
      const key = `celplay ${Phaser.Utils.String.UUID()}`;
      const texture = textures.addImage(key, canvas as CanvasImageSource as HTMLImageElement) as Texture;
      texture.setFilter(Phaser.Textures.FilterMode.NEAREST);
      return texture;
    },
    release: ({ key }) => textures.exists(key) && textures.remove(key),
    cut(texture = textures.get("__DEFAULT"), { source: { x, y, w, h }, offset, canvas }) {
      const frame = new Phaser.Textures.Frame(texture, "celplay", 0, x, y, w, h);
      // Only such a frame is flipped about the origin.
      frame.customPivot = true;
      return frame.setTrim(canvas.w, canvas.h, offset.x, offset.y, w, h);
    },
  });
  picturesOfGames.set(textures, pictures);
  return pictures;
}

const stages = new WeakMap<Phaser.Scene, Stage>();

/** One listener serves all the sprites of a scene. Like Phaser's own, they move on just before the scene's `update`. */
function stageOf(scene: Phaser.Scene): Stage {
  const known = stages.get(scene);
  if (known) return known;
  const { events, anims } = scene.sys;
  const { UPDATE, SHUTDOWN, DESTROY } = Phaser.Scenes.Events;
  const stage = new Stage();
  const update = (_time: number, ms: number) => stage.advance(anims.paused ? 0 : (ms * anims.globalTimeScale) / 1000);
  const end = () => {
    stages.delete(scene);
    events.off(UPDATE, update).off(SHUTDOWN, end).off(DESTROY, end);
    for (const actor of stage.actors) (actor as CelplaySprite).destroy(true);
  };
  events.on(UPDATE, update).on(SHUTDOWN, end).on(DESTROY, end);
  stages.set(scene, stage);
  return stage;
}

function spriteIn<N extends Names>(scene: Phaser.Scene, key: string): Sprite<N> {
  const sprites = cacheOf(scene);
  if (sprites.exists(key)) return sprites.get(key);
  const keys = sprites.getKeys().map((each) => JSON.stringify(each));
  const help = keys.length ? `the choices are ${keys.join(", ")}` : "call `this.load.celplay` in `preload`";
  throw new CelplayError("unknown-name", `no sprite is loaded as ${JSON.stringify(key)}\nhelp: ${help}`);
}

type Render = (renderer: unknown, sprite: CelplaySprite, ...rest: unknown[]) => void;

const { renderWebGL, renderCanvas } = Phaser.GameObjects.Image.prototype as object as Record<string, Render>;

/**
 * A game object that plays clips, and emits each of its animator's events under its kind. Its position is the artist's
 * pivot, unless you call `setOrigin`.
 */
export class CelplaySprite<N extends Names = Names> extends Phaser.GameObjects.Image {
  declare on: Listen<N, this> & Phaser.GameObjects.Image["on"];
  declare once: Listen<N, this> & Phaser.GameObjects.Image["once"];

  /** Clips, parts, game feel and the state machine. The picture follows each change at once. */
  readonly animator: Animator<N>;
  readonly #maker: Pictures<Texture, Frame>;
  /** @internal */
  pictures: (Frame | undefined)[] = [];
  #flips = 0;
  /** The parts or the fade of a stacked look. */
  #stack: { quad: Quad; frame: Frame }[] | undefined;
  #stage: Stage | undefined;
  #active = true;
  #chosenOrigin: Point | undefined;

  static {
    noticeListeners(CelplaySprite.prototype);
    // Phaser declares these as plain properties, so TypeScript allows no accessors in the class itself.
    const flip = (name: "flipX" | "flipY", bit: number): PropertyDescriptor & ThisType<CelplaySprite> => ({
      get() {
        return Boolean(this.#flips & bit);
      },
      set(flipped: boolean) {
        if (this.#stage) this.animator[name] = flipped;
      },
    });
    const active: PropertyDescriptor & ThisType<CelplaySprite> = {
      get() {
        return this.#active;
      },
      set(active: boolean) {
        if (!(#active in this)) return;
        this.#active = active;
        this.#stage?.add(this, active);
      },
    };
    Object.defineProperties(CelplaySprite.prototype, {
      flipX: flip("flipX", FLIP_X),
      flipY: flip("flipY", FLIP_Y),
      active,
    });
  }

  /** `sprite` is the key that it was loaded under, or what `load` gave. */
  constructor(scene: Phaser.Scene, x: number, y: number, sprite: string | Sprite<N>) {
    const animator = new Animator(typeof sprite === "string" ? spriteIn<N>(scene, sprite) : sprite);
    super(scene, x, y, "__DEFAULT");
    this.type = "CelplaySprite";
    this.animator = animator;
    this.#maker = picturesOf(scene);
    animator.anchor = { x: 0.5, y: 0.5 };
    animator.onChange = () => show(this);
    animator.onFree = () => this.destroy();
    this.refresh();
    this.#stage = stageOf(scene);
    this.#stage.add(this);
  }

  /** Short for `animator.play`. */
  play(clip: N["clip"], options?: ClipOptions<N>): this {
    this.animator.play(clip, options);
    return this;
  }

  /** Its boxes and points in world coordinates. */
  get world(): Space<N> {
    return new Space(this.animator, () => this.getWorldTransformMatrix());
  }

  /** Takes this share of the canvas as the origin, in place of the artist's pivot. */
  override setOrigin(x = 0.5, y = x): this {
    if (!(#chosenOrigin in this)) return super.setOrigin(x, y);
    const { w, h } = canvasOf(this.animator);
    this.#chosenOrigin = { x, y };
    this.animator.origin = { x: x * w, y: y * h };
    return this;
  }

  /** Like `setOrigin`, in pixels of the canvas. */
  override setDisplayOrigin(x = 0, y = x): this {
    this.#chosenOrigin = undefined;
    this.animator.origin = { x, y };
    return this;
  }

  protected preDestroy(): void {
    this.#stage?.remove(this);
    this.#stage = this.animator.onChange = this.animator.onFree = undefined;
    // After the game's own listeners, which may still ask it.
    this.once(Phaser.GameObjects.Events.DESTROY, () => this.animator.free());
  }

  /** @internal */
  refresh(): void {
    this.pictures = this.#maker.looksOf(this.animator);
    if (this.#chosenOrigin) this.setOrigin(this.#chosenOrigin.x, this.#chosenOrigin.y);
    show(this, true);
  }

  /** @internal */
  showPicture(frame: Frame): void {
    this.frame = frame;
    this.texture = frame.texture;
    if (this.isCropped) frame.updateCropUVs(Reflect.get(this, "_crop") as object, this.flipX, this.flipY);
  }

  /** @internal */
  showLook(look: number, originX: number, originY: number): void {
    this.#flips = look & (FLIP_X | FLIP_Y);
    this.#stack = look & STACKED ? this.#stackNow() : undefined;
    this.showPicture(this.pictures[look] ?? this.#maker.ofLook(this.animator, look));
    this.setSizeToFrame();
    super.setOrigin(originX, originY);
  }

  /** @internal Phaser 4 calls it without a `this`. */
  renderWebGL(renderer: unknown, sprite: CelplaySprite, ...rest: unknown[]): void {
    sprite.#render(renderWebGL as Render, renderer, rest);
  }

  /** @internal */
  renderCanvas(renderer: unknown, sprite: CelplaySprite, ...rest: unknown[]): void {
    sprite.#render(renderCanvas as Render, renderer, rest);
  }

  #stackNow() {
    return this.animator.quads().map((quad) => ({ quad, frame: this.#maker.ofQuad(quad) }));
  }

  /** A stack is drawn as one image several times, so that it keeps its tint, mask, depth and the rest. */
  #render(draw: Render, renderer: unknown, rest: unknown[]): void {
    if (!this.#stack) {
      draw.call(this, renderer, this, ...rest);
      return;
    }
    const { frame, originX, originY, alpha } = this;
    const corners = [this.alphaTopLeft, this.alphaTopRight, this.alphaBottomLeft, this.alphaBottomRight];
    const fade = (share: number) => this.setAlpha(alpha * share).setAlpha(...corners.map((corner) => corner * share));
    const flips = this.#flips;
    for (const { quad, frame } of this.#stack) {
      const { target, flipX, flipY } = quad;
      this.frame = frame;
      this.#flips = (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0);
      super.setDisplayOrigin(flipX ? target.x + target.w : -target.x, flipY ? target.y + target.h : -target.y);
      fade(quad.alpha);
      draw.call(this, renderer, this, ...rest);
    }
    this.frame = frame;
    this.#flips = flips;
    fade(1);
    super.setOrigin(originX, originY);
  }
}

Phaser.Loader.FileTypesManager.register(
  "celplay",
  function (this: Phaser.Loader.LoaderPlugin, key: string, url?: string, options?: LoadOptions) {
    this.addFile(new CelplayFile(this, key, url, options));
    return this;
  },
);

Phaser.GameObjects.GameObjectFactory.register(
  "celplay",
  function (this: Phaser.GameObjects.GameObjectFactory, x: number, y: number, sprite: string | Sprite) {
    return this.existing(new CelplaySprite(this.scene, x, y, sprite));
  },
);
