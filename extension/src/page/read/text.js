// Stands in until its last user reads the tree.
import { markedText } from "../tree/text.js";
import { readTree } from "../tree/walk.js";
import { framesIn } from "./scope.js";

export class TextReader {
  /** @type {ShadowRoot[]} */
  shadowRoots = [];

  /** @param {Element} scope */
  constructor(scope) {
    this.frames = framesIn(scope);
  }

  /** @param {Element} element */
  read(element) {
    return markedText(readTree(element, { textOnly: true }));
  }
}
