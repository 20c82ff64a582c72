// What the page script tells the worker of a banner, a navigation or a footer.

/**
 * @typedef {object} Landmark
 * @property {string} kind
 * @property {string} text its outline, with refs
 * @property {[key: string, ref: string][]} links Two links with one key lead to the same thing.
 * @property {string} ref its own, which only a read that may be folded gives
 */

export {};
