// What a read or a wait covers.
import { shownPdf } from "../../shared/pdfviewer.js";
import { Descend, Failure } from "../call/failure.js";
import { isFrame, MAY_HOST, shadowOf } from "../dom/drawn.js";
import { resolve } from "../selectors/resolve.js";
import { isField } from "../tree/controls.js";
import { shownValue } from "../tree/describe.js";
import { plainText } from "../tree/text.js";
import { readTree } from "../tree/walk.js";

export function isPdf() {
  return shownPdf() !== undefined;
}

/** The selector's element, the inside of a frame that it names, or the document. @param {string} [selector] */
export function scopeOf(selector) {
  if (isPdf()) {
    throw new Failure(
      "page_not_accessible",
      "This is a PDF, which has no elements. Read it with control_page, without a selector inside it.",
    );
  }
  const scope = selector
    ? resolve(selector)
    : (document.body ?? document.documentElement ?? document.createElement("body"));
  if (isFrame(scope)) throw new Descend(scope);
  return scope;
}

/** All frames in a scope, seen or not. It needs no walk, which may stop before them. @param {Element | ShadowRoot} scope @returns {Element[]} */
export function framesIn(scope) {
  const own = scope instanceof Element && shadowOf(scope);
  const inside = [...scope.querySelectorAll(MAY_HOST)].flatMap((element) => {
    const shadow = shadowOf(element);
    return shadow ? framesIn(shadow) : isFrame(element) ? element : [];
  });
  return own ? [...framesIn(own), ...inside] : inside;
}

/** The words that a person sees, or a field's value. @param {Element} scope @param {import("../tree/walk.js").WalkOptions} [options] */
export function textOfScope(scope, options) {
  return isField(scope) ? (shownValue(scope) ?? "") : plainText(readTree(scope, { textOnly: true, ...options }));
}
