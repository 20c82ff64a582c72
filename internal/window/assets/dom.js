// Screens describe elements with h, and patch makes the page match. Text never becomes markup.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Props */
/** @typedef {{tag: string, props: Props, children: (Shape | string)[]}} Shape */
/** @typedef {Shape | string | false | undefined} Part */
/** @typedef {Part | Part[]} Child */

const svgTags = new Set(["svg", "path"]);
/** The person changes these, so they are compared with the element and not with what was drawn last. */
const liveProps = new Set(["value", "checked", "indeterminate"]);

/** @type {WeakMap<Node, Shape>} */
const drawn = new WeakMap();

/**
 * @param {string} name A tag, followed by any classes: "p.hint".
 * @param {Props} [props] Attributes, handlers ("onclick"), CSS variables ("--tint"), and a key among siblings.
 * @param {Child[]} children
 * @returns {Shape}
 */
export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const className = [...classes, props.class].filter(Boolean).join(" ") || undefined;
  // A part that is left out keeps its place, so that its siblings keep their elements and the focus.
  return { tag, props: { ...props, class: className }, children: children.flat().map((child) => child || "") };
}

/**
 * @param {Element} parent
 * @param {(Shape | string)[]} shapes
 */
export function patch(parent, shapes) {
  const old = [...parent.childNodes];
  const keyed = new Map(old.map((node) => [drawn.get(node)?.props.key, node]));
  const unkeyed = old.filter((node) => drawn.get(node)?.props.key === undefined);
  const nodes = shapes.map((shape) => {
    const key = typeof shape === "string" ? undefined : shape.props.key;
    return update(key === undefined ? unkeyed.shift() : keyed.get(key), shape);
  });
  const kept = new Set(nodes);
  for (const node of old) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {ChildNode | undefined} node
 * @param {Shape | string} shape
 * @returns {ChildNode}
 */
function update(node, shape) {
  if (typeof shape === "string") {
    if (!(node instanceof Text)) return new Text(shape);
    if (node.data !== shape) node.data = shape;
    return node;
  }
  const fits = (node instanceof HTMLElement || node instanceof SVGElement) && node.localName === shape.tag;
  const element = fits ? node : create(shape.tag);
  const before = drawn.get(element)?.props ?? {};
  patch(element, shape.children); // a select needs its options before its value
  for (const name of Object.keys({ ...before, ...shape.props })) {
    const value = shape.props[name];
    if (liveProps.has(name) ? Reflect.get(element, name) !== value : before[name] !== value) set(element, name, value);
  }
  drawn.set(element, shape);
  return element;
}

/** @param {string} tag */
const create = (tag) =>
  svgTags.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {Props[string]} value
 */
function set(element, name, value) {
  if (name === "key") return;
  if (name.startsWith("on") || liveProps.has(name)) Reflect.set(element, name, value ?? "");
  else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
  else if (value === undefined || value === false) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);
