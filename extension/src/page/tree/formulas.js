// Gives formulas as TeX. Pages draw them in many small boxes, and keep the source or MathML beside those.

import { clean } from "../../shared/outlinetext.js";
import { oneLine } from "../../shared/strings.js";
import { childrenOf } from "../dom/drawn.js";

const SOURCES = ["data-latex", "data-tex", "data-math", "alttext"];
const FORMULA = `math, script[type^="math/tex"], [data-latex], [data-tex], [data-math]`;
/** @type {Record<string, (parts: string[]) => string>} */
const FORMS = {
  mfrac: ([above, below]) => `\\frac{${above}}{${below}}`,
  msqrt: (parts) => `\\sqrt{${parts.join("")}}`,
  mroot: ([base, degree]) => `\\sqrt[${degree}]{${base}}`,
  msup: ([base, above]) => `${base}^{${above}}`,
  msub: ([base, below]) => `${base}_{${below}}`,
  msubsup: ([base, below, above]) => `${base}_{${below}}^{${above}}`,
  munderover: (parts) => FORMS.msubsup(parts),
  munder: (parts) => FORMS.msub(parts),
  mover: ([base, above]) => `\\overset{${above}}{${base}}`,
  mtable: (rows) => `\\begin{matrix}${rows.join(" \\\\ ")}\\end{matrix}`,
  mtr: (cells) => cells.join(" & "),
  semantics: ([drawn]) => drawn ?? "",
};

/** @param {Element} element of MathML @returns {string} */
function texOf(element) {
  const parts = childrenOf(element).map(texOf);
  if (Object.hasOwn(FORMS, element.localName)) return FORMS[element.localName](parts);
  if (parts.length) return parts.join("");
  const text = oneLine(element.textContent)
    .replace(/[\u2061-\u2064]/g, "")
    .replace(/[{}%#&$]/g, "\\$&");
  return element.localName === "mtext" || /^[a-z]{2,}$/i.test(text) ? `\\text{${text}}` : text;
}

/** The element that holds both the MathML, which is there for screen readers, and its drawing. @param {Element} math */
function drawingOf(math) {
  const own = math.parentElement?.childNodes.length === 1 ? math.parentElement : math;
  const around = own.parentElement;
  const isPair = [...(around?.childNodes ?? [])].every(
    (node) =>
      node === own || (node instanceof Element ? node.matches("[aria-hidden=true]") : !node.textContent?.trim()),
  );
  return around && isPair && around.childElementCount > 1 ? around : math;
}

/** The formulas below a root, by the element that draws each. Most are never reached, so each is written on demand. @param {Element | ShadowRoot} root */
export function formulasIn(root) {
  /** @type {Map<Element, () => {tex: string, isBlock: boolean}>} */
  const formulas = new Map();
  const own = root instanceof Element && root.matches(FORMULA) ? [root] : [];
  for (const source of [...own, ...root.querySelectorAll(FORMULA)]) {
    const isScript = source.localName === "script";
    const drawing = isScript ? source.previousElementSibling : source.localName === "math" ? drawingOf(source) : source;
    if (!drawing) continue;
    formulas.set(drawing, () => {
      const written = isScript ? source : source.querySelector('annotation[encoding="application/x-tex"]');
      const tex = written?.textContent ?? SOURCES.map((name) => source.getAttribute(name)).find(Boolean);
      const isBlock =
        source.matches('[display=block], [type*="mode=display"]') || getComputedStyle(drawing).display === "block";
      return { tex: clean(tex ?? texOf(source)).trim(), isBlock };
    });
  }
  return formulas;
}
