// Reads a widget back after its fill, and judges what the whole of it holds.

import { changedLines } from "../../shared/passage.js";
import { abridge, oneLine } from "../../shared/strings.js";
import { rootOf } from "../dom/drawn.js";
import { sleep } from "../dom/timing.js";
import { lookUp } from "../selectors/resolve.js";
import { until } from "../settle/rest.js";
import { isField } from "../tree/controls.js";
import { mention } from "../tree/names.js";
import { isSecret } from "../tree/secrets.js";
import { isVisible } from "../tree/visibility/visible.js";
import { boxesOf } from "../tree/wrappers.js";
import { holdsNumber } from "./commit.js";
import { compareValues } from "./compare.js";
import { hasOpenedList, mayHaveUndeclaredList } from "./suggestions.js";
import { contentOf, isMarkedInvalid, isSearchableList, onlyTakesKeys, sectionsOf, widgetFor } from "./widgets.js";

/** The longest wait for the value on a page that does not come to rest. */
const SHOW_VALUE_MS = 1000;
/** Of a page that changes without end, only the latest changes are kept. */
const MAX_RECORDS = 5000;
const OBSERVED = { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "class", "style"] };

/** @typedef {import("./widgets.js").Widget} Widget */

function pageDecimalMark() {
  try {
    return (0.5).toLocaleString(document.documentElement.lang || "en").includes(",") ? "," : ".";
  } catch {
    return ".";
  }
}

/** @param {Widget} widget */
function wholeContent({ field, kind }) {
  return JSON.stringify(boxesOf(field).map((box) => contentOf({ field: box, kind })));
}

export class ReadBack {
  /** How the page has changed since the fill began. @type {MutationRecord[]} */
  #records = [];
  #observer = new MutationObserver((records) => {
    this.#records = this.#records.concat(records).slice(-MAX_RECORDS);
  });
  #selector;
  #before;

  /** @param {string} selector @param {import("./plan.js").FillPlan} plan */
  constructor(selector, plan) {
    this.#selector = selector;
    this.plan = plan;
    this.#before = wholeContent(plan);
    /** The words by which the page would list the value. */
    this.label = plan.wanted;
    /** Whether the field held the value until it was told of the change. */
    this.wasHeld = false;
  }

  /** Starts to note how the page changes, until the next fill or the end of the call's time. It has to run before the input. */
  start() {
    for (const root of new Set([document, rootOf(this.plan.field)])) this.#observer.observe(root, OBSERVED);
    void sleep(30_000).then(() => this.stop());
  }

  stop() {
    this.#observer.disconnect();
    this.#records = [];
  }

  /** The nodes that the page has added or changed. @param {boolean} withRestyled also the elements that it may have shown or hidden */
  #changed(withRestyled) {
    const records = this.#records.filter(({ type }) => withRestyled || type !== "attributes");
    return records.flatMap(({ type, target, addedNodes }) => (type === "childList" ? [...addedNodes] : target));
  }

  /** The widget, or the one that the page has drawn in its place. @returns {Widget | undefined} */
  current() {
    if (this.plan.field.isConnected) return this.plan;
    const match = lookUp(this.#selector);
    const widget = match ? widgetFor(match) : undefined;
    return widget?.kind === this.plan.kind ? widget : undefined;
  }

  /** @param {Widget} widget @returns {{held: string, comparison: import("./compare.js").Comparison, hasEmptyBoxes?: boolean}} */
  compare(widget) {
    const { field, kind } = widget;
    const { wanted, texts } = this.plan;
    const held = contentOf(widget);
    if (held === wanted) return { held, comparison: "same" };
    if (kind === "sections") {
      const isRight = (/** @type {Element} */ section, /** @type {number} */ index) => {
        const shown = section.textContent.replace(/\p{Cf}/gu, "");
        if (!texts[index]) return !/\d/.test(shown);
        return compareValues(texts[index], shown, { isNumeric: true }) !== "different";
      };
      return { held, comparison: sectionsOf(field).every(isRight) ? "reformatted" : "different" };
    }
    if (kind === "slider")
      return { held, comparison: Math.abs(Number(held) - Number(wanted)) < 1e-9 ? "same" : "different" };
    if (kind !== "text" || (this.plan.edit && field instanceof HTMLTextAreaElement))
      return { held, comparison: "different" };
    const boxes = boxesOf(field);
    const code = boxes.map((box) => box.value).join("");
    const isSpread = boxes.length > 1 && boxes.every((box) => box.value.length <= Math.max(box.maxLength, 1));
    if (isSpread && wanted.length > 1)
      return {
        held: code,
        comparison: code === wanted ? "same" : compareValues(wanted, code),
        hasEmptyBoxes: boxes.some((box) => !box.value),
      };
    if (isSecret(field) && boxes[0].type === "password") return { held, comparison: "different" };
    return {
      held,
      comparison: compareValues(wanted, held, { decimalMark: pageDecimalMark(), isNumeric: holdsNumber(boxes[0]) }),
    };
  }

  holdsValue() {
    const widget = this.current();
    return widget !== undefined && this.compare(widget).comparison !== "different";
  }

  /** Waits until the widget holds the value or has gone, or the page is at rest. */
  async awaitValue() {
    await sleep(); // the page's instant timers may still change it
    await until(() => this.holdsValue() || !this.current(), { ms: SHOW_VALUE_MS });
  }

  /** Whether the page has drawn the value as an item of its own, rather than in a complaint or a suggestion. */
  #isListed() {
    const items = this.label
      .split(/[,;，；]/)
      .map(oneLine)
      .filter(Boolean);
    const shown = this.#changed(false).flatMap((node) => {
      const element = node instanceof Element ? node : node.parentElement;
      if (!node.isConnected || !element || !isVisible(element)) return [];
      if (element.closest("[role=alert], [role=listbox], [role=option], [aria-hidden=true], select")) return [];
      return [node, ...(node === element ? element.querySelectorAll("*") : [])];
    });
    // An item may carry a cross to remove it.
    const texts = shown.map((node) => oneLine(node.textContent ?? "").replace(/\s*[×✕✖]$/, ""));
    return items.length > 0 && items.every((item) => texts.includes(item));
  }

  /** Whether the typing has opened a list that no markup declares. */
  hasOpenedList() {
    const widget = this.current();
    return widget !== undefined && hasOpenedList(widget, this.#changed(true)) && mayHaveUndeclaredList(widget);
  }

  /** What the worker needs for its reply, or undefined if the field has gone. */
  report() {
    const widget = this.current();
    if (!widget) return undefined;
    const { field, kind } = widget;
    const { held, comparison, hasEmptyBoxes } = this.compare(widget);
    const isCleared =
      comparison === "different" && (field instanceof HTMLSelectElement ? field.selectedIndex <= 0 : held === "");
    const changed = this.plan.edit && comparison !== "different" ? changedLines(held, this.plan.edit) : undefined;
    return {
      comparison,
      line: changed?.line,
      hasEmptyBoxes,
      isCleared,
      isListed: isCleared && this.#isListed(),
      wasHeld: this.wasHeld,
      isUnchanged: wholeContent(widget) === this.#before,
      isInvalid: isMarkedInvalid(field),
      onlyTakesKeys: onlyTakesKeys(widget, this.plan.wanted),
      offersOptions:
        isField(field) && kind === "text" && held !== "" && (isSearchableList(field) || this.hasOpenedList()),
      value: isSecret(field) || isSecret(this.plan.field) ? undefined : abridge(changed?.value ?? held, 30_000),
      target: mention(field),
    };
  }
}
