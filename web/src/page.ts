import type * as wasm from "../module/celplay.js";
import { type Bitmap, sharedBitmap } from "./bitmaps.js";
import { refusal } from "./error.js";
import { live } from "./module.js";

/** One texture of a sprite. */
export class Page {
  #handle: wasm.Page | undefined;
  #bitmap: Bitmap | undefined;
  #width: number;
  #height: number;
  readonly #onRetire: (() => void)[] = [];

  /** @internal */
  constructor(handle: wasm.Page) {
    this.#handle = handle;
    this.#width = handle.width() ?? 0;
    this.#height = handle.height() ?? 0;
  }

  get width(): number {
    return this.#width;
  }

  get height(): number {
    return this.#height;
  }

  /** Whether it is an export's image that was not found. Frames and clips load all the same. */
  get missing(): boolean {
    return live(this.#handle, "sprite").is_missing();
  }

  /** The picture, for a canvas or an engine. If it is missing, this throws an error that says where it was sought. */
  get image(): ImageBitmap {
    if (this.#bitmap) return this.#bitmap.image;
    if (this.missing) this.pixels();
    throw refusal("invalid", "", "a page has no image in Node, or with the option `premultiply`", "use its `pixels()`");
  }

  /** A copy of its pixels, as RGBA rows from the top. */
  pixels(): Uint8ClampedArray<ArrayBuffer> {
    return live(this.#handle, "sprite").pixels();
  }

  /** @internal Has the browser make its image. WebGL takes a bitmap's alpha as it is, whatever the upload asks for. */
  async decode(premultiplyAlpha: "premultiply" | "none"): Promise<void> {
    if (this.missing) return;
    const handle = live(this.#handle, "sprite");
    const file = handle.file_name();
    // A colour profile changes no pixel in the editor.
    const decode = (source: Blob | ImageData) =>
      createImageBitmap(source, { colorSpaceConversion: "none", premultiplyAlpha });
    const undecodable = (): never => {
      throw refusal("invalid", file ?? "", "the browser cannot decode it", "export the image again, as PNG");
    };
    const decodeFile = () => decode(new Blob([handle.file_bytes() as Uint8Array<ArrayBuffer>]));
    // Pages that celplay drew belong to one sprite, and are not worth hashing.
    const bitmap =
      file === undefined
        ? { image: await decode(new ImageData(this.pixels(), this.width, this.height)).catch(undecodable) }
        : await sharedBitmap(`${handle.content_hash()} ${premultiplyAlpha}`, decodeFile).catch(undecodable);
    const { image } = bitmap;
    if (image.width < this.width || image.height < this.height) {
      const cause = `it is ${image.width}x${image.height}, but meta.size says ${this.width}x${this.height}`;
      throw refusal("invalid", file ?? "", cause, "export the JSON and its image again, together");
    }
    [this.#bitmap, this.#width, this.#height] = [bitmap, image.width, image.height];
  }

  /** @internal */
  get freed(): boolean {
    return !this.#handle;
  }

  /** @internal Asks to be told when an engine's texture of it is no longer needed. */
  onRetire(release: () => void): void {
    this.#onRetire.push(release);
  }

  /** @internal */
  retire(): void {
    for (const release of this.#onRetire.splice(0)) release();
  }

  /** @internal */
  free(): void {
    this.retire();
    this.#handle?.free();
    this.#handle = this.#bitmap = undefined;
  }
}
