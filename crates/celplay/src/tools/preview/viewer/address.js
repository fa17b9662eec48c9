// What the address holds, after its `#`. A field that is empty is left out.

/** @typedef {{sprite?: string, clip?: string, step?: string, filter?: string, show?: string}} Address */

/** @returns {Address} */
export const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Address} changes */
export function linkTo(changes) {
  const fields = Object.entries({ ...address(), ...changes }).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(fields)}`;
}

/**
 * Changes the address without a new entry for Back.
 * @param {Address} changes
 */
export const amend = (changes) => history.replaceState(null, "", linkTo(changes));

/** @param {Address} changes */
export function go(changes) {
  if (linkTo(changes) === linkTo({})) return;
  history.pushState(null, "", linkTo(changes));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @type {Address} */
export const THE_LIST = { sprite: undefined, clip: undefined, step: undefined };
