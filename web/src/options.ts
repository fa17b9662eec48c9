/** Options cross into the module as JSON, in the spelling of celplay's files. The module checks them. */

import type { Source } from "./files.js";
import { finite } from "./numbers.js";
import type { PlayOptions } from "./types.js";

/** The most that one sprite may ask for. */
export interface Limits {
  /** 128 MiB unless given. */
  fileBytes?: number;
  /** Of decoded pixels, for each of cels, frames and pages. 256 MiB unless given. */
  pixelBytes?: number;
  frames?: number;
  side?: number;
  depth?: number;
  steps?: number;
}

/** The choices of an import. In a pattern, `*` is any text and `?` is one character. */
export interface LoadOptions {
  /** Names the one clip of a sprite without tags. */
  defaultClip?: string;
  /** The slice that is the primary box. */
  hitbox?: string;
  /** The slice whose pivot wins. */
  pivot?: string;
  /** The painted point that is the origin. Its travel becomes `motion`. */
  origin?: string;
  /** Whether tags within a tag shape its order. */
  innerTags?: boolean;
  /** An export's image, in place of the one that it names. */
  image?: Source;
  /** A palette to draw with: an Aseprite file, `.gpl`, `.hex`, `.pal` or a PNG strip. */
  palette?: Source;
  skipTags?: readonly string[];
  skipLayers?: readonly string[];
  /** Patterns of the only layers to take, hidden ones too. */
  onlyLayers?: readonly string[];
  /** Patterns of the layers to keep apart, for each animator to show or hide. */
  parts?: readonly string[];
  /** Takes only this slice's picture. */
  slice?: string;
  /** Takes one sprite from a pack of several. */
  sprite?: string;
  /** Multiplies the colours of `Page.pixels` by their alpha, for a renderer of your own. */
  premultiply?: boolean;
  limits?: Limits;
  /** How frames are put on pages. With null, each is a page of its own. */
  packing?: { padding?: number; extrude?: number; maxSize?: number } | null;
  /** Files among which to seek an export's image, such as all that were dropped on the page. */
  files?: Iterable<File>;
}

/** The module has 4 GiB at most, and one import holds its file and up to three stages of pixels at once. */
const LIMITS = { file_bytes: 128 * 2 ** 20, pixel_bytes: 256 * 2 ** 20 };

function respell(options: object): Record<string, unknown> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([key, value]) => [
      key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      value?.constructor === Object ? respell(value) : finite(key, value),
    ]),
  );
}

/** @internal */
export function importJson({ limits = {}, ...options }: LoadOptions): string {
  return JSON.stringify({ ...respell(options), limits: { ...LIMITS, ...respell(limits) } });
}

/** @internal */
export function playJson(options: PlayOptions | undefined): string | undefined {
  if (!options) return undefined;
  const { fade, fit, ...rest } = options;
  const [fadeMs, fitMs] = [finite("fade", fade && fade * 1000), finite("fit", fit && fit * 1000)];
  return JSON.stringify(respell({ fadeMs, fitMs, ...rest }));
}
