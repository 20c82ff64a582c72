// One look at the element that names the signed-in account, for an account check.

import { meaningOf } from "../../shared/accountwords.js";
import { oneLine } from "../../shared/strings.js";
import { shadowOf, withReadCache } from "../dom/drawn.js";
import { parseSelector } from "../selectors/parse.js";
import { lookUp } from "../selectors/resolve.js";
import { pendingTimers } from "../settle/timers.js";
import { isSecret } from "../tree/secrets.js";
import { isVisible } from "../tree/visibility/visible.js";

/** One more character than Cubby takes for a name. */
const MAX_NAME = 201;
/** A timer that the page sets within its first second may be the one that draws the name, unless it is longer than this. */
const LONGEST_TIMER_MS = 8000;
/** One of this length may still replace a name that the page has remembered. */
const SHORT_TIMER_MS = 2000;
/** Initials are the same for many accounts. */
const INITIALS = /^(\p{Lu}{1,2}|\P{L}|)$/u;
const PICTURES = "img, svg, [role=img]";

/** All matches of a selector whose last step is CSS. @param {string} selector */
function matchAll(selector) {
  const first = lookUp(selector);
  const steps = parseSelector(selector);
  const { value, pierces, rest } = steps[steps.length - 1];
  if (!first || steps.length === 1) return first ? [...document.querySelectorAll(value)] : [];
  const outer = lookUp(selector.slice(0, -rest.length).replace(/\s*>>>?$/, ""));
  return [...((outer && pierces ? shadowOf(outer) : outer)?.querySelectorAll(value) ?? [first])];
}

/** @param {Element} element */
function textOf(element) {
  if (element instanceof HTMLInputElement) return isSecret(element) ? "" : element.value;
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.text ?? "";
  const parts = element.shadowRoot ? [element, ...element.shadowRoot.children] : [element];
  return parts
    .filter((part) => part === element || isVisible(part))
    .map((part) => (part instanceof HTMLElement ? part.innerText : part.textContent))
    .join(" ");
}

/** An avatar has the name in an attribute. All of them count, since any one may be the same for every account. @param {Element} element */
function nameOf(element) {
  const text = oneLine(textOf(element));
  const labelled = INITIALS.test(text) ? [element, ...[...element.querySelectorAll("img")].filter(isVisible)] : [];
  const labels = labelled.flatMap((part) =>
    ["title", "alt", "aria-label"].map((name) => part.getAttribute(name) ?? ""),
  );
  return oneLine([...new Set([text, ...labels.map(oneLine)])].join(" ")).normalize();
}

/** @param {{selector: string}} args */
export function probeAccount({ selector }) {
  return withReadCache(() => {
    const all = matchAll(selector);
    const visible = all.filter(isVisible);
    const name = visible.length === 1 ? [...nameOf(visible[0]).slice(0, 2 * MAX_NAME)].slice(0, MAX_NAME).join("") : "";
    const namesSomeone = (/** @type {string} */ text) => text !== "" && meaningOf(text) === "";
    return {
      name,
      says: visible[0]?.closest("[aria-busy=true]") ? "wait" : meaningOf(name),
      visible: visible.length,
      hidden: all.filter((element) => !visible.includes(element) && namesSomeone(nameOf(element))).length,
      isPicture: visible.some((element) => element.matches(PICTURES) || element.querySelector(PICTURES) !== null),
    };
  });
}

/** What the page as a whole says of a missing name. */
export function probeAccountPage() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const start = { from: 0, to: (load?.domContentLoadedEventEnd ?? 0) + 1000, longestMs: LONGEST_TIMER_MS, links: 3 };
  const text = oneLine(document.body?.innerText ?? "");
  const hasAny = (/** @type {string} */ css) => [...document.querySelectorAll(css)].some(isVisible);
  // A web component's text is no part of innerText.
  const hasContent = () =>
    hasAny("input, button, a, iframe") || [...document.querySelectorAll("*")].some((element) => element.shadowRoot);
  return withReadCache(() => ({
    isBlank: (text === "" || (text.length < 40 && meaningOf(text) === "wait")) && !hasContent(),
    asksForPassword: hasAny("input[type=password]"),
    hasTimer: pendingTimers([start]).dueInMs !== undefined,
    hasShortTimer: pendingTimers([{ ...start, longestMs: SHORT_TIMER_MS }]).dueInMs !== undefined,
  }));
}
