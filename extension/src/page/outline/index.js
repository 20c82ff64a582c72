// Stands in until its last user reads the tree.
import { abridge } from "../../shared/strings.js";
import { refOf } from "../selectors/refs.js";
import { readTree } from "../tree/walk.js";
import { markOf } from "./marks.js";
import { renderOutline } from "./render.js";

/** @param {Element} element */
export function controlMark(element) {
  const node = readTree(element);
  return markOf(node, refOf(node.element));
}

/** @param {Element} element @param {number} limit */
export function outlineOf(element, limit) {
  return abridge(renderOutline(readTree(element, { limit }), refOf), limit);
}
