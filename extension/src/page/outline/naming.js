// Keeps an outline from giving the same words twice, once as a name and once as text.

import { abridge } from "../../shared/strings.js";
import { isListed } from "../read/elements.js";
import { flatten, hasMarks } from "./text.js";

/** @typedef {import("../tree/names.js").Namer} Namer */

/** @param {string} text */
function lettersOf(text) {
  return text.replace(/[^\p{L}\d]+/gu, "").toLowerCase();
}

/** Whether the element is a label, all of whose text is in its field's name. @param {Element} element @param {Namer} namer */
export function isNameOfField(element, namer) {
  const field = element instanceof HTMLLabelElement && element.control;
  if (!field || !isListed(field)) return false;
  return lettersOf(namer.nameOf(field)).includes(lettersOf(element.textContent));
}

/**
 * The name for a control's mark, and the content that has to follow it because the name does not say it all.
 * @param {import("./look.js").Look} look @param {string} content @param {Namer} namer
 */
export function nameAndRest({ element, kind }, content, namer) {
  const isLarge = hasMarks(content) || content.length > 400;
  const isOwnName = element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");
  const words = isLarge || isOwnName || content.length > 100 ? "" : flatten(content);
  const isNamedByWords = words && kind.agreed("named", () => words === namer.nameOf(element));
  const name = isNamedByWords ? words : namer.nameOf(element);
  const isNamedPicture = isOwnName && /^\s*!\[[^\]]*\]\s*$/.test(content);
  if (isNamedByWords || isNamedPicture || (!isLarge && lettersOf(name).includes(lettersOf(content))))
    return { name: content.includes("~~") ? flatten(content) : name, rest: "" };
  // A short content says all that a name made from it would.
  const shortName = content.length < 200 && hasMarks(content) ? "" : abridge(name, 40);
  return { name: isOwnName ? name : shortName, rest: isLarge ? content : `${flatten(content)} ` };
}
