// A read of the page: its text and its controls.

import { abridge } from "../../shared/strings.js";
import { Descend, Failure } from "../call/failure.js";
import { isFrame, withReadCache } from "../dom/drawn.js";
import { describeFrames } from "../dom/frames.js";
import { drawnText, editorMeantBy, isWindowed, windowedEditorsIn } from "../editor/view.js";
import { resolve } from "../selectors/resolve.js";
import { SelectorWriter } from "../selectors/write.js";
import { isField } from "../tree/controls.js";
import { Namer } from "../tree/names.js";
import { isVisible } from "../tree/visibility/visible.js";
import { addRows, describeControl, describePlace, openModal, rankedControls, shownValue } from "./elements.js";
import { search } from "./query.js";
import { TextReader } from "./text.js";

/** What a read covers: the selector's element, the inside of a frame that it names, or the document. @param {string} [selector] */
export function scopeOf(selector) {
  if (document.contentType === "application/pdf") {
    throw new Failure(
      "page_not_accessible",
      "This tab shows a PDF, whose text the browser keeps from extensions. Use control_screenshot to see it.",
    );
  }
  const scope = selector
    ? resolve(selector)
    : (document.body ?? document.documentElement ?? document.createElement("body"));
  if (isFrame(scope)) throw new Descend(scope);
  return scope;
}

/** @param {Element} scope @param {TextReader} reader @param {number} [enough] */
export function textOfScope(scope, reader, enough) {
  if (isField(scope)) return shownValue(scope) ?? "";
  // innerText gives the source text of what is not drawn.
  return scope.checkVisibility() || getComputedStyle(scope).display === "contents" ? reader.read(scope, enough) : "";
}

/** @param {Parameters<typeof readWindow>[0]} args */
export function snapshot(args) {
  return withReadCache(() => readWindow(args));
}

/**
 * Reads a window of the text and of the controls. Each runs one past its end, if there is more.
 * @param {{selector?: string, query?: string, text: [number, number], elements: [number, number]}} args
 */
function readWindow({ selector, query, text: [textStart, textEnd], elements: [first, last] }) {
  const scope = scopeOf(selector);
  const reader = new TextReader(scope);
  const modal = openModal();
  const editor = selector && !query ? editorMeantBy(scope) : null;
  const found = query
    ? search(scope, query, reader, { text: textEnd, elements: last + 1 })
    : {
        text: editor?.checkVisibility() ? drawnText(editor) : textOfScope(scope, reader, textEnd),
        controls: rankedControls(scope, modal, last + 1),
        matches: undefined,
        places: undefined,
        options: undefined,
      };

  const selectors = new SelectorWriter();
  const namer = new Namer();
  const listed = [...found.controls].slice(first, last + 1);
  /** @type {import("./elements.js").Listed[]} */
  const elements = listed.map(([element]) =>
    found.places?.has(element)
      ? describePlace(element, selectors, reader.read(element, 200))
      : describeControl(element, selectors, namer, found.options?.get(element)),
  );
  addRows(
    elements,
    listed.map(([element]) => element),
  );
  return {
    title: abridge(document.title, 500),
    url: abridge(location.href, 4000),
    loading: document.readyState === "loading",
    matches: found.matches,
    isHidden: Boolean(selector) && !isVisible(scope) && found.text === "",
    modal: modal && !selector ? selectors.write(modal) : undefined,
    // The editors that draw only a part of their text, and whether the read is of one of them alone.
    windowed: windowedEditorsIn(scope, reader.shadowRoots).map((one) => selectors.write(one)),
    isOfWindowed: editor !== null && isWindowed(editor),
    isOfField: editor !== null || isField(scope),
    text: found.text.slice(textStart, textEnd + 1),
    elements,
    ranks: listed.map(([, rank]) => rank),
    frames: describeFrames(reader.frames, selectors),
  };
}
