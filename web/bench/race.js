/** The median milliseconds of a call of each rival. They take turns, so that a busy machine slows them alike. */
export async function race(rivals, { rounds, calls }) {
  const times = rivals.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, rival] of rivals.entries()) {
      const start = performance.now();
      for (let call = 0; call < calls; call++) {
        const pending = rival();
        if (pending instanceof Promise) await pending;
      }
      times[index].push((performance.now() - start) / calls);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[rounds >> 1]);
}

export function printRow(name, ours, theirs) {
  const ms = (time) => `${time.toPrecision(3).padStart(8)} ms`;
  console.log(`${name.padEnd(64)} celplay ${ms(ours)}  peer ${ms(theirs)}  ${(theirs / ours).toFixed(2)}x`);
}
