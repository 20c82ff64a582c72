// The tree that walk.js makes of a page, and small helpers for it. It touches no DOM.

/** How text is drawn. `standsOut` is bold where the rows around it are not, as an unread mail is.
 * @typedef {{struck?: boolean, raised?: boolean, lowered?: boolean, bold?: boolean, code?: boolean, standsOut?: boolean}} Marks */

/**
 * A piece of text that a person sees, in the letter case in which it is drawn. Hidden text leaves a single space.
 * @typedef {object} Run
 * @property {string} text
 * @property {Marks} marks
 * @property {boolean} [isPreformatted] its spaces and line breaks are drawn as they stand
 * @property {Text} [source] only an identity. Text that CSS draws has none.
 */

/** A place in the window, in CSS pixels. @typedef {{left: number, top: number, right: number, bottom: number, width: number, height: number}} Box */

/** @typedef {{label: string, isSelected: boolean, isHidden: boolean}} Option */

/**
 * What a person can operate.
 * @typedef {object} Control
 * @property {string} role such as link, button, textbox or select, and "clickable" if it has none
 * @property {string[]} states checked, mixed, disabled, selected, pressed, expanded, collapsed, required, invalid,
 *   current, readonly, filled (it holds a secret) and autofilled
 * @property {string} shown its value as a person sees it, such as a select's label. It is never a secret.
 * @property {string} [value] its value as a script sees it. It is never a secret.
 * @property {boolean} [checked] undefined for what cannot be ticked
 * @property {boolean} [isField] an input, a text area, a select or an editor, whose content is its value
 * @property {boolean} [isEditor]
 * @property {boolean} [isWindowed] an editor that may hold more than it draws
 * @property {boolean} [isRedundant] it only wraps or decorates another control
 * @property {Option[]} [options] those of a select
 * @property {string} [declaredRole] its role attribute
 * @property {string} [type] that of an input
 * @property {boolean} [hasAriaName] its name is not made of its content
 * @property {string} [hint] its placeholder or tooltip
 */

/**
 * An element that has a place in the layout, or a control that another element stands in for.
 * @typedef {object} TreeNode
 * @property {Element} element Pure code uses it only as an identity. The row of a CSS grid has that of its first cell.
 * @property {string} tag "" for the row of a CSS grid, which has no element
 * @property {string} className its first class
 * @property {string} [id]
 * @property {string} role its role attribute, or else one of heading, table, rowgroup, row, cell, columnheader,
 *   rowheader, list, listitem, dialog, form, img, math, frame and document (an embedded one), or ""
 * @property {string} name that of a control, picture, frame or document, or of a box with an aria-label
 * @property {boolean} [isNameGuessed] the page gave no name, so it comes from an icon's class or the text beside it
 * @property {TreeNode} [parent]
 * @property {(TreeNode | Run)[]} children in the order of the document, through shadow roots and slots
 * @property {"inline" | "inline-box" | "cell" | "block" | "line"} layout "line" is a block whose blocks stand side by side
 * @property {boolean} [floats] it is positioned absolutely, or fixed
 * @property {Box} box
 * @property {"seen" | "on-hover" | "hidden"} visibility A hidden node has no text of its own, but may hold nodes that are seen.
 * @property {Control} [control]
 * @property {TreeNode[]} [cells] It is a row of data, by its markup or its layout. These are among its descendants.
 * @property {TreeNode[]} [columns] Where cells span, the cell that covers each column of this row. It may be of a row above.
 * @property {{across: number, down: number}} [span] of a cell that spans. `down` is Infinity for the rest of its section.
 * @property {number} [index] the aria-rowindex of a row or the aria-colindex of a cell, from 1
 * @property {number} [level] of a heading
 * @property {string} [marker] of a list item: "-", a number such as "3.", or "" if it shows none
 * @property {string} [url] of a link, a picture or an embedded document
 * @property {Element} [labelFor] the field of a label
 * @property {{language: string, source: string}} [code] It is a block of code.
 * @property {{tex: string, isBlock: boolean}} [formula]
 * @property {{range: string, isPartial: boolean}} [scroll] It is a pane. `isPartial` says that it has more than it draws.
 * @property {boolean} [isCut] on the root: the walk stopped at its limit
 */

/** The tallest box that still reads as one line. */
export const TALLEST_LINE = 64;
/** The longest name of a control. */
export const MAX_NAME = 120;

/** @param {TreeNode | Run} child @returns {child is Run} */
export function isRun(child) {
  return "text" in child;
}

/** @param {TreeNode} node */
export function childNodes(node) {
  return /** @type {TreeNode[]} */ (node.children.filter((child) => !isRun(child)));
}

/** A node and all below it that pass the test, in order. @param {TreeNode} node @param {(node: TreeNode) => unknown} [test] @param {TreeNode[]} [found] */
export function descendants(node, test, found = []) {
  if (!test || test(node)) found.push(node);
  for (const child of node.children) if (!isRun(child)) descendants(child, test, found);
  return found;
}

/** @param {TreeNode} node */
export function controlsIn(node) {
  return /** @type {(TreeNode & {control: Control})[]} */ (descendants(node, ({ control }) => control));
}

/** The runs with words in a node and below it. @param {TreeNode} node @param {Run[]} [found] */
export function runsIn(node, found = []) {
  for (const child of node.children) {
    if (!isRun(child)) runsIn(child, found);
    else if (/\S/.test(child.text)) found.push(child);
  }
  return found;
}

/** Whether words stand directly in a node. @param {TreeNode} node */
export function hasOwnText(node) {
  return node.children.some((child) => isRun(child) && /\S/.test(child.text));
}

/** Whether a node shows no words, picture or control. @param {TreeNode} node @returns {boolean} */
export function isBlank(node) {
  if (node.control || (node.name && node.visibility === "seen")) return false;
  return node.children.every((child) => (isRun(child) ? !/\S/.test(child.text) : isBlank(child)));
}

/** The node itself or the nearest around it that passes the test. @param {TreeNode | undefined} node @param {(node: TreeNode) => unknown} test */
export function closest(node, test) {
  let outer = node;
  while (outer && !test(outer)) outer = outer.parent;
  return outer;
}

/** @param {TreeNode} outer @param {TreeNode | undefined} inner */
export function contains(outer, inner) {
  return closest(inner, (node) => node === outer) !== undefined;
}

/** Whether a node stands on lines of its own. @param {TreeNode} node */
export function isBlock({ layout }) {
  return layout === "block" || layout === "line";
}

/** Whether a node is a picture that a person sees. An icon that is a control goes by the control's name. @param {TreeNode} node */
export function isPicture({ role, tag, visibility, children, control, isNameGuessed }) {
  return role === "img" && visibility === "seen" && !children.length && !isNameGuessed && (!control || tag === "img");
}

/** A frame without a size still has its border. @param {TreeNode} node */
export function isShownFrame({ role, visibility, box }) {
  return role === "frame" && visibility === "seen" && Math.min(box.width, box.height) > 5;
}

/** Whether a node shows an embedded document, such as a PDF. @param {TreeNode} node */
export function isEmbedded({ role, url, visibility, box }) {
  return role === "document" && Boolean(url) && visibility === "seen" && box.width * box.height > 0;
}

/** Whether the markup makes a node a row of a table or an item of a list. @param {TreeNode} node */
export function isDeclaredRow({ role, tag }) {
  return role === "row" || role === "listitem" || tag === "tr" || tag === "li";
}

/** Whether a row holds the headings of columns. @param {TreeNode} row */
export function isHeaderRow({ cells = [] }) {
  return cells.length > 1 && [cells[1], cells[cells.length - 1]].every(({ role }) => role === "columnheader");
}
