// Splits JavaScript into tokens, and pairs its brackets. That is enough to find its functions and awaits.

/**
 * A `literal` is a string, number, pattern or whole template. A template with holes opens and closes like a bracket.
 * `partner` is the index of the other bracket of a pair.
 * @typedef {{kind: "word" | "literal" | "open" | "close" | "mark", text: string, start: number, end: number, partner: number}} Token
 */

const SPACE = /(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
const WORD = /#?[\p{ID_Start}$_][\p{ID_Continue}$]*/uy;
const LITERAL = /"(?:\\[\s\S]|[^"\\])*"|'(?:\\[\s\S]|[^'\\])*'|\.?\d(?:[eE][+-]\d|\w|\.(?![a-df-z]))*/y;
const PATTERN = /\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/\w*/y;
const TEMPLATE_PART = /[`}](?:\\[\s\S]|\$(?!\{)|[^`\\$])*(?:`|\$\{)/y;
const MARK = /=>|\.\.\.|\?\.(?!\d)|\+\+|--|[\s\S]/y;
const BEFORE_A_VALUE = /^(await|case|delete|do|else|in|instanceof|new|of|return|throw|typeof|void|yield)$/;
const STATEMENT_HEAD = /^(if|for|while|switch|with|catch)$/;

/** The text of a token, unless it is a property's name, which is never a keyword. @param {Token[]} tokens @param {number} at */
export function keywordAt(tokens, at) {
  return tokens[at]?.kind === "word" && !/^\??\.$/.test(tokens[at - 1]?.text) ? tokens[at].text : "";
}

/** The keyword of the statement whose head ends with the parenthesis at this index, or "". @param {Token[]} tokens @param {number} at */
export function headEndedAt(tokens, at) {
  const before = tokens[at].partner - 1;
  const word = keywordAt(tokens, before);
  if (word === "await" && keywordAt(tokens, before - 1) === "for") return "for await";
  return STATEMENT_HEAD.test(word) ? word : "";
}

/** Whether a slash after these tokens begins a pattern, and is no division. @param {Token[]} tokens */
function expectsValue(tokens) {
  const at = tokens.length - 1;
  const last = tokens[at];
  if (!last) return true;
  if (last.kind === "word") return BEFORE_A_VALUE.test(keywordAt(tokens, at));
  if (last.kind === "close") return last.text === "}" || (last.text === ")" && headEndedAt(tokens, at) !== "");
  return last.kind !== "literal" && last.text !== "++" && last.text !== "--";
}

/** Gives undefined for a source whose brackets do not pair, which no browser would run. @param {string} source */
export function tokenize(source) {
  /** @type {Token[]} */
  const tokens = [];
  /** @type {number[]} */
  const open = [];
  let position = 0;
  const peek = (/** @type {RegExp} */ pattern) => {
    pattern.lastIndex = position;
    return pattern.exec(source)?.[0] ?? "";
  };
  /** @returns {[Token["kind"], string]} */
  const next = () => {
    const first = source[position];
    const continuesTemplate = first === "}" && tokens[open.at(-1) ?? -1]?.text.endsWith("${");
    const part = first === "`" || continuesTemplate ? peek(TEMPLATE_PART) : "";
    if (part.endsWith("`")) return [continuesTemplate ? "close" : "literal", part];
    if (part) return [continuesTemplate ? "mark" : "open", part];
    if ("([{".includes(first)) return ["open", first];
    if (")]}".includes(first)) return ["close", first];
    const literal = first === "/" && expectsValue(tokens) ? peek(PATTERN) : peek(LITERAL);
    if (literal) return ["literal", literal];
    const word = peek(WORD);
    return word ? ["word", word] : ["mark", peek(MARK)];
  };
  for (position += peek(SPACE).length; position < source.length; position += peek(SPACE).length) {
    const [kind, text] = next();
    const token = { kind, text, start: position, end: position + text.length, partner: -1 };
    if (kind === "open") open.push(tokens.length);
    if (kind === "close") {
      const opener = open.pop();
      if (opener === undefined) return undefined;
      [token.partner, tokens[opener].partner] = [opener, tokens.length];
    }
    tokens.push(token);
    position = token.end;
  }
  return open.length ? undefined : tokens;
}
