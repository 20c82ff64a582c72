// Leaves the values of secret keys out of a body. It cuts them out of the text, and never parses and writes it anew,
// so that all else stays exact. Servers often declare the wrong type, so each format is looked for in every body.
import { secrecyOf } from "./keys.js";

/** A value to replace. `quote` goes around what replaces one that is no string. @typedef {{start: number, end: number, quote?: string}} Span */

export const WITHHELD_VALUE = "(withheld)";
/** Text that is still encoded after this many decodings is left out unread. */
const DEEPEST = 8;

const JSON_ESCAPE = /\\(?:u[\da-f]{4}|[^u])/gi;
const ANY_ESCAPE =
  /\\(?:u[\da-f]{4}|x[\da-f]{2}|["'\\/])|%[2-7][\da-f]|&(?:quot|apos|lt|gt|amp|#\d{2,3}|#x[\da-f]{2});/gi;
/** @type {Record<string, string>} */
const NAMED = {
  "\\n": "\n",
  "\\r": "\r",
  "\\t": "\t",
  "&quot;": '"',
  "&apos;": "'",
  "&lt;": "<",
  "&gt;": ">",
  "&amp;": "&",
};

/** @param {string} code an escape of JSON, of an address or of HTML */
function characterOf(code) {
  const [, hex, decimal] = /^(?:(?:\\[ux]|%|&#x)([\da-f]+)|&#(\d+))/i.exec(code) ?? [];
  if (hex || decimal) return String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number(decimal));
  return NAMED[code.toLowerCase()] ?? code[1];
}

/** Finds the secrets of an encoded text, and gives their places in that text. @param {string} text @param {RegExp} escapes @param {number} depth @returns {Span[]} */
function inDecoded(text, escapes, depth) {
  if (depth > DEEPEST) return [{ start: 0, end: text.length }];
  const spans = spansIn(text.replace(escapes, characterOf), depth + 1);
  if (spans.length === 0) return spans;
  const codes = text.matchAll(escapes);
  let [code, shift] = [codes.next().value, 0];
  const placeOf = (/** @type {number} */ at) => {
    for (; code && code.index < at + shift; code = codes.next().value) shift += code[0].length - 1;
    return at + shift;
  };
  const encoded = (quote = "") => (escapes === JSON_ESCAPE ? quote.replace(/["\\]/g, "\\$&") : "");
  return spans.map(({ start, end, quote }) => ({ start: placeOf(start), end: placeOf(end), quote: encoded(quote) }));
}

/** The place of the quote that ends a string, or the text's end. @param {string} text @param {number} start */
function closingQuote(text, start) {
  let at = start + 1;
  while (at < text.length && text[at] !== text[start]) at += text[at] === "\\" ? 2 : 1;
  return Math.min(at, text.length);
}

/** Where a sticky pattern's match ends. @param {RegExp} pattern @param {string} text @param {number} start */
function endOf(pattern, text, start) {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

/** The value of JSON or a script that begins here. `next` is the place after it. @param {string} text @param {number} start */
function valueAt(text, start, quote = '"') {
  if (/["'`]/.test(text[start] ?? "")) {
    const end = closingQuote(text, start);
    return { start: start + 1, end, next: end + 1 };
  }
  let end = endOf(/[\w.+-]*/y, text, start);
  for (let open = 0; end < text.length && (open > 0 || (end === start && /[[{]/.test(text[end]))); end++) {
    if (text[end] === '"' || text[end] === "'") end = closingQuote(text, end);
    else open += Number("[{".includes(text[end])) - Number("]}".includes(text[end]));
  }
  end = Math.min(end, text.length);
  const saysNothing = end - start < 6 && /^(true|false|null|\[\]|\{\})$/.test(text.slice(start, end));
  return { start, end: saysNothing ? start : end, quote, next: end };
}

/** @param {string} key @param {string} first the first character of its value */
function isSecret(key, first) {
  const secrecy = secrecyOf(key);
  return secrecy === "any" || (secrecy === "text" && /["']/.test(first));
}

/** Reads JSON from a bracket for as long as it is JSON. @param {string} text @param {number} start @param {number} depth @param {Span[]} spans */
function readJson(text, start, depth, spans) {
  /** An object may name its secret in another member, as {"name": "token", "value": "a"} does. @type {{namesSecret?: boolean, value?: Span}[]} */
  const open = [];
  let [at, key, hasKeys] = [start, "", false];
  do {
    const sign = text[at];
    const object = open.at(-1) ?? {};
    if (sign === '"') {
      const end = closingQuote(text, at);
      const [from, raw] = [at + 1, text.slice(at + 1, end)];
      const afterColon = endOf(/\s*:\s*/y, text, end + 1);
      at = afterColon;
      if (afterColon > end + 1) {
        [key, hasKeys] = [raw.replace(JSON_ESCAPE, characterOf), true];
        if (key === "value" && /["\d]/.test(text[at])) object.value = valueAt(text, at);
        if (!isSecret(key, text[at] ?? "")) continue;
        const value = valueAt(text, at);
        spans.push(value);
        at = value.next;
      } else {
        if (/^(name|key)$/i.test(key) && /^\S+$/.test(raw) && secrecyOf(raw)) object.namesSecret = true;
        for (const span of /[:=<%\\]/.test(raw) ? inDecoded(raw, JSON_ESCAPE, depth) : [])
          spans.push({ ...span, start: from + span.start, end: from + span.end });
      }
      key = "";
    } else if (sign === "{" || sign === "[") {
      open.push({});
      [key, at] = ["", at + 1];
    } else if (sign === "}" || sign === "]") {
      if (object.namesSecret && object.value) spans.push(object.value);
      open.pop();
      at++;
    } else {
      const next = endOf(/[\s,\d.eE+-]+|true|false|null/y, text, at);
      if (next === at) break;
      at = next;
    }
  } while (open.length > 0 && at < text.length);
  const isJson = hasKeys || (open.length === 0 && !/^\["[^"]*"\]$/.test(text.slice(start, at)));
  return { end: Math.min(at, text.length), isJson };
}

/** Finds `key=value`, `key="value"` and `key: value`, as forms, addresses, attributes and scripts have them. @param {string} text @param {Span[]} spans */
function readPairs(text, spans) {
  const pairs = /(?<![\p{L}\w$.%[\]-])([\p{L}\w$.%[\]-]{1,200})(?:(["'])\]?)?(\s{0,20}(?::|=(?![=>]))[ \t]{0,20})/gu;
  for (let pair = pairs.exec(text); pair; pair = pairs.exec(text)) {
    const [, key, quote, joint] = pair;
    const start = quote ? endOf(/\s*/y, text, pairs.lastIndex) : pairs.lastIndex;
    const [before, first] = [text.slice(Math.max(0, pair.index - 20), pair.index), text[start] ?? ""];
    if (!isSecret(key, joint === "=" ? '"' : first)) continue;
    /** @type {Span & {next?: number} | undefined} */
    let value;
    // A quote after the key of an address, or after a label in a string, ends that string.
    const isBare = /([?&"']|&amp;)$/.test(before) || (before === "" && joint === "=" && first !== '"');
    if (quote || (/["'`[{]/.test(first) && !isBare)) value = valueAt(text, start, quote ?? "");
    // A form leaves an apostrophe unencoded, so that ends a value only where a string could end.
    else if (joint === "=") value = { start, end: endOf(/.*?(?=[\s&"<>]|'[\s>);,+]|$)/y, text, start) };
    else if (/(^|\n)\s*$/.test(before)) value = { start, end: endOf(/.*?(?=[\r\n<"]|'[\s>);,+]|$)/my, text, start) };
    else if (/[{,]\s*$/.test(before) && /\d/.test(first)) value = valueAt(text, start, "");
    if (!value) continue;
    spans.push(value);
    pairs.lastIndex = Math.max(start, value.next ?? value.end);
  }
  for (const { 0: password, index } of text.matchAll(/(?<=:\/\/[^\s:/@"']{0,100}:)[^\s/@"']{1,200}(?=@)/g))
    spans.push({ start: index, end: index + password.length });
}

/** @param {string} text what follows a tag's name @param {number} offset its place */
function attributesOf(text, offset) {
  const pattern = /(?<![\w:-])([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))/g;
  return [...text.matchAll(pattern)].map(({ 0: whole, 1: name, 2: double, 3: single, 4: bare, index }) => {
    const [value, end] = [double ?? single ?? bare, offset + index + whole.length - Number(bare === undefined)];
    return { name: name.toLowerCase(), value, start: end - value.length, end };
  });
}

/** Finds <token>a</token>, and the value of a tag that names a secret, such as an input. @param {string} text @param {Span[]} spans */
function readTags(text, spans) {
  const tags = /<([\p{L}_][\p{L}\w:.-]*)(?=[\s/>])([^"'<>]*(?:(?:"[^"]*"|'[^']*')[^"'<>]*){0,100})>/gu;
  // Each search for an end tag that is not there reads all the rest.
  let misses = 0;
  for (let tag = tags.exec(text); tag; tag = tags.exec(text)) {
    const [[, name, rest], start] = [tag, tags.lastIndex];
    const isField = /^(input|textarea)$/i.test(name);
    const attributes = attributesOf(rest, tag.index + 1 + name.length);
    const naming = isField ? /^(name|id|type|autocomplete)$/ : /^(name|key|property|http-equiv)$/;
    const isNamed = attributes.some(
      (one) => naming.test(one.name) && (secrecyOf(one.value) || /^(one-time-code|cc-csc)$/.test(one.value)),
    );
    if (isNamed) for (const one of attributes) if (/^(value|content)$/.test(one.name)) spans.push(one);
    const secrecy = secrecyOf(name.replace(/.*:/, ""));
    if (!(secrecy || isNamed) || rest.endsWith("/") || /^(input|meta|a|button|form)$/i.test(name)) continue;
    const mayNest = (secrecy === "any" || isField || text.startsWith("<![CDATA[", start)) && misses < 20;
    const end = text.indexOf(mayNest ? `</${name}` : "<", start);
    if (end < 0) misses++;
    if (end < 0 || !text.startsWith(`</${name}`, end)) continue;
    spans.push({ start, end });
    tags.lastIndex = end;
  }
}

/** Gives the secrets in order, with those that overlap joined. @param {string} text @param {number} depth @returns {Span[]} */
function spansIn(text, depth) {
  /** @type {Span[]} */
  const spans = [];
  // JSON is blanked once it has been read, since the looser patterns would mistake where its strings end.
  let rest = "";
  const brackets = /[[{]/g;
  while (brackets.test(text)) {
    const start = brackets.lastIndex - 1;
    const { end, isJson } = readJson(text, start, depth, spans);
    const isIndex = /^\[\d*\]$/.test(text.slice(start, end));
    if (isJson && !isIndex) rest += text.slice(rest.length, start) + "~".repeat(end - start);
    brackets.lastIndex = end;
  }
  rest += text.slice(rest.length);
  readPairs(rest, spans);
  readTags(rest, spans);
  const all = rest.search(ANY_ESCAPE) < 0 ? spans : spans.concat(inDecoded(rest, ANY_ESCAPE, depth));
  /** @type {Span[]} */
  const joined = [];
  for (const span of all.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = joined.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else joined.push(span);
  }
  return joined;
}

/** @param {string} body */
export function withoutSecrets(body) {
  const spans = spansIn(body, 0);
  let [text, at] = ["", 0];
  for (const { start, end, quote = "" } of spans) {
    text += body.slice(at, start) + quote + WITHHELD_VALUE + quote;
    at = end;
  }
  return { text: text + body.slice(at), count: spans.length };
}
