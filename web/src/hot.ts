/** The game's half of the Vite plugin. A production build has no `import.meta.hot`, and drops all of this. */

import type { Sprite } from "./sprite.js";

interface Hot {
  on(event: string, handle: (urls: string[]) => void): void;
  send(event: string, urls: readonly string[]): void;
}

type Meta = ImportMeta & { hot?: Hot };

const sprites = new Set<WeakRef<Sprite>>();

/** @internal Reloads a sprite whenever one of its files is saved. */
export function watch(sprite: Sprite): void {
  if (!(import.meta as Meta).hot || !sprite.urls.length) return;
  sprites.add(new WeakRef(sprite));
  (import.meta as Meta).hot?.send("celplay:watch", sprite.urls);
}

(import.meta as Meta).hot?.on("celplay:saved", (urls) => {
  for (const reference of sprites) {
    const sprite = reference.deref();
    if (!sprite?.urls.length) sprites.delete(reference);
    else if (sprite.urls.some((url) => urls.includes(url))) {
      // The game goes on with the art that it has, if the new is damaged.
      sprite.reload().then(() => (import.meta as Meta).hot?.send("celplay:watch", sprite.urls), console.error);
    }
  }
});
