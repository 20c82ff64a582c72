// Chrome lets no extension end a script. So an agent's script gets a check wherever it can go on later:
// at the start of each function and each iteration of a loop, after each await, and around each callback that it hands to the browser.
import { headEndedAt, keywordAt, tokenize } from "./jstokens.js";

/** @typedef {import("./jstokens.js").Token} Token */

/** These call their arguments later, which may be the page's own functions. */
const CALLS_BACK =
  /^(setTimeout|setInterval|requestAnimationFrame|requestIdleCallback|postTask|then|catch|finally|addEventListener|[A-Z]\w+Observer)$/;
const PREFIX = /^(await|typeof|void|delete|new|!|~|\+|-|\+\+|--)$/;

/** The index of the last token of the operand that begins at an index, or -1. @param {Token[]} tokens @param {number} from */
function endOfOperand(tokens, from) {
  let at = from;
  while (PREFIX.test(tokens[at]?.text)) at++;
  if (
    /^(function|class)$/.test(tokens[at]?.text) ||
    (tokens[at]?.text === "async" && tokens[at + 1]?.text === "function")
  )
    while (tokens[at] && tokens[at].text !== "{") at = Math.max(at, tokens[at].partner) + 1;
  if (!tokens[at] || tokens[at].kind === "mark" || tokens[at].kind === "close") return -1;
  for (;;) {
    at = Math.max(at, tokens[at].partner);
    const next = tokens[at + 1];
    if (/^\??\.$/.test(next?.text)) at += 2;
    else if (/^[([`]/.test(next?.text)) at++;
    else return next?.start === tokens[at].end && /^(\+\+|--)$/.test(next.text) ? at + 1 : at;
    if (!tokens[at]) return -1;
  }
}

/** Whether the brace at this index begins the body of a class. @param {Token[]} tokens @param {number} brace */
function beginsClass(tokens, brace) {
  for (let at = brace - 1; at >= 0; at--) {
    if (tokens[at].text === ")" || tokens[at].text === "]") at = tokens[at].partner;
    else if (keywordAt(tokens, at) === "extends") return at < brace - 1 && keywordAt(tokens, at + 1) !== "function";
    else if (tokens[at].kind !== "word" && tokens[at].text !== ".") return false;
  }
  return false;
}

/** Whether the brace at this index begins the body of a function. @param {Token[]} tokens @param {number} at */
function beginsFunction(tokens, at) {
  const before = tokens[at - 1]?.text;
  return before === "=>" || (before === ")" && !headEndedAt(tokens, at - 1) && !beginsClass(tokens, at));
}

/** Whether the parenthesis at this index begins the arguments of a call that takes callbacks. @param {Token[]} tokens @param {number} at */
function beginsCallbacks(tokens, at) {
  const { partner } = tokens[at];
  const isDefinition = tokens[partner + 1]?.text === "{";
  return CALLS_BACK.test(tokens[at - 1]?.text) && !isDefinition && partner > at + 1;
}

/**
 * Returns the script with its checks, which are those of scriptguard.js.
 * Each check does nothing where the guard is missing, since a function's text may be sent to a worker.
 * @param {string} source @param {number} id
 */
export function makeStoppable(source, id) {
  const tokens = tokenize(source) ?? [];
  const check = `globalThis.__cubby?.check(${id})`;
  const loopCheck = `globalThis.__cubby?.turn(${id})`;
  /** @type {[position: number, text: string][]} */
  const insertions = [];
  /** Makes the tokens from `first` to `last` the arguments of a call. @param {number} first @param {number} last @param {string} callee */
  const wrap = (first, last, callee, spread = "") =>
    insertions.push([tokens[first].start, ` ${spread}Reflect.apply(${callee}, undefined, [`], [tokens[last].end, "])"]);
  for (const [at, { text, end, partner }] of tokens.entries()) {
    const next = tokens[at + 1];
    if (text === "{" && beginsFunction(tokens, at)) {
      // A directive counts only at the very start.
      insertions.push(/^["']use strict["']$/.test(next.text) ? [next.end, `;${check};`] : [end, `${check};`]);
    } else if (text === "=>" && next?.text !== "{") insertions.push([end, ` ${check} ? 0 :`]);
    else if (text === ")" && headEndedAt(tokens, at).startsWith("for"))
      insertions.push([end, ` if (${loopCheck}); else `]);
    else if (text === "(" && keywordAt(tokens, at - 1) === "while" && next.text !== ")")
      insertions.push([end, `${loopCheck}, `]);
    else if (text === "(" && beginsCallbacks(tokens, at))
      wrap(at + 1, partner - 1, `globalThis.__cubby?.callbacks(${id}, "${tokens[at - 1].text}") ?? Array.of`, "...");
    else if (keywordAt(tokens, at) === "await" && keywordAt(tokens, at - 1) !== "for") {
      const last = endOfOperand(tokens, at + 1);
      // A bracket after `await` would make it the name of a function, where it is to be a syntax error.
      if (last >= 0) wrap(at + 1, last, `globalThis.__cubby?.awaiting(${id}) ?? ((value) => value)`);
    }
  }
  let [result, from] = ["", 0];
  for (const [position, text] of insertions.sort(([one], [other]) => one - other)) {
    result += source.slice(from, position) + text;
    from = position;
  }
  return result + source.slice(from);
}
