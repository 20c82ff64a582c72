/**
 * What content/early.js shares with the page agent.
 * @typedef {object} Early
 * @property {(event: Event) => void} [onInput] hears input before any listener of the page
 * @property {WeakSet<Element>} secrets the fields that have held a password
 */

/**
 * Missing on a top-level about:blank or data: page, and on one that was open before the extension was loaded.
 * @type {Early | undefined}
 */
export const early = Reflect.get(globalThis, Symbol.for("cubby.early"));
