// Finds the lines of an earlier tree in a later one. Content decides, so a redraw is no change.

/** @typedef {import("./lines.js").Line} Line */

/** How many lines that went are passed over in the search for a line's earlier self. */
const LOOKAHEAD = 100;
export const NEW = -1;
/** What a line can share with its earlier self, best first. @type {((line: Line) => unknown)[]} */
const TRAITS = [(line) => line.exact, (line) => line.box.element, (line) => line.shape];

/** The place of each text that stands only once. @param {Line[]} lines */
function uniquePlaces(lines) {
  /** @type {Map<string, number>} */
  const places = new Map();
  for (const [at, { exact }] of lines.entries()) places.set(exact, places.has(exact) ? NEW : at);
  return places;
}

/** Keeps the longest rising run of the origins, and gives NEW for the others. @param {number[]} origins */
function inOrder(origins) {
  /** For each length, where the run of that length with the lowest end stops. @type {number[]} */
  const ends = [];
  const previous = origins.map(() => NEW);
  for (const [at, origin] of origins.entries()) {
    if (origin === NEW) continue;
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (origins[ends[middle]] < origin) low = middle + 1;
      else high = middle;
    }
    previous[at] = ends[low - 1] ?? NEW;
    ends[low] = at;
  }
  const kept = origins.map(() => NEW);
  for (let at = ends.at(-1) ?? NEW; at !== NEW; at = previous[at]) kept[at] = origins[at];
  return kept;
}

/**
 * Gives, for each later line, the place of its earlier self or NEW. `moved` has the lines that only changed their place.
 * @param {Line[]} before @param {Line[]} after
 */
export function matchLines(before, after) {
  const [earlier, later] = [uniquePlaces(before), uniquePlaces(after)];
  const twins = after.map(({ exact }) => (later.get(exact) === NEW ? NEW : (earlier.get(exact) ?? NEW)));
  const origins = inOrder(twins);
  const taken = new Set(origins);
  /** @type {Map<number, number>} */
  const moved = new Map();
  for (const [at, twin] of twins.entries()) if (twin !== origins[at]) moved.set(at, twin);
  const movedFrom = new Set(moved.values());

  // What is left is matched only between the lines that are matched already.
  for (const trait of TRAITS) {
    let next = 0;
    for (const [at, line] of after.entries()) {
      const end = origins[at] === NEW && !moved.has(at) ? Math.min(next + LOOKAHEAD, before.length) : 0;
      for (let from = next; from < end && !taken.has(from) && origins[at] === NEW; from++) {
        if (movedFrom.has(from) || trait(before[from]) !== trait(line)) continue;
        origins[at] = from;
        taken.add(from);
      }
      if (origins[at] !== NEW) next = origins[at] + 1;
    }
  }
  return { origins, moved };
}
