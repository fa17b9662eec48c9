/**
 * Every name reaches the page through here, as text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
export function add(parent, tag, className = "", text = "") {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.textContent = text;
  return parent.appendChild(element);
}

/**
 * @param {Element} parent
 * @param {string} text
 * @param {() => void} onclick
 * @param {string} [label] What it does, where its text is only a symbol.
 */
export function addButton(parent, text, onclick, label) {
  return Object.assign(add(parent, "button", "", text), { onclick }, label && { ariaLabel: label, title: label });
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Such as "1 clip" or "7 clips".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * The item at an index that the tables vouch for.
 * @template Item
 * @param {Item[]} items
 * @param {number} index
 */
export const itemAt = (items, index) => /** @type {Item} */ (items[index]);
