/** Has the browser decode each image file once, however many sprites of an atlas or a pack lie on it. */

const known = new Map<string, WeakRef<Promise<ImageBitmap>>>();
const collected = new FinalizationRegistry<string>((key) => known.get(key)?.deref() ?? known.delete(key));

/** @internal A bitmap, which is shared for as long as some page holds on to `decoding`. */
export interface Bitmap {
  readonly image: ImageBitmap;
  readonly decoding?: Promise<ImageBitmap>;
}

/** @internal The bitmap of this key. `decode` makes it if there is none. */
export async function sharedBitmap(key: string, decode: () => Promise<ImageBitmap>): Promise<Bitmap> {
  let decoding = known.get(key)?.deref();
  // One that a game has closed, or sent to another thread, has no size.
  if (!decoding || !(await decoding).width) {
    decoding = decode();
    known.set(key, new WeakRef(decoding));
    collected.register(decoding, key);
  }
  return { image: await decoding, decoding };
}
