// Which pixels differ between two pictures.

import { CHANGE_COLOUR } from "./colours.js";
import { penOf } from "./dom.js";

/** @import { Shot } from "./stage.js" */

/**
 * A picture of the pixels that differ, and how many they are.
 * @param {Shot[]} shots Old and new.
 */
export function changedPixels(shots) {
  const mask = document.createElement("canvas");
  mask.width = Math.max(1, ...shots.map(({ step }) => step.frame.canvas[0]));
  mask.height = Math.max(1, ...shots.map(({ step }) => step.frame.canvas[1]));
  mask.getContext("2d", { willReadFrequently: true });
  const pen = penOf(mask);
  const [before, after] = shots.map(({ track, step }) => {
    pen.clearRect(0, 0, mask.width, mask.height);
    track.sprite.paint(pen, step.frame);
    return new Uint32Array(pen.getImageData(0, 0, mask.width, mask.height).data.buffer);
  });
  const marks = pen.createImageData(mask.width, mask.height);
  let count = 0;
  for (let pixel = 0; pixel < mask.width * mask.height; pixel++) {
    if (before?.[pixel] === after?.[pixel]) continue;
    marks.data[4 * pixel + 3] = 255;
    count++;
  }
  pen.putImageData(marks, 0, 0);
  Object.assign(pen, { globalCompositeOperation: "source-in", fillStyle: CHANGE_COLOUR });
  pen.fillRect(0, 0, mask.width, mask.height);
  return { mask, count };
}
