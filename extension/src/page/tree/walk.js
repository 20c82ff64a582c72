// The one walk: it turns what a page draws into a tree of plain data. node.js describes the tree.
import { clean } from "../../shared/outlinetext.js";
import {
  boxOf,
  cacheOf,
  childrenOf,
  drawnChildren,
  drawnParent,
  hasOwnText,
  remembered,
  shadowOf,
  styleOf,
  walk,
  withReadCache,
} from "../dom/drawn.js";
import { codeEditorOfInput } from "../editor/find.js";
import { isListed, mayBeControl } from "./controls.js";
import { describeControl } from "./describe.js";
import { rowsOfGrid } from "./flatgrid.js";
import { formulasIn } from "./formulas.js";
import { frozenCopiesOf } from "./frozen.js";
import { generatedText, testForGeneratedText } from "./generated.js";
import { reachesView, rowsHolding, rowsInView } from "./longlists.js";
import { givenNameOf, guessedNameOf } from "./names.js";
import { childNodes, closest, isDeclaredRow, isRun } from "./node.js";
import { cleanUp, joinFrozenRow } from "./passes.js";
import { areDrawnApart, marksInside, runOf } from "./runs.js";
import { scrollingOf } from "./scrollers.js";
import { describeStructure } from "./structure.js";
import { hidingOf } from "./visibility/hiding.js";
import { clickableBoxOf, isLaidOut, showsOwnText, visibilityOf } from "./visibility/visible.js";

/** @typedef {import("./node.js").TreeNode} TreeNode */
/** @typedef {import("./node.js").Marks} Marks */
/**
 * @typedef {object} WalkOptions
 * @property {number} [limit] The walk stops after this many characters, and sets `isCut` on the root.
 * @property {number} [charsPerControl] what a control counts for against the limit, beside its text
 * @property {number} [leastControls] The walk goes on past its limit until it has this many controls.
 * @property {RegExp} [holding] Of a long list, only the rows that may hold this are entered, and only they count against the limit.
 * @property {boolean} [inView] Only what lies in the window, or holds something that does, is entered.
 * @property {(element: Element) => boolean} [only] An element that fails this is left out, with all in it.
 * @property {boolean} [textOnly] No controls are described, which is quicker.
 */

/** The children of these are no text of the page. */
const LEAVES = new Set("input select textarea iframe img br canvas video audio object progress meter".split(" "));
const TELLING_PARTS = "a, button, input, select, textarea, [role]:not(svg), [tabindex], [onclick]";
const LONG_LIST = { inView: 50, holding: 300 };
/** After this many elements, it pays to read the style sheets. */
const LONG_WALK = 500;
/** @type {import("./node.js").Run} */
const SPACE = Object.freeze({ text: " ", marks: {} });

/** The contexts of refs walk the same elements again, so each is asked only once. @type {Record<"::before" | "::after", (element: Element) => string>} */
const GENERATED = {
  "::before": (element) => generatedText(element, "::before"),
  "::after": (element) => generatedText(element, "::after"),
};

/** Reads an element and all that is drawn in it. One that is not drawn gives a hidden node. @param {Element} scope @param {WalkOptions} [options] @returns {TreeNode} */
export function readTree(scope, options = {}) {
  return withReadCache(() => {
    // Each ref asks for the text of its row, which the outline's own walk has just read.
    const row = options.textOnly && !narrows(options) && cacheOf(readTree).get(scope);
    return row ? { ...row, parent: undefined } : cleanUp(new Walk(options).from(scope));
  });
}

/** @param {WalkOptions} options */
function narrows({ only, holding, inView }) {
  return Boolean(only || holding || inView);
}

/** Whether a node holds the same text whether or not its controls are described. @param {TreeNode} node @returns {boolean} */
function isTextAlike(node) {
  if (node.index || (node.control && (node.visibility === "hidden" || node.control.isEditor || node.tag === "img")))
    return false;
  return node.children.every((child) => isRun(child) || isTextAlike(child));
}

/** @param {Element} element @param {TreeNode} [parent] @returns {TreeNode} */
function newNode(element, parent) {
  return {
    element,
    tag: element.localName,
    className: "",
    role: "",
    name: "",
    parent,
    children: [],
    layout: "inline",
    box: boxOf(element),
    visibility: "hidden",
    // Nodes that have the same fields from the start are quicker to make and to read.
    floats: false,
    formula: undefined,
    scroll: undefined,
    control: undefined,
    cells: undefined,
  };
}

/** The marks that an element takes over from those around it. @param {Element | null} element @returns {Marks} */
function marksOf(element) {
  if (!element) return {};
  return marksInside(marksOf(drawnParent(element)), element, /^(inline|ruby)/.test(styleOf(element).display));
}

class Walk {
  /** @type {ReturnType<typeof formulasIn>} */
  #formulas = new Map();
  /** The copies of each table that has frozen columns. @type {Map<Element, ReturnType<typeof frozenCopiesOf>>} */
  #frozen = new Map();
  /** Those copies, which are read as parts of their tables. @type {Set<Element>} */
  #copies = new Set();
  /** @type {(element: Element) => boolean} */
  #mayHaveGenerated = () => true;
  #elements = 0;
  #lastRun = SPACE;
  #chars = 0;
  #controls = 0;
  #isCut = false;
  #options;

  /** @param {WalkOptions} options */
  constructor(options) {
    this.#options = options;
  }

  /** @param {Element} scope */
  from(scope) {
    this.#formulas = formulasIn(scope);
    const outer = newNode(scope);
    this.#visit(scope, outer, marksOf(drawnParent(scope)));
    const [first] = childNodes(outer);
    const root = outer.children.length === 1 ? first : outer;
    return Object.assign(root, { parent: undefined, isCut: this.#isCut });
  }

  /** Whether the walk has to stop here, although there is more. */
  #stops() {
    const { limit = Number.POSITIVE_INFINITY, leastControls = 0 } = this.#options;
    const isFull = this.#chars > limit && this.#controls >= leastControls;
    this.#isCut ||= isFull;
    return isFull;
  }

  /** @param {Element} element @param {TreeNode} parent @param {Marks} outerMarks */
  #visit(element, parent, outerMarks) {
    if (this.#options.only?.(element) === false || this.#copies.has(element)) return;
    if (this.#options.inView && !reachesView(element)) return;
    if (!isLaidOut(element)) return this.#addUndrawnControls(element, parent);
    const style = styleOf(element);
    const { display, position } = style;
    const node = newNode(element, parent);
    parent.children.push(node);
    // Handing the parent's answer down spares each element the search for its parent.
    if (parent.element !== element && parent.tag) hidingOf(element, hidingOf(parent.element));
    node.visibility = visibilityOf(element);
    node.floats = position === "absolute" || position === "fixed";
    describeStructure(node, display);
    node.formula = this.#formulas.get(element)?.();
    // The words of an inline box share their line with those before it, so they may need a space.
    if (!node.layout.startsWith("inline") || node.tag === "br" || (node.layout !== "inline" && isLeaf(node)))
      this.#lastRun = SPACE;

    if (!isLeaf(node)) {
      if (node.layout !== "inline" && node.visibility === "seen") node.scroll = scrollingOf(element, style);
      if (element instanceof HTMLTableElement) this.#copiesOf(element);
      this.#addContent(node, marksInside(outerMarks, element, node.layout.startsWith("inline")), display);
      if (element instanceof HTMLTableRowElement && !this.#copies.has(element.closest("table") ?? element))
        this.#addFrozenCells(node, element, outerMarks);
    }
    if (!this.#options.textOnly && mayBeControl(element) && isListed(element)) this.#addControl(node);
    if (!this.#options.holding) this.#chars += Number(node.layout === "cell");
    const isWhole = !this.#isCut && !narrows(this.#options);
    if (isWhole && isDeclaredRow(node) && isTextAlike(node)) cacheOf(readTree).set(element, node);
  }

  /** @param {TreeNode} node @param {Marks} marks @param {string} display */
  #addContent(node, marks, display) {
    const { element } = node;
    const shadow = shadowOf(element);
    for (const [drawing, formula] of shadow ? formulasIn(shadow) : []) this.#formulas.set(drawing, formula);
    const gridRows = display === "grid" && !shadow ? rowsOfGrid(element) : undefined;
    const rows = this.#rowsToEnter(element, gridRows) ?? gridRows;
    if (rows) return this.#addRows(node, rows, marks, gridRows !== undefined);

    if (++this.#elements === LONG_WALK) this.#mayHaveGenerated = testForGeneratedText();
    const isSeen = node.visibility === "seen";
    const mayHaveGenerated = isSeen && this.#mayHaveGenerated(element);
    if (mayHaveGenerated) this.#addGenerated(node, "::before", marks);
    /** @type {boolean | undefined} */
    let showsText;
    for (const child of drawnChildren(element)) {
      if (!this.#options.holding && this.#stops()) return;
      if (child instanceof Element) this.#visit(child, node, marks);
      else if (child instanceof Text) {
        // Most text nodes only indent the markup, and need no look at their paint.
        if (/^[ \t\n]+$/.test(child.data) && styleOf(element).whiteSpaceCollapse === "collapse") {
          this.#addRun(node, SPACE);
          continue;
        }
        showsText ??= isSeen && showsOwnText(element);
        this.#addRun(node, showsText ? runOf(child, element, marks) : SPACE);
      }
    }
    if (mayHaveGenerated) this.#addGenerated(node, "::after", marks);
  }

  /** @param {TreeNode} node @param {"::before" | "::after"} pseudo @param {Marks} marks */
  #addGenerated(node, pseudo, marks) {
    const text = remembered(GENERATED[pseudo], node.element);
    if (text.trim()) this.#addRun(node, { text, marks });
  }

  /** @param {TreeNode} node @param {import("./node.js").Run} run */
  #addRun(node, run) {
    if (areDrawnApart(this.#lastRun, run)) node.children.push(SPACE);
    node.children.push(run);
    this.#lastRun = run;
    if (!this.#options.holding) this.#chars += run.text.trim().length;
  }

  /** The rows that the options ask for, if the element is a long list. @param {Element} list @param {Element[][]} [gridRows] */
  #rowsToEnter(list, gridRows) {
    const { holding, inView } = this.#options;
    if (!(holding || inView) || list.childElementCount <= LONG_LIST[holding ? "holding" : "inView"]) return undefined;
    if (shadowOf(list) || hasOwnText(list)) return undefined;
    const rows = gridRows ?? childrenOf(list).map((row) => [row]);
    if (!holding) return rowsInView(rows, list);
    // Words may run through several inline boxes.
    return styleOf(rows[1][0]).display === "inline" ? undefined : rowsHolding(holding)(rows, list);
  }

  /** @param {TreeNode} list @param {Element[][]} rows @param {Marks} marks @param {boolean} isGrid whether the rows have no elements */
  #addRows(list, rows, marks, isGrid) {
    for (const parts of rows) {
      if (this.#stops()) return;
      const row = isGrid ? gridRow(parts, list) : list;
      for (const part of parts) this.#visit(part, row, marks);
      if (this.#options.holding) for (const part of parts) this.#chars += part.textContent.length;
    }
  }

  /** @param {HTMLTableElement} table */
  #copiesOf(table) {
    const copies = this.#frozen.get(table) ?? frozenCopiesOf(table);
    this.#frozen.set(table, copies);
    for (const { copy } of copies) this.#copies.add(copy);
    return copies;
  }

  /** @param {TreeNode} node @param {HTMLTableRowElement} row @param {Marks} marks */
  #addFrozenCells(node, row, marks) {
    const table = row.closest("table");
    for (const { copy, offset } of table ? this.#copiesOf(table) : []) {
      const twin = copy.rows[row.rowIndex];
      const outer = newNode(twin);
      this.#visit(twin, outer, marks);
      for (const drawn of childNodes(outer)) joinFrozenRow(node, drawn, offset);
    }
  }

  /** A label may be all that shows of a checkbox, and a button all that shows of a file input. @param {Element} element @param {TreeNode} parent */
  #addUndrawnControls(element, parent) {
    if (this.#options.textOnly) return;
    const isOne = element.matches("input, select, textarea, area");
    for (const control of isOne ? [element] : element.querySelectorAll("input[type=file], area")) {
      if (!isListed(control)) continue;
      const node = { ...newNode(control, parent), box: boxOf(clickableBoxOf(control) ?? control) };
      if (control instanceof HTMLAreaElement) node.url = control.href;
      parent.children.push(node);
      this.#addControl(node);
    }
  }

  /** A code editor is listed as its box, with the name of its unseen input. @param {TreeNode} own */
  #addControl(own) {
    const { element } = own;
    const box = codeEditorOfInput(element);
    const node = (box && closest(own, (outer) => outer.element === box && outer.tag)) || own;
    if (node.control) return;
    node.control = describeControl(element);
    node.element = box ?? element;
    node.tag = node.element.localName;
    const given = givenNameOf(element, isOnlyText(own));
    node.name = clean(given || guessedNameOf(element) || (node.control.isEditor ? "Editor" : ""));
    node.isNameGuessed = !given && node.name !== "";
    this.#controls++;
    if (!this.#options.holding) this.#chars += this.#options.charsPerControl ?? 0;
  }
}

/** @param {TreeNode} node */
function isLeaf({ element, tag, role, name }) {
  if (LEAVES.has(tag)) return true;
  if (tag !== "svg" && !(role === "img" && name)) return false;
  // The parts of a picture say nothing, unless they are words or controls.
  if (tag === "svg") return !element.querySelector(`text, foreignObject, ${TELLING_PARTS}`);
  let isMute = true;
  walk(element, (part) => {
    const hasWords = drawnChildren(part).some((child) => child instanceof Text && /\S/.test(child.data));
    if ((hasWords && !part.matches("style, title, desc")) || (part !== element && part.matches(TELLING_PARTS)))
      isMute = false;
    return isMute;
  });
  return isMute;
}

/** Whether a node holds nothing but text of the document, none of which CSS has added. @param {TreeNode} node */
function isOnlyText({ element, children }) {
  return !element.firstElementChild && children.length > 0 && children.every((child) => "source" in child);
}

/** @param {Element[]} cells @param {TreeNode} grid @returns {TreeNode} */
function gridRow(cells, grid) {
  const boxes = cells.map(boxOf);
  const [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
  const [left, right] = [boxes[0].left, boxes[boxes.length - 1].right];
  const box = { left, top, right, bottom, width: right - left, height: bottom - top };
  /** @type {TreeNode} */
  const row = { ...newNode(cells[0], grid), tag: "", role: "row", layout: "block", box, visibility: grid.visibility };
  grid.children.push(row);
  return row;
}
