// Which fields hold what no read may give: a password, a card number, a card's code or a one-time code.

import { early } from "../call/early.js";
import { labelsOf, rootOf, styleOf } from "../dom/drawn.js";
import { isField } from "./controls.js";
import { fieldHint } from "./hints.js";
import { looksSecret } from "./secretwords.js";
import { boxesOf } from "./wrappers.js";

const DECLARED = /password|cc-number|cc-csc|one-time-code/i;
const NAMING = ["name", "id", "aria-label", "placeholder", "title"];
/** A code in boxes has one for each character, and this many of them. */
const [FEWEST_BOXES, MOST_BOXES] = [4, 8];

/** @type {WeakSet<Element>} */
const knownSecrets = new WeakSet();

/** @param {HTMLInputElement} field */
function wordsOf(field) {
  const ids = field.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const referenced = ids.flatMap((id) => rootOf(field).getElementById(id) ?? []);
  const labels = [...labelsOf(field), ...referenced].map((label) => label.textContent);
  if (labels.length === 0 && !field.ariaLabel) labels.push(fieldHint(field).text);
  return [...labels, ...NAMING.map((name) => field.getAttribute(name))].join("|");
}

/** @param {Element} field */
function isDeclared(field) {
  // The property is empty if any word of the attribute is unknown to the browser.
  return DECLARED.test(field.getAttribute("autocomplete") ?? "");
}

/** All boxes of a number or a code that is spread over several. Pages often mark only the first. @param {HTMLInputElement} field */
function boxesAround(field) {
  if (field.value.length > 6) return [field];
  let outer = field.parentElement;
  while (outer && outer.getElementsByTagName("input").item(1) === null) outer = outer.parentElement;
  const inputs = outer?.getElementsByTagName("input");
  // One more may be a hidden input with the whole value.
  if (!inputs || inputs.item(MOST_BOXES + 1)) return [field];
  const boxes = boxesOf([...inputs].find((input) => input.checkVisibility()) ?? field);
  return boxes.includes(field) ? boxes : [field];
}

/** @param {HTMLInputElement} field */
function holdsCardOrCode(field) {
  if (!field.value || !/^(text|tel|number)$/.test(field.type) || field.role === "combobox") return false;
  if (looksSecret(field.value, () => wordsOf(field))) return true;
  const boxes = boxesAround(field);
  if (boxes.length === 1) return false;
  const isCode = boxes.length >= FEWEST_BOXES && boxes.every((box) => box.maxLength === 1);
  // Small fields also stand in a row for a card's month, year and code, and those are not alike.
  const areAlike = boxes.every((box) => box.maxLength === field.maxLength && box.size === field.size);
  const whole = boxes.map((box) => box.value).join("");
  return isCode || (areAlike && (isDeclared(boxes[0]) || looksSecret(whole, () => wordsOf(boxes[0]))));
}

/** A password stays a secret after the page's "show" button has changed its type. @param {Element} element */
export function isSecret(element) {
  if (!isField(element)) return false;
  const isMasked = styleOf(element).getPropertyValue("-webkit-text-security") !== "none";
  if (element.type === "password" || isMasked || isDeclared(element)) knownSecrets.add(element);
  if (knownSecrets.has(element)) return true;
  return element instanceof HTMLInputElement && (early?.holdsPassword?.(element) === true || holdsCardOrCode(element));
}
