// Reads a widget back after its fill, and judges what the whole of it holds.

import { abridge, oneLine } from "../../shared/strings.js";
import { rootOf } from "../dom/drawn.js";
import { sleep } from "../dom/timing.js";
import { lookUp } from "../selectors/resolve.js";
import { isField } from "../tree/controls.js";
import { mention } from "../tree/names.js";
import { isSecret } from "../tree/secrets.js";
import { holdsNumber } from "./commit.js";
import { judgeFill } from "./verdict.js";
import { boxesOf } from "../tree/wrappers.js";
import { contentOf, isMarkedInvalid, isSearchableList, sectionsOf, widgetFor } from "./widgets.js";

/** How long a page is given to show the value, as one that redraws later needs. */
const SHOW_VALUE_MS = 200;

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
  /** What the page has added to itself since the fill began. @type {Node[]} */
  #added = [];
  #observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records)
      this.#added.push(...(type === "childList" ? addedNodes : [target]));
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

  /** Starts to note what the page adds to itself. It has to run before the input. */
  start() {
    for (const root of new Set([document, rootOf(this.plan.field)]))
      this.#observer.observe(root, { subtree: true, childList: true, characterData: true });
    // A fill that is given up never calls stop().
    void sleep(30_000).then(() => this.stop());
  }

  stop() {
    this.#observer.disconnect();
    this.#added = [];
  }

  /** The widget, or the one that the page has drawn in its place. @returns {Widget | undefined} */
  current() {
    if (this.plan.field.isConnected) return this.plan;
    const match = lookUp(this.#selector);
    const widget = match ? widgetFor(match) : undefined;
    return widget?.kind === this.plan.kind ? widget : undefined;
  }

  /** @param {Widget} widget @returns {{held: string, verdict: import("./verdict.js").Verdict, hasEmptyBoxes?: boolean}} */
  judge(widget) {
    const { field, kind } = widget;
    const { wanted, texts } = this.plan;
    const held = contentOf(widget);
    if (held === wanted) return { held, verdict: "kept" };
    if (kind === "sections") {
      const isRight = (/** @type {Element} */ section, /** @type {number} */ index) => {
        const shown = section.textContent.replace(/\p{Cf}/gu, "");
        if (!texts[index]) return !/\d/.test(shown);
        return judgeFill(texts[index], shown, { isNumeric: true }) !== "different";
      };
      return { held, verdict: sectionsOf(field).every(isRight) ? "reformatted" : "different" };
    }
    if (kind === "slider")
      return { held, verdict: Math.abs(Number(held) - Number(wanted)) < 1e-9 ? "kept" : "different" };
    if (kind !== "text") return { held, verdict: "different" };
    const boxes = boxesOf(field);
    const code = boxes.map((box) => box.value).join("");
    const isSpread = boxes.length > 1 && boxes.every((box) => box.value.length <= Math.max(box.maxLength, 1));
    if (isSpread && wanted.length > 1)
      return {
        held: code,
        verdict: code === wanted ? "kept" : judgeFill(wanted, code),
        hasEmptyBoxes: boxes.some((box) => !box.value),
      };
    if (isSecret(field) && boxes[0].type === "password") return { held, verdict: "different" };
    return {
      held,
      verdict: judgeFill(wanted, held, { decimalMark: pageDecimalMark(), isNumeric: holdsNumber(boxes[0]) }),
    };
  }

  /** Waits briefly for a widget that does not yet hold the value. */
  async settle() {
    await sleep();
    for (const end = performance.now() + SHOW_VALUE_MS; performance.now() < end; await sleep(20)) {
      const widget = this.current();
      if (!widget || this.judge(widget).verdict !== "different") return;
    }
  }

  /** Whether the page has drawn the value as an item of its own, rather than in a complaint or a suggestion. */
  #isListed() {
    const items = this.label
      .split(/[,;，；]/)
      .map(oneLine)
      .filter(Boolean);
    const shown = this.#added.flatMap((node) => {
      const element = node instanceof Element ? node : node.parentElement;
      if (!node.isConnected || !element?.checkVisibility({ visibilityProperty: true })) return [];
      if (element.closest("[role=alert], [role=listbox], [role=option], [aria-hidden=true], select")) return [];
      return [node, ...(node === element ? element.querySelectorAll("*") : [])];
    });
    // An item may carry a cross to remove it.
    const texts = shown.map((node) => oneLine(node.textContent ?? "").replace(/\s*[×✕✖]$/, ""));
    return items.length > 0 && items.every((item) => texts.includes(item));
  }

  /** What the worker needs for its reply, or undefined if the field has gone. */
  report() {
    const widget = this.current();
    if (!widget) return undefined;
    const { field, kind } = widget;
    const { held, verdict, hasEmptyBoxes } = this.judge(widget);
    const isCleared =
      verdict === "different" && (field instanceof HTMLSelectElement ? field.selectedIndex <= 0 : held === "");
    return {
      verdict,
      hasEmptyBoxes,
      isCleared,
      isListed: isCleared && this.#isListed(),
      wasHeld: this.wasHeld,
      isUnchanged: wholeContent(widget) === this.#before,
      isInvalid: isMarkedInvalid(field),
      offersOptions: isField(field) && kind === "text" && held !== "" && isSearchableList(field),
      value: isSecret(field) || isSecret(this.plan.field) ? undefined : abridge(held, 30_000),
      target: mention(field),
    };
  }
}
