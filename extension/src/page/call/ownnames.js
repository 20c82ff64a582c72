// Remembers the names that a page's controls had before a field was typed in. Those cannot quote what is typed there.

import { oneLine } from "../../shared/strings.js";
import { rootOf } from "../dom/drawn.js";

const NAMED = "button, [role=button], input[type=submit], input[type=button], label, [placeholder], [aria-label]";
const MOST_NAMES = 2000;

/** `values` are what the page's fields held then. @typedef {{at: number, values: string[]}} Sighting */
/** @type {Map<string, Sighting>} */
const sightings = new Map();
/** @type {WeakSet<Element>} */
const fields = new WeakSet();

/** @param {Element} field @param {() => string[]} readValues */
export function noteNamesBefore(field, readValues) {
  if (fields.has(field)) return;
  fields.add(field);
  if (sightings.size > 2 * MOST_NAMES) sightings.clear();
  const sighting = { at: Date.now(), values: readValues() };
  const controls = [...new Set([rootOf(field), document])].flatMap((root) => [...root.querySelectorAll(NAMED)]);
  for (const control of controls.slice(0, MOST_NAMES)) {
    const declared = control.getAttribute("aria-label") ?? control.getAttribute("placeholder");
    const name = oneLine((declared ?? (control.textContent || control.getAttribute("value")))?.slice(0, 500));
    if (!sightings.has(name)) sightings.set(name, sighting);
  }
}

/** @param {string} name */
export const firstSighting = (name) => sightings.get(oneLine(name));
