// Stands in until its last user reads the tree.

/** @param {string} display */
export function breaksLines(display) {
  return !/^(inline|contents|table-cell|ruby|math)/.test(display);
}
