/** Makes each of an engine's textures once, for all the display objects that show it. */

import type { Animator } from "../animator.js";
import type { Version } from "../import.js";
import type { Page } from "../page.js";
import type { Point, Quad, Rect, Size } from "../types.js";
import { FLIP_X, FLIP_Y, STACKED } from "./stage.js";

/** @internal Some pixels of a page, and where they lie on a canvas. */
export interface Cut {
  source: Rect;
  offset: Point;
  canvas: Size;
  flipX: boolean;
  flipY: boolean;
}

/** @internal How an engine makes its textures. */
export interface Painter<Sheet, Picture> {
  /** The engine's copy of a page. */
  upload(page: Page): Sheet;
  release(sheet: Sheet): void;
  /** There is no sheet for a sprite that is blank throughout, or has been freed. */
  cut(sheet: Sheet | undefined, cut: Cut): Picture;
}

interface Upload<Sheet, Picture> {
  readonly sheet: Sheet;
  readonly cuts: Map<string, Picture>;
  /** How many pages that are still in use have its image. */
  pages: number;
}

const NOTHING: Rect = { x: 0, y: 0, w: 0, h: 0 };

/** @internal The size of the canvas that an animator shows. */
export function canvasOf({ handle }: Animator): Size {
  return { w: handle.canvas_width(), h: handle.canvas_height() };
}

/** @internal */
export class Pictures<Sheet, Picture> {
  readonly #painter: Painter<Sheet, Picture>;
  readonly #pages = new WeakMap<Page, Upload<Sheet, Picture>>();
  readonly #images = new WeakMap<ImageBitmap, Upload<Sheet, Picture>>();
  readonly #blank = { sheet: undefined, cuts: new Map<string, Picture>() };
  readonly #looks = new WeakMap<Version, (Picture | undefined)[]>();

  constructor(painter: Painter<Sheet, Picture>) {
    this.#painter = painter;
  }

  /** The pictures that have been made for the looks of an animator's first sprite. */
  looksOf(animator: Animator): (Picture | undefined)[] {
    const version = animator.versions[0] as Version;
    const known = this.#looks.get(version);
    if (known) return known;
    const looks: Picture[] = [];
    this.#looks.set(version, looks);
    version.pages[0]?.onRetire(() => looks.splice(0));
    return looks;
  }

  /** The look that an animator has now, on its whole canvas. A stacked one is blank, and only gives its size. */
  ofLook(animator: Animator, look: number): Picture {
    const quads: Quad[] = [];
    if (!(look & STACKED)) animator.handle.quad_on_canvas(quads, animator.versions);
    const firstPage = animator.versions[animator.handle.sprite()]?.pages[0];
    const { page = firstPage, source = NOTHING, target = NOTHING } = quads[0] ?? {};
    const flips = { flipX: Boolean(look & FLIP_X), flipY: Boolean(look & FLIP_Y) };
    const picture = this.#of(page, { source, offset: target, canvas: canvasOf(animator), ...flips });
    if (!(look & STACKED)) this.looksOf(animator)[look] = picture;
    return picture;
  }

  /** Just the pixels of a quad. */
  ofQuad({ page, source }: Quad): Picture {
    return this.#of(page, { source, offset: NOTHING, canvas: source, flipX: false, flipY: false });
  }

  #of(page: Page | undefined, cut: Cut): Picture {
    const { sheet, cuts } = page && !page.freed ? (this.#pages.get(page) ?? this.#upload(page)) : this.#blank;
    const { offset, canvas, flipX, flipY } = cut;
    const source = sheet ? cut.source : NOTHING;
    const key = `${[source.x, source.y, source.w, source.h, offset.x, offset.y, canvas.w, canvas.h, flipX, flipY]}`;
    const picture = cuts.get(key) ?? this.#painter.cut(sheet, { ...cut, source });
    cuts.set(key, picture);
    return picture;
  }

  #upload(page: Page): Upload<Sheet, Picture> {
    const { image } = page;
    const upload = this.#images.get(image) ?? { sheet: this.#painter.upload(page), cuts: new Map(), pages: 0 };
    upload.pages++;
    this.#images.set(image, upload);
    this.#pages.set(page, upload);
    page.onRetire(() => {
      if (--upload.pages > 0) return;
      this.#images.delete(image);
      this.#painter.release(upload.sheet);
    });
    return upload;
  }
}
