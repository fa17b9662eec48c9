/** How the reader has chosen to see every sprite. */
export const view = {
  /** 0 fits each picture to its place. */
  zoom: 0,
  speed: 1,
  backdrop: "checker",
  flip: false,
  boxes: true,
  overlay: false,
  changedPixels: false,
  /** Pairs old and new by the step's number, and not by time. */
  byStep: false,
  /** Whether clips that come into view begin still. */
  paused: matchMedia("(prefers-reduced-motion: reduce)").matches,
};
