// The page's side of the modes. The worker has a target inspected, and decides. Its permit is then checked again
// when the input is aimed and when it arrives, so that a page cannot put a button in the place of a link.

import { abridge } from "../../shared/strings.js";
import { Descend, Failure } from "../call/failure.js";
import { isTargetSecret, noteTarget } from "../call/recordname.js";
import { EMBEDDED, elementAt, focusedElement, isFrame } from "../dom/drawn.js";
import { enterAt } from "../dom/frames.js";
import { filterInput } from "../input/watch.js";
import { fingerprint } from "../read/probe.js";
import { resolve } from "../selectors/resolve.js";
import { mention, nameOf } from "../tree/names.js";
import { looksSecret } from "../tree/secretwords.js";
import { actionOn, isPlainLink } from "./actions.js";
import { leaveOutChanging, mayKeepChanging, steadyText, stopWatchingChanges, watchChanges } from "./changing.js";
import { boxesToHide, boxOf, describeForm, printOfTarget, purposeOf } from "./form.js";
import { isAsKept, keepAround, releaseField } from "./kept.js";

/** Without a selector or a point, a key goes to the focused element, and any other input is for the whole page. @typedef {{selector?: string, point?: {x: number, y: number}, input: import("./actions.js").Input}} Subject */
/** What has to stay as it was inspected: the document, also the kind of action, or also the target and its form. @typedef {{id: number, binds: "document" | "action" | "target"}} Permit */

/** The operations that aim input or give it. */
const BEFORE_INPUT =
  /^(aim|aimAtPoint|aimKey|checkClickable|checkKeyTarget|prepareFill|markFileInput|(click|press|fill)ByScript)$/;

/** @type {{id: number, subject: Subject, element: Element, action: import("./actions.js").Action, print?: string, hasBegun?: boolean} | undefined} */
let inspected;

function changed() {
  return new Failure("changed", "The page has changed.");
}

/** @param {Subject} subject */
function find({ selector, point, input }) {
  if (selector) return resolve(selector);
  const element = point ? elementAt(point.x, point.y) : input.type === "key" ? focusedElement() : null;
  return noteTarget(element) ?? document.documentElement;
}

/** Says what kind of action an input would be, or names the frame at its point. @param {Subject} subject */
function inspectTarget(subject) {
  const { point, input } = subject;
  const element = find(subject);
  if (isFrame(element) && input.type === "key") throw new Descend(element);
  inspected = { id: Math.random(), subject, element, action: actionOn(element, input) };
  if (inspected.action === "type" && !element.matches("html, body")) releaseField(element);
  const words = () => [nameOf(element), element.getAttribute("name"), element.getAttribute("id")].join("|");
  const isWholePage = element === document.documentElement;
  return {
    id: inspected.id,
    action: inspected.action,
    origin,
    frame: point && isFrame(element) ? enterAt(element, point) : undefined,
    /** Whether a press can land in a frame, where it is not followed. */
    reachesFrames:
      !isWholePage && input.type !== "fill" && (element.matches(EMBEDDED) || !!element.querySelector(EMBEDDED)),
    isSecret: !isWholePage && (isTargetSecret() || (input.type === "fill" && looksSecret(input.value, words))),
  };
}

function current() {
  if (!inspected) throw changed();
  return inspected;
}

/** Scrolls to the inspected element for its picture, unless a point has to keep its meaning. */
function revealInspected() {
  const { element, subject } = current();
  if (!subject.point && !element.matches("html, body"))
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  watchChanges(element);
  return {};
}

function probeChanging() {
  return { isUnsure: mayKeepChanging() };
}

function excuseChanging() {
  return { changing: leaveOutChanging(current().element) };
}

function describeInspected() {
  const own = current();
  const { element } = own;
  own.print = printOfTarget(element);
  const isWholePage = element.matches("html, body");
  return {
    ...describeForm(element),
    print: own.print,
    purpose: purposeOf(element),
    isAsKept: isAsKept(element),
    target: isWholePage ? "" : abridge(nameOf(element), 200) || mention(element),
    box: isWholePage ? undefined : boxOf(element),
  };
}

function keepInspected() {
  const { element } = current();
  keepAround(element);
  return { purpose: purposeOf(element) };
}

/** The print of this document's text, without what keeps changing. */
function printOfText() {
  return fingerprint(steadyText());
}

/** @param {Permit} permit */
function stillHolds({ binds }) {
  const { subject, action, print } = current();
  const element = find(subject);
  return binds === "target" ? printOfTarget(element) === print : actionOn(element, subject.input) === action;
}

/** @param {Permit} permit @param {Event} event @returns {import("../input/watch.js").Passage} */
function passageOf(permit, event) {
  const own = current();
  const isPress = event instanceof MouseEvent;
  if (permit.binds === "action" && isPress) {
    const hit = event.isTrusted ? elementAt(event.clientX, event.clientY) : own.element;
    // The browser follows the link by itself, so no handler of the page can make more of the click.
    return own.action === "navigate" && isPlainLink(hit) ? "mute" : "stop";
  }
  try {
    own.hasBegun ||= stillHolds(permit);
  } catch {
    return "stop"; // the target has gone
  }
  return own.hasBegun ? "pass" : "stop";
}

/** Runs before each operation of an action. @param {Permit | undefined} permit @param {string} operation */
export function applyPermit(permit, operation) {
  filterInput(permit && permit.binds !== "document" ? (event) => passageOf(permit, event) : undefined);
  if (!permit || !BEFORE_INPUT.test(operation)) return;
  const own = current();
  if (own.id !== permit.id) throw changed();
  stopWatchingChanges();
  if (permit.binds === "document" || own.hasBegun) return;
  if (!stillHolds(permit)) throw changed();
  own.element = find(own.subject);
  own.hasBegun = operation.endsWith("ByScript");
}

export const modeOperations = {
  boxesToHide,
  describeInspected,
  excuseChanging,
  inspectTarget,
  keepInspected,
  printOfText,
  probeChanging,
  revealInspected,
};
