import { isField } from "./controls.js";
import { early } from "./early.js";

/** @type {WeakSet<Element>} */
const knownSecrets = new WeakSet();

/** A password stays a secret after the page's "show" button has changed its type. @param {Element} element */
export function isSecret(element) {
  if (!isField(element)) return false;
  const isMasked = getComputedStyle(element).getPropertyValue("-webkit-text-security") !== "none";
  if (element.type === "password" || isMasked || /password/.test(element.autocomplete)) knownSecrets.add(element);
  return knownSecrets.has(element) || (element instanceof HTMLInputElement && early?.holdsPassword?.(element) === true);
}
