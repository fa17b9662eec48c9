import type * as wasm from "../module/celplay.js";

/** @internal An array that has its first events, and takes the rest from the module only as they are read. */
export function lazily<T>(events: T[], source: wasm.Events): readonly T[] {
  let rest: wasm.Events | undefined = source;
  const reach = (index: number) => {
    while (rest && events.length <= index) {
      if (rest.list(events)) continue;
      rest.free();
      rest = undefined;
    }
    return index < events.length;
  };
  const whole = () => {
    reach(Number.POSITIVE_INFINITY);
    return events;
  };
  function* iterate() {
    for (let index = 0; reach(index); index++) yield events[index];
  }
  return new Proxy(events, {
    get: (_, key) => (key === Symbol.iterator ? iterate : Reflect.get(whole(), key)),
    has: (_, key) => key in whole(),
    ownKeys: () => Reflect.ownKeys(whole()),
  });
}
