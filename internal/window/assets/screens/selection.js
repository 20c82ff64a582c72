// The ticked browsers, and the bar that acts on them.

import { change, inTurn, perform, tell } from "../actions.js";
import { button, select } from "../controls.js";
import { show } from "../dialog.js";
import { h, inputOf } from "../dom.js";
import { redraw } from "../store.js";
import { t } from "../words.js";
import { setGroups } from "./groups.js";
import { MODES, meaningOf, modeChoices } from "./modes.js";
import { setPaused } from "./parts.js";

/** @import {Browser, View} from "../types.js" */

/** The IDs of the ticked browsers. @type {Set<string>} */
export const ticked = new Set();

/** The tick box to which the keyboard returns from the bar. @type {HTMLElement | undefined} */
let lastBox;

/**
 * @param {Browser[]} browsers
 * @param {boolean} isTicked
 */
function tick(browsers, isTicked) {
  for (const { id } of browsers) ticked[isTicked ? "add" : "delete"](id);
  redraw();
}

const goToBar = () => /** @type {HTMLElement | null} */ (document.querySelector(".selection button"))?.focus();

/** The arrows go from box to box, and Enter to the bar. @param {KeyboardEvent} event */
function onkeydown(event) {
  const boxes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".tick")]);
  const at = boxes.indexOf(inputOf(event));
  const next = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1 }[event.key];
  if (event.altKey || (next === undefined && event.key !== "Enter")) return;
  event.preventDefault();
  if (next === undefined) goToBar();
  else boxes[next]?.focus();
}

/**
 * A tick box for one browser or several. Once it is ticked, the next Tab offers the way to the bar.
 * @param {string} label
 * @param {Browser[]} browsers
 */
export function tickBox(label, browsers) {
  const count = browsers.filter(({ id }) => ticked.has(id)).length;
  return [
    h("input.tick", {
      type: "checkbox",
      "aria-label": label,
      checked: count === browsers.length,
      indeterminate: count > 0 && count < browsers.length,
      onchange: (/** @type {Event} */ event) => tick(browsers, inputOf(event).checked),
      onfocus: (/** @type {Event} */ event) => {
        lastBox = inputOf(event);
      },
      onkeydown,
    }),
    count > 0 && h("button.to-bar", { type: "button", onclick: goToBar }, t("Go to the actions")),
  ];
}

/** @param {Browser[]} browsers */
function setMode(browsers) {
  // The strictest among them comes first, so that a hasty Enter opens up none.
  const values = { mode: MODES.findLast((mode) => browsers.some((browser) => browser.mode === mode)) };
  const list = () =>
    select({ "aria-label": t("Mode") }, values.mode ?? "", modeChoices(), (mode) => Object.assign(values, { mode }));
  show({
    title: t("Mode of the selected browsers"),
    intro: t("The mode says what agents may do. Sites that have a mode of their own keep it."),
    fields: () => [
      h("label.field", {}, h("span.label", {}, t("Mode")), list()),
      values.mode && h("p.hint", {}, meaningOf(values.mode)),
    ],
    accept: t("Save"),
    async submit() {
      await change("modes", { ...values, names: browsers.map(({ isolationName }) => isolationName) });
      tell(t("Browsers with this mode set: {0}", browsers.length));
    },
  });
}

/**
 * @param {View} view
 * @param {Browser[]} shown
 */
export function selection(view, shown) {
  // A browser that the search hides is never acted on.
  const chosen = shown.filter(({ id }) => ticked.has(id));
  if (chosen.length === 0) return undefined;
  const turn = (/** @type {"launch" | "close"} */ operation) => () => {
    for (const { id, isolationName } of chosen) perform(`${operation} ${id}`, () => inTurn(operation, isolationName));
  };
  const pause = (/** @type {boolean} */ isPaused) => () => Promise.all(chosen.map((one) => setPaused(one, isPaused)));
  const goBack = () => lastBox?.focus({ preventScroll: true });
  const selectNone = () => {
    goBack();
    tick(view.browsers, false);
  };
  return h(
    "div.selection",
    {
      role: "group",
      "aria-label": t("Selected browsers"),
      onkeydown: (/** @type {KeyboardEvent} */ event) => void (event.key === "Escape" && goBack()),
    },
    h("strong", {}, t("{0} selected", chosen.length)),
    button("select all", t("Select all"), () => tick(shown, true), { kind: "quiet" }),
    button("launch chosen", t("Open"), turn("launch"), { icon: "open" }),
    button("close chosen", t("Close"), turn("close"), { icon: "power" }),
    button("pause chosen", t("Pause"), pause(true), { icon: "pause", disabled: view.pausedAll }),
    button("resume chosen", t("Resume"), pause(false), { icon: "play", disabled: view.pausedAll }),
    button("mode chosen", t("Mode…"), () => setMode(chosen)),
    button("group chosen", t("Groups…"), () => setGroups(view, chosen)),
    button("select none", t("Select none"), selectNone, { icon: "close", kind: "quiet", isBare: true }),
  );
}

/** Lets the messages and the focused control keep clear of the bar, however many lines it has. */
export function makeRoomForBar() {
  const bar = /** @type {HTMLElement | null} */ (document.querySelector(".selection"));
  document.documentElement.style.setProperty("--bar", bar ? `calc(${bar.offsetHeight}px + 1.2rem)` : "0px");
}
