/** celplay for PixiJS 8. Importing this teaches `Assets.load` to read Aseprite files. */

import {
  Container,
  type DestroyOptions,
  ExtensionType,
  extensions,
  groupD8,
  ImageSource,
  type LoaderParserAdvanced,
  LoaderParserPriority,
  Matrix,
  ObservablePoint,
  Sprite as PixiSprite,
  type PointData,
  Rectangle,
  type SpriteOptions,
  Texture,
  Ticker,
  UPDATE_PRIORITY,
} from "pixi.js";
import { Animator, type ClipOptions } from "./animator.js";
import { canvasOf, Pictures } from "./display/pictures.js";
import { Space } from "./display/space.js";
import { FLIP_X, FLIP_Y, type Listen, noticeListeners, STACKED, Stage, show } from "./display/stage.js";
import { number } from "./numbers.js";
import type { LoadOptions } from "./options.js";
import { loadDrawable, reloads, Sprite } from "./sprite.js";
import type { Names } from "./types.js";

export type { Space };

/** A bundler puts a small file into a data URL, where only the format's magic number tells what it is. */
function isNative(url: string): boolean {
  const start = /^data:[^,]*;base64,([\w+/]{8})/.exec(url)?.[1];
  return start ? atob(start).endsWith("\xe0\xa5") : /^[^?#]*\.ase(prite)?($|[?#])/i.test(url);
}

// Pixi takes whatever has `frames` and came from a .json file for its own sprite sheet. So a sprite stays wrapped until
// that parser has had its turn.
const loader: LoaderParserAdvanced<{ celplay?: Sprite } | null, Sprite | undefined, Sprite, LoadOptions> = {
  id: "celplay",
  extension: { type: ExtensionType.LoadParser, priority: LoaderParserPriority.Low, name: "celplay" },
  test: isNative,
  load: async (url, asset) => ({ celplay: await loadDrawable(url, asset?.data) }),
  testParse: async (asset) => asset?.celplay instanceof Sprite,
  parse: async (asset) => asset?.celplay,
  unload: (sprite) => sprite.free(),
};
extensions.add(loader);

const pictures = new Pictures<ImageSource, Texture>({
  upload: ({ image }) => new ImageSource({ resource: image, scaleMode: "nearest" }),
  // Not destroyed, because a sprite that is updated by hand shows the old art until its next update.
  release: (source) => source.unload(),
  cut(source, { source: { x, y, w, h }, offset, canvas, flipX, flipY }) {
    const mirrors = [groupD8.E, groupD8.MIRROR_HORIZONTAL, groupD8.MIRROR_VERTICAL, groupD8.W];
    return new Texture({
      source: source ?? Texture.EMPTY.source,
      frame: new Rectangle(x, y, w, h),
      orig: new Rectangle(0, 0, canvas.w, canvas.h),
      trim: new Rectangle(flipX ? canvas.w - offset.x - w : offset.x, flipY ? canvas.h - offset.y - h : offset.y, w, h),
      rotate: mirrors[Number(flipX) + 2 * Number(flipY)],
    });
  },
});

const stages = new WeakMap<Ticker, Stage>();

/** One listener serves all the sprites of a ticker. It leaves by itself, as the ticker may be destroyed before they are. */
function stageOf(ticker: Ticker): Stage {
  const known = stages.get(ticker);
  if (known) return known;
  const stage = new Stage();
  const update = () => {
    stage.advance(ticker.deltaMS / 1000);
    if (!stage.empty) return;
    stages.delete(ticker);
    ticker.remove(update);
  };
  stages.set(ticker, stage);
  ticker.add(update, undefined, UPDATE_PRIORITY.HIGH);
  return stage;
}

export interface CelplaySpriteOptions<N extends Names = Names> extends Omit<SpriteOptions, "texture"> {
  /** A clip to start playing. */
  clip?: N["clip"];
  /** `Ticker.shared` unless given. */
  ticker?: Ticker;
  /** False to call `update` yourself. */
  autoUpdate?: boolean;
}

/**
 * A sprite that plays clips, and emits each of its animator's events under its kind. Its position is the artist's pivot,
 * unless you set its `anchor`. Its ticker holds on to it until it is destroyed.
 */
export class CelplaySprite<N extends Names = Names> extends PixiSprite {
  declare on: Listen<N, this> & PixiSprite["on"];
  declare once: Listen<N, this> & PixiSprite["once"];

  /** Clips, flips, parts, game feel and the state machine. The picture follows each change at once. */
  readonly animator: Animator<N>;
  /** @internal */
  pictures: (Texture | undefined)[] = [];
  #originX = 0;
  #originY = 0;
  /** The parts or the fade of a stacked look. */
  #stack: Container<PixiSprite> | undefined;
  readonly #stage: Stage | undefined;
  #reloadsSeen = 0;
  /** Pixi's own anchor follows the pivot and the flips, so the caller has another. */
  #anchor: ObservablePoint | undefined;
  #chosenAnchor: PointData | undefined;

  constructor(sprite: Sprite<N>, options: CelplaySpriteOptions<NoInfer<N>> = {}) {
    const { clip, ticker, autoUpdate = true, anchor, width, height, parent, ...rest } = options;
    const animator = new Animator(sprite);
    if (clip !== undefined) animator.play(clip);
    super({ label: "CelplaySprite", ...rest });
    this.allowChildren = true;
    this.animator = animator;
    animator.onChange = () => (this.#reloadsSeen === reloads.count ? show(this) : this.refresh());
    animator.onFree = () => this.destroy();
    this.refresh();
    if (anchor !== undefined) this.anchor = anchor;
    if (width !== undefined) this.width = width;
    if (height !== undefined) this.height = height;
    this.#stage = autoUpdate ? stageOf(ticker ?? Ticker.shared) : undefined;
    this.#stage?.add(this);
    parent?.addChild(this);
  }

  /** Short for `animator.play`. */
  play(clip: N["clip"], options?: ClipOptions<N>): this {
    this.animator.play(clip, options);
    return this;
  }

  /** Its boxes and points in global coordinates. */
  get world(): Space<N> {
    return new Space(this.animator, () => this.getGlobalTransform(new Matrix(), false));
  }

  /** Its boxes and points in the coordinates of a container, such as the one that a camera moves. */
  relativeTo(container: Container): Space<N> {
    return new Space(this.animator, () => {
      const inverse = container.getGlobalTransform(new Matrix(), false).invert();
      return inverse.append(this.getGlobalTransform(new Matrix(), false));
    });
  }

  /** Advances it and emits the events, for a sprite whose `autoUpdate` is false. */
  update({ deltaMS }: Pick<Ticker, "deltaMS">): void {
    for (const event of this.animator.advance(number(deltaMS, "the ticker's `deltaMS`") / 1000)) {
      if (this.destroyed) return;
      this.emit(event.kind, event);
    }
  }

  /** The origin, as a share of the canvas. Once it is set, it counts in place of the artist's pivot. */
  override get anchor(): ObservablePoint {
    this.#anchor ??= new ObservablePoint({ _onUpdate: () => this.#chooseAnchor(this.#anchor as PointData) });
    return Object.assign(this.#anchor, { _x: this.#originX, _y: this.#originY });
  }

  override set anchor(share: PointData | number) {
    this.#chooseAnchor(typeof share === "number" ? { x: share, y: share } : share);
  }

  /** Its textures belong to the loaded sprite, so they stay until `Assets.unload`. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.#stage?.remove(this);
    this.#stack?.destroy({ children: true });
    this.animator.onChange = undefined;
    super.destroy({ children: typeof options === "boolean" ? options : options?.children });
    // Only now, so that listeners for `destroyed` may still ask it.
    this.animator.free();
  }

  /** @internal */
  refresh(): void {
    this.#reloadsSeen = reloads.count;
    this.pictures = pictures.looksOf(this.animator);
    if (this.#chosenAnchor) this.#chooseAnchor(this.#chosenAnchor);
    show(this, true);
  }

  /** @internal */
  showPicture(texture: Texture): void {
    this.texture = texture;
  }

  /** @internal */
  showLook(look: number, originX: number, originY: number): void {
    this.showPicture(this.pictures[look] ?? pictures.ofLook(this.animator, look));
    this.#originX = originX;
    this.#originY = originY;
    super.anchor.set(look & FLIP_X ? 1 - originX : originX, look & FLIP_Y ? 1 - originY : originY);
    if (look & STACKED || this.#stack) this.#showStack(Boolean(look & STACKED));
  }

  #showStack(isStacked: boolean): void {
    const quads = isStacked ? this.animator.quads() : [];
    if (!this.#stack || this.#stack.destroyed) this.#stack = new Container({ label: "celplay parts" });
    const stack = this.#stack.parent === this ? this.#stack : this.addChildAt(this.#stack, 0);
    while (stack.children.length > quads.length) stack.children.at(-1)?.destroy();
    quads.forEach((quad, index) => {
      const { target, flipX, flipY, alpha } = quad;
      const piece = stack.children[index] ?? stack.addChild(new PixiSprite());
      Object.assign(piece, { texture: pictures.ofQuad(quad), alpha, roundPixels: this.roundPixels });
      piece.position.set(flipX ? target.x + target.w : target.x, flipY ? target.y + target.h : target.y);
      piece.scale.set(flipX ? -1 : 1, flipY ? -1 : 1);
    });
  }

  #chooseAnchor({ x, y }: PointData): void {
    const { w, h } = canvasOf(this.animator);
    this.#chosenAnchor = { x, y };
    this.animator.origin = { x: x * w, y: y * h };
  }
}

noticeListeners(CelplaySprite.prototype);
