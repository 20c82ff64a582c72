// The functions that listeners.js runs in a page. Each is sent as text, so it can use nothing outside itself.

/**
 * Runs in the debugger's world. Gives the nodes to search, or nothing if that is the document alone. Open shadow roots are
 * searched by themselves. Of a long list it gives the first rows, the last and those in view, each only once.
 * @param {number} longest
 */
export function partsToSearch(longest) {
  const [FIRST_ROWS, ROWS_IN_VIEW, MOST_PARTS, MOST_SHADOWS, MOST_HOSTS] = [5, 30, 200, 30, 3000];
  const all = document.getElementsByTagName("*");
  /** @type {Set<Element>} */
  const sampled = new Set();
  for (let index = longest; index < all.length; index += longest / 2)
    for (let outer = all[index].parentElement; outer && !sampled.has(outer); outer = outer.parentElement)
      sampled.add(outer);
  const lists = [...sampled].filter((box) => box.childElementCount > longest && !box.closest("select, datalist"));
  /** @type {ShadowRoot[]} */
  const shadows = [];
  /** @param {ArrayLike<Element>} elements */
  const findShadows = (elements) => {
    for (let index = 0; index < Math.min(elements.length, MOST_HOSTS) && shadows.length < MOST_SHADOWS; index++) {
      const root = elements[index].shadowRoot;
      if (root && shadows.push(root)) findShadows(root.querySelectorAll("*"));
    }
  };
  findShadows(all);
  const whole = shadows.length ? [document, ...shadows] : undefined;
  if (lists.length === 0) return whole;

  const key = Symbol.for("cubby.searched");
  /** @type {WeakSet<Element>} */
  const searched = Reflect.get(globalThis, key) ?? new WeakSet();
  Reflect.set(globalThis, key, searched);
  /** @param {Element} list */
  const newRowsOf = ({ children }) => {
    let [low, high] = [0, children.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (children[middle].getBoundingClientRect().bottom < 0) low = middle + 1;
      else high = middle;
    }
    const run = (/** @type {number} */ start, /** @type {number} */ length) =>
      Array.from({ length }, (_, at) => children[start + at]);
    const rows = [...run(0, FIRST_ROWS), ...run(low, ROWS_IN_VIEW), ...run(children.length - FIRST_ROWS, FIRST_ROWS)];
    return rows.filter((row) => row && !searched.has(row) && searched.add(row));
  };
  /** @param {Element} element @returns {Element[]} */
  const partsOf = (element) => {
    if (lists.includes(element)) return newRowsOf(element);
    if (lists.some((list) => element.contains(list)))
      return [...element.querySelectorAll(":scope > *")].flatMap(partsOf);
    return element.matches("head, script, style, link, br") ? [] : [element];
  };
  const parts = partsOf(document.documentElement);
  return parts.length > MOST_PARTS ? whole : [...parts, ...shadows];
}

/** Runs in the debugger's world, and sends each element to `receive`. @param {string} secret @param {string} kind @param {Node[]} nodes */
export function announce(secret, kind, ...nodes) {
  const elements = nodes
    .map((node) => (node === document ? document.documentElement : node))
    .filter((node) => node.nodeType === Node.ELEMENT_NODE);
  // Where the page script shares this world, it takes them from here.
  const key = Symbol.for(`cubby.listening.${kind}`);
  if (Reflect.has(globalThis, Symbol.for("cubby")) || !/^(http|file)/.test(location.protocol))
    Reflect.set(globalThis, key, [...(Reflect.get(globalThis, key) ?? []), ...elements]);
  for (const element of elements) element.dispatchEvent(new Event(secret, { composed: true }));
}

/** Runs in the page script's world, and keeps the elements that `announce` sends. @param {string} secret @param {string} kind */
export function receive(secret, kind) {
  const key = Symbol.for(`cubby.listening.${kind}`);
  const keep = (/** @type {Event} */ event) => {
    if (!Reflect.has(globalThis, key)) Reflect.set(globalThis, key, []);
    Reflect.get(globalThis, key).push(event.composedPath()[0]);
  };
  addEventListener(secret, keep, { capture: true, signal: AbortSignal.timeout(30_000) });
}
