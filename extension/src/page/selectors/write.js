// Writes the selectors that a read hands out.
import { childrenOf, rootOf } from "../dom/drawn.js";
import { PIERCE } from "./resolve.js";

/** Attributes that name an element, the most lasting first. */
const NAMING_ATTRIBUTES =
  "id data-testid data-test data-qa data-cy name aria-label placeholder href title for value".split(" ");
const STATE_WORD =
  /active|select|focus|hover|open|clos|current|check|disab|enab|show|hid|visib|load|valid|error|empty|expand|collaps|dirty|prist|touch|first|last|odd|even|^(is|has)-/i;

/** Whether an id or a class seems to come from a counter, a hash or a styling library. @param {string} token */
function looksGenerated(token) {
  if (
    /[:«»]|^_|^(css|sc|jsx|jss|svelte|emotion|radix|headlessui|mui|ember|rc|react|el-id|v|pv|mat|cdk|ng)([-_]|\d)/i.test(
      token,
    )
  )
    return true;
  return token.split(/[-_.]+/).some((word) => {
    const mixesDigits = word.length >= 5 && /\d[a-z]/i.test(word);
    const mixesCase = word.length >= 5 && (word.match(/[A-Z]/g)?.length ?? 0) * 3 > word.length && /[a-z]/.test(word);
    return mixesDigits || mixesCase || /\d{5}/.test(word) || /[bcdfghjklmnpqrstvwxz]{6}/.test(word);
  });
}

/** @param {string} name */
export function isLastingClass(name) {
  return /^[a-z][a-z_-]{2,40}$/i.test(name) && !STATE_WORD.test(name) && !looksGenerated(name);
}

/** @param {string} value */
function quoted(value) {
  return `"${value.replace(/["\\]/g, "\\$&")}"`;
}

/** @template K, V @param {Map<K, V>} cache @param {K} key @param {() => V} compute */
function cached(cache, key, compute) {
  if (!cache.has(key)) cache.set(key, compute());
  return /** @type {V} */ (cache.get(key));
}

/** Writes selectors that match one element alone. Its counts hold only while the page does not change. */
export class SelectorWriter {
  /** @type {Map<Node, Map<string, Map<string, number>>>} */
  #counts = new Map();
  /** @type {Map<Element, string>} */
  #written = new Map();
  /** @type {Map<Element, string>} */
  #steps = new Map();

  /** @param {Element} element @returns {string} */
  write(element) {
    const root = rootOf(element);
    return (root instanceof ShadowRoot ? this.write(root.host) + PIERCE : "") + this.#withinRoot(element);
  }

  /** @param {Element} element @returns {string} */
  #withinRoot(element) {
    return cached(this.#written, element, () => {
      const own = this.#ownName(element);
      if (own) return own;
      const parent = element.parentNode;
      if (parent instanceof Document) return ":root";
      return `${parent instanceof Element ? this.#withinRoot(parent) : ":host"} > ${this.#step(element)}`;
    });
  }

  /** @param {Element} element */
  #ownName(element) {
    const tag = typeSelector(element);
    for (const attribute of NAMING_ATTRIBUTES) {
      const value = element.getAttribute(attribute);
      if (!value || !this.#isLasting(element, attribute, value) || !this.#isUnique(element, attribute, value)) continue;
      return attribute === "id" ? `#${CSS.escape(value)}` : `${tag}[${attribute}=${quoted(value)}]`;
    }
    const style = element.classList[0];
    if (style && isLastingClass(style) && this.#isUnique(element, "class", style)) return `${tag}.${style}`;
    const isLandmark = /^(body|main|nav|form|table|dialog|textarea|iframe)$|-/.test(tag);
    return isLandmark && this.#isOnlyOfType(element, tag) ? tag : "";
  }

  /** @param {Element} element @param {string} attribute @param {string} value */
  #isLasting(element, attribute, value) {
    if (value.length > 80 || /\p{Cc}/u.test(value) || !value.isWellFormed()) return false;
    // Frameworks mirror what was typed, passwords too, into the value attribute.
    if (attribute === "value") return element.matches("button, [type=radio], [type=checkbox], [type=submit]");
    return !["id", "name", "for"].includes(attribute) || !looksGenerated(value);
  }

  /** Counts without letter case, which quirks mode ignores. @param {Element} element @param {string} attribute @param {string} value */
  #isUnique(element, attribute, value) {
    const counts = this.#tally(element, `[${attribute}]`, (other) => {
      const whole = (other.getAttribute(attribute) ?? "").toLowerCase();
      return attribute === "class" ? whole.split(/\s+/) : [whole];
    });
    return counts.get(value.toLowerCase()) === 1;
  }

  /** @param {Element} element @param {string} tag */
  #isOnlyOfType(element, tag) {
    return this.#tally(element, tag, () => [tag]).get(tag) === 1;
  }

  /** One pass over a root serves all its elements. @param {Element} element @param {string} css @param {(match: Element) => string[]} keysOf */
  #tally(element, css, keysOf) {
    const root = rootOf(element);
    return cached(
      cached(this.#counts, root, () => new Map()),
      css,
      () => {
        /** @type {Map<string, number>} */
        const counts = new Map();
        for (const match of root.querySelectorAll(css)) {
          for (const key of keysOf(match)) counts.set(key, (counts.get(key) ?? 0) + 1);
        }
        return counts;
      },
    );
  }

  /** Tells an element from its siblings, and numbers all of them at once. @param {Element} element */
  #step(element) {
    if (!this.#steps.has(element)) {
      const siblings = childrenOf(element.parentNode);
      for (const group of Map.groupBy(siblings, (sibling) => sibling.localName.toLowerCase()).values()) {
        const tag = typeSelector(group[0]);
        const alike =
          tag &&
          group.every((one) => one.localName === group[0].localName && one.namespaceURI === group[0].namespaceURI);
        for (const [index, sibling] of group.entries()) {
          if (!alike) this.#steps.set(sibling, `:nth-child(${siblings.indexOf(sibling) + 1})`);
          else this.#steps.set(sibling, group.length > 1 ? `${tag}:nth-of-type(${index + 1})` : tag);
        }
      }
    }
    return this.#steps.get(element);
  }
}

/** Gives "" for an HTML element with capitals in its name, which no type selector matches. @param {Element} element */
function typeSelector(element) {
  const name = element.localName;
  if (/^[a-z][a-z\d-]*$/.test(name)) return name;
  return element instanceof HTMLElement && /[A-Z]/.test(name) ? "" : CSS.escape(name);
}
