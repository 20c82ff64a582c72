// The parts of a row that the caller has named, and the addresses of its links.
import { abridge, searchable } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { parseSelector } from "../selectors/parse.js";
import { byLabel, byText } from "../selectors/words.js";
import { closest, descendants, isPicture } from "../tree/node.js";
import { textIn } from "./cells.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** @typedef {{columns?: {name: string, selector: string}[], links?: boolean}} Wanted */
/**
 * What a row has for each column. `matches` counts the parts that a named column's selector fits.
 * @typedef {{texts?: string[], matches?: number[], links?: string[]}} Parts
 */
/** A row's nodes: a grid may draw it in several `pieces`, and `nodes` has the cell under each of the `headings`. @typedef {{pieces: TreeNode[], nodes: (TreeNode | undefined)[], headings: string[]}} RowNodes */

/** @param {TreeNode} node */
function isShown(node) {
  return descendants(node, ({ visibility }) => visibility === "seen").length > 0;
}

/** A cell that spans rows belongs to each of them. @param {TreeNode} scope */
function nodesIn(scope) {
  const all = [scope, ...(scope.columns ?? [])].flatMap((node) => (node ? descendants(node, ({ tag }) => tag) : []));
  return [...new Set(all)].filter((node) => node !== scope);
}

/** @param {string} css */
function scoped(css) {
  return css.trim().replace(/^>/, ":scope >");
}

/** The scope itself counts only if nothing in it fits, as with a card that is a link. @param {string} selector @param {TreeNode} scope */
export function byCss(selector, scope) {
  const css = scoped(selector);
  if (css === ":scope") return [scope];
  const inner = css.includes(":scope") ? new Set(scope.element.querySelectorAll(css)) : undefined;
  const fits = (/** @type {TreeNode} */ { element }) => inner?.has(element) ?? element.matches(css);
  const found = nodesIn(scope).filter(fits);
  return found.length || !scope.tag ? found : [scope].filter(fits);
}

/** @param {{name: string, selector: string}} column @returns {((scope: TreeNode) => TreeNode[])[]} */
function searchesFor({ name, selector }) {
  const wrong = (/** @type {string} */ cause) =>
    new Failure(
      "invalid_argument",
      `The selector ${JSON.stringify(abridge(selector, 200))} of the column ${JSON.stringify(name)} ${cause}. Give CSS for a part of each row, such as td:nth-child(2) or .price, or text=, label= or column=. For addresses, pass links: true.`,
    );
  return parseSelector(selector).map(({ kind, value }) => {
    if (kind === "text" || kind === "label") {
      if (!value) throw wrong("has no words");
      return (scope) => (kind === "text" ? byText : byLabel)(scope, value);
    }
    if (kind !== "css") throw wrong("names one element or row");
    try {
      document.createDocumentFragment().querySelector(scoped(value));
    } catch {
      throw wrong("is not valid CSS");
    }
    return (scope) => byCss(value, scope);
  });
}

/** @param {{name: string, selector: string}} column @returns {(row: RowNodes) => TreeNode[]} */
function finderFor(column) {
  const heading = searchable(/^\s*column=(.*)/s.exec(column.selector)?.[1] ?? "");
  if (heading)
    return ({ nodes, headings }) => headings.flatMap((own, at) => (searchable(own) === heading && nodes[at]) || []);
  const searches = searchesFor(column);
  return ({ pieces }) => searches.reduce((scopes, search) => scopes.flatMap(search), pieces);
}

/** A match inside another is a part of that one. @param {TreeNode[]} nodes */
function outermost(nodes) {
  const all = new Set(nodes);
  return [...all].filter(({ parent }) => !closest(parent, (outer) => all.has(outer)));
}

/** @param {TreeNode} node */
function isLink({ tag, url = "" }) {
  return (tag === "a" || tag === "area") && !/^(javascript:|data:|(mailto:)?$)|#$/i.test(url);
}

/** A page's own address passes its password on to its links. @param {(TreeNode | undefined)[]} links */
function addressesOf(links) {
  const urls = links.flatMap((link) => link?.url?.replace(/^(\w+:\/\/)[^/?#]*@/, "$1") ?? []);
  return [...new Set(urls)].join("\n");
}

/** @param {TreeNode} part */
function linksIn(part) {
  return descendants(part, isLink).filter(isShown);
}

/** A link around several cells, such as a whole card, goes to the first. @param {RowNodes["nodes"]} cells */
function linksOfCells(cells) {
  const given = new Set();
  return Array.from(cells, (cell) => {
    const links = cell ? [closest(cell.parent, isLink), ...linksIn(cell)].filter((link) => !given.has(link)) : [];
    for (const link of links) given.add(link);
    return addressesOf(links);
  });
}

/** A picture that is a column of its own, such as the icon of a state, needs no mark. @param {TreeNode} part */
export function textOf(part) {
  return isPicture(part) ? part.name : textIn(part, false);
}

/** Gives the function that reads a row, or none if the plain cells are all that is wanted. @param {Wanted} wanted @returns {((row: RowNodes) => Parts) | undefined} */
export function partsReader({ columns, links }) {
  if (!columns) return links ? ({ nodes }) => ({ links: linksOfCells(nodes) }) : undefined;
  const finders = columns.map(finderFor);
  return (row) => {
    const found = finders.map((find) => outermost(find(row).filter(isShown)));
    const texts = found.map((parts) => parts.map(textOf).filter(Boolean));
    const linksOf = (/** @type {TreeNode} */ part) => [closest(part.parent, isLink), ...linksIn(part)];
    return {
      texts: texts.map((lines) => lines.join("\n")),
      // An empty part beside the one with words, such as a picture's link, leaves no doubt.
      matches: found.map(({ length }, at) => texts[at].length || Math.min(length, 1)),
      links: links ? found.map((parts) => addressesOf(parts.flatMap(linksOf))) : undefined,
    };
  };
}
