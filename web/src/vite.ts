/** The Vite plugin: lets a game import Aseprite files, and reloads them in the running game when they are saved. */

import { posix } from "node:path";
import type { Plugin, ResolvedConfig } from "vite";

/** An editor writes a file in several goes, and an export is two files. */
const SETTLE_MS = 100;

/** The files from which Vite may serve the path of a URL. */
function filesAt(pathname: string, { base, root, publicDir }: ResolvedConfig): string[] {
  const path = decodeURIComponent(pathname.startsWith(base) ? pathname.slice(base.length - 1) : pathname);
  if (path.startsWith("/@fs/")) return [path.replace(/^\/@fs(\/(?=\w:))?/, "")];
  return [publicDir, root].filter(Boolean).map((folder) => posix.join(folder, path));
}

/** Add `celplay()` to `plugins` in `vite.config.js`. */
export default function celplay(): Plugin {
  /** The URLs under which games have loaded each file. */
  const watched = new Map<string, Set<string>>();
  const saved = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  return {
    name: "celplay",

    config: () => ({ assetsInclude: [/\.ase(prite)?(\?.*)?$/i] }),

    configureServer({ ws, config }) {
      ws.on("celplay:watch", (urls: string[]) => {
        for (const url of urls) {
          for (const file of filesAt(new URL(url).pathname, config)) {
            watched.set(file, (watched.get(file) ?? new Set<string>()).add(url));
          }
        }
      });
    },

    hotUpdate({ file, modules, server }) {
      const urls = watched.get(file);
      if (!urls) return;
      for (const url of urls) saved.add(url);
      clearTimeout(timer);
      timer = setTimeout(() => {
        server.ws.send("celplay:saved", [...saved]);
        saved.clear();
      }, SETTLE_MS);
      // A module that only holds the file's URL would reload the page. One that holds its content has to.
      return modules.filter(({ id }) => id?.endsWith(".json") || id?.includes("?raw"));
    },
  };
}
