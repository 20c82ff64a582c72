// What stands beside, under or inside a list that could lead to more of it. It touches no DOM.
import { oneLine } from "../../shared/strings.js";
import { childNodes, closest, contains, controlsIn, isHeaderRow, isRun } from "../tree/node.js";
import { plainText } from "../tree/text.js";
import { isTable, pathOf, rowsIn } from "./find.js";
import { findCountInHeading, findCutOff, findStatement, leadsToLaterPage, leadsToOtherCursor } from "./statements.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** Gives a node's classes and rel, with "current" and "disabled" where its attributes say so. @typedef {(node: TreeNode) => string} MarkupOf */
/** A control, a text, or a whole list. @typedef {{node: TreeNode, text: string, kind: "control" | "text" | "row" | "table" | "list"}} Piece */
/** @typedef {Piece & {markup: string, isOn: boolean, isNear: boolean, isInPager: boolean}} Neighbour */

/** How many characters may lie between a list and any hint of more, and between it and a plain pager. */
const DISTANCE = { near: 200, far: 1000 };
export const DISABLED = /(^|[\s_-])(disabled|pointer-events-none)(\s|$)/i;
const CURRENT = /(^|[\s_-])(active|curr?|current|selected|this-page|on)(\s|$)/i;
const NEXT_CLASS = /(^|[\s_-])next([_-]?page)?(\s|$)/i;
const NEXT_PAGE =
  /^\W*(go to |show )?(the )?next page\W*$|^\W*(下一?|后一?)[页頁]\W*$|次のページ|nächste seite|page suivante/i;
const NEXT =
  /^\W*(next|older( \w+)?|weiter|nächste|suivante?|siguiente|próxim[ao]|avanti|volgende|далее|次へ?|다음)\W*$/i;
const MORE =
  /^(load|show|view|see) (\d+ )?(more|older|earlier)\b|^mehr (laden|anzeigen)|(加载|查看|显示|載入|顯示)更多|もっと見る/i;
/** A word for "more" or "all" counts only on a control that stands alone under the list. */
const MORE_WORD =
  /(?<!\p{L})(?<!learn |read )(more|(show|view|see) all|mehr|weitere|mais|más|plus|altri|meer|fler|więcej|ещ[её]|daha)(?!\p{L})|更多|(查看|展开|显示)全部|더 ?보기/iu;
const LOADING = /^(loading( more)?|(正在)?加载中?|[上下][拉滑].{0,3}加载更多|(scroll|pull|swipe) .*more)[.…\s]*$/i;
const ARROW = /^([›>→❯⟩▶►▸»≫]{1,2}|((chevron|arrow|angle|caret)[ _-]?)?(right|forward))$/i;
/** An agent clicks the lead that a note names, so a control with such a name is never guessed to be one. */
const COMMAND =
  /^\W*(save|apply|submit|update|delete|remove|confirm|send|pay|speichern|löschen|enregistrer|supprimer|guardar|eliminar)\b|^(批量|全部)?(保存|儲存|提交|应用|删除|刪除|确[定认]|发送|支付)/i;
const BACK = /^\W*(go to )?(prev|first|newer|zurück|précédent|anterior|назад|上一?[页頁]|首[页頁]|前)|[‹<←❮◀«]|left/i;

/** The controls and texts in a node, in order. @param {TreeNode} node @param {(node: TreeNode) => Piece["kind"] | undefined} [wholeKindOf] @returns {Piece[]} */
function piecesOf(node, wholeKindOf) {
  const kind = wholeKindOf?.(node);
  if (kind) return [{ node, text: "", kind }];
  const { control } = node;
  // An input beside a list holds the page's number. A select holds the size of a page, unless it counts from 1.
  if (control?.isField && control.role !== "button") {
    const { options, shown } = control;
    const ofPages = options?.every(({ label }, at) => label === `${at + 1}`) ? `${shown} / ${options.length}` : "";
    return [{ node, text: options ? ofPages : shown, kind: "text" }];
  }
  if (control && controlsIn(node).length === 1 && !childNodes(node).some((child) => wholeKindOf?.(child)))
    return [{ node, text: oneLine(plainText(node)) || node.name, kind: "control" }];
  return node.children.flatMap((child) => {
    if (!isRun(child)) return piecesOf(child, wholeKindOf);
    return child.text.trim() ? { node, text: oneLine(child.text), kind: /** @type {const} */ ("text") } : [];
  });
}

/** @param {Piece} piece @param {RegExp[]} patterns */
function isNamed({ node, text }, ...patterns) {
  const names = [text, node.name, node.control?.hint ?? ""];
  return names.some((name) => name.length < 30 && patterns.some((pattern) => pattern.test(name)));
}

/** @param {Piece} piece */
function numberOf({ text, kind }) {
  return Number((kind === "control" ? /^\W*(\d+)\W*$/ : /(?:^|[\s:：[])(\d+)[\s\]|,]*$/).exec(text)?.[1]);
}

/** The first run of rising numbers that a pager would have. Years and sizes of pages make none. @template {Piece} One @param {One[]} pieces */
function pageNumbersIn(pieces) {
  /** @type {One[][]} */
  const runs = [[]];
  for (const piece of pieces.filter(({ text }) => /[\p{L}\p{N}]/u.test(text))) {
    const run = runs[runs.length - 1];
    if (run.length && numberOf(piece) > numberOf(run[run.length - 1])) run.push(piece);
    else runs.push(numberOf(piece) < 1900 ? [piece] : []);
  }
  const counts = (/** @type {One[]} */ run) =>
    run.some((piece, at) => at > 0 && numberOf(piece) === numberOf(run[at - 1]) + 1);
  return runs.find((run) => counts(run) && run.some(({ kind }) => kind === "control")) ?? [];
}

/** Whether a row at the edge of a list holds its pager, and no data. @param {TreeNode} row */
export function isPagerRow(row) {
  const pieces = piecesOf(row);
  const turns = (/** @type {Piece} */ piece) => isNamed(piece, NEXT_PAGE, NEXT, MORE, ARROW);
  if (!pieces.some(turns) && !pageNumbersIn(pieces).length) return false;
  if (row.parent?.tag === "tfoot" || (row.tag === "tr" && row.columns && row.cells?.length === 1)) return true;
  const isPart = (/** @type {Piece} */ piece) => turns(piece) || isNamed(piece, BACK) || /^[\d.…|]*$/.test(piece.text);
  return !row.cells && pieces.every(isPart) && pieces.some(({ kind }) => kind === "control");
}

/** The pieces on one side of a list that may belong to it, the nearest first. @param {Piece[]} pieces @param {TreeNode} list @param {MarkupOf} markupOf @param {boolean} isAbove */
function neighboursIn(pieces, list, markupOf, isAbove) {
  /** @type {Neighbour[]} */
  const found = [];
  let [distance, isBeyond] = [0, false];
  for (const piece of pieces) {
    const { node, kind, text } = piece;
    // What stands under another table, or under its heading, belongs to that one.
    if (kind === "table") return isAbove ? [] : found.filter(({ isNear }) => isNear);
    if (distance > DISTANCE.far) break;
    const isHeading = closest(node, ({ role }) => role === "heading") !== undefined;
    isBeyond ||= kind === "list" || (isHeading && !isAbove) || distance > DISTANCE.near;
    const boxes = [];
    for (let box = node; box.parent && !contains(box, list); box = box.parent) boxes.push(box);
    const isInPager = boxes.some((box) => /pagin|pager|paging|laypage|page-?nav/i.test(`${markupOf(box)} ${box.name}`));
    // A kit marks the control, or the item around it.
    const own = boxes.filter((box, at) => at === 0 || (at < 3 && piecesOf(box).length === 1));
    const markup = own.map(markupOf).join(" ");
    const isOn = !DISABLED.test(markup) && !node.control?.states.includes("disabled");
    found.push({ ...piece, markup, isOn, isInPager, isNear: !isBeyond });
    if (isHeading && isAbove) break;
    if (!isInPager) distance += text.length;
  }
  return found;
}

/** @param {TreeNode} list @param {TreeNode[]} rows those of all its layers @param {MarkupOf} markupOf */
function neighboursOf(list, rows, markupOf) {
  const own = new Set(rows.length ? rows : [list]);
  /** @type {Set<TreeNode | undefined>} */
  const around = new Set([undefined]);
  for (const row of own) for (let box = row.parent; !around.has(box); box = box?.parent) around.add(box);
  const isWorded = (/** @type {TreeNode} */ item) => /\p{L}/u.test(plainText(item)) && !controlsIn(item).length;
  const all = piecesOf(closest(list, ({ parent }) => !parent) ?? list, (node) => {
    if (own.has(node) || (isHeaderRow(node) && !isPagerRow(node))) return "row";
    if (around.has(node)) return undefined;
    if (isTable(node) && rowsIn(node).filter((row) => !isHeaderRow(row)).length > 1) return "table";
    const isList = node.role === "list" && rowsIn(node).length > 1 && rowsIn(node).every(isWorded);
    return isList && !isPagerRow(node) && !NEXT_PAGE.test(plainText(rowsIn(node).at(-1) ?? node)) ? "list" : undefined;
  });
  const isOwn = (/** @type {Piece} */ { node }) => own.has(node);
  const above = neighboursIn(all.slice(0, all.findIndex(isOwn)).reverse(), list, markupOf, true);
  return {
    above: above.reverse(),
    below: neighboursIn(all.slice(all.findLastIndex(isOwn) + 1), list, markupOf, false),
  };
}

/** The number that a pager marks, or does not let be clicked, or draws unlike all the others. @param {Neighbour[]} numbers */
function currentOf(numbers) {
  const odd = [...Map.groupBy(numbers, ({ markup }) => markup).values()].filter(({ length }) => length === 1);
  const still = numbers.filter(({ kind, isOn }) => kind === "text" || !isOn);
  const marked = numbers.filter(({ markup }) => CURRENT.test(markup));
  return [marked, still, odd.flat()].find(({ length }) => length === 1)?.[0];
}

/** In a pager without numbers, or among bare icons, the controls that lead on are the later half. @param {Neighbour[]} pieces */
function forwardByPlace(pieces) {
  const controls = pieces.filter(
    ({ kind, isNear, node }) => kind === "control" && isNear && !/box/.test(node.control?.role ?? ""),
  );
  const icons = controls.filter(({ text, node }) => !text && node.control?.role !== "clickable");
  const group = icons.length === 2 || icons.length === 4 ? icons : controls.filter(({ isInPager }) => isInPager);
  const forward = group[group.length >> 1];
  const isPlain = group.length <= 4 && group.every((piece) => !numberOf(piece));
  return isPlain && forward && !isNamed(forward, BACK) ? [forward] : [];
}

/** "Load more" in any language: one control on the line under a list, which is centred or has such a word. @param {Neighbour[]} below @param {TreeNode} list */
function aloneUnder([first, second], { box }) {
  if (first?.kind !== "control" || !first.isNear || (second && second.node.box.top < first.node.box.bottom)) return [];
  const [left, right] = [first.node.box.left - box.left, box.right - first.node.box.right];
  const isCentred = left > 50 && Math.abs(left - right) < 4 && first.node.box.top - box.bottom < 60;
  return (isCentred || isNamed(first, MORE_WORD)) && !isNamed(first, BACK) ? [first] : [];
}

/**
 * Says what could lead to more of a list, the best lead first, and what the page says of the list's end.
 * A lead's `kind` is the same on each page, so that it can be found again.
 * @param {TreeNode} list @param {TreeNode[]} rows @param {{markupOf: MarkupOf, address: string, count: number}} page
 */
export function readPager(list, rows, { markupOf, address, count }) {
  const { above, below } = neighboursOf(list, rows, markupOf);
  const pieces = [...below, ...above];
  const numbers = [below, above].map(pageNumbersIn).find(({ length }) => length) ?? [];
  const current = currentOf(numbers);
  const later = current ? numbers.slice(numbers.indexOf(current) + 1) : [];
  // A pager that shows its numbers in blocks goes on with dots.
  const following = current && pieces[pieces.indexOf(current) + 1];
  const dots = following?.kind === "control" && /^(…|\.{3})$/.test(following.text) ? [following] : [];

  // A script may listen on any box, but a pager that has links turns them into plain text at its end.
  const hasControls = pieces.some((piece) => piece.kind === "control" && (piece.isInPager || isNamed(piece, BACK)));
  const controls = pieces.filter(
    ({ kind, node }) => kind === "control" || (!hasControls && !current && /^(li|a)$/.test(node.tag)),
  );
  const isNext = (/** @type {Neighbour} */ piece) => isNamed(piece, NEXT) || NEXT_CLASS.test(piece.markup);
  const plain = [
    ...controls.filter((piece) => isNamed(piece, NEXT_PAGE) || (piece.isInPager && isNext(piece))),
    ...later.filter((piece) => current && numberOf(piece) === numberOf(current) + 1),
    ...dots,
    ...controls.filter(({ node }) => !current && leadsToLaterPage(node.url, address)),
  ];
  const hinted = controls.filter((piece) => piece.isNear && (isNext(piece) || isNamed(piece, MORE, ARROW)));
  const byCursor = controls.filter(
    (piece) => piece.isNear && leadsToOtherCursor(piece.node.url, address) && !isNamed(piece, BACK),
  );
  const named = [...plain, ...hinted, ...byCursor.slice(-1)];
  const guessed = () =>
    [...forwardByPlace(below), ...aloneUnder(below, list)].filter((piece) => !isNamed(piece, COMMAND));
  const forward = named.length || current ? named : guessed();
  const leads = [...new Set(forward)].filter(({ isOn, node }) => isOn && (node.url !== address || !current));

  const statements = [below, above].flatMap((side) => {
    const textOf = (/** @type {Neighbour[]} */ some) =>
      some
        .flatMap((piece) => (piece.kind === "text" && piece.isNear && !numbers.includes(piece) ? piece.text : []))
        .join(" ");
    const ofPager = side.filter(({ isInPager }) => isInPager);
    return findStatement(textOf(side), count, false) ?? findStatement(textOf(ofPager), count, true) ?? [];
  });
  const heading = above[0] && closest(above[0].node, ({ role }) => role === "heading");
  const title = heading ? oneLine(plainText(heading)) : "";
  const cutOff = findCutOff([title, ...pieces.map(({ text }) => text)].join(" "), count);
  const counted = above[0]?.isNear ? findCountInHeading(title) : undefined;
  const isAtEnd = current ? later.length === 0 : forward.length > 0 && leads.length === 0;
  return {
    leads: leads.map((piece) => ({
      element: piece.node.element,
      label: piece.text,
      kind: `${pathOf(piece.node)} ${piece.text.replace(/[\d.…]/g, "")}`,
      isSure: piece.isNear && plain.includes(piece),
    })),
    statement: cutOff ?? statements.find(({ isLast }) => isLast !== undefined) ?? statements.at(0) ?? counted,
    page: current && numberOf(current),
    hasLaterNumbers: current ? later.length > 0 : numbers.some(({ isNear }) => isNear),
    /** The pager is at its last page, and has had earlier ones. */
    isPastFirst: isAtEnd && (current !== undefined || controls.some((piece) => piece.isOn && isNamed(piece, BACK))),
    isLoading: LOADING.test(below[0]?.text ?? ""),
  };
}
