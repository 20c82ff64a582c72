// The tree as a person sees it: through shadow roots, open or closed.
// Forms shadow properties such as `id` and `children` with their fields, so the page script avoids those.

const SHADOW_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

/** Leaves out elements that can hold no shadow root, slot or frame, the commonest first. Each one that script touches costs time. */
export const MAY_HOST =
  ":not(td, a, tr, li, button, path, svg, img, i, option, br, b, strong, em, code, input, label, th)";

/** The elements that show another document. */
export const EMBEDDED = "iframe, frame, embed, object";

/** What a walk needs of every element. @typedef {{style?: CSSStyleDeclaration, box?: DOMRect, shadow?: ShadowRoot | null, hiding?: import("../tree/visibility/hiding.js").Hiding, background?: string}} Facts */
/** What Chrome has answered during the read under way. @type {{facts: Map<Element, Facts>, answers: Map<unknown, Map<Element, unknown>>, width: number, height: number} | undefined} */
let known;

/** Runs a read that changes nothing, and so can keep Chrome's slow answers. @template T @param {() => T} read */
export function withReadCache(read) {
  if (known) return read();
  known = { facts: new Map(), answers: new Map(), width: innerWidth, height: innerHeight };
  try {
    return read();
  } finally {
    known = undefined;
  }
}

/** Asks about each element only once in a read. @template T @param {(element: Element) => T} ask @param {Element} element @returns {T} */
export function remembered(ask, element) {
  if (!known) return ask(element);
  const answers = cacheOf(ask);
  const kept = answers.get(element);
  if (kept !== undefined || answers.has(element)) return /** @type {T} */ (kept);
  const answer = ask(element);
  answers.set(element, answer);
  return answer;
}

/** The answers to one question in the read under way. Outside a read, nothing is kept. @template T @param {(element: Element) => T} ask @returns {Map<Element, T>} */
export function cacheOf(ask) {
  let answers = known?.answers.get(ask);
  if (!answers) {
    answers = new Map();
    known?.answers.set(ask, answers);
  }
  return /** @type {Map<Element, T>} */ (answers);
}

/** One record for each element costs far less than one cache for each question. @param {Element} element @returns {Facts} */
export function factsOf(element) {
  let facts = known?.facts.get(element);
  if (!facts) {
    facts = { style: undefined, box: undefined, shadow: undefined, hiding: undefined, background: undefined };
    known?.facts.set(element, facts);
  }
  return facts;
}

/** @param {Element} element */
export function styleOf(element) {
  const facts = factsOf(element);
  facts.style ??= getComputedStyle(element);
  return facts.style;
}

/** @param {Element} element */
export function boxOf(element) {
  const facts = factsOf(element);
  facts.box ??= element.getBoundingClientRect();
  return facts.box;
}

/** @returns {{width: number, height: number}} */
export function windowSize() {
  return known ?? { width: innerWidth, height: innerHeight };
}

/** @param {Element} element @returns {ShadowRoot | null} */
export function shadowOf(element) {
  const tag = element.localName;
  const mayHost = (SHADOW_HOSTS.has(tag) || tag.includes("-")) && element instanceof HTMLElement;
  if (!mayHost) return null;
  const facts = factsOf(element);
  // The debugger's world, used on about:blank and data: pages, has no chrome.dom.
  if (facts.shadow === undefined)
    facts.shadow = element.shadowRoot ?? globalThis.chrome?.dom?.openOrClosedShadowRoot(element) ?? null;
  return facts.shadow;
}

/** @param {Element} element @returns {element is HTMLIFrameElement} */
export function isFrame(element) {
  return element.localName === "iframe" || element.localName === "frame";
}

/** @param {Node} node */
export function rootOf(node) {
  return /** @type {Document | ShadowRoot} */ (node.getRootNode());
}

/** @type {Map<Node, Map<Element | null, HTMLLabelElement[]>>} */
const labelsByRoot = new Map();

/** `element.labels` searches the whole document each time, so one search serves until this script yields. @param {Element} element */
export function labelsOf(element) {
  if (!("labels" in element || element.localName.includes("-"))) return [];
  const root = rootOf(element);
  if (!labelsByRoot.has(root)) {
    labelsByRoot.set(
      root,
      Map.groupBy(root.querySelectorAll("label"), (label) => label.control),
    );
    queueMicrotask(() => labelsByRoot.clear());
  }
  return labelsByRoot.get(root)?.get(element) ?? [];
}

/** The parent that an element is drawn in. @param {Element} element @returns {Element | null} */
export function drawnParent(element) {
  const parent = element.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = shadowOf(parent)?.querySelectorAll("slot");
  return (slots && [...slots].find((slot) => slot.assignedElements().includes(element))) ?? parent;
}

/** @param {ParentNode | null} parent */
export function childrenOf(parent) {
  const children = [];
  for (let child = parent?.firstElementChild; child; child = child.nextElementSibling) children.push(child);
  return children;
}

/** Whether text stands directly in the element. @param {Element} element */
export function hasOwnText(element) {
  for (let child = element.firstChild; child; child = child.nextSibling)
    if (child instanceof Text && /\S/.test(child.data)) return true;
  return false;
}

/** The nodes that are drawn in an element. @param {Element} element @returns {Node[]} */
export function drawnChildren(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length) return assigned;
  // A NodeList is several times slower to make and to go through.
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) assigned.push(child);
  return assigned;
}

/** @param {Element | null} element @param {(ancestor: Element) => boolean} test @returns {Element | null} */
export function closestDrawn(element, test) {
  let current = element;
  while (current && !test(current)) current = drawnParent(current);
  return current;
}

/** @param {Element} outer @param {Element | null} inner */
export function encloses(outer, inner) {
  return closestDrawn(inner, (ancestor) => ancestor === outer) !== null;
}

/**
 * Visits an element and all below it in document order. A false from `visit` skips that element's content.
 * @param {Element} element @param {(element: Element) => boolean} visit
 */
export function walk(element, visit) {
  if (!visit(element)) return;
  for (let child = shadowOf(element)?.firstElementChild; child; child = child.nextElementSibling) walk(child, visit);
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) walk(child, visit);
}

/** @returns {Element | null} */
export function focusedElement() {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? null) focused = inner;
  return focused;
}

/** @param {number} x @param {number} y @returns {Element | null} */
export function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let root = hit && shadowOf(hit); root; root = hit && shadowOf(hit)) {
    let inner = root.elementFromPoint(x, y);
    // Slotted text counts as its host's, though it is drawn in an inner element.
    if (inner === hit) inner = root.elementsFromPoint(x, y).find((element) => rootOf(element) === root) ?? null;
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

/** @param {Element} element */
export function isInView(element) {
  const { top, right, bottom, left } = element.getBoundingClientRect();
  const { width, height } = windowSize();
  return bottom >= 0 && right >= 0 && top <= height && left <= width;
}
