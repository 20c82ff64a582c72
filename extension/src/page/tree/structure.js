// What an element is in the structure of a page: a heading, a row, a list item, a picture, a block of code.
import { clean } from "../../shared/outlinetext.js";
import { abridge, oneLine } from "../../shared/strings.js";
import { drawnParent, remembered, styleOf } from "../dom/drawn.js";
import { iconHint } from "./hints.js";
import { TALLEST_LINE } from "./node.js";

/** @typedef {import("./node.js").TreeNode} TreeNode */

const TAGS_BY_ROLE = {
  heading: "h1 h2 h3 h4 h5 h6",
  table: "table",
  rowgroup: "thead tbody tfoot",
  row: "tr",
  cell: "td",
  columnheader: "th",
  list: "ul ol",
  listitem: "li",
  dialog: "dialog",
  form: "form",
  img: "img",
  frame: "iframe frame",
  document: "embed object",
};
const ROLES = new Map(
  Object.entries(TAGS_BY_ROLE).flatMap(([role, tags]) => tags.split(" ").map((tag) => [tag, role])),
);
const LANGUAGE = /(?:^|\s)(?:language|lang|highlight-source)-([\w+#.-]+)/;
const LARGEST_ICON = 48;
const MAX_NAME = 1000;

/** @param {string} display @param {TreeNode} node @returns {TreeNode["layout"]} */
function layoutOf(display, { element, tag, box }) {
  if (display === "table-cell") return "cell";
  if (display.startsWith("inline-") || (display === "inline" && tag === "img")) return "inline-box";
  if (/^(inline|contents|ruby|math)/.test(display)) return "inline";
  const isLine = display === "flex" && box.height <= TALLEST_LINE && styleOf(element).flexDirection.startsWith("row");
  return isLine ? "line" : "block";
}

/** Fills in all that a node says of its element alone. @param {TreeNode} node @param {string} display */
export function describeStructure(node, display) {
  const { element, tag } = node;
  node.layout = layoutOf(display, node);
  node.role = ROLES.get(tag) ?? (display === "table-row" ? "row" : "");
  if (tag === "td" && node.parent?.parent?.tag === "thead") node.role = "columnheader";
  if (element.hasAttributes()) readAttributes(node);
  if (node.role === "heading") node.level = Math.min(6, Number(tag[1]) || Number(element.ariaLevel) || 2);
  if (tag === "li") node.marker = markerOf(element, display);
  if (element instanceof HTMLLabelElement) node.labelFor = element.control ?? undefined;
  if ((tag === "pre" || tag === "code") && isCodeBlock(element))
    node.code = { language: languageOf(element), source: element.textContent };
  if (tag === "svg" && node.parent?.layout === "cell" && !node.name)
    namePicture(node, element.querySelector(":scope > title")?.textContent);
  if (!node.name && isValueOfCell(node)) {
    node.name = iconHint(element);
    if (node.name) node.role = "img";
  }
}

/** An icon that is all of a cell is its value, as a tick under "Active" is, even if the page gives it no name. @param {TreeNode} node */
function isValueOfCell({ element, tag, parent }) {
  if ((tag !== "svg" && tag !== "i") || parent?.layout !== "cell") return false;
  return element.parentElement?.childElementCount === 1 && !/\S/.test(element.parentElement.textContent);
}

/** @param {TreeNode} node */
function readAttributes(node) {
  const { element, tag } = node;
  const number = (/** @type {string} */ name) =>
    Math.max(0, Number.parseInt(element.getAttribute(name) ?? "", 10) || 0);
  const declared = element.getAttribute("role");
  if (declared && node.role !== "frame") node.role = declared === "document" ? "" : declared.split(" ")[0];
  node.className = element.getAttribute("class")?.trim().split(/\s/, 1)[0] ?? "";
  node.id = element.getAttribute("id") ?? undefined;
  node.name = tidyName(element.getAttribute(node.role === "frame" ? "title" : "aria-label"));
  if (element instanceof HTMLAnchorElement) node.url = element.href;
  else if (element instanceof HTMLImageElement) {
    namePicture(node, element.alt || node.name || element.title);
    node.url = element.currentSrc || element.src;
  } else if (element instanceof HTMLEmbedElement || element instanceof HTMLObjectElement) {
    node.url = element instanceof HTMLEmbedElement ? element.src : element.data;
    node.name ||= tidyName(element.title || /^(?:https?|file):[^?#]*\/([^/?#]+)/.exec(node.url)?.[1] || element.type);
    if (element.type.startsWith("image/") || /\.(svg|png)$/.test(node.url)) node.role = "img";
  } else if (/cell|header|^row$/.test(node.role)) {
    node.index = number(node.role === "row" ? "aria-rowindex" : "aria-colindex") || undefined;
    if (tag === "th" && element.getAttribute("scope")?.startsWith("row")) node.role = "rowheader";
    const native = element instanceof HTMLTableCellElement ? element : { colSpan: 1, rowSpan: 1 };
    const across = number("aria-colspan") || native.colSpan;
    const down = number("aria-rowspan") || native.rowSpan || Number.POSITIVE_INFINITY;
    if (across > 1 || down > 1) node.span = { across, down };
  } else if (isIcon(node)) namePicture(node, node.name || element.getAttribute("title"));
}

/** An icon that the page has named often tells a state, such as "Unread" or "Paid". @param {TreeNode} node */
function isIcon({ element, tag, role, name, box }) {
  if (role ? role !== "img" : !name && !element.hasAttribute("title")) return false;
  const isSmall = /^(svg|i|span|div)$/.test(tag) && box.width > 0 && Math.max(box.width, box.height) <= LARGEST_ICON;
  return role === "img" || (isSmall && (tag === "svg" || !/[\p{L}\p{N}]/u.test(element.textContent)));
}

/** @param {TreeNode} node @param {string | null | undefined} name */
function namePicture(node, name) {
  const isDecoration = node.tag !== "img" && node.element.closest("[aria-hidden=true]") !== null;
  node.name = isDecoration ? "" : tidyName(name);
  if (node.name) node.role = "img";
}

/** @param {string | null | undefined} name */
function tidyName(name) {
  return name ? abridge(oneLine(clean(name)), MAX_NAME) : "";
}

/** Menus and tabs are lists without markers. A list that counts by CSS has none either, but shows numbers. @param {Element} item @param {string} display */
function markerOf(item, display) {
  const list = item.parentElement;
  const isBare = styleOf(item).listStyleType === "none" || !display.includes("list-item");
  const isNumbered =
    list instanceof HTMLOListElement && (!isBare || getComputedStyle(item, "::before").content.includes("counter"));
  return isNumbered ? `${remembered(numbersIn, list).get(item)}.` : isBare ? "" : "-";
}

/** @param {Element} element */
function numbersIn(element) {
  const list = /** @type {HTMLOListElement} */ (element);
  const items = [...list.querySelectorAll(":scope > li")].filter((item) => styleOf(item).display !== "none");
  const step = list.reversed ? -1 : 1;
  let number = (list.reversed && !list.hasAttribute("start") ? items.length : list.start) - step;
  return new Map(
    items.map((item) => {
      number = item instanceof HTMLLIElement && item.hasAttribute("value") ? item.value : number + step;
      return [item, number];
    }),
  );
}

/** A `pre` may also hold a title and a copy button, so its one `code` is the block. @param {Element} element */
function isCodeBlock(element) {
  if (element.localName === "pre") return element.querySelectorAll("code").length !== 1;
  const hasLines = styleOf(element).whiteSpaceCollapse === "preserve" && element.textContent.trim().includes("\n");
  return hasLines || element.closest("pre") !== null;
}

/** @param {Element} code */
function languageOf(code) {
  /** @type {Element | null} */
  let box = code;
  for (let level = 0; box && level < 4; level++, box = drawnParent(box)) {
    const named = box.getAttribute("data-language") ?? box.getAttribute("data-lang");
    const language =
      named ?? LANGUAGE.exec(box.getAttribute("class") ?? "")?.[1] ?? (level === 0 && box.getAttribute("lang"));
    if (language && /^[\w+#.-]{1,30}$/.test(language)) return language;
  }
  return "";
}
