// Events that are sent by script.

/** An event with these options travels as the browser's own input events do. */
export const BUBBLING = { bubbles: true, cancelable: true, composed: true };

/** @param {Element} target @param {string} type @param {KeyboardEventInit} init @returns {boolean} false if the page cancelled it */
export function dispatchKey(target, type, init) {
  return target.dispatchEvent(new KeyboardEvent(type, { ...BUBBLING, ...init }));
}
