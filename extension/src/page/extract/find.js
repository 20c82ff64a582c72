// Finds the table or list that is meant, and finds it again after the page has drawn it anew. It touches no DOM.
import { childNodes, closest, contains, controlsIn, descendants, hasOwnText, isBlank, isRun } from "../tree/node.js";
import { areSideBySide } from "../tree/passes.js";
import { plainText } from "../tree/text.js";
import { groupsIn, hasTextOutside, isLink } from "./groups.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** The tags around a list, and which of the lists with those it is. It outlasts a navigation. @typedef {{path: string, index: number}} Trail */

const DECLARED_LIST = /^(list|listbox|feed|tree)$/;
const SURROUNDINGS = /^(nav|header|footer|aside|navigation|menu|menubar|tablist|toolbar)$/;
/** A row counts for at most this many characters, so that a page's few large sections do not pass for a list. */
const LONG_ROW = 200;
/** Boxes on one line with less text than this are tabs or buttons. */
const SHORT_ROW = 20;
/** More boxes than this below each other are a list, such as a timeline, however they differ. */
const MOST_PIECES = 4;
/** @type {WeakMap<TreeNode, number>} */
const sizes = new WeakMap();

/** @param {TreeNode} node */
export function isTable({ role }) {
  return role === "table" || role === "grid" || role === "treegrid";
}

/** Whether the markup makes a node a table or a list. @param {TreeNode} node */
function isDeclared(node) {
  return isTable(node) || DECLARED_LIST.test(node.role);
}

/** Whether the markup makes a node a row of a table. @param {TreeNode} node */
export function isTableRow({ role, tag }) {
  return tag === "tr" || (role === "row" && tag !== "");
}

/** @param {TreeNode} node @returns {TreeNode[]} */
export function partsOf(node) {
  return childNodes(node).flatMap((child) => (child.tag === "slot" ? partsOf(child) : child));
}

/** Nodes of one kind are made from the same piece of a template. @param {TreeNode} node */
export function kindOf({ tag, className }) {
  return `${tag}.${className}`;
}

/** @param {TreeNode} node @returns {TreeNode[]} */
function tableRowsIn(node) {
  return childNodes(node).flatMap((child) => (isTableRow(child) ? child : tableRowsIn(child)));
}

/** The rows of a table with its header, those of a list's groups, or the repeated children of any other node. @param {TreeNode} list @returns {TreeNode[]} */
export function rowsIn(list) {
  if (!isDeclared(list) && groupsIn(list).length) return groupsIn(list).flatMap(rowsIn);
  const rows = isTable(list) || (list.tag === "table" && DECLARED_LIST.test(list.role)) ? tableRowsIn(list) : [];
  if (rows.length) return rows;
  // A virtual list keeps the room of its other rows with empty boxes.
  const parts = partsOf(list).filter((part) => hasOwnText(part) || childNodes(part).length);
  return [...Map.groupBy(parts, ({ tag }) => tag).values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

/** A grid may pin columns by laying further grids over itself. Gives them all, from left to right. @param {TreeNode} list */
export function layersOf(list) {
  if (!list.parent || !isTable(list)) return [list];
  const isOver = (/** @type {TreeNode} */ { box }) =>
    Math.abs(box.top - list.box.top) < 2 && box.left < list.box.right - 2 && box.right > list.box.left + 2;
  const layers = partsOf(list.parent).filter((other) => other === list || (isTable(other) && isOver(other)));
  return layers.sort((a, b) => a.box.left + a.box.right - b.box.left - b.box.right);
}

/** @param {TreeNode} node @returns {number} */
function sizeOf(node) {
  let size = sizes.get(node);
  if (size !== undefined) return size;
  size = 0;
  for (const child of node.children) size += isRun(child) ? child.text.trim().length : sizeOf(child);
  sizes.set(node, Math.min(size, LONG_ROW));
  return Math.min(size, LONG_ROW);
}

/** @param {TreeNode} node */
function isNavigation({ tag, role }) {
  return tag === "nav" || role === "navigation";
}

/** How much a node looks like the page's data. @param {TreeNode} list */
function scoreOf(list) {
  if (list.visibility !== "seen" || list.cells || /^(p|svg|thead|tbody|tfoot)$/.test(list.tag)) return 0;
  const rows = isTable(list) || list.children.length > 1 ? rowsIn(list) : [];
  const median = rows.map(sizeOf).sort((a, b) => a - b)[(rows.length - 1) >> 1] ?? 0;
  let score = rows.length * median;
  if (isTable(list)) score = (isLaidOutForm(rows) ? 0.4 : 4) * score + 1;
  else if (rows.length < 2) return Number(DECLARED_LIST.test(list.role) && sizeOf(list) > 0);
  else if (/^(p|h[1-4])$/.test(rows[0].tag) || (isTableRow(rows[0]) && closest(list, isTable))) return 0;
  else {
    const model = rows[rows.length >> 1];
    const ofKind = rows.filter((row) => kindOf(row) === kindOf(model));
    const ofShape = rows.filter((row) => childNodes(row).length === childNodes(model).length);
    score *= ((ofKind.length + ofShape.length) / (2 * rows.length)) ** 2 / (rows.length === 2 ? 2 : 1);
  }
  if (rows.length < 5 && rows.some((row) => descendants(row, isTable).length)) score /= 20;
  return closest(list, isSurrounding) ? score / 10 : score;
}

/** A form that is laid out as a table begins most rows with a label for the field beside it. @param {TreeNode[]} rows */
function isLaidOutForm(rows) {
  const isField = (/** @type {TreeNode} */ { cells: [first, second] = [] }) =>
    second &&
    descendants(first, (label) => label.labelFor && controlsIn(second)[0]?.element === label.labelFor).length > 0;
  return rows.filter(isField).length > rows.length / 2;
}

/** @param {TreeNode} node */
function isSurrounding({ tag, role }) {
  return SURROUNDINGS.test(tag) || SURROUNDINGS.test(role);
}

/** The kinds of a row, its parts and their parts. @param {TreeNode} node @returns {string[]} */
function templateOf(node, depth = 0) {
  return [depth + kindOf(node), ...(depth < 2 ? partsOf(node).flatMap((part) => templateOf(part, depth + 1)) : [])];
}

/** The first and the last word of each field and button in a row. A lone tick or a leading button may be named after the row itself. @param {TreeNode} row */
function commandsIn(row) {
  const [title] = descendants(row, hasOwnText);
  const controls = controlsIn(row);
  const hasTicks = controls.filter(({ control }) => control?.checked !== undefined).length > 1;
  return controls.flatMap((node) => {
    const { role = "", checked } = node.control ?? {};
    const isCommand = role === "button" ? title && !contains(node, title) : /box|select|menu$/.test(role);
    const words = node.name.match(/\p{sc=Han}{1,2}|\p{L}+/gu) ?? [""];
    return (checked === undefined ? isCommand : hasTicks) ? [[words[0], words.at(-1)]] : [];
  });
}

/** Records repeat their fields and buttons, as in "Delete Ann" and "Delete Bo". Each part of a form has its own. @param {TreeNode[]} rows */
function arePartsOfForm(rows) {
  const commands = rows.map(commandsIn);
  const words = commands.map((row) => new Set(row.flat()));
  const isRepeated = (/** @type {string | undefined} */ word) =>
    words.filter((row) => row.has(word)).length > Math.max(1, rows.length / 2);
  const parts = commands.filter((row) => row.filter((ends) => !ends.some(isRepeated)).length > row.length / 2);
  return parts.flat().length > 3 && parts.length > rows.length * 0.7;
}

/** The boxes of a dashboard have one kind of frame and title, around lists or forms that differ. @param {TreeNode[]} rows */
function arePanels(rows) {
  const holds = (/** @type {TreeNode} */ row, /** @type {RegExp} */ roles) =>
    descendants(row, ({ role }) => roles.test(role));
  const contents = rows.map((row) => holds(row, /^(list|table|form)$/).map(pathTo));
  const held = contents.flatMap((paths) => [...new Set(paths)]);
  const areTitled = rows.every((row) => holds(row, /^heading$/).length);
  return areTitled && held.length > rows.length / 2 && held.length > 1 && new Set(held).size === held.length;
}

/** @param {TreeNode[]} rows */
function isBar(rows) {
  return rows.length > 1 && areSideBySide(rows.map(({ box }) => box)) && rows.every((row) => sizeOf(row) < SHORT_ROW);
}

/** A box of menus has no words but theirs. The rows of a filter or a side menu are only links to the page with other queries, and one leads to the page itself. @param {TreeNode[]} rows @param {string} address */
function isMenu(rows, address) {
  if (rows.some(({ role }) => /^(menuitem|tab$)/.test(role))) return true;
  if (rows.length > 0 && !rows.some((row) => hasTextOutside(row, isNavigation))) return true;
  // A card that is one link has several lines.
  if (rows.some((row) => hasTextOutside(row, isLink) || plainText(row).trim().includes("\n"))) return false;
  const urls = rows.flatMap(controlsIn).map(({ url = "" }) => url.replace(/\?$/, ""));
  // A list of one link is a command, such as "Add".
  if (urls.length === 1) return true;
  const chosen = urls.filter((url) => url === address.replace(/\?$/, ""));
  return chosen.length === 1 && urls.every((url) => url.split("?")[0] === address.split("?")[0]);
}

/** Whether most rows are built like another. @param {TreeNode[]} rows @param {TreeNode[]} [items] those of them that can count */
function areAlike(rows, items = rows) {
  const templates = items.map((item) => [...new Set(templateOf(item))]);
  const isLike = (/** @type {string[]} */ one, /** @type {string[]} */ other) =>
    one !== other && one.filter((kind) => other.includes(kind)).length > Math.max(one.length, other.length) / 2;
  return templates.filter((one) => templates.some((other) => isLike(one, other))).length > rows.length * 0.7;
}

/** Every page has boxes that stand together. This tells a list from a menu, a form's fields and the page's layout. @param {TreeNode} list @param {string} address of the page */
export function holdsData(list, address) {
  const rows = rowsIn(list).slice(0, 20);
  if (closest(list, isNavigation)) return false;
  if (isTable(list)) return rows.length === 0 || !isBlank(list);
  if (isBar(rows) || closest(list, isSurrounding) || isMenu(rowsIn(list), address)) return false;
  if (isDeclared(list)) return true;
  // The lines of an editor and the labels of a chart are alike too.
  if (closest(list, ({ control, tag }) => control?.isEditor || tag === "svg")) return false;
  const areSections = list.tag === "form" && rows.every(({ tag }) => tag === "table" || tag === "fieldset");
  if (areSections || arePartsOfForm(rows) || arePanels(rows)) return false;
  const items = rows.filter((row) => !closest(descendants(row, hasOwnText)[0], ({ tag }) => tag === "label"));
  return areAlike(rows, items);
}

/** The pieces of one record stand together too, as do its labels, and would win where a list has only that record. @param {TreeNode} list @param {TreeNode} scope */
function isPartOfRecord(list, scope) {
  if (list === scope || isDeclared(list)) return false;
  const rows = rowsIn(list).slice(0, 20);
  // Labels follow their record's link. Choices, such as sizes, follow a plain heading.
  const hasTitle = () => controlsIn(scope).some((node) => isLink(node) && !contains(list, node));
  if (isBar(rows) && sizeOf(list) < sizeOf(scope) / 2 && hasTitle()) return true;
  const areStacked = !areSideBySide(rows.map(({ box }) => box));
  const isRepeated = rows.length > MOST_PIECES || rows.every((row) => kindOf(row) === kindOf(rows[0]));
  return !areAlike(rows) && !(areStacked && isRepeated);
}

/** Classes are left out, since they come and go with a list's state. @param {TreeNode | undefined} node @returns {string} */
export function pathOf(node) {
  return node ? `${pathOf(node.parent)}/${node.tag}` : "";
}

/** @param {TreeNode} scope @param {string} path */
function listsAlong(scope, path) {
  return descendants(scope, (node) => path.endsWith(`/${kindOf(node)}`) && path === pathTo(node));
}

/** @param {TreeNode} list */
function pathTo(list) {
  return `${pathOf(list.parent)}/${kindOf(list)}`;
}

/** @param {TreeNode} scope @param {TreeNode} list @returns {Trail} */
export function trailOf(scope, list) {
  // Another page may have only one group.
  const [first = list] = isDeclared(list) ? [] : groupsIn(list);
  return { path: pathTo(first), index: listsAlong(scope, pathTo(first)).indexOf(first) };
}

/** All that could be a list, the likeliest first. @param {TreeNode} scope */
export function rankLists(scope) {
  const scored = descendants(scope).map((list) => ({ list, score: scoreOf(list) }));
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
}

/** A selector vouches for a list in its element. A whole page may have none, or several. @param {TreeNode} scope */
export function isPage({ tag }) {
  return tag === "html" || tag === "body";
}

/** The likeliest list in an element that a selector names. @param {TreeNode} scope @param {string} address */
function listNamedBy(scope, address) {
  const lists = rankLists(scope).map(({ list }) => list);
  const [best] = lists;
  if (!best) return undefined;
  const hasOneRow = partsOf(scope).filter((part) => !isBlank(part)).length === 1 && !hasOwnText(scope);
  // A short list of results weighs less than the tabs and boxes around it.
  const rows = rowsIn(best);
  const haveLists = () => rows.every((row) => descendants(row, isDeclared).length);
  const isLayout = !isDeclared(best) && rows.length <= MOST_PIECES && !areAlike(rows) && !haveLists();
  const isData = (/** @type {TreeNode} */ list) => isDeclared(list) && holdsData(list, address);
  const data = !hasOneRow && (isLayout || isBar(rows)) && lists.find(isData);
  const whole = lists.find((list) => contains(list, best) && !isPartOfRecord(list, scope));
  return data || whole || (hasOneRow ? scope : best);
}

/** The outermost box in the scope that has the list as one of its groups, or else the list. @param {TreeNode} list @param {TreeNode} scope */
function wholeOf(list, scope) {
  const boxes = [list.parent?.parent, list.parent].filter((box) => box !== undefined);
  const [member = list] = groupsIn(list);
  return boxes.find((box) => contains(scope, box) && !isDeclared(box) && groupsIn(box).includes(member)) ?? list;
}

/** The list that the scope is or is a part of, or else the one on the trail, or else the largest in it. @param {TreeNode} scope @param {{trail?: Trail, address?: string}} [page] */
export function findList(scope, { trail, address = "" } = {}) {
  if (isDeclared(scope)) return scope;
  const around = (isTableRow(scope) || scope.role === "rowgroup") && closest(scope, isTable);
  if (around) return around;
  const likeliest = () =>
    isPage(scope) ? rankLists(scope).find(({ list }) => holdsData(list, address))?.list : listNamedBy(scope, address);
  const found = trail ? listsAlong(scope, trail.path)[trail.index] : likeliest();
  const list = found && wholeOf(found, scope);
  if (trail) return list;
  return list && layersOf(list).sort((a, b) => b.box.width - a.box.width)[0];
}
