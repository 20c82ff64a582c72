// The formatting that a rich editor shows, and how it differs from what was pasted.
import { runsOf } from "./passage.js";

/** Each kind of formatting, by the elements that give it. */
const KINDS = Object.entries({
  bold: "b, strong",
  italics: "i, em",
  strikethrough: "s, del, strike",
  code: "code, pre, [class*=code-block]",
  quotes: "blockquote",
  tables: "td, th",
});

/** @param {Element} element @param {Element} root @returns {string[]} each is a kind, and after a colon its detail */
function formatsOf(element, root) {
  /** @type {Element[]} */
  const around = [];
  for (let outer = element; outer !== root && outer.parentElement; outer = outer.parentElement) around.push(outer);
  const within = (/** @type {string} */ selector) => around.find((outer) => outer.matches(selector));
  const formats = KINDS.filter(([, selector]) => within(selector)).map(([kind]) => kind);
  const [heading, link, item] = [within("h1, h2, h3, h4, h5, h6"), within("a[href]"), within("li")];
  if (heading) formats.push(`headings:${heading.localName}`);
  if (link) formats.push(`links:${URL.parse(link.getAttribute("href") ?? "", document.baseURI)}`);
  if (item) {
    // Some editors keep every list in an ol, and say on each item what it is.
    const isNumbered = item.parentElement?.localName === "ol" && item.getAttribute("data-list") !== "bullet";
    formats.push(isNumbered ? "numbered lists" : "bulleted lists");
    if (item.parentElement?.closest("li, ul ul, ol ol") || /indent/.test(item.className)) formats.push("nested lists");
  }
  const styles = root.ownerDocument === document ? around.map((outer) => getComputedStyle(outer)) : [];
  if (Number(styles[0]?.fontWeight) >= 600) formats.push("bold");
  if (styles[0]?.fontStyle === "italic") formats.push("italics");
  if (styles.some((style) => style.textDecorationLine.includes("line-through"))) formats.push("strikethrough");
  return [...new Set(formats)].sort();
}

/** The formatting of an editor's text, as runs of places in it. @param {Element} piece */
export function formatRuns(piece) {
  return runsOf(piece).runs.map(({ node, start, end }) => ({
    start,
    end,
    formats: formatsOf(node.parentElement ?? piece, piece),
  }));
}

/** Parses HTML, without the line feeds that only lay out its source: an editor that keeps spaces would show them. @param {string} html */
export function parsePaste(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  const isBlock = (/** @type {Node | null} */ node) =>
    node instanceof Element && node.matches("p, ul, ol, li, pre, blockquote, br, hr, table, thead, tbody, tr, td, th");
  for (const node of textNodesOf(body)) {
    if (node.parentElement?.closest("pre")) continue;
    if (node.parentElement?.matches("body, blockquote") || isBlock(node.previousSibling))
      node.data = node.data.replace(/^\n/, "");
    node.data = (isBlock(node.nextSibling) ? node.data.replace(/\n$/, "") : node.data).replaceAll("\n", " ");
  }
  return body;
}

/** @param {Element} root */
function textNodesOf(root) {
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  return nodes;
}

/** The characters other than spaces, each with its formatting. @param {Node[]} nodes @param {Element} root */
function lettersOf(nodes, root) {
  return nodes.flatMap((node) => {
    const parent = node.parentElement;
    if (!(node instanceof Text) || !parent) return [];
    const formats = formatsOf(parent, root);
    return Array.from(node.data.replace(/[\s\u200b]/g, ""), (letter) => ({ letter, formats }));
  });
}

/** Whether an editor shows the text of some HTML, and which formatting it has dropped or added. @param {Element} piece @param {string} html */
export function compareWithPaste(piece, html) {
  const source = new DOMParser().parseFromString(html, "text/html").body;
  const wanted = lettersOf(textNodesOf(source), source);
  const { text, runs } = runsOf(piece);
  // What cannot be edited is the editor's own, such as the label of a code block.
  const own = runs.map(({ node }) => node).filter((node) => node.parentElement?.isContentEditable);
  const held = lettersOf(own, piece);
  const hasText = held.length === wanted.length && held.every(({ letter }, at) => letter === wanted[at].letter);
  /** @type {Set<string>[]} */
  const [dropped, added] = [new Set(), new Set()];
  for (const [at, { formats }] of hasText ? wanted.entries() : []) {
    for (const format of formats) if (!held[at].formats.includes(format)) dropped.add(format.split(":")[0]);
    // A style sheet may make any block bold or slanted, and an editor may link an address by itself.
    for (const format of formats.length === 0 ? held[at].formats : [])
      if (!format.startsWith("links")) added.add(format.split(":")[0]);
  }
  for (const [kind, selector] of Object.entries({ pictures: "img[src]", "horizontal rules": "hr" }))
    if (piece.querySelectorAll(selector).length < source.querySelectorAll(selector).length) dropped.add(kind);
  const words = (/** @type {string} */ all) => all.trim().split(/\s+/).length;
  if (words(text) < words(source.textContent)) dropped.add("some spaces or line breaks");
  return { hasText, dropped: [...dropped], added: [...added] };
}
