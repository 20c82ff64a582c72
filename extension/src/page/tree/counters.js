// The numbers that CSS counters draw, as before a contract's clauses. The browser tells only their rules, so they are counted here.
import { drawnChildren, remembered, styleOf } from "../dom/drawn.js";

/** The counters of each name that are in scope, from the outside in. @typedef {Map<string, {value: number}[]>} Scope */

const COUNTER = /counters?\(([^,)]+)(?:, "((?:\\.|[^"\\])*)")?(?:, ([\w-]+))?\)/g;
const ROMAN = ["i ii iii iv v vi vii viii ix", "x xx xxx xl l lx lxx lxxx xc"].map((row) => ["", ...row.split(" ")]);
const CHINESE = ["", ..."一二三四五六七八九"];

/** A number that this cannot spell is marked as unreadable. @param {number} value */
function spell(value, style = "decimal") {
  if (style.startsWith("decimal")) return String(value).padStart(style === "decimal" ? 1 : 2, "0");
  if (/^(none|disc|circle|square)$/.test(style)) return "";
  if (value < 1 || value > (/alpha|latin/.test(style) ? 26 : 99)) return "\ufffd";
  const [tens, ones] = [Math.floor(value / 10), value % 10];
  if (/chinese-informal|cjk-ideographic/.test(style))
    return (tens > 1 ? CHINESE[tens] : "") + (tens ? "十" : "") + CHINESE[ones];
  const roman = style.endsWith("roman") ? ROMAN[1][tens] + ROMAN[0][ones] : "\ufffd";
  const letters = /alpha|latin/.test(style) ? (value + 9).toString(36) : roman;
  return style.startsWith("upper") ? letters.toUpperCase() : letters;
}

/** Gives a box's counters. @param {CSSStyleDeclaration} style @param {Scope} outer its parent's @param {Scope} earlier those of the box before it */
function countIn(style, outer, earlier) {
  const scope = new Map([...earlier, ...outer]);
  for (const rule of /** @type {const} */ (["counterReset", "counterIncrement", "counterSet"])) {
    for (const [, name, amount] of style[rule].matchAll(/(\S+) (-?\d+)/g)) {
      if (rule === "counterReset" || !scope.has(name)) scope.set(name, [...(outer.get(name) ?? []), { value: 0 }]);
      const [counter] = scope.get(name)?.slice(-1) ?? [];
      counter.value = Number(amount) + (rule === "counterIncrement" ? counter.value : 0);
    }
  }
  return scope;
}

/** @param {Element} root */
function countAll(root) {
  /** @type {Record<"::before" | "::after", Map<Element, string>>} */
  const contents = { "::before": new Map(), "::after": new Map() };
  /** @param {Element} element @param {Scope} outer @param {Scope} earlier @returns {Scope} */
  function visit(element, outer, earlier) {
    if (styleOf(element).display === "none") return earlier;
    const own = countIn(styleOf(element), outer, earlier);
    let scope = own;
    for (const part of /** @type {const} */ (["::before", ...drawnChildren(element), "::after"])) {
      if (part instanceof Element) scope = visit(part, own, scope);
      if (typeof part !== "string") continue;
      const style = getComputedStyle(element, part);
      if (style.content === "none" || style.display === "none") continue;
      scope = countIn(style, own, scope);
      const content = style.content.replace(COUNTER, (_, name, between, kind) => {
        const numbers = scope.get(name)?.map(({ value }) => spell(value, kind)) ?? ["\ufffd"];
        return `"${between === undefined ? numbers.at(-1) : numbers.join(between)}"`;
      });
      contents[part].set(element, content);
    }
    return own;
  }
  visit(root, new Map(), new Map());
  return contents;
}

/** A pseudo-element's `content`, with a string in the place of each counter. @param {Element} element @param {"::before" | "::after"} pseudo */
export function countedContent(element, pseudo) {
  // A list's numbers are its markers, and the numbers of lines are no part of code or of an editor's text.
  if (element.matches("ol > li") || element.closest("pre, code, [contenteditable], [class*=line-num]")) return "";
  return remembered(countAll, document.documentElement)[pseudo].get(element) ?? "";
}
