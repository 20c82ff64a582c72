// Lays out text that is read part by part, as innerText would have.

/** Whether a box with this display stands on lines of its own. @param {string} display */
export function breaksLines(display) {
  return !/^(inline|contents|table-cell|ruby|math)/.test(display);
}

/**
 * The line breaks that an element asks for at one end, which its own innerText leaves off.
 * @param {Element} element @param {"firstChild" | "lastChild"} end @returns {number}
 */
export function breaksAround(element, end) {
  if (element.localName === "p") return 2;
  const { display } = getComputedStyle(element);
  let breaks = Number(breaksLines(display) || element.localName === "select");
  const next = end === "firstChild" ? "nextSibling" : "previousSibling";
  for (let child = element[end]; child; child = child[next]) {
    if (child instanceof Element && child.checkVisibility()) breaks = Math.max(breaks, breaksAround(child, end));
    else if (!(child instanceof Text)) continue;
    if (/\S/.test(child.textContent ?? "")) break;
  }
  return breaks;
}

/** Joins pieces of text. Line breaks and spaces wait for the next piece, so that none doubles or dangles. */
export class TextBuilder {
  text = "";
  #breaks = 0;
  #hasSpace = false;
  /** Whether a space here would be dropped. Looking at the end of `text` would copy it. */
  #isAfterGap = true;
  #enough;

  /** @param {number} enough */
  constructor(enough) {
    this.#enough = enough;
  }

  get isFull() {
    return this.text.length > this.#enough;
  }

  /** @param {number} count */
  breakLines(count) {
    this.#breaks = Math.max(this.#breaks, count);
  }

  space() {
    this.#hasSpace = true;
  }

  endLine() {
    this.#hasSpace = false;
    this.add("\n");
  }

  endCell() {
    this.#hasSpace = false;
    this.add("\t");
  }

  /** @param {string} piece @param {boolean} [isBox] an inline box keeps the spaces on both its sides, even without text */
  add(piece, isBox = false) {
    if (!piece && (!isBox || this.#breaks)) return;
    if (this.#breaks && this.text) this.text += "\n".repeat(this.#breaks);
    else if (this.#hasSpace && !this.#isAfterGap && !piece.startsWith(" ")) this.text += " ";
    this.text += piece;
    this.#breaks = 0;
    this.#hasSpace = false;
    this.#isAfterGap = !this.text || /[ \t\n]/.test(piece.slice(-1));
  }

  /** Adds a text node as its parent's style shows it. @param {string} data @param {CSSStyleDeclaration} style */
  addStyled(data, style) {
    const text = /\S/.test(data) ? inLetterCase(data, style.textTransform) : data;
    const collapse = style.whiteSpaceCollapse;
    if (collapse !== "collapse" && collapse !== "preserve-breaks") return this.add(text);
    for (const [index, line] of (collapse === "collapse" ? [text] : text.split("\n")).entries()) {
      if (index > 0) this.endLine();
      const spaced = line.replace(/[ \t\n\r\f]+/g, " ");
      if (spaced.startsWith(" ")) this.space();
      this.add(spaced.replace(/^ | $/g, ""));
      if (spaced.endsWith(" ")) this.space();
    }
  }
}

/** @param {string} text @param {string} transform */
function inLetterCase(text, transform) {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  return transform === "capitalize" ? text.replace(/(?<!\S)\p{Ll}/gu, (letter) => letter.toUpperCase()) : text;
}
