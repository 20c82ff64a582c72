// Finds a page's banner, navigation and footer: the parts that repeat from page to page. It touches no DOM.
import { childNodes, closest, controlsIn, descendants, isBlank, runsIn } from "../tree/node.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** @typedef {"banner" | "navigation" | "footer"} Kind */

/** @type {Map<string, Kind>} */
const DECLARED = new Map([
  ["banner", "banner"],
  ["header", "banner"],
  ["navigation", "navigation"],
  ["nav", "navigation"],
  ["contentinfo", "footer"],
  ["footer", "footer"],
]);
const NAMED =
  /(?<![a-z])(?:(header|topbar|masthead)|(footer)|nav(?:bar|igation)?|menu(?:bar)?|sidebar|sider|aside)(?![a-z])/i;
const TALLEST_BAR = 300;
const LEAST_LINKS = 4;

/** @param {TreeNode} node */
function isMain({ role, tag }) {
  return (role || tag) === "main";
}

/** What stands in one of these is content, whatever it calls itself. @param {TreeNode} node */
function isContent(node) {
  return isMain(node) || /^(article|dialog|alertdialog|form|listitem)$/.test(node.role || node.tag);
}

/** What a node without a landmark's role calls itself, if that is the name of one. @param {TreeNode} node @returns {Kind | undefined} */
function namedKind({ role, tag, className, id = "" }) {
  const name = NAMED.exec(`${role} ${tag} ${className} ${id}`);
  return name ? (name[1] ? "banner" : name[2] ? "footer" : "navigation") : undefined;
}

/** Whether a box is a flat bar across the page or a narrow column at its side, and is mostly links. @param {TreeNode} node @param {TreeNode} page */
function isMenu(node, page) {
  const { left, right, width, height } = node.box;
  const isBar = width >= 0.8 * page.box.width && height <= TALLEST_BAR;
  const isColumn = width <= page.box.width / 4 && Math.min(left - page.box.left, page.box.right - right) <= width;
  if (!isBar && !isColumn) return false;
  const links = controlsIn(node).filter(({ control }) => /^(link|menuitem)$/.test(control.role));
  const inLinks = new Set(links.flatMap((link) => runsIn(link)));
  return links.length >= LEAST_LINKS && inLinks.size >= 0.75 * runsIn(node).length;
}

/** A message is news also when it is the same as the last one. @param {TreeNode} node */
function isNeverFolded(node) {
  return isMain(node) || node.role === "frame" || (/^(alert|status|dialog)$/.test(node.role) && !isBlank(node));
}

/** The outermost landmarks outside the main content, in their order. @param {TreeNode} page @returns {{node: TreeNode, kind: Kind}[]} */
export function landmarksOf(page) {
  /** @param {TreeNode} node @returns {{node: TreeNode, kind: Kind}[]} */
  function within(node) {
    if (isContent(node) || node.cells) return [];
    const named = node === page ? undefined : namedKind(node);
    const kind = DECLARED.get(node.role || node.tag) ?? (named && isMenu(node, page) ? named : undefined);
    if (!kind || descendants(node, isNeverFolded).length > 0) return childNodes(node).flatMap(within);
    return isBlank(node) ? [] : [{ node, kind }];
  }
  const found = within(page);
  // Cards and sections have headers and footers too, so only the page's first and last count.
  const [top, bottom] = [
    found.find(({ node }) => node.tag === "header"),
    found.findLast(({ node }) => node.tag === "footer"),
  ];
  const isOfPage = (/** @type {(typeof found)[0]} */ one) =>
    one.node.role ||
    !/^(header|footer)$/.test(one.node.tag) ||
    ((one === top || one === bottom) && !closest(one.node, ({ tag }) => tag === "section"));
  const landmarks = found.filter(isOfPage);
  // On a page that has nothing else, they are the main content.
  const size = (/** @type {TreeNode} */ node) => runsIn(node).length + controlsIn(node).length;
  return landmarks.reduce((rest, { node }) => rest - size(node), size(page)) > 0 ? landmarks : [];
}

/** Whether a node may be, hold or stand in a landmark. It also works in a tree that has only a part of the page. @param {TreeNode} node */
export function mayShowLandmark(node) {
  const isCandidate = (/** @type {TreeNode} */ one) =>
    one.parent && one.tag !== "body" && (DECLARED.has(one.role || one.tag) || namedKind(one));
  return !closest(node, isMain) && Boolean(closest(node, isCandidate) ?? descendants(node, isCandidate)[0]);
}
