import { race } from "../race.js";

export const COUNT = 10_000;
export const DT_MS = 1000 / 60;

/** Scattered, so that neighbours in memory do not change frame together. */
export const startShare = (index) => (index * 0.618034) % 1;

/** Sprites lie outside the tiny canvas, so a frame is the engine's own work and none of the software rasteriser's. */
export async function compare(peer, ours, theirs, listen, crowd) {
  for (let index = 0; index < COUNT; index++) crowd.add("run", { startShare: startShare(index) });
  const frame = (side) => () => {
    side.update();
    side.render();
  };
  const crowdFrame = () => {
    crowd.advance(DT_MS / 1000);
    crowd.quads();
  };
  const updates = () => race([ours.update, theirs.update], { rounds: 31, calls: 20 });

  const frames = await race([frame(ours), frame(theirs)], { rounds: 15, calls: 4 });
  const rows = [
    [`${peer}: update`, ...(await updates())],
    [`${peer}: update and render`, ...frames],
    [
      `${peer}: update, beside a crowd with its quads`,
      ...(await race([crowdFrame, theirs.update], { rounds: 31, calls: 20 })),
    ],
  ];

  let loops = 0;
  listen(() => loops++);
  const counts = [ours, theirs].map(({ update }) => {
    loops = 0;
    for (let count = 0; count < 600; count++) update();
    return loops;
  });
  if (!(Math.abs(counts[0] / counts[1] - 1) < 0.02)) throw new Error(`the two play differently: ${counts} loops`);
  return [...rows, [`${peer}: update, each with a listener`, ...(await updates())]];
}
